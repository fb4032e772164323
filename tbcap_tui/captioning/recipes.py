"""Named ways to make a caption, and the settings that vary them."""

import dataclasses
import math
from dataclasses import dataclass
from typing import Any, Literal, get_args
from urllib.parse import urlsplit

from tbcap_tui.captioning.signature import Signature
from tbcap_tui.captioning.tuned import tuning_of
from tbcap_tui.errors import TbcapError

Task = Literal["continue", "whole"]
Part = Literal["whole", "header", "others", "first-column"]
Retrieval = Literal["none", "top1", "top2", "top3", "author", "best", "citing"]
Scope = Literal["page", "paper"]
Method = Literal["paper", "extract", "rewrite", "title"]
Engine = Literal["fast", "reference"]
ModelKind = Literal["encoder-decoder", "causal", "chat"]

# Part of the signature. Raise one when that retrieval or its prompts change, so that `generate` redoes old captions.
_VERSIONS = {"best": 3}
INPUT_SETTINGS = ("part", "retrieval", "scope", "numerals", "repeats")
TITLE_RECIPE = "best-title"
API_KEY_VARIABLE = "TBCAP_API_KEY"


@dataclass(frozen=True)
class Recipe:
    name: str
    method: Method
    model: str | None = None
    written_for: ModelKind = "chat"  # shapes the input where no model is loaded to ask, as in a training export
    part: Part = "whole"
    retrieval: Retrieval = "top1"
    scope: Scope = "page"
    numerals: bool = False  # keep the table's numbers
    repeats: bool = True  # keep table words that came before
    max_new_tokens: int = 64
    engine: Engine = "fast"
    server: str | None = None
    timeout: float = 60.0  # seconds that a server may stay silent

    @property
    def own_task(self) -> Task:
        return "whole" if self.method == "title" else "continue"

    def writes_a_title(self, task: Task) -> bool:
        """Asked to continue a caption, a model of titles is instructed like any other."""
        return self.method == "title" and task == "whole"

    @property
    def signature(self) -> Signature:
        """Every setting that can change the text."""
        settings = ["recipe", "version", *INPUT_SETTINGS]
        if self.method != "extract":
            settings += ["model", "server" if self.server else "engine", "decoding", "max_new_tokens"]
        values = {"recipe": self.name, "version": _VERSIONS.get(self.retrieval, 1), "decoding": "greedy", **vars(self)}
        return Signature.of(**{setting: values[setting] for setting in settings})


RECIPES: dict[str, Recipe] = {
    recipe.name: recipe
    for recipe in (
        Recipe("best", "extract", retrieval="best", scope="paper"),
        Recipe(
            "best-rewrite",
            "rewrite",
            "HuggingFaceTB/SmolLM2-360M-Instruct",
            retrieval="best",
            scope="paper",
            max_new_tokens=96,
        ),
        Recipe(
            TITLE_RECIPE,
            "title",
            "google/flan-t5-small",
            "encoder-decoder",
            retrieval="citing",
            scope="paper",
            numerals=True,
            max_new_tokens=96,
        ),
        Recipe("paper-t5", "paper", "google-t5/t5-base", "encoder-decoder"),
        Recipe("paper-gpt2", "paper", "openai-community/gpt2", "causal"),
    )
}
DEFAULT_RECIPE = "best"

_CHOICES = {"part": Part, "retrieval": Retrieval, "scope": Scope, "engine": Engine}
_SETTINGS = {*_CHOICES, "model", "server", "numerals", "repeats", "max_new_tokens", "timeout"}


def make_recipe(name: str, **changes: Any) -> Recipe:
    """The named recipe with the changes that are not None. `best` with a model or a server is `best-rewrite`.

    A model from `tbcap train` brings the recipe and the settings that it was trained with.
    """
    if name not in RECIPES:
        raise TbcapError(f"There is no recipe {name!r}. Choose from {', '.join(RECIPES)}.")
    changes = {setting: value for setting, value in changes.items() if value is not None}
    if unknown := sorted(changes.keys() - _SETTINGS):
        raise TbcapError(f"A recipe has no setting {unknown[0]!r}. Its settings are {', '.join(sorted(_SETTINGS))}.")
    if "server" in changes and "model" not in changes:
        raise TbcapError("A server needs a model too: give the name that the server knows it by.")
    if (tuning := tuning_of(changes.get("model"))) and name in (DEFAULT_RECIPE, tuning.recipe):
        name, changes = tuning.recipe, tuning.settings | changes
    if name == "best" and "model" in changes:
        name = "best-rewrite"
    recipe = dataclasses.replace(RECIPES[name], **changes)
    check_recipe(recipe)
    return recipe


def check_recipe(recipe: Recipe) -> None:
    for setting, choices in _CHOICES.items():
        if (value := getattr(recipe, setting)) not in get_args(choices):
            raise TbcapError(f"There is no {setting} {value!r}. Choose from {', '.join(get_args(choices))}.")
    if recipe.method == "extract":
        if recipe.retrieval == "none":
            raise TbcapError(f"{recipe.name} is made of retrieved sentences, so its retrieval cannot be none.")
        if recipe.model or recipe.server:
            raise TbcapError(f"{recipe.name} uses no model. To have one rewrite its sentences, use best-rewrite.")
    elif not (recipe.model or "").strip():
        raise TbcapError(f"{recipe.name} needs a model: a Hugging Face name or a folder.")
    if recipe.max_new_tokens < 1:
        raise TbcapError("The number of new tokens must be at least 1.")
    if not 0 < recipe.timeout < math.inf:
        raise TbcapError("The time-out must be a number of seconds above 0.")
    if recipe.server is not None:
        _check_server(recipe.server)


def _check_server(server: str) -> None:
    try:
        url = urlsplit(server)
        is_address = url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0
    except ValueError:
        is_address = False
    if not is_address:
        raise TbcapError("The server must be a URL such as http://localhost:8080/v1.")
    if "@" in url.netloc or url.query or url.fragment:
        raise TbcapError(
            f"The server's URL is stored with each caption, so it may hold no password or query. "
            f"Put the key in {API_KEY_VARIABLE}."
        )
