from tbcap_tui.layout.geometry import union
from tbcap_tui.layout.regions import read_body, read_caption, read_table, text_blocks
from tbcap_tui.sources.docbank.page import DocBankSheet
from tests.layout.typeset import (
    PROSE,
    ROWS,
    caption,
    figure,
    line,
    paragraph,
    read_page,
    rule,
    sideways,
    table,
    word,
)

OTHER = (
    "A second cook then took over the stove for the afternoon. She preferred the smaller burner at the back and "
    "never used a lid. Her times were longer by about a minute on average. We report them separately below."
)


def two_columns(bottom, left=PROSE, right=OTHER):
    return paragraph(left, bottom, 100, 485) + paragraph(right, bottom, 515, 900)


def body(tokens):
    return " ".join(read_page(tokens).sentences)


def test_two_columns_are_read_one_after_the_other():
    reading = read_page(sorted(two_columns(200), key=lambda token: (token.y0, token.x0)))
    assert (reading.columns, " ".join(reading.sentences)) == (2, f"{PROSE} {OTHER}")


def test_columns_under_a_full_width_table():
    tokens = caption(f"Table 1: {OTHER}", 130, 100, 900) + table(180, step=160) + two_columns(320)
    reading = read_page(tokens)
    assert (reading.columns, " ".join(reading.sentences)) == (2, f"{PROSE} {OTHER}")
    assert (reading.tables[0].rows, " ".join(reading.captions[0].sentences)) == (ROWS, OTHER)


def test_full_width_text_comes_before_the_columns_under_it():
    assert body(paragraph(OTHER, 200, 100, 900) + two_columns(280)) == f"{OTHER} {PROSE} {OTHER}"


def test_too_little_text_is_one_column():
    assert read_page(line("Just a few words.", 100, 300)).columns == 1


def test_what_is_not_prose_is_left_out():
    small = [
        word(text, 150 + 32 * at, 830, width=27, height=10) for at, text in enumerate(["Kettles", "rusted", "badly."])
    ]
    tokens = [
        *line("On Boiling Water", 150, 80),
        *line("12", 834, 80),
        *line("2 Method", 150, 170, "section"),
        *paragraph(PROSE, 200),
        figure(200, 300, 800, 500),
        *line("water level over time.", 300, 400, font="default"),
        *line("Other Author. A book on kettles. 1999.", 150, 600, "reference"),
        rule(150, 815, 350),
        *small,
    ]
    assert body(tokens) == PROSE


def test_an_unlabelled_bibliography_is_left_out():
    entries = [token for n in range(3) for token in line(f"[{n + 1}] A. Cook. Notes on kettles.", 150, 300 + 15 * n)]
    assert body(paragraph(PROSE, 200) + entries) == PROSE


def test_a_sentence_runs_through_a_displayed_equation():
    tokens = line("The time that we expect is", 150, 200) + line("t = m c / p ,", 450, 230, "equation")
    tokens += line("where the power is constant. It seldom is.", 150, 260)
    assert read_page(tokens).sentences == (
        "The time that we expect is [equation], where the power is constant.",
        "It seldom is.",
    )


PAGE = paragraph(PROSE, 200) + caption("Table 1: Kettles. All are old.", 290) + table(305) + paragraph(OTHER, 430)


def test_regions_read_as_the_reader_does():
    reading = read_page(PAGE)
    (found,), (heading,) = reading.tables, reading.captions
    assert read_table(DocBankSheet(PAGE), found.box, 7).rows == found.rows
    assert read_table(DocBankSheet(PAGE), found.box, 7).id == 7
    assert read_caption(DocBankSheet(PAGE), heading.box) == heading
    assert read_body(DocBankSheet(PAGE), 1, [found.box, heading.box]) == reading.sentences


def test_a_smaller_box_gives_a_smaller_table():
    assert read_table(DocBankSheet(PAGE), (290, 300, 520, 360), 1).rows == tuple(row[:2] for row in ROWS[:3])


def test_an_empty_box_gives_nothing():
    assert (read_table(DocBankSheet(PAGE), (0, 0, 50, 50), 1), read_caption(DocBankSheet(PAGE), (0, 0, 50, 50))) == (
        None,
        None,
    )


def test_any_block_can_be_a_caption():
    found = read_caption(DocBankSheet(PAGE), union(text_blocks(DocBankSheet(PAGE))[0]))
    assert (found.label, " ".join(found.sentences)) == (None, PROSE)


def test_text_comes_back_when_its_box_is_given_up():
    assert "All are old." in read_body(DocBankSheet(PAGE), 1, [read_page(PAGE).tables[0].box])


def test_the_column_count_reorders_the_text():
    tokens = two_columns(200)
    assert " ".join(read_body(DocBankSheet(tokens), 2, [])) == f"{PROSE} {OTHER}"
    across = " ".join(read_body(DocBankSheet(tokens), 1, []))
    assert across.index("A second cook") < across.index("We waited")


def test_blocks_and_lines_stop_at_the_gutter():
    tokens = two_columns(200)
    sheet = DocBankSheet(tokens)
    blocks = text_blocks(sheet)
    assert [" ".join(read_caption(sheet, union(block)).sentences) for block in blocks] == [PROSE, OTHER]
    assert all(box.x1 < 500 or box.x0 > 500 for block in blocks for box in block)


def test_a_sideways_region():
    tokens = sideways(caption("Table 3: Kettles that were boiled sideways.", 285, 300) + table(300))
    assert read_table(DocBankSheet(tokens), read_page(tokens).tables[0].box, 1).rows == ROWS


def test_a_run_in_heading_is_left_out():
    lead = line("Second cook.", 150, 275, font="ABCDEF+CMBX10") + paragraph(OTHER, 275, 260)
    assert body(paragraph(PROSE, 200) + lead) == f"{PROSE} {OTHER}"


def test_the_parts_of_an_abstract_lose_their_names_and_keywords_go():
    assert body(paragraph(f"Methods: {PROSE} Results: {OTHER} Keywords: kettles, lids", 200)) == f"{PROSE} {OTHER}"
