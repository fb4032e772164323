"""Chooses the marks by the name of the labels' file."""

import hashlib
import json

import tbcap_tui
from benchmarks.accuracy.articles import mark_articles
from benchmarks.accuracy.cells import mark_cells, mark_neighbours
from benchmarks.accuracy.marks import Marks
from benchmarks.accuracy.pages import mark_page
from benchmarks.accuracy.sealed import mark_sealed
from tbcap_tui.paper.names import place_of


def is_set_aside(page):
    """A third of the papers, on which nothing is tuned."""
    paper = place_of(page).paper or page.rpartition("_")[0]
    return hashlib.sha256(paper.encode()).digest()[0] % 3 == 0


def score(path, reports, is_chosen=lambda page: True, *, sealed=False):
    """Of articles, either the sealed ones count, and no miss is named, or the others."""
    labels, marks = json.loads(path.read_text("utf-8")), Marks()
    reports = {report["page"]: report for report in reports if is_chosen(report["page"])}
    if path.name == "articles.json":
        mark_articles(marks, {name: each for name, each in labels.items() if each["sealed"] == sealed}, reports)
    elif path.name == "sealed.json":
        for page, report in reports.items():
            mark_sealed(marks, page, report)
    elif path.name == "documents.json":
        mark_neighbours(marks, {name: tables for name, tables in labels.items() if is_chosen(f"{name}_0")}, reports)
    elif path.name == "cells.json":
        documents = {}
        for page in filter(is_chosen, labels):
            documents.setdefault(page.rpartition("_")[0], []).append(labels[page])
        mark_neighbours(marks, documents, reports)
    elif path.name == "labels.json":
        printed = json.loads(path.with_name("print_order.json").read_text("utf-8"))
        for page, tokens in tbcap_tui.read_pages(path.with_name("pages.zip")):
            if is_chosen(page) and page in labels:
                words = [token for token in tokens if not token.text.startswith("##LT")]
                mark_page(marks, page, labels[page], reports[page], words, printed[page])
            elif is_chosen(page):
                marks.mark("other_pages_tableless", not reports[page]["tables"], page)
    else:
        for page in sorted(filter(is_chosen, {*labels, *reports})):
            report = reports.get(page, {"tables": [], "doubts": []})
            mark_cells(marks, page, labels.get(page, {}).get("tables"), report)
    return marks
