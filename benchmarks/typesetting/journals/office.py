"""An article as LibreOffice sets it, from flat OpenDocument."""

import html
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from random import Random

from benchmarks.typesetting.journals.articles import RealTable

FONTS = ("Liberation Serif", "Liberation Serif", "Liberation Sans", "Carlito", "Caladea")
NAMESPACES = {name: f"{name}:1.0" for name in ("office", "style", "text", "table")} | {"fo": "xsl-fo-compatible:1.0"}
SPANS = {
    "b": 'fo:font-weight="bold"',
    "i": 'fo:font-style="italic"',
    "sup": 'style:text-position="super 58%"',
    "sub": 'style:text-position="sub 58%"',
}
RULE = "0.5pt solid #000000"
TEXT_WIDTH = 480  # points
LETTER = 0.53  # ems


def typeset(tables: Sequence[RealTable], prose: Sequence[str], random: Random, target: Path) -> bool:
    choice = random.choice
    size, padding, face = choice([8, 9, 10]), choice([2, 4, 5.4]), choice(FONTS)
    border = choice(["", "", "", f'fo:border="{RULE}"', f'fo:border-bottom="{RULE}"'])
    box = f'fo:padding-left="{padding}pt" fo:padding-right="{padding}pt" fo:padding-top="{choice([0, 0, 1, 3])}pt" '
    box += f'style:vertical-align="{choice(["top", "top", "middle", "bottom"])}" '
    spacing = f'fo:line-height="{choice([100, 100, 115, 150])}%" fo:text-align='
    font = f'<style:text-properties fo:font-family="{face}" fo:font-size="{size}pt"/>'
    above, below = f'fo:border-top="{RULE}" ', f'fo:border-bottom="{RULE}" '
    styles = [
        *(_style(name, "text", look) for name, look in SPANS.items()),
        _style("first", "paragraph", f'{spacing}"{choice(["start", "start", "justify"])}"', font),
        _style("later", "paragraph", f'{spacing}"{choice(["start", "center", "center", "end"])}"', font),
        _style("prose", "paragraph", 'fo:break-before="page" fo:margin-bottom="14pt" fo:text-align="justify"'),
        _style("apart", "paragraph", 'fo:margin-top="4pt" fo:margin-bottom="4pt"', font),
        *(
            _style(f"cell{top:d}{end:d}", "table-cell", box + above * top + (border or below * end))
            for top in (False, True)
            for end in (False, True)
        ),
    ]
    parts = []
    for number, table in enumerate(tables, 1):
        widths = table.widths((TEXT_WIDTH - 2 * padding * table.width) / LETTER / size)
        points = [LETTER * size * letters + 2 * padding for letters in widths]
        if sum(points) > TEXT_WIDTH + 1 or random.random() < 0.6:
            points = [each * TEXT_WIDTH / sum(points) for each in points]
        styles.append(_style(f"t{number}", "table", f'style:width="{sum(points):.0f}pt" table:align="left"'))
        styles += [
            _style(f"t{number}c{x}", "table-column", f'style:column-width="{each:.0f}pt"')
            for x, each in enumerate(points)
        ]
        parts += [
            _paragraph("prose", html.escape(choice(prose))),
            _paragraph("apart", f"<b>Table {number}.</b> {table.caption}"),
            f'<table:table table:style-name="t{number}">',
            *(f'<table:table-column table:style-name="t{number}c{x}"/>' for x in range(table.width)),
            *(_row(table, y) for y in range(table.height)),
            "</table:table>",
            _paragraph("apart", table.notes),
        ]
    names = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{urn}"' for n, urn in NAMESPACES.items())
    target.with_suffix(".fodt").write_text(
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {names} office:version="1.2" '
        'office:mimetype="application/vnd.oasis.opendocument.text">'
        f"<office:automatic-styles>{''.join(styles)}</office:automatic-styles>"
        f"<office:body><office:text>{''.join(parts)}</office:text></office:body></office:document>",
        "utf-8",
    )
    profile = f"-env:UserInstallation={(target.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", f"{target.stem}.fodt"]
    subprocess.run(command, cwd=target.parent, capture_output=True, check=False)
    return target.exists()


def _style(name: str, family: str, look: str, more: str = "") -> str:
    return (
        f'<style:style style:name="{name}" style:family="{family}">'
        f"<style:{family}-properties {look}/>{more}</style:style>"
    )


def _paragraph(style: str, markup: str) -> str:
    text = re.sub(r"<(\w+)>", r'<text:span text:style-name="\1">', markup.replace("<br>", "<text:line-break/>"))
    text = re.sub(r"</\w+>", "</text:span>", text)
    return f'<text:p text:style-name="{style}">{text}</text:p>'


def _row(table: RealTable, row: int) -> str:
    starting, cells = {cell.column: cell for cell in table.cells if cell.row == row}, []
    for cell in map(starting.get, range(table.width)):
        if not cell:
            cells.append("<table:covered-table-cell/>")
            continue
        is_ruled = row + cell.rows in (table.header_rows, table.height) or (
            row < table.header_rows and cell.columns > 1
        )
        cells.append(
            f'<table:table-cell table:style-name="cell{not row:d}{is_ruled:d}" table:number-rows-spanned="{cell.rows}" '
            f'table:number-columns-spanned="{cell.columns}">'
            f"{_paragraph('later' if cell.column else 'first', cell.text)}</table:table-cell>"
        )
    return f"<table:table-row>{''.join(cells)}</table:table-row>"
