"""From a page of PDFium's to tokens."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from pypdfium2 import PdfPage, PdfTextPage, raw

from tbcap_tui.layout.geometry import FIGURE, RULE, Traits, union
from tbcap_tui.layout.page import FIGURE_FONT, PAGE_SIDE, largest_figures
from tbcap_tui.paper.glyphs import Glyph
from tbcap_tui.paper.labels import OTHER_WORDS
from tbcap_tui.paper.reading import Box
from tbcap_tui.sources.pdf.painted import calls
from tbcap_tui.sources.pdf.painted.accents import with_accents
from tbcap_tui.sources.pdf.painted.drawing import Drawing, drawing_of
from tbcap_tui.sources.pdf.painted.marks import Bar, Rect, Run, turned
from tbcap_tui.sources.pdf.painted.objects import TEXT, Frame, Objects, Painted
from tbcap_tui.sources.pdf.painted.shading import edges_of
from tbcap_tui.sources.pdf.printed.ink import annotated_places, loose_ink, prints_unread_text
from tbcap_tui.sources.pdf.printed.letters import Letter
from tbcap_tui.sources.pdf.printed.visibility import Shown, shown_on
from tbcap_tui.sources.pdf.text.bars import underline, with_bars_read
from tbcap_tui.sources.pdf.text.characters import Characters
from tbcap_tui.sources.pdf.text.tokens import PdfToken, Setting, Style
from tbcap_tui.sources.pdf.text.words import runs_of, with_labels_whole, words_of

ASCENT, DESCENT = 0.78, 0.22  # of the size, as in DocBank's boxes
WIDEST_SPACE, MATHS_SPACE = 0.35, 0.28
MOST_BARS = 2000
LEAST_IN_TYPED_RULE = 20  # characters
_ORDER = attrgetter("order")
_TYPED_RULE = re.compile("[._·–—-]+")


def tokens_of(page: PdfPage, text: PdfTextPage, style: Style) -> tuple[list[PdfToken], Setting]:
    """It switches some of the page's text off, so the page must not be rendered afterwards."""
    objects = Objects(page)
    shown, frame = shown_on(page, objects, style.body_size), objects.frame
    drawing, unclear = drawing_of(shown.painted, frame), dict[Letter, str]()
    by_angle, rules, unread = defaultdict[int, list[Run]](list), set(drawing.rules), []
    for text_page, texts in _text_pages(page, text, shown):
        with Characters(page, text_page, unclear, scanned=shown.scanned) as characters:
            for angle, runs in characters.by_angle(texts).items():
                by_angle[angle] += runs
        unread += [each for item, each in texts.items() if item not in characters.objects_read]
    words = [(word, angle) for angle, runs in by_angle.items() for word in _words(runs, angle, rules)]
    words.sort(key=lambda pair: pair[0].order)
    words = [(word, angle) for word, angle in words if not _taken_as_rule(word, angle, drawing, rules)]
    kept = [bar for bar in drawing.rules if bar in rules]
    marks = [*annotated_places(page, frame), *loose_ink(drawing, kept, unread, by_angle.get(0, ()))]
    ink = tuple(in_units(box, frame) for box in marks)
    is_mute = prints_unread_text(shown.painted, unread, sum(len(word.text) for word, _ in words))
    is_mute = is_mute and not any(word.text.startswith(OTHER_WORDS) for word, _ in words)  # a figure's own lettering
    setting = Setting(round(frame.width, 1), round(frame.height, 1), style, shown.scanned, ink, is_mute)
    tokens, odd = [], _after_odd_gaps([word for word, _ in words])
    claimed = {ord(stand_in): letter.text for letter, stand_in in unclear.items()}
    likeliest = {ord(stand_in): letter.rival for letter, stand_in in unclear.items()}
    for order, (word, angle) in enumerate(words, 1):
        box = turned((word.x0, word.base - ASCENT * word.size, word.x1, word.base + DESCENT * word.size), -angle)
        spelt = word.text.translate(claimed) if claimed else word.text
        rival = word.text.translate(likeliest) if spelt != word.text else ""
        token = PdfToken(spelt, *in_units(box, frame), FIGURE_FONT if word.pictured else word.font.name, "paragraph")
        traits = Traits(round(word.size, 1), angle, word.bold, word.underlined, word.guessed, word in odd, order, rival)
        tokens.append(token.having(traits, setting))
    tokens += (
        PdfToken(kind, *box, FIGURE_FONT, "figure" if kind == FIGURE else "paragraph").having(Traits(), setting)
        for kind, box in drawn_boxes(drawing, kept)
    )
    if is_mute and not tokens:  # only a token can carry the setting
        tokens.append(PdfToken(FIGURE, *union(ink), FIGURE_FONT, "figure").having(Traits(), setting))
    return tokens, setting


