"""A random report from a word processor: LibreOffice lays out HTML, with a table on each page."""

import html
import re
import subprocess

from benchmarks.typesetting.latex import prose
from benchmarks.typesetting.tables import random_table


def write_report(random, target, pages):
    face = random.choice(["Liberation Serif", "Liberation Sans", "DejaVu Sans"])
    parts, truths = (
        [f'<meta charset="utf-8"><body style="font-family:{face};font-size:{random.choice([9, 10, 11])}pt">'],
        [],
    )
    for number in range(1, pages + 1):
        table, caption = random_table(random, 5), prose(random, random.randint(1, 2))
        truths.append([{"label": f"Table {number}", "caption": caption, **table.truth()}])
        parts += [
            f'<p style="page-break-before:{"always" if number > 1 else "auto"}">{prose(random, 4)}</p>',
            f'<p>Table {number}. <font color="#140000">{caption}</font></p>',
            _html(truths[-1][0], random),
            f"<p><br>{prose(random, 3)}</p>",
        ]
    target.with_suffix(".html").write_text("\n".join(parts), "utf-8")
    profile = f"-env:UserInstallation={(target.parent / 'profile').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        "--infilter=HTML (StarWriter)",
        "--convert-to",
        "pdf",
        f"{target.stem}.html",
    ]
    return None if subprocess.run(command, cwd=target.parent, capture_output=True, check=False).returncode else truths


def _html(truth, random):
    sizes = {(y, x): (tall, wide) for y, x, tall, wide in truth["spans"]}
    covered = {(y + dy, x + dx) for (y, x), (tall, wide) in sizes.items() for dy in range(tall) for dx in range(wide)}
    align, valign = random.choice(["left", "center", "right"]), random.choice(["top", "middle"])
    lines = [
        f'<table border="1" cellspacing="0" cellpadding="{random.randint(2, 5)}" width="{random.choice([85, 100])}%">'
    ]
    for y, row in enumerate(truth["rows"]):
        lines.append("<tr>")
        for x, text in enumerate(row):
            if (y, x) in sizes or (y, x) not in covered:
                tall, wide = sizes.get((y, x), (1, 1))
                marked = re.sub(
                    r"([_^])\{(.*?)\}",
                    lambda found: "<{0}>{1}</{0}>".format({"_": "sub", "^": "sup"}[found[1]], found[2]),
                    html.escape(text),
                )
                tag, shade = (
                    ("th", ' bgcolor="#dddddd"')
                    if y < truth["header_rows"]
                    else ("td", f' align="{align if x else "left"}"')
                )
                lines.append(
                    f'<{tag}{shade} valign="{valign}" rowspan="{tall}" colspan="{wide}">'
                    f'<font color="#0a0000">{marked}</font></{tag}>'
                )
        lines.append("</tr>")
    return "".join([*lines, "</table>"])
