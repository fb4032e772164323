import pytest

import tbcap_tui
from tbcap_tui.curation.intake.inspecting import inspect_paths
from tbcap_tui.paper.report import reading_report
from tbcap_tui.plain import json_line
from tests.layout.typeset import PROSE, ROWS, doubts_in
from tests.sources.pdf.printer import box, prose, table, text
from tests.support import DEMO_PDF

PAGE = prose() + table()
UNMAPPED = (
    "<</Type/Font/Subtype/Type0/BaseFont/Odd/Encoding/Identity-H"
    "/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/Odd>>]>>"
)


def test_scripts_marks_fractions_and_turned_heads_come_from_the_characters():
    _, results, kettles = (reading for _, reading in inspect_paths([DEMO_PDF], []))
    (errors,), (features,) = results.tables, kettles.tables
    assert errors.rows[4] == ("Pitch", "9.6 ± 0.7", "11.5 ± 0.8", "3 × 10^{−3}")
    assert (errors.underlined, errors.bold) == (((4, 1), (4, 2)), ((5, 1), (5, 2)))
    assert features.rows[0] == ("Wall", "Kettle", "Lid", "Long spout", "Volume (dm^{3})")
    assert features.rows[3] == ("Steel", "K_{3}", "✗", "✗", "3/4")
    assert (doubts_in(results), doubts_in(kettles)) == ((), ())


def test_the_python_api_gives_what_inspect_does():
    inspected = [json_line(reading_report(*page)) for page in inspect_paths([DEMO_PDF], [])]
    assert [json_line(tbcap_tui.analyse_page(*page)) for page in tbcap_tui.read_pages(DEMO_PDF)] == inspected


@pytest.mark.parametrize(
    ("before", "keys"),
    [
        ("", ""),
        ("1 0 0 1 500 300 cm\n", "/MediaBox[0 0 2000 2000]/CropBox[500 300 1112 1092]"),
        ("0 1 -1 0 792 0 cm\n", "/MediaBox[0 0 792 612]/Rotate 90"),
        ("-1 0 0 -1 612 792 cm\n", "/Rotate 180"),
        ("0 -1 1 0 0 612 cm\n", "/MediaBox[0 0 792 612]/Rotate 270"),
        ("2 0 0 2 0 0 cm\n", "/MediaBox[0 0 1224 1584]"),
    ],
)
def test_a_page_reads_the_same_however_it_is_cropped_turned_or_scaled(read, before, keys):
    (plain,), (other,) = read(PAGE), read(before + PAGE, page_keys=keys)
    assert (other, other.tables[0].rows, " ".join(other.sentences)) == (plain, ROWS, PROSE)


def test_shaded_rows_frame_a_table_that_has_no_rules(read):
    shading = "".join(box(194 + 80 * x, 220 + 16 * y, 80, 16, 0.8 + y % 2 / 10) for x in range(3) for y in range(4))
    (reading,) = read(prose() + shading + table(rules=False, caption=""))
    assert reading.tables[0].rows == ROWS


def test_running_heads_and_hidden_text_are_no_part_of_the_page(read):
    head = text("the journal of kitchen things, in which we write at length.", 90, 88)
    hidden = f"q 1 g {text('99', 330, 248)} Q\n"
    reading, _ = read(head + PAGE + hidden, head + prose(words="Another page follows"))
    assert (" ".join(reading.sentences), reading.tables[0].rows) == (PROSE, ROWS)


def test_a_font_with_no_unicode_map_gives_a_doubt_and_no_rubbish(read):
    odd = "BT /odd 10 Tf 90 400 Td <" + "".join(f"{code:04x}" for code in range(40, 70)) + "> Tj ET\n"
    (reading,) = read(PAGE + odd, fonts={"odd": UNMAPPED})
    assert ("no Unicode map" in doubts_in(reading)[0], "ABC" in "".join(reading.sentences)) == (True, False)


def test_the_text_of_a_scan_is_doubted(read):
    (reading,) = read("3 Tr\n" + PAGE)
    assert (reading.tables[0].rows, "OCR" in doubts_in(reading)[0]) == (ROWS, True)


def test_a_table_is_read_beside_a_plot_of_very_many_strokes(read):
    plot = "".join(f"{100 + n % 400} {100 + n % 197} m {103 + n % 400} {104 + n % 197} l S\n" for n in range(60_000))
    assert [found.rows for found in read(plot + PAGE)[0].tables] == [ROWS]


def test_a_caption_whose_line_is_finished_after_the_table_is_doubted(read):
    (reading,) = read(prose() + table(caption="Table 1: Salt, in") + text("kg a litre.", 267, 210))
    assert [doubt.kind for doubt in reading.captions[0].doubts] == ["open_ended"]
