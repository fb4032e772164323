"""Each kind of doubt has a page that raises it, and one much like it that does not.

A page's maker is named after its kind. It is given a folder, and whether to put the fault in, and returns the reading.
"""

from inspect import getmembers, isfunction

import pytest

from tbcap_tui.paper.doubts import WORDS, doubt_words, doubts_of
from tests.doubts import of_layout, of_markup, of_print, of_readings, of_second_reader

MAKERS = {
    name: maker
    for module in (of_layout, of_markup, of_print, of_readings, of_second_reader)
    for name, maker in getmembers(module, isfunction)
    if name in WORDS and maker.__module__ == module.__name__
}


@pytest.mark.parametrize("kind", WORDS)
def test_a_fault_raises_its_doubt(kind, tmp_path):
    reading = MAKERS[kind](tmp_path, faulty=True)
    assert [doubt_words(doubt, reading) for doubt in doubts_of(reading) if doubt.kind == kind]


@pytest.mark.parametrize("kind", WORDS)
def test_the_page_without_it_has_a_table_and_no_doubt_at_all(kind, tmp_path):
    reading = MAKERS[kind](tmp_path, faulty=False)
    assert (bool(reading.tables), doubts_of(reading)) == (True, [])


def test_a_doubt_about_a_script_in_a_caption_quotes_its_word(tmp_path):
    assert [doubt.detail for doubt in doubts_of(of_print.lost_in_caption(tmp_path, faulty=True))] == ["2×103"]