def glyphs_of(page: PdfPage, text: PdfTextPage, style: Style) -> list[Glyph]:
    """The characters that `tokens_of` makes its words of, in the order in which they are drawn."""
    objects, found = Objects(page), list[tuple[int, Glyph]]()
    shown, frame, unclear = shown_on(page, objects, style.body_size), objects.frame, dict[Letter, str]()
    for text_page, texts in _text_pages(page, text, shown):
        with Characters(page, text_page, unclear, scanned=shown.scanned) as characters:
            characters.indexes = indexes = dict[Run, int]()
            by_angle = characters.by_angle(texts)
        claims = {stand_in: letter.text for letter, stand_in in unclear.items()}
        for run, angle in ((run, angle) for angle, runs in by_angle.items() for run in runs):
            left, bottom, right, top = text_page.get_charbox(indexes[run])
            short, long = sorted((abs(right - left) / run.size, abs(top - bottom) / run.size))
            x, y, _, _ = turned(((run.x0 + run.x1) / 2, run.base - DESCENT * run.size) * 2, -angle)
            glyph = Glyph(
                claims.get(run.text, run.text),
                run.font.name,
                raw.FPDFText_GetUnicode(text_page, indexes[run]),
                (short, long),
                (x * PAGE_SIDE / frame.width, y * PAGE_SIDE / frame.height),
                run.guessed or run.text in claims,
            )
            found.append((run.order, glyph))
    return [glyph for _, glyph in sorted(found, key=lambda each: each[0])]


def _text_pages(page: PdfPage, text: PdfTextPage, shown: Shown) -> Iterator[tuple[PdfTextPage, dict[int, Painted]]]:
    """Each with its text objects, by address.

    PDFium drops a letter that repeats one just drawn in its place, seen or not. So unseen text is switched off, and
    text that is partly hidden is read apart from its neighbours.
    """
    texts = [each for each in shown.painted if each.kind == TEXT]
    cut = [each for each in texts if each.covers or (each.clip and each.box[2] == each.clip[2])]
    for group in filter(None, (sorted(set(texts) - set(cut), key=_ORDER), cut[::2], cut[1::2])):
        own = {each.item: each for each in group}
        for item in (*shown.unseen_text, *(each.item for each in texts)) if cut or shown.unseen_text else ():
            calls.set_active(item, item in own)
        yield page.get_textpage() if cut or shown.unseen_text else text, own


def _taken_as_rule(word: Run, angle: int, drawing: Drawing, rules: set[Bar]) -> bool:
    """Adds a row of dots or dashes to the rules."""
    if len(word.text) < LEAST_IN_TYPED_RULE or angle % 90 or not _TYPED_RULE.fullmatch(word.text):
        return False
    y = word.base - (0 if word.text[0] in "._" else 0.25 * word.size)
    drawing.rules.append(bar := Bar(*turned((word.x0, y, word.x1, y), -angle), word.order))
    rules.add(bar)
    return True


def drawn_boxes(drawing: Drawing, rules: Sequence[Bar]) -> Iterator[tuple[str, Box]]:
    lines = [*(_centre_line(bar) for bar in rules), *edges_of(drawing.fills, rules)]
    yield from ((RULE, box) for box in dict.fromkeys(in_units(line, drawing.frame) for line in lines))
    yield from ((FIGURE, box) for box in largest_figures(in_units(each, drawing.frame) for each in drawing.figures))


def in_units(box: Rect, frame: Frame) -> Box:
    across, down = PAGE_SIDE / frame.width, PAGE_SIDE / frame.height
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
    # PDFium sorts a line from left to right, which would mix a superscript with the subscript under it.
    characters.sort(key=_ORDER)
    runs, used = with_bars_read(runs_of(with_accents(characters)), list(level))
    words = with_labels_whole(words_of(runs))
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
