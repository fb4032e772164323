"""Headings, credits and running heads are no part of a page's sentences."""

import pytest

from tests.layout.typeset import PROSE
from tests.sources.pdf.printer import prose, text

FONTS = {"italic": "<</Type/Font/Subtype/Type1/BaseFont/Times-Italic/Encoding/WinAnsiEncoding>>"}
NEXT = "Table 2 shows that the copper kettle was the first to boil on every morning."
MORE = "The steel one was slower than it by about a minute and a half in all."


@pytest.fixture
def body(read):
    return lambda *pages: " ".join(read(*pages, fonts=FONTS)[0].sentences)


def after(y, x=90):
    return text(NEXT, x, y) + text(MORE, 90, y + 12)


@pytest.mark.parametrize(
    "heading",
    [
        text("Results", 90, 160, font="bold"),
        text("Boiling at sea level", 90, 160, size=12),
        text("Boiling at sea level", 90, 160, font="italic"),
        text("3.2 Boiling at sea level", 90, 160),
        text("3 Results", 90, 148, font="bold") + text("3.1 Why do lids matter?", 90, 160, font="italic"),
        text("Kettles with a lid boil sooner than", 90, 148, font="bold") + text("those without", 90, 160, font="bold"),
    ],
)
def test_a_heading_close_over_its_paragraph(body, heading):
    assert body(prose() + heading + after(172)) == f"{PROSE} {NEXT} {MORE}"


@pytest.mark.parametrize(
    ("lead", "font", "x"),
    [("Ablations", "bold", 140), ("Lids help.", "bold", 140), ("Lids:", "bold", 116), ("2.1. Lids.", "italic", 132)],
)
def test_a_run_in_heading(body, lead, font, x):
    assert body(prose() + text(lead, 90, 148, font=font) + after(148, x)) == f"{PROSE} {NEXT} {MORE}"


@pytest.mark.parametrize(
    ("lead", "font", "x", "rest"),
    [
        ("KettleNet", "bold", 136, "is the name that we gave to the whole apparatus."),
        ("Table 2", "bold", 126, "(left) has the times of the second morning."),
        ("E. coli", "italic", 120, "DNA did not outlast the boiling in any of them."),
    ],
)
def test_a_sentence_keeps_its_styled_subject(body, lead, font, x, rest):
    assert body(prose() + text(lead, 90, 148, font=font) + text(rest, x, 148)) == f"{PROSE} {lead} {rest}"


@pytest.mark.parametrize("name", ["Acknowledgements", "5 Funding", "Authors’ contributions", "Conflict of Interest"])
def test_credits_end_at_the_next_heading(body, name):
    credits = text(name, 90, 160, font="bold") + text("Ann lent us her stove, and Bo filled the kettles.", 90, 172)
    assert body(prose() + credits + text("Appendix", 90, 196, font="bold") + after(208)) == f"{PROSE} {NEXT} {MORE}"


def test_credits_whose_heading_is_on_the_page_before(body):
    words = "We thank Ann for her stove. This work was funded by the Tea Board. Bo filled the kettles"
    assert body(prose(words=words) + text("Appendix", 90, 160, font="bold") + after(172)) == f"{NEXT} {MORE}"


def test_prose_may_speak_of_support(body):
    words = (
        "This study is supported by two further trials. We acknowledge that lids help. Schools were funded by grants."
    )
    assert body(prose(words=words)) == words


def test_a_foot_of_several_lines_and_an_imprint(body):
    foot = ("the kitchen letters, a quarterly of the stove", "ISSN 1234-5678 (online)", "all of it is free to read.")
    lines = "".join(text(line, 90, 720 + 10 * at, size=8) for at, line in enumerate(foot))
    other = prose(words=MORE) + text(foot[0], 90, 720, size=8)
    assert body(prose(660) + lines, other, other) == PROSE


def test_a_sidebar_is_not_read_into_the_lines_beside_it(body):
    lines = "".join(text(line, 200, 200 + 12 * at) for at, line in enumerate([NEXT, MORE] * 3))
    side = text("Funding: a gift of tea", 40, 212, size=7) + text("from the canteen.", 40, 224, size=7)
    assert body(lines + side) == " ".join([NEXT, MORE] * 3)
