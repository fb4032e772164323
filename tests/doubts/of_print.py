"""Pages whose doubt comes from their source: a PDF's pages, fonts and ink, or what DocBank's tokens have lost."""

from tbcap_tui.curation.intake.inspecting import inspect_paths
from tests.layout import typeset
from tests.layout.typeset import PROSE, ROWS, word
from tests.sources.pdf.printer import Embedded, box, pdf, picture, prose, stream, table, text

_PAGE = prose() + table()
_GAP = (ROWS[0], ("Copper", "", "212"), *ROWS[2:])
_LONG = (ROWS[0], *((f"Pot{number}", f"{number / 10:.1f}", f"{200 + 7 * number}") for number in range(1, 30)))
_FIRST_PART = prose() + table(_LONG, 240)
_UNMAPPED = (
    "<</Type/Font/Subtype/Type0/BaseFont/Odd/Encoding/Identity-H"
    "/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/Odd>>]>>"
)


class _Cross:
    """A Type 3 font whose "4" is a slanted cross."""

    def objects(self, first):
        return [
            "<</Type/Font/Subtype/Type3/FontBBox[0 0 600 700]/FontMatrix[.001 0 0 .001 0 0]/FirstChar 52/LastChar 52"
            f"/CharProcs<</four {first + 1} 0 R>>/Encoding<</Differences[52/four]>>/Widths[600]>>",
            stream("600 0 50 -30 550 530 d1 60 w 80 0 m 400 520 l S 80 440 m 520 160 l S"),
        ]


def _printed(folder, *pages, page=0, **fonts):
    (folder / "p.pdf").write_bytes(pdf(*pages, fonts=fonts))
    problems = []
    readings = [reading for _, reading in inspect_paths([folder / "p.pdf"], problems)]
    assert problems == []
    return readings[page]


def _four(is_mapped=True):
    """A value for private use leaves only the glyph's shape to go by."""
    return Embedded("Times-Roman", {"4": ("four", 600, "4" if is_mapped else "\ue000")})


def _with_410(folder, four):
    return _printed(folder, prose() + table(_GAP) + text("4", 280, 248, font="own") + text("10", 286, 248), own=four)


def missing_table(folder, faulty):
    return _printed(folder, _PAGE + text(f"The times are in Table {2 if faulty else 1}.", 90, 148))


def lost_part(folder, faulty):
    rest = "" if faulty else table(ROWS, 80, "Table 1 (continued)")
    return _printed(folder, _FIRST_PART + text("(Continued on next page)", 340, 732, 8), rest + prose(320))


def other_columns(folder, faulty):
    rest = [row[:2] for row in ROWS] if faulty else ROWS
    return _printed(folder, _FIRST_PART, table(rest, 80, "Table 1 (continued)") + prose(320))


def caption_elsewhere(folder, faulty):
    caption = "Table 1: Boiling times."
    foot, head = (caption, "") if faulty else ("", caption)
    return _printed(folder, prose() + text(foot, 200, 700), table(ROWS, 80, head) + prose(320), page=1)


def unclear_sign(folder, faulty):
    return _with_410(folder, _Cross() if faulty else _four())


def loose_ink(folder, faulty):
    return _printed(folder, _PAGE + box(273, 261, 5.5, 0.5) * faulty)  # a minus that is drawn


def unclear_in_notes(folder, faulty):
    sign = picture(251, 289, 6, 6) if faulty else text("<", 251, 295, 8)
    return _printed(folder, _PAGE + text("Each differs at p", 196, 295, 8) + sign + text("0.05.", 259, 295, 8))


def unclear_in_caption(folder, faulty):
    sign = picture(266, 203, 6, 8) if faulty else text("k", 268, 210)
    caption = text("Table 1: Salt, in", 200, 210) + sign + text("g a litre.", 273, 210)
    return _printed(folder, prose() + caption + table(caption=""))


def guessed_cell(folder, faulty):
    return _with_410(folder, _four(is_mapped=not faulty))


def guessed_caption(folder, faulty):
    caption = text("Table 1: Times of", 200, 210) + text("4", 275, 210, font="own") + text("pots.", 284, 210)
    return _printed(folder, prose() + caption + table(caption=""), own=_four(is_mapped=not faulty))


def unmapped_font(folder, faulty):
    words = "The lid stayed on in every one of the trials."
    codes = f"BT /odd 10 Tf 90 644 Td <{words.encode('utf-16-be').hex()}> Tj ET\n"
    return _printed(folder, _PAGE + (codes if faulty else text(words, 90, 148)), odd=_UNMAPPED)


def scanned(folder, faulty):
    return _printed(folder, f"{picture(0, 0, 612, 792)}3 Tr " * faulty + _PAGE)


def no_text(folder, faulty):
    letter = "0 0 m 1 7 3 7 4 0 c 3 4 1 4 0 0 c 2 1 l f"
    outlines = "".join(f"q 1 0 0 1 {90 + 6 * x} {700 - 12 * y} cm {letter} Q\n" for x in range(60) for y in range(9))
    return _printed(folder, (outlines if faulty else prose()) + table())


def _tokens(rows=ROWS, caption="Table 1: Boiling times."):
    """The empty cell of `_GAP` has its lower left corner at 420, 334."""
    return typeset.caption(caption, 285, 300) + typeset.table(300, rows)


def _upright(*more, **changes):
    return typeset.read_page([*typeset.paragraph(PROSE, 150), *_tokens(**changes), *more])


def stacked_text(folder, faulty):
    first = word("(1/x)", 420, 334, "table", height=22 if faulty else 13)
    return _upright(first, word("(2/y)", 422 if faulty else first.x1 + 5, 334, "table"), rows=_GAP)


def mixed_lines(folder, faulty):
    mixed = word("iantsneicgohntds.", 471, 285, "caption", width=70, height=28)
    more = [mixed] if faulty else typeset.line("in seconds.", 471, 285, "caption")
    return _upright(*more, caption="Table 1: Boiling times")


def lost_script(folder, faulty):
    return _upright(word("2×103" if faulty else "2000", 420, 334, "table"), rows=_GAP)


def turned_text(folder, faulty):
    head = word("emuloV", 420, 316, "table", width=13, height=36) if faulty else word("Volume", 420, 316, "table")
    rows = (("Kettle", "", "Time"), *ROWS[1:])
    grid = [typeset.rule(292, 276, 640), *typeset.table(300, rows, rules=(1, -1)), head]  # with room for a tall head
    return typeset.read_page(typeset.caption("Table 1: Boiling times.", 265, 300) + grid)


def lost_in_caption(folder, faulty):
    return _upright(caption=f"Table 1: Boiling times at {'2×103' if faulty else '2000'} watts.")


def lost_spaces(folder, faulty):
    # Any sideways page has a doubt, so the clean one is upright.
    tokens = _tokens(caption="Table 1: Kettles that boiledforalongtimetoday.")
    return typeset.read_page(typeset.sideways(tokens) if faulty else tokens)


def sideways(folder, faulty):
    return typeset.read_page(typeset.sideways(_tokens()) if faulty else _tokens())


def mathematics(folder, faulty):
    return _upright(word("xi" if faulty else "x", 420, 334, "table", "CMMI10"), rows=_GAP)


def mathematics_in_caption(folder, faulty):
    symbol = word("τ̄" if faulty else "τ", 471, 285, "caption", "CMMI10")
    return _upright(symbol, word(".", symbol.x1, 285, "caption"), caption="Table 1: Boiling times")
