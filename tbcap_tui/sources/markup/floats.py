"""A caption with its tables, as either markup gives it, and the reading that it makes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from tbcap_tui.paper.labels import says_continued, split_label
from tbcap_tui.paper.reading import UNKNOWN, Caption, Doubt, Position, Reading, Table
from tbcap_tui.paper.sentences import split_sentences
from tbcap_tui.sources.markup.grid import laid_out, table_of
from tbcap_tui.sources.markup.limits import LONGEST_PARAGRAPH, Allowance
from tbcap_tui.sources.markup.marks import FAULT, FORMULA, PICTURE, plain

LONGEST_LABEL = 200
PICTURE_TABLE = Table(0, (("",),), 0, doubts=(Doubt("picture"),), stated=True)
_CONTINUED = re.compile(r"\W*\b(continued|cont\b\.?|cont[’']?d|concluded)\b.{0,30}$", re.I)
_MAY_BREAK = re.compile(r"[.?!]\S{0,60} ")
_BARE_NUMBER = re.compile(r"[A-Z]?\.?\d[\d.]*[a-z]?|[IVX]+")


@dataclass
class Float:
    """All of its text is still marked."""

    label: str
    caption: list[str]  # its paragraphs
    tables: list[Table]
    ids: set[str] = field(default_factory=set)  # what a cross-reference to it can name


def sentences_of(text: str) -> tuple[str, ...]:
    if len(text) > LONGEST_PARAGRAPH or not _MAY_BREAK.search(text):
        return (text,) if text else ()
    return split_sentences(text)


def table_of_text(paragraphs: Iterable[str], allowance: Allowance, line: int | None) -> Table:
    """For a float that has no grid: a row for each marked paragraph."""
    layout = laid_out([[(text, 1, 1)] for text in paragraphs], allowance, line)
    table = table_of(layout, 0, allowance, line)
    return with_fault(table, "it has text, but no rows") if layout.cells else table


def with_fault(table: Table, detail: str) -> Table:
    doubt = Doubt("bad_markup", detail=detail)
    return table if doubt in table.doubts else replace(table, doubts=(*table.doubts, doubt))


def with_notes(table: Table, notes: Sequence[str]) -> Table:
    """`notes` are marked paragraphs."""
    if not notes:
        return table
    sentences = [sentence for note in notes for sentence in sentences_of(plain(note))]
    table = replace(table, notes=(*table.notes, *sentences))
    return _checked(table, "".join(notes) + "".join(sentences), "its notes hold")


def with_sub_caption(table: Table, marked: str) -> Table:
    return _checked(replace(table, sub_caption=plain(marked) or None), marked, "its own caption holds")


def _checked(table: Table, marked: str, subject: str) -> Table:
    if any(mark in marked for mark in (FORMULA, PICTURE, FAULT, UNKNOWN)):
        return with_fault(table, f"{subject} a formula, a picture or a sign that cannot be written on a line")
    return table


def readings_of(floats: Iterable[Float]) -> list[tuple[Reading, set[str]]]:
    """Each with the ids that lead to it. A float that only continues the one before is joined to it."""
    whole: list[tuple[Caption | None, list[Table], set[str]]] = []
    for each in floats:
        caption, goes_on = _caption(each)
        tables = each.tables
        if FAULT in "".join([each.label, *each.caption]):
            tables = [with_fault(table, "its caption holds something that was not converted") for table in tables]
        if whole and caption and (before := whole[-1][0]) and _continues(before, caption, goes_on):
            whole[-1][1][-1:] = [*_joined(whole[-1][1][-1], tables[0]), *tables[1:]]
            whole[-1][2].update(each.ids)
            continue
        if goes_on and caption and _is_only_continued(caption):
            tables = [with_fault(table, "its caption says only that it is continued") for table in tables]
        whole.append((caption, [*tables], set(each.ids)))
    return [(_reading(caption, tables), ids) for caption, tables, ids in whole]


def _reading(caption: Caption | None, tables: list[Table]) -> Reading:
    numbered = (replace(table, id=at, caption=0 if caption else None) for at, table in enumerate(tables, 1))
    return Reading(tables=tuple(numbered), captions=(caption,) if caption else ())


def _caption(each: Float) -> tuple[Caption | None, bool]:
    """And whether it says that its table is continued."""
    label, paragraphs = plain(each.label)[:LONGEST_LABEL], [text for text in map(plain, each.caption) if text]
    # The label can stand in the caption, in place of its own element or as well.
    if paragraphs and (opening := split_label(paragraphs[0])) and opening.of_table:
        is_repeated = _spelt(label).lower() == _spelt(opening.text).lower() and (opening.mark or not opening.rest)
        if not label or is_repeated:
            label, paragraphs[0] = opening.text, opening.rest
    goes_on = any(map(says_continued, paragraphs[:1])) or bool(_CONTINUED.search(label))
    sentences = tuple(sentence for text in paragraphs for sentence in sentences_of(text))
    doubts = (Doubt("formula_in_caption"),) * any(FORMULA in text or PICTURE in text for text in each.caption)
    return Caption(_spelt(label) or None, sentences, doubts=doubts) if label or sentences else None, goes_on


def _spelt(label: str) -> str:
    label = re.sub(r"(?i)^(table)[-–]?(?=\d)", r"\1 ", _CONTINUED.sub("", label).rstrip(" .:|—–-,"))
    return f"Table {label}" if _BARE_NUMBER.fullmatch(label) else label


def _is_only_continued(caption: Caption) -> bool:
    return bool(_CONTINUED.fullmatch(" ".join(caption.sentences)))


def _continues(before: Caption, caption: Caption, goes_on: bool) -> bool:
    if caption.label is None:
        return _is_only_continued(caption)
    is_same = caption.label.lower() == (before.label or "").lower()
    return is_same and (goes_on or caption.sentences in ((), before.sentences))


def _joined(first: Table, rest: Table) -> list[Table]:
    """One table, unless the second has other columns or a caption of its own."""
    skipped = rest.header_rows
    is_alike = len(first.rows[0]) == len(rest.rows[0]) and rest.rows[:skipped] in ((), first.rows[:skipped])
    is_crossed = any(span.row < skipped < span.row + span.rows for span in rest.spans)
    if not is_alike or is_crossed or rest.sub_caption or rest.rows == PICTURE_TABLE.rows:
        return [first, rest]
    down = len(first.rows) - skipped

    def moved(cells: Iterable[Position]) -> tuple[Position, ...]:
        return tuple((y + down if y >= skipped else y, x) for y, x in cells)

    whole = replace(
        first,
        rows=first.rows + rest.rows[skipped:],
        spans=(*first.spans, *(span._replace(row=span.row + down) for span in rest.spans if span.row >= skipped)),
        bold=tuple(sorted({*first.bold, *moved(rest.bold)})),
        underlined=tuple(sorted({*first.underlined, *moved(rest.underlined)})),
        notes=first.notes + rest.notes * (rest.notes != first.notes),
        doubts=(*first.doubts, *(replace(doubt, cells=moved(doubt.cells)) for doubt in rest.doubts)),
    )
    return [whole]
