import json
import pickle
import zipfile
from importlib.resources import files
from pathlib import PurePath

import pytest

from benchmarks.accuracy.scoring import score
from tbcap_tui.paper.description import Description
from tbcap_tui.paper.doubts import doubts_of
from tbcap_tui.paper.reading import Caption, Cited, Span
from tbcap_tui.paper.report import reading_report
from tests.sources.markup.papers import grid, kinds, page_of, read_xml, rows, table_of, wrap, xml

SMALL = grid("Crop|Yield", "Oat|3")
SMALL_ROWS = (("Crop", "Yield"), ("Oat", "3"))


def test_the_demo_paper():
    article = read_xml(files("tbcap_tui.demo").joinpath("moths.xml").read_bytes())
    assert article.description == Description(
        "Which porch lamps draw the fewest moths?",
        ("The Porch Lamp Survey Group",),
        2021,
        "10.0000/shed.2021.moths",
        licence="CC BY 4.0",
    )
    assert [[doubt.kind for doubt in doubts_of(page)] for page in article.pages] == [[], [], ["formula"]]
    table = article.pages[1].tables[0]
    assert (table.id, table.stated, table.box, table.header_rows) == (1, True, None, 2)
    assert (table.spans, table.bold) == ((Span(0, 0, 2, 1), Span(0, 1, 1, 2)), ((5, 1), (5, 2)))
    assert article.pages[0].tables[0].notes == ("^{a} UV, ultraviolet.", "It was measured one metre from the lamp.")
    assert "Notes from the Garden Shed" in article.text
    assert pickle.loads(pickle.dumps(article)) == article


def test_the_description_leaves_out_editors_marks_and_the_date_of_deposit():
    meta = """<title-group><article-title>Oats<xref>*</xref></article-title><subtitle>A trial</subtitle></title-group>
    <contrib-group><contrib><name><surname>Second</surname><given-names>First</given-names></name></contrib>
    <contrib contrib-type="editor"><collab>The Board</collab></contrib></contrib-group>
    <pub-date pub-type="pmc-release"><year>2001</year></pub-date><pub-date><year>2003</year></pub-date>
    <permissions><license><license-p>See <ext-link xlink:href="https://creativecommons.org/licenses/by-nc-nd/3.0/">
    the terms</ext-link>.</license-p></license></permissions>"""
    assert read_xml(xml(meta=meta), "hep-th_9901001v2").description == Description(
        "Oats: A trial", ("First Second",), 2003, licence="CC BY-NC-ND 3.0", arxiv="hep-th9901001"
    )


@pytest.mark.parametrize(
    ("label", "text", "wanted"),
    [
        ("Table\xa02.", "Yields. All are dry.", Caption("Table 2", ("Yields.", "All are dry."))),
        ("Table-2:", "Yields.", Caption("Table 2", ("Yields.",))),
        ("2", "Yields.", Caption("Table 2", ("Yields.",))),
        ("", "Table 2: Yields.", Caption("Table 2", ("Yields.",))),
        ("Table 2", "Table 2. Yields.", Caption("Table 2", ("Yields.",))),
        ("Table 2", "Table 1 again.", Caption("Table 2", ("Table 1 again.",))),
        ("Table 2", "Yields.</p><p>DOI: https://doi.org/10.0000/x.2", Caption("Table 2", ("Yields.",))),
    ],
)
def test_captions(label, text, wanted):
    assert page_of(SMALL, label=label, caption=text).captions == (wanted,)


def test_rows_and_columns_that_only_make_room_go():
    head = rows('|<td colspan="3">Yield</td>', '|<td colspan="3"><hr/></td>', "Crop||Wet|Dry")
    table = table_of(f"<table><thead>{head}</thead><tbody>{rows('| ||', 'Oat||3|4')}</tbody></table>")
    assert table.rows == (("", "Yield", ""), ("Crop", "Wet", "Dry"), ("Oat", "3", "4"))
    assert (table.header_rows, table.spans) == (2, (Span(0, 1, 1, 2),))


