import pytest

from tests.layout.typeset import (
    PROSE,
    ROWS,
    caption,
    doubts_in,
    figure,
    line,
    paragraph,
    read_page,
    rule,
    sideways,
    table,
)


def links(reading):
    return [found.label if (found := reading.caption_of(table)) else None for table in reading.tables]


@pytest.mark.parametrize("label", ["table", "paragraph"])
@pytest.mark.parametrize("caption_label", ["caption", "paragraph"])
@pytest.mark.parametrize("rules", [(), (0, 1, -1)])
def test_a_table_is_found_with_or_without_labels_and_rules(label, caption_label, rules):
    tokens = caption("Table 2: Kettles. All are old.", 290, label=caption_label) + table(305, label=label, rules=rules)
    reading = read_page(paragraph(PROSE, 200) + tokens + paragraph(PROSE, 430))
    assert [found.rows for found in reading.tables] == [ROWS]
    assert (links(reading), reading.captions[0].sentences) == (["Table 2"], ("Kettles.", "All are old."))
    assert " ".join(reading.sentences) == f"{PROSE} {PROSE}"


def test_captions_are_assigned_for_the_whole_page():
    """The first caption is nearer to the second table, which has a caption of its own."""
    first = table(200) + caption("Table 1: First.", 305)
    second = table(312) + caption("Table 2: Second.", 417)
    reading = read_page(first + second)
    assert (links(reading), doubts_in(reading)) == (["Table 1", "Table 2"], ())


@pytest.mark.parametrize("rules", [(), (0, 1, -1)])
def test_tables_side_by_side(rules):
    left = caption("Table 1: Left one.", 185, 150, 450) + table(200, left=150, step=90, rules=rules)
    right = caption("Table 2: Right one.", 185, 550, 850) + table(200, left=550, step=90, rules=rules)
    reading = read_page(right + left)
    assert [(found.id, found.rows) for found in reading.tables] == [(1, ROWS), (2, ROWS)]
    assert links(reading) == ["Table 1", "Table 2"]


def test_a_sideways_table():
    upright = caption("Table 3: Kettles that were boiled sideways.", 285, 300) + table(300)
    reading = read_page(sideways(upright) + line("7", 495, 930))
    (found,) = reading.tables
    assert (found.rows, reading.captions[0].sentences) == (ROWS, ("Kettles that were boiled sideways.",))
    assert found.box[3] - found.box[1] > found.box[2] - found.box[0]
    assert reading.sentences == ()


@pytest.mark.parametrize("fused", ["boiledforalongtimesideways", "834.90.2%", "0.9−501.472"])
def test_sideways_text_that_lost_its_spaces_is_doubted(fused):
    upright = caption(f"Table 3: Kettles that were {fused} today.", 285, 300) + table(300)
    assert doubts_in(read_page(upright)) == ()
    assert doubts_in(read_page(sideways(upright))) == (
        f"the sideways text has lost spaces, as in “{fused[:24]}”: check it, or `tbcap attach` the PDF",
    )


def test_a_double_spaced_caption_is_read_to_its_end():
    reading = read_page(caption(f"Table 1: {PROSE}", 150, label="paragraph", pitch=28) + table(230))
    assert (" ".join(reading.captions[0].sentences), reading.sentences) == (PROSE, ())


def test_a_label_on_a_line_of_its_own():
    reading = read_page(line("TABLE IV", 440, 170) + line("KETTLES OF THE NORTH", 395, 185) + table(200))
    assert (links(reading), reading.captions[0].sentences) == (["TABLE IV"], ("KETTLES OF THE NORTH",))


def test_a_body_line_that_starts_like_a_caption_stays_in_the_body():
    text = line("The times that we measured on those mornings are all listed in", 150, 160)
    text += line("Table 1. They differ little from one kettle to the next one.", 150, 175)
    reading = read_page(text + table(200) + caption("Table 1: Kettles.", 300))
    assert [found.sentences for found in reading.captions] == [("Kettles.",)]
    assert reading.sentences[0].endswith("listed in Table 1.")


def test_a_figure_and_its_legend_are_no_table():
    legend = table(200, label="paragraph")
    reading = read_page(legend + caption("Figure 1: Boiling curves. Steel is slow.", 300) + paragraph(PROSE, 350))
    assert (reading.tables, reading.captions, " ".join(reading.sentences)) == ((), (), PROSE)


