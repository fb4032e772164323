"""A glyph is the character that it looks like. The fonts are PDFium's own, which no reference shape is drawn from."""

import string
from typing import NamedTuple

import pypdfium2
import pytest

from tbcap_tui.curation.edits.second_choices import second_choice
from tbcap_tui.curation.state import PageState
from tbcap_tui.paper.doubts import doubts_of
from tests.layout.typeset import PROSE, ROWS, doubts_in
from tests.sources.pdf.printer import Embedded, pdf, prose, stream, table, text

GAP = (ROWS[0], ("Copper", "", "212"), *ROWS[2:])
FIGURES = dict(zip(string.digits, "zero one two three four five six seven eight nine".split(), strict=True))  # noqa: SIM905
HEAVY = Embedded("Times-Bold", {figure: (name, 500, figure) for figure, name in FIGURES.items()})


def shown(*parts, x=280, y=248):
    """Texts and their fonts, one after the other."""
    return f"BT {x} {792 - y} Td " + "".join(f"/{font} 10 Tf ({words}) Tj " for words, font in parts) + "ET\n"


def read_cell(read, before, font, after):
    (reading,) = read(
        prose() + table(GAP) + shown((before, "plain"), ("!", "own"), (after, "plain")), fonts={"own": font}
    )
    return reading


@pytest.mark.parametrize(
    ("glyph", "width", "claim", "before", "after", "cell"),
    [
        ("multiply", 549, "9", "2.0 ", " 10", "2.0 × 10"),
        ("minus", 549, "´", "", "4.42", "−4.42"),
        ("minus", 549, "2", "31.3", "48.3", "31.3−48.3"),
        ("mu", 576, "m", "5 ", "g", "5 μg"),
        ("plusminus", 549, "˘", "3 ", " 1", "3 ± 1"),
        ("less", 549, ",", "", "0.01", "<0.01"),
        ("greaterequal", 549, "$", "", "18", "≥18"),
        ("arrowright", 987, "R", "A", "G", "A→G"),
        ("beta", 549, "b", "", "-actin", "β-actin"),
        ("gamma", 411, "g", "IFN-", "", "IFN-γ"),
        ("sigma", 603, "s", "2", "", "2σ"),
        ("minute", 247, "9", "5", " end", "5′ end"),
        ("degree", 400, "8", "37", "C", "37°C"),
        ("lessequal", 549, "\ue000", "", "5", "≤5"),
        ("plusminus", 549, "±", "3 ", " 1", "3 ± 1"),
        ("nine", 500, "9", "1", "2", "192"),
    ],
)
def test_a_sign_is_read_by_its_shape_whatever_its_font_claims(read, glyph, width, claim, before, after, cell):
    reading = read_cell(read, before, Embedded("Symbol", {"!": (glyph, width, claim)}), after)
    assert (reading.tables[0].rows[1][1], doubts_in(reading)) == (cell, ())


def test_a_ligature_with_no_value_is_spelt_out(read):
    reading = read_cell(read, "", Embedded("Times-Roman", {"!": ("fi", 556, "\ue001")}), "lled")
    assert (reading.tables[0].rows[1][1], doubts_in(reading)) == ("filled", ())


def test_two_glyphs_of_one_value_are_told_apart_in_the_body_too(read):
    font = Embedded("Symbol", {"!": ("minus", 549, "2"), "#": ("two", 500, "2")})
    sentence = shown(("The frost came at ", "plain"), ("!#", "own"), (" degrees that night.", "plain"), x=90, y=148)
    first, second = read(prose() + sentence, prose() + table(GAP) + shown(("#!#", "own")), fonts={"own": font})
    assert (first.sentences[-1], second.tables[0].rows[1][1]) == ("The frost came at −2 degrees that night.", "2−2")


def test_an_unclear_glyph_is_doubted_with_the_likeliest_as_the_second_choice(read):
    reading = read_cell(read, "", Drawn({"!": "60 w 80 0 m 400 520 l S 80 440 m 520 160 l S"}, "4"), "10")
    (doubt,) = doubts_of(reading)
    assert (reading.tables[0].rows[1][1], doubt.kind, doubt.cells) == ("410", "unclear_sign", ((1, 1),))
    taken = second_choice(PageState(reading), 1, (1, 1)).take().state.reading
    assert (taken.tables[0].rows[1][1], doubts_in(taken)) == ("∗10", ())


