"""Generated captions of a table. Whether one is stale is computed from what it was made of."""

from dataclasses import replace
from typing import NamedTuple
from uuid import uuid4

from pydantic import TypeAdapter, ValidationError

from tbcap_tui.captioning.generated import Generated
from tbcap_tui.captioning.recipes import DEFAULT_RECIPE, RECIPES, Recipe
from tbcap_tui.curation.drafting.ratings import with_rating
from tbcap_tui.curation.drafting.tables import AcceptedTable
from tbcap_tui.curation.hashes import digest
from tbcap_tui.curation.project import Project, now
from tbcap_tui.curation.state import Change, Kept
from tbcap_tui.paper import format_1
from tbcap_tui.store import outputs
from tbcap_tui.store.models import DraftRow

_BY_DIGEST = "paper-digest"
_WITH_HEADINGS = "paper-headings"  # from which a title is written too
BY_SOURCES = "paper-sources"  # for a patch's drafts, as it needs no page to be read
_SOURCES_WITH_HEADINGS = "paper-sources-headings"


class Drafts(NamedTuple):
    current: list[Generated]  # oldest first, one for each signature and task
    stale: int


def save_draft(project: Project, table: AcceptedTable, generated: Generated, scope: str) -> None:
    row = draft_row(table, generated, scope)
    with project.db.writing() as tx:
        outputs.add_missing(tx, [row])


def draft_row(table: AcceptedTable, generated: Generated, scope: str) -> DraftRow:
    """`scope` is "paper" where the recipe read text beyond the table's page."""
    if scope == "paper":
        scope = _BY_DIGEST
    if generated.task == "whole":
        scope = {_BY_DIGEST: _WITH_HEADINGS, BY_SOURCES: _SOURCES_WITH_HEADINGS}.get(scope, scope)
    return DraftRow(
        uuid=uuid4().hex,
        page_id=table.page.id,
        table_id=table.table.id,
        made_at=now(),
        basis=f"{_table_basis(table)} {scope} {_text_basis(table, scope)}",
        generated=generated.model_dump_json(),
    )


def drafts_of(project: Project, table: AcceptedTable) -> Drafts:
    with project.db.reading() as tx:
        rows = [row for row in outputs.drafts_of(tx, table.page.id) if row.table_id == table.table.id]
    drafts = [(Generated.model_validate_json(row.generated), _is_current(table, row.basis)) for row in rows]
    if kept := table.page.state.kept.get(table.table.id):
        # The curator vouched for these words, so only a change to the table or its caption outdates them.
        drafts.append((kept.generated, kept.basis == _table_basis(table)))
    current = {(draft.signature, draft.task): draft for draft, is_current in drafts if is_current}
    rated = [with_rating(table.page.state, table.table.id, _rescored(table, draft)) for draft in current.values()]
    return Drafts(rated, len({(draft.signature, draft.task) for draft, _ in drafts} - set(current)))


def keep(table: AcceptedTable, generated: Generated, text: str) -> Change:
    """Keeps the text, as the curator edited it, in place of any kept before. Empty text keeps none."""
    state, table_id = table.page.state, table.table.id
    kept = {other: caption for other, caption in state.kept.items() if other != table_id}
    if not text.strip():
        return Change("keep", f"drop the kept caption of table {table_id}", replace(state, kept=kept))
    kept[table_id] = Kept(_table_basis(table), generated.model_copy(update={"kept": text.strip()}))
    return Change("keep", f"keep a generated caption for table {table_id}", replace(state, kept=kept))


def _rescored(table: AcceptedTable, draft: Generated) -> Generated:
    if not draft.scores or draft.signature.get("bleu") != format_1.OWN_BLEU:
        return draft
    from tbcap_tui.captioning.metrics import bleu

    scores = {**draft.scores, "bleu": bleu.sentence_bleu(draft.text, " ".join(table.reference(draft.task)))}
    return draft.model_copy(update={"scores": scores, "signature": draft.signature | bleu.SIGNATURE})


def _is_current(table: AcceptedTable, basis: str) -> bool:
    table_basis, scope, text_basis = basis.split()
    return table_basis == _table_basis(table) and text_basis == _text_basis(table, scope)


def _table_basis(table: AcceptedTable) -> str:
    grid = table.table
    marks = [grid.bold, grid.underlined] if grid.bold or grid.underlined else []  # format 1 hashed none
    return digest(grid.rows, grid.header_rows, grid.spans, grid.notes, table.label, table.caption_sentences, *marks)


def _text_basis(table: AcceptedTable, scope: str) -> str:
    if scope == BY_SOURCES:
        return digest(table.sentences, table.context.digest_of_sources(table.page), table.mentions)
    if scope in (_WITH_HEADINGS, _SOURCES_WITH_HEADINGS):
        text = _text_basis(table, _BY_DIGEST if scope == _WITH_HEADINGS else BY_SOURCES)
        return digest(text, table.description.get("title"), table.section)
    if scope == _BY_DIGEST:
        return digest(table.sentences, table.context.text_digest(table.page), table.mentions)
    if scope == format_1.WHOLE_PAPER:
        return digest(table.sentences, table.context.sentences(table.page), table.mentions)
    return digest(table.sentences)


def saved_recipe(project: Project) -> Recipe:
    stored = project.setting("recipe")
    try:
        return TypeAdapter(Recipe).validate_json(stored) if stored else RECIPES[DEFAULT_RECIPE]
    except ValidationError:  # written by a release that has settings which this one lacks
        return RECIPES[DEFAULT_RECIPE]


def save_recipe(project: Project, recipe: Recipe) -> None:
    project.remember("recipe", TypeAdapter(Recipe).dump_json(recipe).decode())
