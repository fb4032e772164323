"""What the card says of each paper and its terms."""

from tbcap_tui.curation.dataset.credits import cautions, credit_lines

PAPER = {"title": "Do kettles sing?", "authors": [], "year": 2017, "url": None, "licence": "CC0 1.0"}


def test_terms_that_are_not_creative_commons_are_warned_of():
    papers = {"a": PAPER, "b": PAPER | {"licence": "All rights reserved"}, "c": PAPER | {"licence": "cc-by-4.0"}}
    assert cautions(papers) == [
        "1 paper is not under a Creative Commons licence. Check that you may share these records."
    ]


def test_a_title_keeps_its_own_stop_and_takes_the_year_where_there_are_no_authors():
    assert credit_lines({"a": PAPER | {"licence": None}}, str) == [
        "- a: Do kettles sing? (2017). No licence is stated."
    ]
    assert credit_lines({"a": PAPER | {"licence": None, "authors": ["A. Tin"]}}, str) == [
        "- a: A. Tin (2017). Do kettles sing? No licence is stated."
    ]
