"""The `table-wrap`s of an article, with their tables in XHTML's model or in OASIS's."""

import re
from collections.abc import Iterator

from tbcap_tui.paper.reading import Table
from tbcap_tui.sources.jats.inline import in_cell, in_text
from tbcap_tui.sources.jats.oasis import oasis_rows
from tbcap_tui.sources.markup.edges import header_end, without_notes
from tbcap_tui.sources.markup.floats import PICTURE_TABLE, Float, table_of_text, with_notes, with_sub_caption
from tbcap_tui.sources.markup.grid import Listed, extent, laid_out, table_of
from tbcap_tui.sources.markup.inline import Element, name_of, text_in, written
from tbcap_tui.sources.markup.limits import Allowance, check_tables
from tbcap_tui.sources.markup.marks import as_note_mark, plain

_OWN_DOI = re.compile(r"(DOI:? ?)?(https?://(dx\.)?doi\.org/|doi: ?)?10\.\d+/\S+")
_ABOUT = ("label", "caption", "object-id", "alt-text", "long-desc", "permissions", "table-wrap-foot", "attrib")


def floats_of(article: Element) -> Iterator[Float]:
    allowance, group_before = Allowance(), None
    for count, wrap in enumerate(article.iter("table-wrap"), 1):
        check_tables(count, wrap.sourceline)
        group = wrap.getparent()
        if next(wrap.iterancestors("td", "th", "{*}entry"), None) is not None:
            continue
        if group is None or not _is_one_table(group):
            yield Float(_label(wrap), _caption(wrap), _tables(wrap, allowance), _ids(wrap))
        elif group is not group_before:
            group_before, tables, ids = group, [], _ids(group)
            for part in group.iterchildren("table-wrap"):
                own = " ".join([_label(part), *_caption(part)])
                tables += [with_sub_caption(table, own) for table in _tables(part, allowance)]
                ids |= _ids(part)
            yield Float(_label(group), _caption(group), tables, ids)


def _is_one_table(group: Element) -> bool:
    """Whether it is a group that has a label, or a caption over parts that are not numbered as tables."""
    if group.tag != "table-wrap-group":
        return False
    first = text_in(group.find("table-wrap/label")).lower()
    return group.find("label") is not None or (group.find("caption") is not None and not first.startswith("tab"))


def _ids(wrap: Element) -> set[str]:
    return {name for each in (wrap, *wrap.iterchildren("{*}table")) if (name := each.get("id"))}


def _label(wrap: Element) -> str:
    return written(wrap.find("label"), _without_marks)


def _without_marks(element: Element) -> str | tuple[str, str]:
    """A note's mark on a label is no part of the table's number."""
    return "" if element.tag in ("xref", "sup") else in_text(element)


def _caption(wrap: Element) -> list[str]:
    caption = wrap.find("caption")
    if caption is None:
        return []
    is_loose = (caption.text or "").strip() or any(child.tag not in ("title", "p") for child in caption)
    paragraphs = [written(each, in_text) for each in ([caption] if is_loose else caption)]
    return [text for text in paragraphs if "10." not in text or not _OWN_DOI.fullmatch(plain(text))]


def _tables(wrap: Element, allowance: Allowance) -> list[Table]:
    tables, notes, has_picture, rest = list[Table](), list[str](), False, list[str]()
    for child in wrap:
        forms = [*child] if child.tag == "alternatives" else [child]
        grid = next((form for form in forms if name_of(form) in ("table", "array") and _has_rows(form)), None)
        if grid is not None:
            own = written(grid.find("caption"), in_text)
            parts = [_table(part, allowance) for part in grid.findall("{*}tgroup") or [grid]]
            tables += [with_sub_caption(part, own) if own else part for part in parts]
        elif child.tag in ("table-wrap-foot", "attrib"):
            notes += _notes(child)
        elif next(child.iter("graphic", "inline-graphic", "media"), None) is not None and child.tag not in _ABOUT:
            has_picture = True
        elif child.tag not in _ABOUT and (text := written(child, in_cell)).strip():
            rest.append(text)
    if tables:
        notes = rest + notes
    elif has_picture:
        tables = [PICTURE_TABLE]
    else:
        tables = [table_of_text(rest, allowance, wrap.sourceline)]
    return [*tables[:-1], with_notes(tables[-1], notes)]


def _has_rows(grid: Element) -> bool:
    return next(grid.iter("{*}tr", "{*}row"), None) is not None


def _notes(foot: Element) -> list[str]:
    """A note's mark opens its first paragraph."""
    if foot.tag not in ("table-wrap-foot", "fn-group", "fn", "def-list") or (foot.text or "").strip():
        text = written(foot, in_text)
        return [] if "10." in text and _OWN_DOI.fullmatch(plain(text)) else [text]
    notes, opening = list[str](), ""
    for child in foot:
        if child.tag in ("label", "title"):
            opening += as_note_mark(written(child, in_text)) + " "
        elif found := _notes(child):
            notes += [opening + found[0], *found[1:]]
            opening = ""
    return notes + [opening] * bool(opening)


def _table(grid: Element, allowance: Allowance) -> Table:
    parts: dict[str, list[Element]] = {"thead": [], "tbody": [], "tfoot": []}
    for child in grid:
        name = name_of(child)
        if name in ("tr", "row"):
            parts["tbody"].append(child)
        elif name in parts:
            parts[name] += child.iterchildren("{*}tr", "{*}row")
    elements, head = [row for part in parts.values() for row in part], len(parts["thead"])
    rows = oasis_rows(grid, elements, allowance) if name_of(grid) == "tgroup" else [*map(_row, elements)]
    layout = laid_out(rows, allowance, grid.sourceline)
    if layout.faults and any(at + tall > head for at, row in enumerate(rows[:head]) for _, tall, _ in row):
        # A browser ends a span where the header ends, and some files count on that.
        rows[:head] = [[(t, min(tall, head - at), wide) for t, tall, wide in row] for at, row in enumerate(rows[:head])]
        layout = min(layout, laid_out(rows, allowance, grid.sourceline), key=lambda each: len(each.faults))
    if not 0 < head < len(rows):
        head = next((at for at, row in enumerate(elements) if row.find("td") is not None), 0)
        rules = [at for at, row in enumerate(elements) if row.find("*/hr") is not None and not text_in(row)]
        head = head or header_end(layout.cells, rules)
    layout, notes = without_notes(layout, head, len(rows) - len(parts["tfoot"]))
    return with_notes(table_of(layout, head, allowance, grid.sourceline), notes)


def _row(row: Element) -> list[Listed]:
    cells = []
    for cell in row:
        tall, wide = cell.get("rowspan", "1"), cell.get("colspan", "1")
        text = written(cell, in_cell) if len(cell) else cell.text or ""
        cells.append((text, 1, 1) if tall == "1" == wide else (text, max(extent(tall), 0), extent(wide)))
    return cells