def test_an_equation_array_is_no_table():
    rows = (("a", "=", "b+1"), ("c", "=", "d+2"), ("e", "=", "f+3"))
    assert read_page(paragraph(PROSE, 150) + table(200, rows, label="equation")).tables == ()


def test_an_algorithm_is_neither_table_nor_prose():
    steps = (("1:", "fill the kettle"), ("2:", "light the stove"), ("3:", "wait for steam"))
    head = [rule(292, 180, 520), *line("Algorithm 1 Making tea", 300, 196)]
    reading = read_page(head + table(200, steps, label="paragraph", rules=(0, -1)) + paragraph(PROSE, 320))
    assert (reading.tables, " ".join(reading.sentences)) == ((), PROSE)


def test_an_algorithm_does_not_take_the_caption_under_it():
    steps = (("1:", "fill the kettle"), ("2:", "light the stove"), ("3:", "wait for steam"))
    algorithm = [
        rule(292, 180, 520),
        *line("Algorithm 1 Making tea", 300, 196),
        *table(200, steps, label="paragraph", rules=(0, -1)),
    ]
    reading = read_page(algorithm + caption("Table 1: Kettles.", 275, 300) + table(310, label="paragraph"))
    assert [(found.rows, found.caption) for found in reading.tables] == [(ROWS, 0)]


def test_a_ruled_table_with_neither_caption_nor_label_is_doubted():
    reading = read_page(paragraph(PROSE, 200) + table(270, label="paragraph"))
    assert (links(reading), doubts_in(reading)) == ([None], ("table 1 has no caption: check that it is a table",))


@pytest.mark.parametrize(
    ("heading", "continued"), [("", True), ("Table 1: (continued)", True), ("Table 1: New.", False)]
)
def test_a_table_that_continues_from_the_page_before(heading, continued):
    assert read_page(caption(heading, 135) + table(150)).tables[0].continued == continued


def test_an_empty_row_does_not_part_a_table():
    rows = (ROWS[0], ("", "", ""), *ROWS[1:])
    assert [found.rows for found in read_page(table(200, rows, rules=(0, 1, 2, -1))).tables] == [ROWS]


def test_tables_with_frames_of_their_own_share_a_caption():
    reading = read_page(caption("Table 1: Two panels.", 185) + table(200) + table(305))
    assert [found.rows for found in reading.tables] == [ROWS, ROWS]
    assert (links(reading), doubts_in(reading)) == (["Table 1", "Table 1"], ())


def test_parts_without_frames_are_one_doubted_table():
    reading = read_page(caption("Table 1: Two panels.", 185) + table(200, rules=()) + table(305, rules=()))
    assert [found.rows for found in reading.tables] == [ROWS + ROWS]
    assert "2 separate parts" in doubts_in(reading)[0]


def test_two_captions_equally_near_raise_a_doubt():
    reading = read_page(caption("Table 1: Above.", 190) + table(200) + caption("Table 2: Below.", 297))
    assert (links(reading), len(reading.captions)) == (["Table 1"], 2)
    assert doubts_in(reading)[0] == "caption B (“Table 2”) is about as near to table 1: check the link"


def test_the_caption_of_a_pictured_table_is_kept_and_doubted():
    reading = read_page([figure(300, 200, 700, 300), *caption("Table 1: A photograph.", 325)])
    assert (reading.tables, reading.captions[0].label) == ((), "Table 1")
    assert "has no table" in doubts_in(reading)[0]


def test_a_note_set_as_the_last_row_is_a_note():
    rows = (*ROWS, ("Note: lids were on all day.", "", ""))
    (found,) = read_page(caption("Table 1: Kettles.", 185) + table(200, rows, rules=(0, 1, 4, 5))).tables
    assert (found.rows, found.notes) == (ROWS, ("Note: lids were on all day.",))


def test_notes_belong_to_the_table_and_not_to_the_body():
    note = line("Note: times are in seconds. Lids were on.", 300, 290)
    reading = read_page(caption("Table 1: Kettles.", 185) + table(200) + note + paragraph(PROSE, 340))
    assert reading.tables[0].notes == ("Note: times are in seconds.", "Lids were on.")
    assert (reading.tables[0].rows, " ".join(reading.sentences)) == (ROWS, PROSE)
