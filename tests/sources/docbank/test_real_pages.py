"""The scorer's figures on labelled pages must not drop."""

import json
import zipfile
from functools import cache
from pathlib import Path

import pytest

from benchmarks.accuracy.scoring import score
from tbcap_tui.layout.regions import read_body
from tbcap_tui.paper.labels import places_named
from tbcap_tui.paper.report import reading_report
from tbcap_tui.sources.docbank.glance import may_cite, may_hold_table
from tbcap_tui.sources.docbank.page import DocBankSheet
from tbcap_tui.sources.docbank.parsing import parse_tokens
from tests.layout.typeset import doubts_in, read_page

REACHED = {
    "docbank": {
        "pages_right": 1.0,
        "tables_found": 1.0,
        "captions_right": 1.0,
        "caption_sentences_right": 0.982,
        "captions_out_of_body": 1.0,
        "grids_right": 1.0,
        "sentences_in_order": 0.985,
        "body_text_kept": 0.973,
        "other_pages_tableless": 0.999,
        "right_when_no_doubt": 1.0,
        "pages_without_doubt": 0.41,
    },
    "icdar2013": {"adjacency_f1": 0.987},
}
REACHED_WITHOUT_LABELS = {"pages_right": 1.0, "tables_found": 1.0, "grids_right": 1.0}


@cache
def read_all(folder, table_labels=True):
    """Each page's name, bytes and reading. Without table labels, only the pages that had some."""
    pages = []
    with zipfile.ZipFile(folder / "pages.zip") as archive:
        for member in archive.namelist():
            data = archive.read(member)
            if table_labels or b"\ttable\r\n" in data:
                data = data if table_labels else data.replace(b"\ttable\r\n", b"\tparagraph\r\n")
                pages.append((Path(member).stem, data, read_page(parse_tokens(data))))
    return pages


def drops(folder, pages, reached):
    labels = next(path for path in (folder / "labels.json", folder / "cells.json") if path.exists())
    figures = score(
        labels, [json.loads(json.dumps(reading_report(name, reading))) for name, _, reading in pages]
    ).figures()
    return {name: figures[name] for name, least in reached.items() if figures[name] < least}


@pytest.mark.parametrize("name", REACHED)
def test_figures_hold(shared_data, name):
    assert drops(shared_data / name, read_all(shared_data / name), REACHED[name]) == {}


def test_figures_hold_without_table_labels(shared_data):
    folder = shared_data / "docbank"
    assert drops(folder, read_all(folder) + read_all(folder, False), REACHED_WITHOUT_LABELS) == {}


def test_the_cheap_look_loses_no_table(shared_data):
    folder = shared_data / "docbank"
    pages = read_all(folder) + read_all(folder, False) + read_all(shared_data / "icdar2013")
    assert [name for name, data, reading in pages if reading.tables and not may_hold_table(data)] == []


def test_the_cheap_look_stops_most_other_pages(shared_data):
    others = [data for _, data, reading in read_all(shared_data / "docbank") if not reading.tables]
    assert sum(map(may_hold_table, others)) < 0.05 * len(others)


def test_no_page_defeats_the_reader(shared_data):
    doubts = [doubt for _, _, reading in read_all(shared_data / "docbank") for doubt in doubts_in(reading)]
    assert [doubt for doubt in doubts if doubt.startswith("the page could not be read")] == []


def test_the_body_can_be_read_again_from_the_boxes(shared_data):
    for name, data, reading in read_all(shared_data / "docbank"):
        if reading.tables:
            taken = [found.box for found in reading.tables + reading.captions]
            assert read_body(DocBankSheet(parse_tokens(data)), reading.columns, taken) == reading.sentences, name


def test_the_glance_at_citations_misses_none(shared_data):
    for name, data, reading in read_all(shared_data / "docbank"):
        places = may_cite(data)
        assert places is None or places_named(" ".join(reading.sentences)) <= places, name
