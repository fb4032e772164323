"""Encodings, files that are no papers, damage and limits."""

import pickle
from random import Random

import pytest

from tbcap_tui.errors import NotAPaper, TbcapError
from tbcap_tui.paper.doubts import doubts_of
from tbcap_tui.paper.report import reading_report
from tests.sources.markup.papers import caption, figure, grid, html, read_html, read_xml, table_of, tabular, wrap, xml

PAPER = xml(wrap(grid("Crop|Yield", "Müsli|3")))
PAGE = html(figure(caption(), tabular("Crop|Yield", "Müsli|3")))
DTD = '<!DOCTYPE article PUBLIC "-//NLM//DTD Journal Archiving DTD v2.3//EN" "archivearticle.dtd"{}>'


def with_cell(text, subset=""):
    return DTD.format(subset and f" [{subset}]") + PAPER.replace("Müsli", text)


def first_cell(article):
    return article.pages[0].tables[0].rows[1][0]


@pytest.mark.parametrize(
    ("read", "data"),
    [
        (read_xml, PAPER.encode("utf-8-sig")),
        (read_xml, f'<?xml version="1.0" encoding="UTF-16"?>{PAPER}'.encode("utf-16")),
        (read_xml, f'\n<?xml version="1.0" encoding="ISO-8859-1"?>{PAPER}'.encode("latin-1")),
        (read_xml, f"<!-- <old> --><pmc-articleset>{PAPER}</pmc-articleset>"),
        (read_xml, PAPER.replace("<article ", '<article xmlns="https://jats.nlm.nih.gov/ns/archiving/1.3/" ')),
        (read_xml, PAPER.replace("xmlns:mml", "other").replace("Müsli", "<mml:math><mml:mi>Müsli</mml:mi></mml:math>")),
        (read_html, PAGE),
        (read_html, PAGE.encode("utf-8-sig")),
        (read_html, PAGE.encode("utf-16")),
        (read_html, PAGE.replace("<head>", '<head><meta charset="iso-8859-1">').encode("latin-1")),
        (read_html, PAGE.replace("Müsli", "\x01Müsli&#5;&#x0E;")),
    ],
    ids=range(11),
)
def test_encodings_wrappers_and_namespaces(read, data):
    article = read(data)
    assert (first_cell(article), doubts_of(article.pages[0])) == ("Müsli", [])


def test_named_characters_need_no_dtd():
    source = with_cell("&agr;&THgr;&beta;&nbsp;&minus;1 &amp; &own; <![CDATA[&pm;]]>", '<!ENTITY own "rye">')
    assert first_cell(read_xml(source)) == "αΘβ −1 & rye &pm;"


def test_no_outside_entity_or_dtd_is_read(tmp_path):
    (tmp_path / "text").write_text("private")
    (tmp_path / "own.dtd").write_text('<!ENTITY named "private">')
    subset = f'<!ENTITY outside SYSTEM "{tmp_path}/text"><!ENTITY % more SYSTEM "{tmp_path}/own.dtd">%more;'
    article = read_xml(with_cell("&outside; &named;", subset).replace("archivearticle.dtd", f"{tmp_path}/own.dtd"))
    assert first_cell(article) == "\ufffd \ufffd"
    assert "private" not in article.text
    assert [doubt.kind for doubt in doubts_of(article.pages[0])] == ["unreadable_cell"]


@pytest.mark.parametrize("read", [read_xml, read_html])
@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xff\x00\x89PNG",
        b'<?xml version="1.0"?><urlset><url><loc>a</loc></url></urlset>',
        b"<urlset><url>",
        b"<article><para>DocBook</para></article>",
        b"<pmc-articleset><error>none</error></pmc-articleset>",
        b"<!DOCTYPE html><html><body><article><table><tr><td>ltx_document<br></table></article></body></html>",
    ],
)
def test_what_is_no_paper(read, data):
    with pytest.raises(NotAPaper):
        read(data)


