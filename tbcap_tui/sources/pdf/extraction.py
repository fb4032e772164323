"""From a page of PDFium's to tokens."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pypdfium2 import PdfPage, PdfTextPage, raw

from tbcap_tui.layout.geometry import FIGURE, RULE, Traits
from tbcap_tui.layout.page import FIGURE_FONT, PAGE_SIDE, largest_figures
from tbcap_tui.layout.reading import Box
from tbcap_tui.sources.pdf import calls
from tbcap_tui.sources.pdf.accents import with_accents
from tbcap_tui.sources.pdf.bars import underline, with_bars_read
from tbcap_tui.sources.pdf.characters import Characters
from tbcap_tui.sources.pdf.drawing import Drawing, drawing_of
from tbcap_tui.sources.pdf.marks import Bar, Rect, Run, turned
from tbcap_tui.sources.pdf.shading import edges_of
from tbcap_tui.sources.pdf.tokens import PdfToken, Setting, Style
from tbcap_tui.sources.pdf.words import runs_of, words_of

ASCENT, DESCENT = 0.78, 0.22  # of the size, as in DocBank's boxes
WIDEST_SPACE, MATHS_SPACE = 0.35, 0.28
MOST_BARS = 2000


def tokens_of(page: PdfPage, text: PdfTextPage, style: Style) -> list[PdfToken]:
    drawing = drawing_of(page)
    hidden = sum(calls.render_mode_of(item) == raw.FPDF_TEXTRENDERMODE_INVISIBLE for item in list(drawing.order)[:20])
    setting = Setting(
        round(drawing.width, 1), round(drawing.height, 1), style, 2 * hidden > min(len(drawing.order), 20)
    )
    tokens, rules = [], set(drawing.rules)
    by_angle = Characters(text, drawing).by_angle()
    words = [(word, angle) for angle, characters in by_angle.items() for word in _words(characters, angle, rules)]
    words.sort(key=lambda pair: pair[0].order)
    odd = _after_odd_gaps([word for word, _ in words])
    for order, (word, angle) in enumerate(words, 1):
        box = turned((word.x0, word.base - ASCENT * word.size, word.x1, word.base + DESCENT * word.size), -angle)
        token = PdfToken(
            word.text, *in_units(box, drawing), FIGURE_FONT if word.pictured else word.font.name, "paragraph"
        )
        traits = Traits(round(word.size, 1), angle, word.bold, word.underlined, word.guessed, word in odd, order)
        tokens.append(token.having(traits, setting))
    tokens += (
        PdfToken(kind, *box, FIGURE_FONT, "figure" if kind == FIGURE else "paragraph").having(Traits(), setting)
        for kind, box in drawn_boxes(drawing, [bar for bar in drawing.rules if bar in rules])
    )
    return tokens


def drawn_boxes(drawing: Drawing, rules: Sequence[Bar]) -> Iterator[tuple[str, Box]]:
    lines = [*(_centre_line(bar) for bar in rules), *edges_of(drawing.fills, rules)]
    yield from ((RULE, box) for box in dict.fromkeys(in_units(line, drawing) for line in lines))
    yield from ((FIGURE, box) for box in largest_figures(in_units(figure, drawing) for figure in drawing.figures))


def in_units(box: Rect, drawing: Drawing) -> Box:
    across, down = PAGE_SIDE / drawing.width, PAGE_SIDE / drawing.height
    scaled = Box(round(box[0] * across), round(box[1] * down), round(box[2] * across), round(box[3] * down))
    return (
        scaled if min(scaled) >= 0 and max(scaled) <= PAGE_SIDE else Box(*(min(max(at, 0), PAGE_SIDE) for at in scaled))
    )


def _words(characters: list[Run], angle: int, rules: set[Bar]) -> list[Run]:
    """Takes the bars that belong to these words out of the rules."""
    level: dict[Bar, Bar] = {}
    for rule in sorted(rules, key=lambda rule: rule.order) if angle % 90 == 0 and len(rules) < 10 * MOST_BARS else ():
        x0, y0, x1, y1 = turned(_centre_line(rule), angle)
        if x1 - x0 > y1 - y0 and len(level) < MOST_BARS:
            level[Bar(x0, y0, x1, y1, rule.order)] = rule
    runs, used = with_bars_read(runs_of(with_accents(characters)), list(level))
    words = words_of(runs)
    used |= underline(words, [bar for bar in level if bar not in used])
    rules.difference_update(level[bar] for bar in used)
    return words


def _after_odd_gaps(words: Sequence[Run]) -> set[Run]:
    """Columns can stand as close as words do, but a cell's own spaces all have exactly its font's width."""
    gaps = [(before, word, round((word.x0 - before.x1) / word.size, 2)) for before, word in pairwise(words)]
    spaces = Counter(
        (b.font.name, gap) for b, word, gap in gaps if 0.2 < gap < 0.62 and b.text.isalpha() and word.text.islower()
    )
    usual = dict(font_gap for font_gap, count in reversed(spaces.most_common()) if count > 2)
    return {
        word
        for before, word, gap in gaps
        if gap
        > max(
            usual.get(before.font.name, WIDEST_SPACE + 0.04 * before.font.bold),
            usual.get(word.font.name, 0),
            MATHS_SPACE,
        )
        + 0.04
        and before.text[-1] not in ".:,;!?=<>≤≥±+×/"
        and word.text[0] not in "↑↓=≤≥±/"
    }


def _centre_line(bar: Bar) -> Rect:
    x0, y0, x1, y1, _ = bar
    return (x0, (y0 + y1) / 2, x1, (y0 + y1) / 2) if x1 - x0 > y1 - y0 else ((x0 + x1) / 2, y0, (x0 + x1) / 2, y1)
