"""A table in GitHub's Markdown, which has one header row and no spans."""

import re

from tbcap_tui.curation.dataset.formats.captioned import Captioned
from tbcap_tui.curation.dataset.formats.html_table import SCRIPTS
from tbcap_tui.paper.reading import Table
from tbcap_tui.paper.scripts import Cell, cells_by_row, with_scripts
from tbcap_tui.plain import one_line


def write(captioned: Captioned) -> str:
    blocks = [_paragraph(captioned.labelled_caption), grid(captioned.table), *map(_paragraph, captioned.table.notes)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def grid(table: Table) -> str:
    """Further header rows open the body, and a span's text stands at its top left."""
    rows = [[""] * len(row) for row in table.squared]
    for cell in (cell for cells in cells_by_row(table) for cell in cells):
        rows[cell.span.row][cell.span.column] = _marked(cell)
    if not rows or not rows[0]:
        return ""
    head, *body = rows if table.header_rows else [[""] * len(rows[0]), *rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))


def escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", one_line(text))


def _marked(cell: Cell) -> str:
    inner = with_scripts(cell.text.strip(), escaped, SCRIPTS)
    inner = f"<ins>{inner}</ins>" if cell.underlined and inner else inner
    return f"**{inner}**" if cell.bold and inner else inner


def _paragraph(text: str) -> str:
    """Its first sign could open a heading or a list."""
    return re.sub(
        r"^[-+#=]|(?:^(\d+))[.)]", lambda m: f"{m[1] or ''}\\{m[0][-1]}", with_scripts(text.strip(), escaped, SCRIPTS)
    )