BOMB = '<!ENTITY e0 "xxxxxxxxxx">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
GAVE_UP = '<div class="ltx_document">Conversion to HTML had a Fatal error.</div></body>'
REFUSED = {
    "cut": (read_xml, PAPER[:-40], "paper.xml:2: the XML is damaged or cut short"),
    "two": (read_xml, f"<pmc-articleset>{PAPER * 2}</pmc-articleset>", "paper.xml:2: the file holds 2 articles"),
    "bomb": (read_xml, with_cell("&e10;", BOMB), r"paper.xml:\d+: its entities grow"),
    "long entity": (read_xml, with_cell("&own;", f'<!ENTITY own "{"x" * 300}">'), "paper.xml:2: an entity has more"),
    "deep": (read_xml, with_cell("<sup>" * 300 + "</sup>" * 300), "paper.xml:2: its elements are nested"),
    "grid": (
        read_xml,
        xml(wrap(grid("a", '<td rowspan="9999" colspan="9999">b</td>', *["c"] * 1100))),
        "paper.xml:2: its tables have more than 1,000,000 cells",
    ),
    "tables": (read_xml, xml("<table-wrap/>" * 2001), "paper.xml:2: it has more than 2,000 tables"),
    "tags": (read_xml, xml("<" * 3_000_001), "paper.xml:1: the file has more than 3,000,000 tags"),
    "cut page": (read_html, PAGE[:-40], "paper.html:2: the page is cut short"),
    "gave up": (read_html, PAGE.replace("</body>", GAVE_UP), "paper.html:2: LaTeXML gave up"),
    "deep page": (read_html, PAGE.replace("Müsli", "<span>" * 300), "paper.html:2: its elements are nested"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_paper_that_is_damaged_or_past_a_limit_is_refused(name):
    read, source, words = REFUSED[name]
    with pytest.raises(TbcapError, match=f"^{words}") as caught:
        read(source)
    assert type(pickle.loads(pickle.dumps(caught.value))) is TbcapError


def test_spans_are_clamped_to_the_table():
    table = table_of(
        grid('<td colspan="99999999999">Oats</td>', '<td rowspan="999999">a</td>|1', '<td colspan="x">2</td>')
    )
    assert (table.rows, table.spans) == ((("Oats", ""), ("a", "1"), ("", "2")), ((0, 0, 1, 2), (1, 0, 2, 1)))


def random_rows(random):
    def cell():
        extents = ["1"] * 8 + ["2", "2", "3", "0", "-2", "70", "x", ""]
        text = random.choice(["", "", " ", "<hr/>", "1.", "25", "±", "* Dry.", "Oat", "<sup>a</sup>"])
        return f'<td rowspan="{random.choice(extents)}" colspan="{random.choice(extents)}">{text}</td>'

    return "".join(
        f"<tr>{''.join(cell() for _ in range(random.randrange(6)))}</tr>" for _ in range(random.randrange(6))
    )


def test_any_table_markup_gives_a_rectangular_grid_with_its_spans_inside():
    for seed in range(400):
        random = Random(seed)
        parts = "".join(f"<{part}>{random_rows(random)}</{part}>" for part in ("thead", "tbody", "tfoot"))
        source = f'<table class="ltx_tabular">{parts}</table>'
        for page in (*read_xml(xml(wrap(source) * 2)).pages, *read_html(html(figure(caption(), source))).pages):
            reading_report("paper_0", page)
            for table in page.tables:
                (width,) = {len(row) for row in table.rows}
                covered = [
                    (y + dy, x + dx) for y, x, tall, wide in table.spans for dy in range(tall) for dx in range(wide)
                ]
                assert len(set(covered)) == len(covered), seed
                assert all(0 <= y < len(table.rows) and 0 <= x < width for y, x in covered), seed
                assert not any(table.rows[y][x] for y, x in set(covered) - {span[:2] for span in table.spans}), seed
                assert 0 <= table.header_rows < len(table.rows), seed
