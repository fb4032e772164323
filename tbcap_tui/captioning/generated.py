"""A generated caption, as it is stored, exported and imported. A new field needs a default."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from tbcap_tui.captioning.facts.statement import Statement
from tbcap_tui.captioning.metrics.scoring import METRIC_TITLES
from tbcap_tui.captioning.recipes import Task
from tbcap_tui.captioning.signature import Signature
from tbcap_tui.paper.format_1 import LATER

Rating = Literal["keep", "edit", "discard"]
_Scores = Annotated[
    dict[str, float], Field(json_schema_extra={"properties": {name: {"type": "number"} for name in METRIC_TITLES}})
]


class Generated(BaseModel):
    model_config = ConfigDict(title="GeneratedCaption", frozen=True, extra="allow", allow_inf_nan=False)

    recipe: str
    model: str | None = Field(default=None, description="Null where the recipe only extracts.")
    task: Task = "continue"
    signature: Signature = Field(default_factory=Signature, description="Every setting of the recipe and the metrics.")
    retrieved: tuple[str, ...] = ()
    input: str = Field(
        default="", description="Exactly what the model was given. With no model: the cells and passages used."
    )
    text: str
    kept: str | None = Field(default=None, description="The text as a curator kept it.")
    scores: _Scores | None = Field(default=None, description="Null with no reference. bleu runs 0-100, the others 0-1.")
    unsupported_numbers: tuple[str, ...] = Field(default=(), description="In neither the table nor the paper.")
    grounds: Annotated[list[Statement], LATER] = Field(
        default=[], description="Each sentence, where rules made or checked it."
    )
    rating: Annotated[Rating | None, LATER] = Field(default=None, description="A curator's verdict on the text.")
    trained_on: Annotated[bool, LATER] = Field(default=False, description="The model was tuned on this very table.")
    why_empty: Annotated[str | None, LATER] = Field(default=None, description="Null unless the text is empty.")
