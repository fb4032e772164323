"""Where a reading could be wrong, and the words for it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tbcap_tui.paper.format_1 import STORED
from tbcap_tui.paper.labels import is_among
from tbcap_tui.paper.oddities import is_sparse, loose_heads, loose_names, stray_cells
from tbcap_tui.paper.reading import (
    LEAST_SENTENCES,
    MISSING_TABLE,
    UNKNOWN,
    UNREAD_TABLE,
    Caption,
    Doubt,
    Reading,
    Table,
    caption_letter,
)

UNMARKED_POWER = re.compile(r"10[1-9]\d?")
LETTER_AS_SIGN = re.compile(r"(?:(?<=\d)|(?<=\d ))[À-ÖØ-öø-ž](?= ?\d)")
_DECIMALS = re.compile(r"[−+-]?\d+\.\d+( [−-]?\d+\.\d+)+")
_ATTACH = ": check it, or `tbcap attach` the PDF"

# By kind, in the order in which they are listed.
WORDS = {
    MISSING_TABLE: "“{detail}” was not found, and is most likely on this page: it may be a picture, or missed",
    UNREAD_TABLE: "the second reader sees a table that was not read, at “{detail}”: add it, if it is one",
    "picture": "{table} is a picture, so its cells are empty: type them, or import the paper's PDF",
    "differs": "in {table}, the paper's markup has something else in {cell}",
    "other_rows": "the paper's markup has other rows or columns for {table}, first at {cell}",
    "other_header": "the paper's markup sets the heads of {table} over other columns",
    "unsure_markup": "the cells of {table} are from markup that has a formula or a picture: check them on the page",
    "caption_of_markup": "{caption} is from the paper's markup, as none was found on the page",
    "other_version": "the page prints other numbers for {table} than its markup has: they may be of two versions",
    "caption_differs": "the paper's markup has another text for {caption}: {detail}",
    "notes_differ": "the paper's markup has other notes for {table}",
    "second_region": "the second reader sees more in {table}, at “{detail}”: check its region",
    "second_grid": "the second reader sees other {detail} in {table}, first at {cell}",
    "formula": "in {table}, a formula in {cell} does not fit on a line: check how it is written",
    "picture_in_cell": "in {table}, {cell} holds a picture: type what it shows",
    "bad_markup": "the markup of {table} is faulty: {detail}",
    "formula_in_caption": "in {caption}, a formula or a picture cannot be written on a line: check its text",
    "rival_caption": "{caption} is about as near to table {id}: check the link",
    "continues": "{table} has no caption and opens the page: check that it continues a table from the page before",
    "next_column": "{table} has no caption and opens its column: check that it continues the table before",
    "no_caption": "{table} has no caption: check that it is a table",
    "lost_part": "{table} seems to go on, and no further part was found: check the next column or page",
    "other_columns": "{table} has {detail}: check the columns of both parts",
    "caption_elsewhere": "the caption of {table} is from the page before or after: check that it is its own",
    "figure_caption": "{table} has a figure's caption: check that it is a table",
    "sought": "{table} was found only because the paper speaks of it: check its region",
    "far_caption": "{table} is far from its caption: check the link, and that no row is missing",
    "parts": "{table} is made of {detail} separate parts: check that they are one table",
    "rows_beside": "{table} has more rows of cells right next to it: check that none is left out",
    "no_edges": "{table} has no rules or labels to show its edges: check its first and last rows",
    "unreadable_cell": "{table} has a character that could not be read, in {cell}",
    "unclear_sign": "in {table}, a character in {cell} does not look like what its font calls it: check it",
    "loose_ink": "in {table}, something is printed at {cell} that is no text: check for a sign or a picture",
    "unclear_in_notes": "in the notes of {table}, {detail}",
    "guessed_cell": "in {table}, a font has no Unicode map, first in {cell}: check its characters",
    "stacked_text": "in {table}, the source runs stacked text together, first in {cell}",
    "lost_script": "in {table}, the source may have lost a script or a space, first in {cell}" + _ATTACH,
    "mathematics": "in {table}, tokens cannot settle the scripts and accents in {cell}" + _ATTACH,
    "turned_text": "in {table}, the source garbles turned text, first in {cell}" + _ATTACH,
    "broken_cell": "in {table}, a word breaks at a line's end in {cell}: check whether it has a hyphen",
    "one_line": "{table} has only one {detail}: check its region",
    "several_numbers": "{table} has several numbers in {cell}: check for merged cells",
    "weak_border": "in {table}, text runs across columns {column} and {next}: check that they are two",
    "wide_gap": "in {table}, {cell} has a gap that is no space: check whether it is two cells",
    "loose_head": "in {table}, the head in {cell} does not fit the columns under it: check the header",
    "guessed_span": "in {table}, only its being centred shows which columns the head in {cell} covers: check its span",
    "loose_name": "in {table}, the name in {cell} may belong to the rows above it too: check its span",
    "odd_sign": "in {table}, a letter stands between two numbers in {cell}: its font may misname a sign",
    "several_lines": "in {table}, {cell} has several lines: check whether they are rows",
    "stray_row": "in {table}, the text in {cell} is nearly alone in its row: check whether it belongs to another",
    "row_order": "{table} is not drawn row by row: check that the lines in {cell} are one cell",
    "guessed_wrap": "in {table}, lines were joined as wrapped cells with no rules to go by: check its rows",
    "close_rows": "in {table}, the text in {cell} may carry on the row above: check its rows",
    "powers_of_ten": "{table} has a column of values like “104”: check whether they are powers of ten",
    "sparse": "{table} has many empty cells: check its rows and columns",
    "no_table": "{caption} has no table: it may be a picture, on another page, or missed",
    "unreadable_caption": "{caption} has a character that could not be read",
    "unclear_in_caption": "in {caption}, {detail}",
    "guessed_caption": "in {caption}, a font has no Unicode map: check its characters",
    "mixed_lines": "in {caption}, the source runs two lines together at “{detail}”: check its words and sentences",
    "lost_in_caption": "in {caption}, the source may have lost a script or a space at “{detail}”" + _ATTACH,
    "mathematics_in_caption": "in {caption}, tokens cannot settle the scripts and accents at “{detail}”" + _ATTACH,
    "broken_word": "in {caption}, “{detail}” breaks at a line's end: check whether it has a hyphen",
    "open_ended": "text follows {caption} closely: check where the caption ends",
    "empty_caption": "{caption} has no text after its label",
    "lost_spaces": "the sideways text has lost spaces, as in “{detail}”" + _ATTACH,
    "sideways": "the source loses the scripts and narrow spaces of sideways text" + _ATTACH,
    "unmapped_font": "a font on the page has no Unicode map: check the text, or run the file through OCRmyPDF",
    "no_text": "the page prints text that cannot be read: run the file through OCRmyPDF with --force-ocr",
    "scanned": "the page is a scan, and its text is what OCR made of it: check every cell",
    "columns": "the page mixes full-width and narrow text: check its number of columns",
    "few_sentences": "the body text has about three sentences, some of them fragments: check their count",
    "failed": "the page could not be read ({detail}): mark any table yourself",
    STORED: "{detail}",
}
OF_LINK = {"rival_caption", "far_caption", "caption_elsewhere", "figure_caption"}  # of a table to its caption
# Of a cell. Only a look at the print settles them.
OF_CHARACTERS = {
    *("unreadable_cell", "unclear_sign", "loose_ink", "guessed_cell", "odd_sign", "stacked_text", "lost_script"),
    *("mathematics", "turned_text", "powers_of_ten", "differs", "unsure_markup"),
}
_RANKS = {kind: rank for rank, kind in enumerate(WORDS)}


def doubts_of(reading: Reading) -> list[Doubt]:
    """What the reader noted of the source, and what the reading shows as it now stands."""
    subjects = [
        *([replace(doubt, table=table.id) for doubt in _table_doubts(table, reading)] for table in reading.tables),
        *(
            [replace(doubt, caption=index) for doubt in _caption_doubts(index, caption, reading)]
            for index, caption in enumerate(reading.captions)
        ),
        list(_page_doubts(reading)),
    ]
    doubts = [
        doubt for subject in subjects for doubt in sorted(subject, key=lambda doubt: _RANKS.get(doubt.kind, len(WORDS)))
    ]
    # Where format 1 stored the words of a doubt that is computed, they show once.
    computed = {doubt_words(doubt, reading) for doubt in doubts if doubt.kind != STORED} if reading.doubts else ()
    return [doubt for doubt in doubts if doubt.kind != STORED or doubt.detail not in computed]


def doubt_words(doubt: Doubt, reading: Reading) -> str:
    """A table is named by the screen's number for it, and by the paper's own where it has one."""
    own = next((reading.caption_of(table) for table in reading.tables if table.id == doubt.table), None)
    index = doubt.caption
    row, column = doubt.cells[0] if doubt.cells else (0, 0)
    return (WORDS.get(doubt.kind) or _of_later_release(doubt)).format(
        kind=doubt.kind,
        id=doubt.table,
        table=f"table {doubt.table}" + (f" (“{own.label}”)" if own and own.label else ""),
        caption="" if index is None else f"caption {caption_letter(index)} (“{reading.captions[index].label}”)",
        cell=f"row {row + 1}, column {column + 1}",
        column=column + 1,
        next=column + 2,
        detail=doubt.detail,
    )


def _of_later_release(doubt: Doubt) -> str:
    subject = "{table}" if doubt.table else "the page" if doubt.caption is None else "{caption}"
    more = ", first in {cell}" * bool(doubt.cells) + ": {detail}" * bool(doubt.detail)
    return f"a later release of tbcap doubts {subject} (“{{kind}}”){more}"


def _table_doubts(table: Table, reading: Reading) -> Iterator[Doubt]:
    yield from table.doubts
    is_known_part = table.continued and table.is_confirmed_by_markup
    if (
        table.caption is None
        and not is_known_part
        and (table.continued or all(doubt.kind != "rival_caption" for doubt in table.doubts))
    ):
        yield Doubt(("next_column" if reading.part_before(table) else "continues") if table.continued else "no_caption")
    if table.stated:
        unread = [(y, x) for y, row in enumerate(table.rows) for x, text in enumerate(row) if UNKNOWN in text]
        yield from [Doubt("unreadable_cell", cells=tuple(unread))] * bool(unread)
        return
    if len(table.rows) < 2 or len(table.rows[0]) < 2:
        yield Doubt("one_line", detail="row" if len(table.rows) < 2 else "column")
    if is_sparse(table):
        yield Doubt("sparse")
    texts = {(row, column): text for row, line in enumerate(table.rows) for column, text in enumerate(line)}
    values = {position: text for position, text in texts.items() if position[0] >= table.header_rows}
    columns = enumerate(zip(*table.rows[table.header_rows :], strict=False))
    powers = {at for at, column in columns if len(column) > 2 and all(map(UNMARKED_POWER.fullmatch, column))}
    found = {
        "unreadable_cell": [position for position, text in texts.items() if UNKNOWN in text],
        "several_numbers": [position for position, text in values.items() if _DECIMALS.fullmatch(text)],
        "odd_sign": [position for position, text in values.items() if LETTER_AS_SIGN.search(text)],
        "powers_of_ten": [position for position in values if position[1] in powers],
    }
    found |= {"loose_head": loose_heads(table), "loose_name": loose_names(table), "stray_row": stray_cells(table)}
    yield from (Doubt(kind, cells=tuple(cells)) for kind, cells in found.items() if cells)


def _caption_doubts(index: int, caption: Caption, reading: Reading) -> Iterator[Doubt]:
    yield from caption.doubts
    if not any(table.caption == index for table in reading.tables):
        yield Doubt("no_table")
    if any(UNKNOWN in sentence for sentence in caption.sentences):
        yield Doubt("unreadable_caption")
    if not caption.sentences:
        yield Doubt("empty_caption")


def _page_doubts(reading: Reading) -> Iterator[Doubt]:
    labels = [caption.label for caption in map(reading.caption_of, reading.tables) if caption and caption.label]
    yield from (
        doubt for doubt in reading.doubts if not (doubt.kind == MISSING_TABLE and is_among(doubt.detail, labels))
    )
    whole = sum(len(each.split()) > 5 and each[0].isupper() and each.endswith(".") for each in reading.sentences)
    if (
        reading.tables
        and not reading.cited
        and len(reading.sentences) >= LEAST_SENTENCES
        and whole < LEAST_SENTENCES - 1
    ):
        yield Doubt("few_sentences")