@pytest.mark.parametrize(
    ("lines", "header_rows"),
    [
        (["Crop|Yield", "Oat|3"], 1),
        (["<bold>Crop</bold>|<bold>Soil</bold>", "Oat|Clay"], 1),
        (['|<td colspan="2">Yield</td>', "Crop|Wet|Dry", "Oat|3|4"], 2),
        (["Subject|Farming", "Place|The north field"], 0),
    ],
)
def test_the_header_of_a_table_that_states_none(lines, header_rows):
    assert table_of(f"<table>{rows(*lines)}</table>").header_rows == header_rows


def test_last_rows_that_span_are_notes_unless_they_are_values():
    table = table_of(grid("Crop|Yield", "Oat|3", '<td colspan="2">n = 40</td>', '<td colspan="2">* Dry. Or so.</td>'))
    assert (table.rows, table.notes) == ((*SMALL_ROWS, ("n = 40", "")), ("* Dry.", "Or so."))


def test_a_foot_that_is_listed_first_comes_last():
    foot = rows("All|3", '<td colspan="2">Dry weight</td>')
    table = table_of(SMALL.replace("<tbody>", f"<tfoot>{foot}</tfoot><tbody>"))
    assert (table.rows, table.notes) == ((*SMALL_ROWS, ("All", "3")), ("Dry weight",))


def test_a_span_ends_with_the_header_where_the_body_leaves_it_no_room():
    table = table_of(grid('<td rowspan="2">Crop</td>|Yield', "Oat|3", "Rye|4", "Pea|5"))
    assert (table.rows[:2], table.spans, table.doubts) == (SMALL_ROWS, (), ())


@pytest.mark.parametrize("lines", [["Oat|3|9", "Rye|4"], ['<td rowspan="2">Oat</td>|3', "Rye|4", "Pea|5"]])
def test_a_row_that_is_too_long_is_doubted(lines):
    assert kinds(table_of(grid("Crop|Yield", *lines))) == [("bad_markup", ())]


def test_an_oasis_table():
    table = table_of("""<o:table xmlns:o="urn:oasis"><o:tgroup><o:colspec colname="a"/><o:colspec colname="b"/>
    <o:colspec colname="c"/><o:thead><o:row><o:entry morerows="1">Crop</o:entry>
    <o:entry namest="b" nameend="c">Yield</o:entry></o:row><o:row><o:entry>Wet</o:entry><o:entry>Dry</o:entry></o:row>
    </o:thead><o:tbody><o:row><o:entry>Oat</o:entry><o:entry colname="c">4</o:entry></o:row></o:tbody>
    </o:tgroup></o:table>""")
    assert table.rows == (("Crop", "Yield", ""), ("", "Wet", "Dry"), ("Oat", "", "4"))
    assert (table.header_rows, table.spans, table.doubts) == (2, (Span(0, 0, 2, 1), Span(0, 1, 1, 2)), ())


def test_a_picture_counts_only_where_there_is_no_table():
    assert table_of(f"<alternatives><graphic/>{SMALL}</alternatives>").rows == SMALL_ROWS
    picture = table_of("<graphic/>")
    assert (picture.rows, kinds(picture)) == ((("",),), [("picture", ())])


def test_sub_tables_share_a_page_and_a_caption():
    parts = wrap(SMALL, "(a)", "Wet") + wrap(SMALL, "(b)", "Dry", "t1b")
    group = f"<table-wrap-group><label>Table 1</label><caption><p>Yields.</p></caption>{parts}</table-wrap-group>"
    (page,) = read_xml(xml(f'<p>It is dry in <xref rid="t1b">b</xref>.</p>{group}')).pages
    assert [(t.id, t.caption, t.sub_caption) for t in page.tables] == [(1, 0, "(a) Wet"), (2, 0, "(b) Dry")]
    assert (page.captions, page.cited.mentions) == ((Caption("Table 1", ("Yields.",)),), ("It is dry in b.",))


@pytest.mark.parametrize(("label", "text"), [("Table 1", "Cont."), ("Table 1 (continued)", ""), ("", "(Continued)")])
def test_a_continued_table_is_joined(label, text):
    rest = wrap(grid("Crop|Yield", "<bold>Rye</bold>|<inline-graphic/>"), label, text, "t2")
    (page,) = read_xml(xml(wrap(SMALL) + rest)).pages
    (table,) = page.tables
    assert (table.rows, table.bold) == ((*SMALL_ROWS, ("Rye", "")), ((2, 0),))
    assert kinds(table) == [("picture_in_cell", ((2, 1),))]


