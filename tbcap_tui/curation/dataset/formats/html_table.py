"""A table as a page of HTML, and in PubTabNet's form."""

import html
import re
from collections.abc import Callable

from tbcap_tui.curation.dataset.formats.captioned import Captioned
from tbcap_tui.paper.reading import Table
from tbcap_tui.paper.scripts import Cell, cells_by_row, with_scripts
from tbcap_tui.plain import printable

_NOT_PLAIN = re.compile(r"[^\w .,()%±−-]")
SCRIPTS = {"^": ("<sup>", "</sup>"), "_": ("<sub>", "</sub>")}


def write(captioned: Captioned) -> str:
    title = _escaped(captioned.label or "Table")
    notes = "".join(f"<p>{text(note)}</p>\n" for note in captioned.table.notes)
    return (
        f'<!DOCTYPE html>\n<html><head><meta charset="utf-8"><title>{title}</title></head><body>\n'
        f"{element(captioned.table, captioned.labelled_caption)}\n{notes}</body></html>\n"
    )


def element(table: Table, caption: str = "") -> str:
    above = f"<caption>{text(caption)}</caption>" * bool(caption)
    return f"<table>{above}{_sections(table, 'th', marked)}</table>"


def for_teds(table: Table) -> str:
    """TEDS looks for the table in a body, and compares only `td` cells."""
    sections = _sections(table, "td", lambda cell: marked(cell._replace(underlined=False) if cell.underlined else cell))
    return f"<html><body><table>{sections}</table></body></html>"


def text(plain: str) -> str:
    return with_scripts(plain, _escaped, SCRIPTS) if _NOT_PLAIN.search(plain) else plain


def marked(cell: Cell) -> str:
    inner = text(cell.text)
    inner = f"<u>{inner}</u>" if cell.underlined and inner else inner
    return f"<b>{inner}</b>" if cell.bold and inner else inner


def _sections(table: Table, head_tag: str, content: Callable[[Cell], str]) -> str:
    def written(cell: Cell) -> str:
        tag, span = head_tag if cell.span.row < table.header_rows else "td", cell.span
        sizes = f' colspan="{span.columns}"' if span.columns > 1 else ""
        sizes += f' rowspan="{span.rows}"' if span.rows > 1 else ""
        return f"<{tag}{sizes}>{content(cell)}</{tag}>"

    rows = [f"<tr>{''.join(map(written, cells))}</tr>" for cells in cells_by_row(table)]
    parts = {"thead": rows[: table.header_rows], "tbody": rows[table.header_rows :]}
    return "".join(f"<{tag}>{''.join(part)}</{tag}>" for tag, part in parts.items() if part)


def _escaped(plain: str) -> str:
    return html.escape(printable(plain), quote=False)
