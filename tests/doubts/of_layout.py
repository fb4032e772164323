"""Pages whose layout leaves a doubt: where a table is, whose caption it has, and how its cells are cut."""

from unittest.mock import patch

from tbcap_tui.curation.intake.inspecting import inspect_paths
from tbcap_tui.layout import reader
from tests.layout.typeset import PROSE, ROWS, caption, line, paragraph, read_page, rule, table
from tests.sources.pdf import printer


def _captioned(tokens):
    return read_page(caption("Table 1: Kettles.", 185) + tokens)


def _printed(folder, content):
    (folder / "p.pdf").write_bytes(printer.pdf(printer.prose() + content))
    ((_, reading),) = inspect_paths([folder / "p.pdf"], [])
    return reading


def _with_remark(upper, lower, rules=(0, 1, 3, 4, 5)):
    rows = (("Kettle", "Time", "Remark"), ("Copper", "212", upper), ("", "", lower))
    return _captioned(table(200, (*rows, ("Steel", "305", "Loud"), ("Glass", "198", "Cracked")), step=170, rules=rules))


def rival_caption(folder, faulty):
    second = caption("Table 2: Pots.", 297 if faulty else 485) + table(500) * (not faulty)
    return _captioned(table(200) + second)


def far_caption(folder, faulty):
    return _captioned(table(270 if faulty else 200))


def open_ended(folder, faulty):
    return read_page(table(200) + caption("Table 1: Kettles.", 300) + paragraph(PROSE, 315 if faulty else 350))


def figure_caption(folder, faulty):
    label = "Figure" if faulty else "Table"
    return _printed(folder, printer.table(caption="") + printer.text(f"{label} 1: Boiling times.", 200, 302))


_WORDS = (("Kettle", "Lid", "Time"), ("Copper", "Loose", "212"), ("Steel", "Tight", "305"), ("Glass", "None", "198"))


def sought(folder, faulty):
    # Too far from its caption to be found unasked.
    top = 260 if faulty else 220
    words = printer.text("The times are in Table 1.", 90, 148) + printer.text("Table 1: Boiling times.", 200, 210)
    closing_rule = printer.box(194, top + 64, 240, 0.5)
    return _printed(folder, words + printer.table(_WORDS, top, caption="", rules=False) + closing_rule)


def parts(folder, faulty):
    return _captioned(table(200, rules=()) + table(305 if faulty else 272, ROWS[1:], rules=()))


def rows_beside(folder, faulty):
    return _captioned(table(200) + table(280, [("Iron", "1.8", "260")], label="paragraph", rules=()) * faulty)


def no_edges(folder, faulty):
    return _captioned(table(200, label="paragraph", rules=() if faulty else (0, 1, -1)))


def broken_cell(folder, faulty):
    return _with_remark("Quick when it is " + "pre-" * faulty, "boiled")


def weak_border(folder, faulty):
    long = ("Enamelled-and-riveted" if faulty else "Enamelled", "", "240")
    return _captioned(table(200, (*ROWS, ("Iron", "1.8", "260"), long, long, long)))


def wide_gap(folder, faulty):
    cell = printer.text("48", 280, 248) + printer.text("hours", 300 if faulty else 292.5, 248)
    return _printed(folder, printer.table((ROWS[0], ("Copper", "", "212"), *ROWS[2:])) + cell)


def guessed_span(folder, faulty):
    # "Week" is centred over three days, and over five.
    heads = ("Kettle", *[""] * 6), ("", "Mon", "Tue", "Wed", "Thu", "Fri", "All")
    rows = (*heads, *((name, *[time] * 6) for name, _, time in ROWS[1:]))
    head = line("Week", 496, 216, "table") + [rule(355, 218, 668)] * (not faulty)
    return _captioned(table(200, rows, left=290, step=70, rules=(0, 2, -1)) + head)


def several_lines(folder, faulty):
    lines = printer.text("Cracked", 200, 296) + printer.text("Leaks" if faulty else "by frost", 200, 307)
    rules = "".join(printer.box(194, y, 240, 0.5) for y in (220, 236, 316))
    return _printed(folder, rules + printer.table(rules=False) + lines)


def row_order(folder, faulty):
    upper, lower = printer.text("Cracked in the", 360, 280), printer.text("first week", 360, 291)
    rest = printer.table((*ROWS[:3], ("Glass", "1.2", "")), rules=False)
    rules = "".join(printer.box(194, y, 240, 0.5) for y in (220, 236, 296))
    return _printed(folder, rules + (lower + rest + upper if faulty else rest + upper + lower))


def guessed_wrap(folder, faulty):
    return _with_remark("Slow to start and to cool", "Leaks", (0, 1, 5) if faulty else (0, 1, 3, 4, 5))


def close_rows(folder, faulty):
    return _with_remark("Slow to start", "Keeps its heat" if faulty else "but keeps its heat", (0, 1, 5))


def broken_word(folder, faulty):
    first = caption("Table 1: Kettles of water that was " + "pre-" * faulty, 170, 300)
    return read_page(first + line("boiled on the stove.", 300, 185, "caption") + table(200))


def columns(folder, faulty):
    narrow = paragraph(PROSE, 420, 100, 485) + paragraph(PROSE, 420, 515, 900)
    return _captioned(table(200) + paragraph(f"{PROSE} {PROSE}", 320, 100, 900) * faulty + narrow)


def failed(folder, faulty):
    if not faulty:
        return _captioned(table(200))
    # This error is expected, and one in the log fails a test.
    with patch.object(reader, "find_floats", side_effect=ValueError), patch.object(reader, "_log"):
        return _captioned(table(200))
