"""python -m benchmarks.typesetting.journals JATS.zip FOLDER FIRST ARTICLES

Typesets real articles' tables in random journal styles, with WeasyPrint. Writes FOLDER/pdf, and the answers to
FOLDER/articles.json.
"""

import html
import json
import re
import sys
import zipfile
from pathlib import Path
from random import Random

import weasyprint
from lxml import etree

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
TAGS = {"bold": "b", "italic": "i", "sup": "sup", "sub": "sub"}
UNCLEAR = "{*}math", "inline-formula", "disp-formula", "graphic", "inline-graphic", "list", "hr"
MOST_COLUMNS = 10


def marked_up(element):
    inner = html.escape(element.text or "") + "".join(
        (marked_up(child) if isinstance(child.tag, str) else "") + html.escape(child.tail or "") for child in element
    )
    if element.tag in TAGS:
        return f"<{TAGS[element.tag]}>{inner}</{TAGS[element.tag]}>"
    return "<br>" if element.tag == "break" else inner + " " * (element.tag in ("p", "title", "label"))


def plain(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup.replace("<br>", " "))).split())


def grid_of(table):
    """Its rows and spans, and its rows as HTML."""
    texts, spans, lines = {}, [], []
    for y, row in enumerate(table.iter("tr")):
        x, cells = 0, []
        for cell in row.iterchildren("td", "th"):
            while (y, x) in texts:
                x += 1
            tall, wide = (max(int(cell.get(name) or 1), 1) for name in ("rowspan", "colspan"))
            texts |= {(y + dy, x + dx): "" for dy in range(tall) for dx in range(wide)} | {
                (y, x): plain(marked_up(cell))
            }
            spans += [[y, x, tall, wide]] * (tall * wide > 1)
            tag = "th" if row.getparent().tag == "thead" else "td"
            sizes = f" rowspan={tall}" * (tall > 1) + f" colspan={wide}" * (wide > 1)
            cells.append(f"<{tag}{sizes} class={'later' if x else 'first'}>{marked_up(cell)}</{tag}>")
        lines.append(f"<tr>{''.join(cells)}</tr>")
    width = 1 + max((x for _, x in texts), default=0)
    return [[texts.get((y, x), "") for x in range(width)] for y in range(len(lines))], spans, lines


def float_of(wrap, number, label, caption_under, notes_within):
    """A table as HTML, and its answer. None for one that cannot be set plainly."""
    tables, caption, foot = wrap.findall(".//table"), wrap.find("caption"), wrap.find("table-wrap-foot")
    if len(tables) != 1 or caption is None or next(tables[0].iter(*UNCLEAR), None) is not None:
        return None
    (rows, spans, lines), header = grid_of(tables[0]), len(tables[0].findall("thead/tr"))
    if len(rows) - header < 2 or len(rows[0]) > MOST_COLUMNS or not header or not all(map(any, rows)):
        return None
    title, notes = marked_up(caption), "" if foot is None else marked_up(foot)
    lines += [f"<tr class=notes><td colspan={len(rows[0])}>{notes}</td></tr>"] * bool(notes and notes_within)
    parts = [
        f"<table><thead>{''.join(lines[:header])}</thead><tbody>{''.join(lines[header:])}</tbody></table>",
        f"<div class=notes>{notes}</div>" * bool(notes and not notes_within),
    ]
    parts.insert(2 if caption_under else 0, f"<div class=caption><b>{label.format(number)}</b> {title}</div>")
    answer = {"label": f"Table {number}", "caption": plain(title), "notes": plain(notes), "rows": rows, "spans": spans}
    page = f"<section class={'long' if len(rows) > 22 else 'short'}>{''.join(parts)}</section>"
    return page, answer | {"header_rows": header, "clear": True, "caption_clear": True}


def article_of(root, random):
    prose = [re.sub(r"(?i)\btab", "", plain(marked_up(p))) for p in root.iterfind("body//sec/p") if len(p) < 9] or [
        "Text."
    ]
    size, choice = random.choice([7, 7.5, 8, 8.5]), random.choice
    style = f"""
        @page {{size: A4; margin: 22mm 17mm; @top-left {{content: "Journal of Things, volume 7"; font-size: 7pt}}
            @bottom-right {{content: counter(page); font-size: 8pt}}}}
        body {{font: {choice([9, 9.5, 10])}pt "{choice(FONTS)}"; text-align: justify}}
        article {{columns: {choice([1, 2, 2])}; column-gap: 6mm}} p {{margin: 0; text-indent: 1em}}
        section {{font: {size}pt/1.2 "{choice(FONTS)}"; margin: 16pt 0; text-align: left}}
        table {{border-collapse: collapse; width: 100%}} tr, .short {{break-inside: avoid}}
        th, td {{padding: {choice([1, 1.5, 2, 3])}pt {choice([3, 4, 6])}pt; text-align: left}}
        td {{vertical-align: {choice(["top", "top", "middle"])}}}
        th {{vertical-align: {choice(["top", "middle", "bottom"])}}}
        .later {{text-align: {choice(["left", "center"])}}} sup, sub {{font-size: 70%; line-height: 0}}
        .caption {{margin: 5pt 0; break-after: avoid}} div.notes {{margin-top: 3pt}}
        .notes {{font-size: {size - choice([0, 0.5, 1])}pt}} {choice(LOOKS)}"""
    habits, parts, answers = (choice(LABELS), random.random() < 0.12, random.random() < 0.25), [], []
    for wrap in root.iter("table-wrap"):
        if found := float_of(wrap, len(answers) + 1, *habits):
            answers.append(found[1])
            text = "".join(f"<p>{html.escape(choice(prose)[:900])}</p>" for _ in range(random.randint(2, 4)))
            parts += [f"<article>{text}<p>The values are in Table {len(answers)}.</p></article>", found[0]]
    ending = f"<article><p>{html.escape(choice(prose)[:900])}</p></article>"
    return f"<meta charset=utf-8><style>{style}</style>{''.join(parts)}{ending}", answers


def main(bundle, folder, first, count):
    (folder / "pdf").mkdir(parents=True, exist_ok=True)
    parser, articles = etree.XMLParser(resolve_entities=False, recover=True, no_network=True), {}
    with zipfile.ZipFile(bundle) as members:
        for seed, name in list(enumerate(sorted(members.namelist())))[first : first + count]:
            page, answers = article_of(etree.fromstring(members.read(name), parser), Random(seed))
            if answers:
                weasyprint.HTML(string=page).write_pdf(folder / "pdf" / f"set{seed}.pdf")
                articles[f"set{seed}"] = {"sealed": False, "tables": answers}
    (folder / "articles.json").write_text(json.dumps(articles, ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]), *map(int, sys.argv[3:]))
