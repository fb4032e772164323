"""What an experiment is asked to do."""

from dataclasses import dataclass, field
from typing import Any

from tbcap_tui.captioning.recipes import RECIPES, Recipe, make_recipe
from tbcap_tui.captioning.tuned import tuning_of
from tbcap_tui.errors import TbcapError
from tbcap_tui.experiment.conditions import CONDITIONS, PAPER_CONDITIONS

PAPER_MODELS = {"t5": "paper-t5", "gpt2": "paper-gpt2"}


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
