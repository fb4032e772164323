"""What an experiment is asked to do, and the columns and figures of the paper's Table II (arXiv 2108.08111)."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tbcap_tui.captioning.recipes import RECIPES, Part, Recipe, Retrieval, make_recipe
from tbcap_tui.captioning.tuned import tuning_of
from tbcap_tui.errors import TbcapError

PAPER_MODELS = {"t5": "paper-t5", "gpt2": "paper-gpt2"}


class Condition(NamedTuple):
    retrieval: Retrieval
    part: Part


_TOPS: tuple[Retrieval, ...] = ("top1", "top2", "top3")
_PARTS: tuple[Part, ...] = ("header", "others", "whole")

PAPER_CONDITIONS = {
    "none": Condition("none", "whole"),
    **{f"{top}-{part}": Condition(top, part) for top in _TOPS for part in _PARTS},
    "author": Condition("author", "whole"),
}
CONDITIONS = PAPER_CONDITIONS | {f"{top}-first-column": Condition(top, "first-column") for top in _TOPS}
CONDITIONS["best-whole"] = Condition("best", "whole")

_PUBLISHED = {
    r"(^|/)t5\b": {
        "bleu": (8.29, 7.80, 7.50, 7.40, 7.65, 7.05, 7.94, 7.02, 6.90, 7.00, 7.95),
        "rouge1": (0.080, 0.088, 0.073, 0.083, 0.076, 0.076, 0.090, 0.079, 0.086, 0.084, 0.086),
        "rouge2": (0.009, 0.011, 0.009, 0.010, 0.009, 0.010, 0.016, 0.011, 0.012, 0.013, 0.015),
        "rougeL": (0.070, 0.076, 0.063, 0.072, 0.065, 0.065, 0.079, 0.069, 0.070, 0.072, 0.070),
        "meteor": (0.141, 0.147, 0.137, 0.136, 0.136, 0.136, 0.139, 0.132, 0.129, 0.127, 0.146),
    },
    r"gpt2[^/]*$": {
        "bleu": (5.33, 6.92, 6.79, 6.99, 6.14, 5.91, 5.91, 5.33, 5.20, 5.19, 6.62),
        "rouge1": (0.131, 0.134, 0.131, 0.138, 0.135, 0.131, 0.137, 0.131, 0.129, 0.132, 0.133),
        "rouge2": (0.028, 0.023, 0.021, 0.025, 0.027, 0.023, 0.027, 0.028, 0.026, 0.027, 0.024),
        "rougeL": (0.093, 0.100, 0.094, 0.101, 0.097, 0.092, 0.097, 0.093, 0.089, 0.092, 0.099),
        "meteor": (0.058, 0.134, 0.131, 0.138, 0.135, 0.131, 0.137, 0.131, 0.129, 0.132, 0.089),
    },
}


def published_figures(model: str, condition: str) -> dict[str, float]:
    """The paper gives no model sizes, so its figures stand beside any T5 or GPT-2. Empty for the rest."""
    family = next((rows for pattern, rows in _PUBLISHED.items() if re.search(pattern, model)), None)
    if family is None or condition not in PAPER_CONDITIONS:
        return {}
    column = list(PAPER_CONDITIONS).index(condition)
    return {metric: figures[column] for metric, figures in family.items()}


@dataclass(frozen=True)
class Plan:
    models: tuple[str, ...] = tuple(PAPER_MODELS)
    conditions: tuple[str, ...] = tuple(PAPER_CONDITIONS)
    settings: dict[str, Any] = field(default_factory=dict)  # changes to every model's recipe, as for `make_recipe`
    strict: bool = False
    least_sentences: int = 2
    sample: int | None = None
    seed: int = 0
    resamples: int = 1000

    def __post_init__(self) -> None:
        if unknown := [name for name in self.conditions if name not in CONDITIONS]:
            raise TbcapError(f"There is no condition {unknown[0]!r}. Choose from {', '.join(CONDITIONS)}.")
        if self.least_sentences < 2:
            raise TbcapError("The task needs captions of at least two sentences: one to give, and one to predict.")
        self.recipes()

    def recipes(self) -> dict[tuple[str, str], Recipe]:
        """By model and condition, in the order of the paper's table."""
        recipes, wanted = {}, {*self.conditions, *self._as_trained()}
        for asked in self.models:
            tuning = tuning_of(asked)
            name = PAPER_MODELS.get(asked, tuning.recipe if tuning else "paper-t5")
            model = str(RECIPES[name].model) if asked in PAPER_MODELS else asked
            for condition in (condition for condition in CONDITIONS if condition in wanted):
                recipes[model, condition] = make_recipe(
                    name, model=model, **CONDITIONS[condition]._asdict(), **self.settings
                )
        return recipes

    def _as_trained(self) -> list[str]:
        """A tuned model is also run under the condition that it was trained in, unless conditions were asked for."""
        tunings = filter(None, map(tuning_of, self.models)) if self.conditions == tuple(PAPER_CONDITIONS) else ()
        trained = {(tuning.settings["retrieval"], tuning.settings["part"]) for tuning in tunings}
        return [name for name, condition in CONDITIONS.items() if condition in trained]