@pytest.mark.parametrize(
    "cell",
    [
        shown(("1508", "own")),
        text("1508", 280, 248) + text("1508", 280.3, 248),
        f"q 2 Tr .3 w {text('1508', 280, 248)} Q\n",
    ],
    ids=["by its strokes", "overprinted", "outlined"],
)
def test_bold_needs_no_name(read, cell):
    (found,) = read(prose() + table(GAP) + cell, fonts={"own": HEAVY})[0].tables
    assert (found.rows[1][1], found.bold) == ("1508", ((1, 1),))


class Drawn(NamedTuple):
    """A Type 3 font of one glyph."""

    glyphs: dict[str, str]
    claim: str

    def objects(self, first):
        ((code, strokes),) = self.glyphs.items()
        return [
            "<</Type/Font/Subtype/Type3/FontBBox[0 0 600 700]/FontMatrix[.001 0 0 .001 0 0]"
            f"/CharProcs<</g {first + 1} 0 R>>/Encoding<</Differences[{ord(code)}/g]>>/ToUnicode {first + 2} 0 R"
            f"/FirstChar {ord(code)}/LastChar {ord(code)}/Widths[600]>>",
            stream(f"600 0 50 -30 550 530 d1 {strokes}"),
            stream(f"1 beginbfchar <{ord(code):02x}> <{ord(self.claim):04x}> endbfchar"),
        ]


class Bitmaps:
    """A Type 3 font as dvips makes them: pictures of 10 pt Times at 600 dots an inch, measured in dots."""

    DOTS = 600 / 72

    def objects(self, first):
        codes, glyphs, widths = range(32, 127), [], []
        for code in codes:
            page = pypdfium2.PdfDocument(pdf(text(f"{chr(code)}", 3, 789), page_keys="/CropBox[0 0 15 15]"))[0]
            width = round(page.get_textpage().get_charbox(0, loose=True)[2] - 3, 2) if code > 32 else 2.5
            whole = page.render(self.DOTS).to_pil().convert("L").point(lambda grey: 255 * (grey < 128), "1")
            left, top, right, bottom = whole.getbbox() or (25, 99, 26, 100)
            x, y, across, down = left - 25, whole.height - bottom - 25, right - left, bottom - top
            bits = whole.crop((left, top, right, bottom)).tobytes().hex()
            mask = f"{across} 0 0 {down} {x} {y} cm BI /IM true/W {across}/H {down}/D[1 0]/F/AHx ID {bits}> EI"
            widths.append(width * self.DOTS)
            glyphs.append(stream(f"{widths[-1]} 0 {x} {y} {x + across} {y + down} d1 {mask if code > 32 else ''}"))
        return [
            "<</Type/Font/Subtype/Type3/FontBBox[0 -25 100 100]/FontMatrix[1 0 0 1 0 0]/FirstChar 32/LastChar 126"
            f"/CharProcs<<{''.join(f'/a{code} {first + code - 31} 0 R' for code in codes)}>>"
            f"/Encoding<</Differences[32{''.join(f'/a{code}' for code in codes)}]>>"
            f"/Widths[{' '.join(map(str, widths))}]>>",
            *glyphs,
        ]


def test_a_type_3_font_is_read_at_its_real_size(read):
    (reading,) = read((prose() + table()).replace("/plain 10 Tf", "/own 0.12 Tf"), fonts={"own": Bitmaps()})
    (found,) = reading.tables
    assert (found.rows, reading.caption_of(found).label, " ".join(reading.sentences)) == (ROWS, "Table 1", PROSE)


def test_capitals_set_smaller_are_small_letters_whatever_their_one_value(read):
    font = Embedded("Times-Roman", {"S": ("S", 556, "S"), "E": ("E", 611, "e"), "A": ("A", 722, "a")})
    cell = "BT 280 544 Td /own 10 Tf (S) Tj /own 7.5 Tf (EAS) Tj ET\n"
    assert read(prose() + table(GAP) + cell, fonts={"own": font})[0].tables[0].rows[1][1] == "Seas"


@pytest.mark.parametrize(("before", "after", "cell"), [("37", "C", "37°C"), ("x", "", "x^{◦}")])
def test_a_raised_ring_is_a_degree_sign_by_a_number(read, before, after, cell):
    ring = f"BT 280 544 Td /plain 10 Tf ({before}) Tj /own 7 Tf 4 Ts (!) Tj 0 Ts /plain 10 Tf ({after}) Tj ET\n"
    font = Embedded("Symbol", {"!": ("degree", 400, "◦")})
    assert read(prose() + table(GAP) + ring, fonts={"own": font})[0].tables[0].rows[1][1] == cell
