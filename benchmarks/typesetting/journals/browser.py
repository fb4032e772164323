"""An article as a browser engine sets it."""

import html
from collections.abc import Sequence
from pathlib import Path
from random import Random

import weasyprint

from benchmarks.typesetting.journals.articles import RealTable

FONTS = ("Liberation Serif", "Liberation Sans", "Carlito", "Open Sans", "TeX Gyre Pagella", "Noto Serif", "Caladea")
LABELS = ("Table {}", "Table {}.", "Table {}:", "TABLE {} |", "Table-{}:", "T A B L E {}", "Table {}</b><br><b>")
BOOKTABS = "table {border-top: .7pt solid; border-bottom: .7pt solid} thead {border-bottom: .4pt solid}"
LOOKS = (
    BOOKTABS,
    BOOKTABS + "thead [colspan] {border-bottom: .4pt solid}",
    "th, td {border: .4pt solid} th {background: #ccc}",
    "th, td {border-top: .3pt solid #777; border-bottom: .3pt solid #777}",
    BOOKTABS + "td {border-bottom: .5pt dotted}",
    "th {background: #bbb} tbody tr:nth-child(even) td {background: #e4e4e4}",
    BOOKTABS + "tbody tr:nth-child(odd) td {background: #dde3f2}",
    "th {background: #235; color: white} td {background: #eee; border-bottom: 1pt solid white}",
)
WRAPPING = ("", "", "td {hyphens: auto}", "td.first {padding-left: 1.2em; text-indent: -.8em}", "table {width: auto}")


def typeset(tables: Sequence[RealTable], prose: Sequence[str], random: Random, target: Path) -> bool:
    size, choice = random.choice([7, 7.5, 8, 8.5]), random.choice
    style = f"""
        @page {{size: A4; margin: 22mm 17mm; @top-left {{content: "Journal of Things, volume 7"; font-size: 7pt}}
            @bottom-right {{content: counter(page); font-size: 8pt}}}}
        body {{font: {choice([9, 9.5, 10])}pt "{choice(FONTS)}"; text-align: justify}}
        article {{columns: {choice([1, 2, 2])}; column-gap: 6mm}} p {{margin: 0; text-indent: 1em}}
        section {{font: {size}pt/1.2 "{choice(FONTS)}"; margin: 16pt 0; text-align: left}}
        table {{border-collapse: collapse; width: 100%}} tr, .short {{break-inside: avoid}}
        th, td {{padding: {choice([0, 0.5, 1, 1.5, 2, 3])}pt {choice([3, 4, 6])}pt; text-align: left}}
        td {{vertical-align: {choice(["top", "top", "middle"])}}}
        th {{vertical-align: {choice(["top", "middle", "bottom"])}}}
        .later {{text-align: {choice(["left", "center"])}}} sup, sub {{font-size: 70%; line-height: 0}}
        .caption {{margin: 5pt 0; break-after: avoid}} div.notes {{margin-top: 3pt}}
        .notes {{font-size: {size - choice([0, 0.5, 1])}pt}} {choice(LOOKS)} {choice(WRAPPING)}"""
    habits, parts = (choice(LABELS), random.random() < 0.12, random.random() < 0.25), []
    for number, table in enumerate(tables, 1):
        text = "".join(f"<p>{html.escape(choice(prose))}</p>" for _ in range(random.randint(2, 4)))
        parts += [f"<article>{text}<p>The values are in Table {number}.</p></article>", _float(table, number, *habits)]
    parts.append(f"<article><p>{html.escape(choice(prose))}</p></article>")
    weasyprint.HTML(string=f"<html lang=en><meta charset=utf-8><style>{style}</style>{''.join(parts)}").write_pdf(
        target
    )
    return True


def _float(table: RealTable, number: int, label: str, caption_under: bool, notes_within: bool) -> str:
    lines, header = [_row(table, y) for y in range(table.height)], table.header_rows
    lines += [f"<tr class=notes><td colspan={table.width}>{table.notes}</td></tr>"] * bool(table.notes and notes_within)
    parts = [
        f"<table><thead>{''.join(lines[:header])}</thead><tbody>{''.join(lines[header:])}</tbody></table>",
        f"<div class=notes>{table.notes}</div>" * bool(table.notes and not notes_within),
    ]
    parts.insert(2 if caption_under else 0, f"<div class=caption><b>{label.format(number)}</b> {table.caption}</div>")
    return f"<section class={'long' if table.height > 22 else 'short'}>{''.join(parts)}</section>"


def _row(table: RealTable, row: int) -> str:
    tag, cells = "th" if row < table.header_rows else "td", []
    for cell in (cell for cell in table.covering(row) if cell.row == row):
        sizes = f" rowspan={cell.rows}" * (cell.rows > 1) + f" colspan={cell.columns}" * (cell.columns > 1)
        cells.append(f"<{tag}{sizes} class={'later' if cell.column else 'first'}>{cell.text}</{tag}>")
    return f"<tr>{''.join(cells)}</tr>"
