"""A random paper in LaTeX whose tables stand in the frames that authors use: boxes, panels, notes and long tables."""

import re

from benchmarks.typesetting import values
from benchmarks.typesetting.latex import PREAMBLE, prose
from benchmarks.typesetting.tables import random_table

BOXES = (
    "{0}",
    r"\resizebox{{\linewidth}}{{!}}{{{0}}}",
    r"\scalebox{{0.8}}{{\small {0}}}",
    r"\textcolor{{blue}}{{{0}}}",
)


def _caption(random):
    sentences = [values.same(prose(random, 1)) for _ in range(random.randint(1, 2))]
    sentences += [values.joined(values.same("Here"), values.symbol(random), values.same("is the scale."))]
    source, text = values.joined(*sentences[: random.randint(1, 3)])
    return rf"\caption{{{source}}}", text


def _either_order(random, caption, cells):
    return "\n".join(random.sample([caption, cells], 2))


def boxed(random):
    table, (caption, text) = random_table(random), _caption(random)
    source = _either_order(random, caption, random.choice(BOXES).format(table.latex()))
    return rf"\begin{{table}}\centering {source}\end{{table}}", [[{"caption": text, **table.truth()}]]


def sub_tables(random):
    (caption, text), panels, truths = _caption(random), "", []
    for letter in "abc"[: random.randint(2, 3)]:
        table, title = random_table(random, 4), values.words(random, 3)
        panel = _either_order(random, rf"\caption{{{title}}}", random.choice(BOXES).format(table.latex()))
        panels += rf"\begin{{subtable}}{{.3\linewidth}}{panel}\end{{subtable}}\hfill"
        truths.append({"caption": text, "sub_caption": f"({letter}) {title}", **table.truth()})
    return rf"\begin{{table}}{_either_order(random, caption, panels)}\end{{table}}", [truths]


def side_by_side(random):
    sides, truths, order = "", [], random.choice([1, -1])
    for _ in range(2):
        table, (caption, text) = random_table(random, 4), _caption(random)
        side = "\n".join([caption, random.choice(BOXES).format(table.latex())][::order])
        sides += rf"\begin{{minipage}}{{.45\linewidth}}\centering {side}\end{{minipage}}\hfill"
        truths.append([{"caption": text, **table.truth()}])
    return rf"\begin{{table}}{sides}\end{{table}}", truths


def with_notes(random):
    table, (caption, text) = random_table(random), _caption(random)
    notes = {mark: prose(random, 1) for mark in "ab"[: random.randint(1, 2)]}
    items = "".join(rf"\item[{mark}] {note} " for mark, note in notes.items())
    source = rf"{caption}{table.latex()}\begin{{tablenotes}}\footnotesize {items}\end{{tablenotes}}"
    truth = {"caption": text, "notes": [f"^{{{mark}}} {note}" for mark, note in notes.items()], **table.truth()}
    return rf"\begin{{table}}\begin{{threeparttable}}{source}\end{{threeparttable}}\end{{table}}", [[truth]]


def long_table(random):
    table, (caption, text) = random_table(random), _caption(random)
    opening, rest = table.latex().replace("{tabular}", "{longtable}").split("\n", 1)
    rows = re.split(r"(?<=\\\\)\n", rest)
    head, body = "\n".join(rows[: table.header_rows]), "\n".join(rows[table.header_rows :])
    source = "\n".join([opening, caption + r"\\", head, r"\endfirsthead", head, r"\endhead", body])
    return source, [[{"caption": text, **table.truth()}]]


def framed_paper(random, rounds):
    """Its source, and for each caption the tables under it. A round has about eight tables, in every frame."""
    parts = [r"\documentclass{article}", PREAMBLE, r"\usepackage{subcaption,threeparttable,longtable}\begin{document}"]
    truths = []
    for frame in [boxed, boxed, sub_tables, side_by_side, with_notes, long_table] * rounds:
        source, captions = frame(random)
        parts += [prose(random, 2), source]
        for tables in captions:
            truths.append([{"label": f"Table {len(truths) + 1}", **table} for table in tables])
    return "\n\n".join([*parts, r"\end{document}"]), truths
