"""The record of one table in an export. Import, export, the JSON Schema and the features derive from it."""

from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)

from tbcap_tui.captioning.generated import Generated
from tbcap_tui.paper.format_1 import LATER
from tbcap_tui.paper.reading import FilterName


def _whole(value: object) -> object:
    """JSON has one kind of number, and pandas writes 1 as 1.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


_LARGEST = 10**6
_Unit = Annotated[int, Field(ge=-_LARGEST, le=_LARGEST), BeforeValidator(_whole)]
_Index = Annotated[int, Field(ge=0, le=_LARGEST), BeforeValidator(_whole)]
_Size = Annotated[int, Field(ge=1, le=_LARGEST), BeforeValidator(_whole)]
_Box = Annotated[
    tuple[_Unit, _Unit, _Unit, _Unit] | None, Field(description="[x0, y0, x1, y1] in DocBank's 0-1000 units.")
]


_LaterText = Annotated[str | None, LATER]
_LaterCells = Annotated[list[tuple[_Index, _Index]], LATER]


class _Model(BaseModel):
    model_config = ConfigDict(extra="allow", use_attribute_docstrings=True, allow_inf_nan=False)


class Filters(_Model):
    """The paper's three filters, after any overrule. Null where an imported record did not say."""

    one_column: bool | None = None
    single_table: bool | None = None
    three_sentences: bool | None = None


class Turn(_Model):
    role: str
    content: str


class Record(_Model):
    """One accepted table. An export writes the last five fields only where asked, and an import needs only four."""

    id: Annotated[str, Field(min_length=1)]
    page: str | None = None
    paper: str | None = None
    source: _LaterText = None
    """docbank, pdf, jats or html: what the table was read from."""
    title: _LaterText = None
    """Of the paper."""
    licence: _LaterText = None
    authors: Annotated[list[str], LATER] = []
    year: Annotated[_Index | None, LATER] = None
    doi: _LaterText = None
    url: _LaterText = None
    section: _LaterText = None
    """The heading over the first sentence that cites the table."""
    label: str | None = None
    caption: list[str]
    """The caption's sentences, without its label."""
    sub_caption: _LaterText = None
    """Its own, where it shares the caption with other tables."""
    rows: list[list[str]]
    header_rows: _Index = 1
    spans: list[tuple[_Index, _Index, _Size, _Size]] = []
    """[row, column, rows, columns] of each spanning cell, whose text stands at its top left."""
    bold: _LaterCells = []
    """[row, column] of each such cell. DocBank's pages do not show them."""
    underlined: _LaterCells = []
    html: _LaterText = None
    """The table in PubTabNet's form, as TEDS reads it."""
    notes: list[str] = []
    """The small print under the table."""
    box: _Box = None
    caption_box: _Box = None
    continues: str | None = None
    """The id of the table on the page before that this one carries on."""
    sentences: list[str]
    """The page's body text. From markup, that of the paragraphs that cite the table."""
    mentions: list[str] = []
    """Sentences anywhere in the paper that cite this table."""
    filters: Filters | None = None
    overruled: list[FilterName] = []
    decided_by: str | None = None
    """A curator, or rule:<name>."""
    edited: bool = False
    generated: list[Generated] = []
    input: str | None = None
    """In an export for training: what the chosen recipe gives a model."""
    target: str | None = None
    """In an export for training: what the model should write."""
    messages: Annotated[list[Turn], LATER] = []
    """In an export for training: the same as a chat."""
    parts: Annotated[list[str], LATER] = []
    """In an export that joins tables over pages: the ids of those that make this one."""
    crop: _LaterText = None
    """In an export with crops: the path of the table's picture, from the export's folder."""

    @model_validator(mode="after")
    def spans_lie_in_the_grid(self) -> Self:
        height, width = len(self.rows), max(map(len, self.rows), default=0)
        for row, column, rows, columns in self.spans:
            if row + rows > height or column + columns > width:
                raise ValueError(f"the span at row {row}, column {column} reaches outside the rows")
        return self


def record_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **Record.model_json_schema()}
