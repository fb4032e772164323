"""What PDFium reports in a way of its own."""

import pytest

from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.intake.inspecting import inspect_paths
from tbcap_tui.curation.pages import page_named
from tbcap_tui.curation.pictures import PictureLoader
from tbcap_tui.sources.pdf.document import Document
from tbcap_tui.sources.pdf.results import PdfError
from tests.layout.typeset import ROWS, doubts_in
from tests.sources.pdf.printer import Embedded, box, pdf, prose, stream, table, text
from tests.support import sheet_of

PAGE = prose() + table()
LOCKED = "/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<" + "11" * 32 + ">/U<" + "22" * 32 + ">>>/ID[<00><00>]"


@pytest.mark.parametrize("count", [1, 2, 7, 40])
@pytest.mark.parametrize("is_own_line", [True, False])
def test_mathematical_letters_before_the_title_do_not_lose_it(count, is_own_line):
    fonts = {"own": Embedded("Times-Italic", {"!": ("x", 444, "𝑥")})}
    head = text("!" * count, 90, 40, 8, "own") + text("Journal of Pots", 300, 50 if is_own_line else 40, 8)
    title = text("On the Boiling of Small Kettles", 90, 80, 18, "bold")
    opening, _ = Document(pdf(head + title + prose(130), fonts=fonts)).begin("tables", "p", "p")
    assert opening.description.title == "On the Boiling of Small Kettles"


@pytest.mark.parametrize("unit", [3, 10, 72])
def test_a_page_in_large_units_reads_the_same(read, tmp_path, unit):
    data = pdf(
        f"{1 / unit:.6f} 0 0 {1 / unit:.6f} 0 0 cm {PAGE}",
        page_keys=f"/UserUnit {unit}/CropBox[0 0 {612 / unit} {792 / unit}]",
    )
    (tmp_path / "unit.pdf").write_bytes(data)
    ((_, reading),), (plain,) = inspect_paths([tmp_path / "unit.pdf"], []), read(PAGE)
    assert (reading.tables[0].rows, reading.sentences, doubts_in(reading)) == (ROWS, plain.sentences, ())


@pytest.mark.parametrize(
    "pattern",
    [
        stream(
            "0 g 0 0 4 4 re f", "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 4 4]/XStep 4/YStep 4/Resources<<>>"
        ),
        "<</PatternType 2/Shading<</ShadingType 2/ColorSpace/DeviceRGB/Coords[0 0 612 0]"
        "/Function<</FunctionType 2/Domain[0 1]/C0[0 0 0]/C1[0 0 1]/N 1>>>>>>",
    ],
    ids=["tiles", "a gradient"],
)
def test_text_that_is_filled_with_a_pattern_is_read(read, pattern):
    (reading,) = read(f"{prose()} /Pattern cs /P scn {table()}", objects=[pattern], resources="/Pattern<</P 3 0 R>>")
    assert (reading.tables[0].rows, reading.captions[0].label) == (ROWS, "Table 1")


def test_a_pdf_without_pages_is_not_called_locked_after_one_that_is():
    with pytest.raises(PdfError, match="needs a password"):
        Document(pdf(PAGE, trailer=LOCKED))
    with pytest.raises(PdfError, match="has no pages"):
        Document(pdf())


@pytest.mark.parametrize(
    ("content", "keys"),
    [(PAGE, "/Rotate 180"), (f"-1 0 0 -1 612 792 cm {PAGE}", "")],
    ids=["by its key", "by its content"],
)
def test_an_upside_down_page_is_read_and_shown_upright(empty_project, tmp_path, content, keys):
    (tmp_path / "up.pdf").write_bytes(pdf(PAGE))
    (tmp_path / "down.pdf").write_bytes(pdf(content, page_keys=keys))
    import_paths(empty_project, [tmp_path / "up.pdf", tmp_path / "down.pdf"])
    up, down = (page_named(empty_project, name) for name in ("up_0", "down_0"))
    assert down.state.reading == up.state.reading
    crops = [
        PictureLoader(empty_project).crop(each, each.state.table(1), sheet_of(empty_project, each.name))
        for each in (up, down)
    ]
    assert crops[0].reduce(8).convert("L").point(lambda grey: grey // 128) == crops[1].reduce(8).convert("L").point(
        lambda grey: grey // 128
    )


@pytest.mark.parametrize("angle", [90, 270])
def test_a_paper_that_lies_on_its_side_is_read_upright(read, angle):
    assert read(prose(), PAGE, page_keys=f"/Rotate {angle}") == read(prose(), PAGE)


def test_a_stamp_does_not_keep_a_page_upside_down(read):
    stamp = text("Downloaded by a guest, for personal use only. " * 3, 40, 780, 7)
    (reading,) = read(f"q -1 0 0 -1 612 792 cm {PAGE} Q {stamp}")
    assert (reading.tables[0].rows, reading.sentences) == (ROWS, read(PAGE)[0].sentences)


@pytest.mark.parametrize("count", [250, 400, 500, 700])
def test_a_very_long_table_on_one_tall_page_has_all_its_rows(tmp_path, count):
    rows = (ROWS[0], *((f"Pot {number}", f"{number}.5", str(number * 7)) for number in range(count - 1)))
    cells = (text(cell, 200 + 80 * x, 232 + 12 * y) for y, row in enumerate(rows) for x, cell in enumerate(row))
    rules = (box(194, 222.5 + 12 * at, 240, 0.5) for at in (0, 1, count))
    content = prose() + text("Table 1: Pots.", 200, 210) + "".join([*cells, *rules])
    data = pdf(content).replace(b"/MediaBox[0 0 612 792]", f"/MediaBox[0 {450 - 12 * count} 612 792]".encode())
    (tmp_path / "tall.pdf").write_bytes(data)
    ((_, reading),) = inspect_paths([tmp_path / "tall.pdf"], [])
    assert [each.rows for each in reading.tables] == [rows]
