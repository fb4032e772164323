"""An accepted table as its record."""

from typing import Any

from tbcap_tui.curation.dataset.formats.html_table import for_teds
from tbcap_tui.curation.dataset.schema import Record
from tbcap_tui.curation.drafting.drafts import drafts_of
from tbcap_tui.curation.drafting.tables import AcceptedTable
from tbcap_tui.paper.reading import FILTER_NAMES, Table

_FIELDS = set(Record.model_fields)


def grid_fields(table: Table) -> dict[str, Any]:
    lists = {name: [*map(list, getattr(table, name))] for name in ("rows", "spans", "bold", "underlined")}
    return {**lists, "notes": list(table.notes), "html": for_teds(table)}


def table_record(table: AcceptedTable) -> tuple[dict[str, Any], int]:
    """The record in plain JSON types, and the number of stale generated captions left out of it."""
    page, grid, state, stated = table.page, table.table, table.page.state, table.stated
    verdicts, (drafts, stale) = state.verdicts(grid.id), _drafts(table)
    as_stated = "filters" in stated and verdicts == {name: (stated["filters"] or {}).get(name) for name in verdicts}
    fields = {
        "page": page.name,
        "paper": page.paper,
        "source": table.context.source_of(page),
        "section": table.section,
        **{name: value for name, value in vars(grid).items() if name in _FIELDS},
        "html": for_teds(grid),
        **stated,
        **table.description,
        "id": table.id,
        "label": table.label,
        "caption": table.caption_sentences,
        "caption_box": table.caption.box if table.caption else None,
        "continues": table.continues,
        "sentences": table.sentences,
        "mentions": table.mentions,
        "filters": stated["filters"] if as_stated else verdicts,
        "overruled": [name for name in FILTER_NAMES if name in {*state.overruled, *stated.get("overruled", ())}],
        "decided_by": stated.get("decided_by", state.decided_by),
        "edited": bool(state.corrections) or stated.get("edited", False),
        "generated": drafts,
    }
    return Record.model_validate(fields).model_dump(mode="json", exclude_unset=True, warnings=False), stale


def _drafts(table: AcceptedTable) -> tuple[list[dict[str, Any]], int]:
    """Those that a record came with stand first, unless they were made again here."""
    has_any = table.context.may_have_drafts(table.page) or table.page.state.kept
    current, stale = drafts_of(table.context.project, table) if has_any else ([], 0)
    made, extras = (
        {(str(draft.signature), draft.task) for draft in current},
        table.page.state.extras.get(table.table.id),
    )
    imported = table.stated.get("generated", [])
    stale += len(extras.fields.get("generated", [])) - len(imported) if extras else 0
    imported = [each for each in imported if each.get("kept") or (each.get("signature"), each.get("task")) not in made]
    return [*imported, *(draft.model_dump() for draft in current)], stale
