"""What holds for every page, however odd, and the cheap look."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tbcap_tui.layout import reader
from tbcap_tui.layout.geometry import FIGURE, RULE, Token
from tbcap_tui.layout.regions import read_body, read_caption, read_table, text_blocks
from tbcap_tui.paper.reading import Box
from tbcap_tui.paper.sentences import split_sentences
from tbcap_tui.sources.docbank.glance import may_hold_table
from tbcap_tui.sources.docbank.page import DocBankSheet
from tbcap_tui.sources.docbank.source import read_if_table
from tests.layout.typeset import (
    PROSE,
    caption,
    doubts_in,
    figure,
    line,
    page_bytes,
    paragraph,
    read_page,
    sideways,
    table,
)

TEXTS = [
    "Table",
    "1:",
    "TABLE",
    "II",
    "Fig.",
    "elbaT",
    "104",
    "−",
    "±",
    "0.5",
    "word-",
    "(cid:88)",
    "(a)",
    RULE,
    FIGURE,
]
places = st.integers(0, 1000) | st.integers(280, 420)
tokens = st.builds(
    lambda text, x, y, width, height, font, label: Token(text, x, y, x + width, y + height, font, label),
    st.sampled_from(TEXTS)
    | st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\t\r\n"), min_size=1, max_size=6),
    places,
    places,
    st.sampled_from([0, 8, 40, 300, -5]),
    st.sampled_from([0, 9, 13, 60, -5]),
    st.sampled_from(["CMR10", "CMSY7", "CMEX10", "default"]),
    st.sampled_from(["paragraph", "table", "caption", "equation"]),
)
PAGES = [
    [],
    caption("Table 1: Kettles.", 290) + table(305) + paragraph(PROSE, 430),
    caption("Table 1: Kettles.", 290) + table(305, label="paragraph", rules=()),
    table(305, label="paragraph"),
    sideways(caption("Table 3: Kettles that were boiled sideways.", 285, 300) + table(300, label="paragraph")),
]
pages = st.builds(list.__add__, st.sampled_from(PAGES), st.lists(tokens, max_size=25))
seeded = settings(derandomize=True, max_examples=200, deadline=None)


@seeded
@given(pages)
def test_every_reading_is_well_formed(page):
    reading = read_page(page)
    assert not any(doubt.startswith("the page could not be read") for doubt in doubts_in(reading))
    assert [found.id for found in reading.tables] == list(range(1, len(reading.tables) + 1))
    linked = [found.caption for found in reading.tables if found.caption is not None]
    assert len(set(linked)) == len(linked)
    assert all(0 <= index < len(reading.captions) for index in linked)
    for found in reading.tables:
        (width,) = {len(row) for row in found.rows}
        assert 0 <= found.header_rows < len(found.rows)
        covered = [
            (r, c)
            for top, left, rows, columns in found.spans
            for r in range(top, top + rows)
            for c in range(left, left + columns)
        ]
        assert len(set(covered)) == len(covered)
        assert all(row < len(found.rows) and column < width for row, column in covered)
    assert (
        read_body(DocBankSheet(page), reading.columns, [found.box for found in reading.tables + reading.captions])
        == reading.sentences
    )
    assert may_hold_table(page_bytes(page)) or not reading.tables


@seeded
@given(pages, st.builds(Box, places, places, places, places))
def test_any_region_can_be_read(page, box):
    assert (read_table(DocBankSheet(page), box, 1) is None) == (read_caption(DocBankSheet(page), box) is None)
    assert all(text_blocks(DocBankSheet(page)))
    assert all(read_body(DocBankSheet(page), 2, [box]))


@seeded
@given(st.text("aB .?!()1e\n", max_size=60))
def test_splitting_sentences_loses_no_word(text):
    assert " ".join(split_sentences(text)).split() == text.split()


def test_a_failure_becomes_a_doubt(monkeypatch, logged_errors):
    monkeypatch.setattr(reader, "find_floats", lambda *_, **__: 1 / 0)
    assert doubts_in(read_page(PAGES[1])) == (
        "the page could not be read (ZeroDivisionError): mark any table yourself",
    )
    assert read_if_table(page_bytes(PAGES[1])) == read_page(PAGES[1])
    logged_errors.clear()


@pytest.mark.parametrize("end", ["\r\n", "\n"])
@pytest.mark.parametrize("page", [*PAGES[1:], table(305, rules=())])
def test_the_cheap_look_passes_each_kind_of_table(page, end):
    data = page_bytes([token._replace(label=token.label.upper()) for token in page], end)
    assert may_hold_table(data)
    assert read_if_table(data) == read_page(page)
    assert len(read_page(page).tables) == 1


@pytest.mark.parametrize(
    "page",
    [
        [],
        line("As shown in Table 1 it is so.", 150, 200),
        [figure(250, 280, 700, 400), *table(305, label="paragraph")],
    ],
)
def test_the_cheap_look_stops_pages_without_a_table(page):
    assert not may_hold_table(page_bytes(page))
    assert read_if_table(page_bytes(page)) is None