def test_tables_stand_anywhere_but_in_a_peer_review():
    first, second, third, theirs = (wrap(SMALL, f"Table {name}") for name in ("1", "A1", "2", "R1"))
    after = f"<back><app-group><app>{second}</app></app-group></back><floats-group>{third}</floats-group>"
    article = read_xml(xml(f"<p>{first}</p>", after=f"{after}<sub-article><body>{theirs}</body></sub-article>"))
    assert [page.captions[0].label for page in article.pages] == ["Table 1", "Table A1", "Table 2"]


def cited_paper(body):
    return read_xml(xml(body + "".join(wrap(SMALL, f"Table {n}", name=f"t{n}") for n in range(1, 5))))


def test_a_page_has_the_paragraphs_that_cite_its_table():
    pages = cited_paper("""<sec><title>Results</title><p>Rain fell.</p><sec><label>2.1</label><title>Oats</title>
    <p>Oats grew. They lead (<xref rid="t1">Table 1</xref>). Rye lags.</p></sec>
    <p><xref rid="t1 t2">Both tables</xref> agree. Table 1 of an older trial does not.</p></sec>""").pages
    mentions = ("They lead (Table 1).", "Both tables agree.")
    assert pages[0].sentences == (
        "Oats grew.",
        mentions[0],
        "Rye lags.",
        mentions[1],
        "Table 1 of an older trial does not.",
    )
    assert [page.cited for page in pages[:3]] == [
        Cited("Oats", (0, 3), mentions),
        Cited("Results", (0,), mentions[1:]),
        Cited(),
    ]


def test_a_range_cites_the_tables_within_it():
    body = (
        '<p>See <xref rid="t3">Table 3</xref>.</p><p>Tables <xref rid="t2">2</xref>–<xref rid="t4">4</xref> agree.</p>'
    )
    assert [len(page.cited.mentions) for page in cited_paper(body).pages] == [0, 1, 2, 1]


def test_words_cite_a_table_that_no_cross_reference_does():
    pages = cited_paper("<p>Rain fell. Tables 2 and 3 agree. So does Supplementary Table 1.</p>").pages
    assert [page.cited.mentions for page in pages] == [(), ("Tables 2 and 3 agree.",), ("Tables 2 and 3 agree.",), ()]


def test_body_text_is_only_prose():
    formula = "<disp-formula><label>(1)</label><tex-math>y = x{}</tex-math></disp-formula>"
    body = f"""<sec><title>Model</title><p>We fit{formula.format(".")}It holds.
    <fig><caption><p>A plot.</p></caption></fig>
    {wrap(SMALL)}<fn><p>A footnote.</p></fn></p><p>Then</p>{formula.format("")}<p>where x is rain.</p></sec>"""
    after = "<back><ack><p>Thanks.</p></ack><ref-list><ref>A book.</ref></ref-list></back>"
    assert read_xml(xml(body, "<abstract><p>Oats grow.</p></abstract>", after)).paragraphs == (
        ("Abstract", "Oats grow."),
        ("Model", "We fit [equation]. It holds."),
        ("Model", "Then [equation] where x is rain."),
    )


@pytest.mark.parametrize("sealed", [False, True])
def test_publishers_articles(shared_data, sealed):
    with zipfile.ZipFile(shared_data / "journals" / "jats.zip") as members:
        articles = {PurePath(name).stem: read_xml(members.read(name)) for name in members.namelist()}
    reports = [reading_report(f"{stem}_{n}", page) for stem in articles for n, page in enumerate(articles[stem].pages)]
    figures = score(
        shared_data / "journals" / "articles.json", json.loads(json.dumps(reports)), sealed=sealed
    ).figures()
    assert figures["tables_found"] == 1
    assert min(figures["tables_exact"], figures["exact_when_no_doubt"]) >= 0.98
    assert figures["tables_without_doubt"] >= 0.9
