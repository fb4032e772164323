"""The dataset card of a published folder, filled from the project."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import yaml

from tbcap_tui.curation.dataset.credits import Papers, cautions, credit_lines
from tbcap_tui.curation.dataset.features import card_features
from tbcap_tui.curation.dataset.formats import markdown_table
from tbcap_tui.curation.dataset.selecting import ExportOptions, ExportReport
from tbcap_tui.curation.drafting.tables import accepted_pages
from tbcap_tui.curation.edits.bulk import errors_to_expect
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.status import FUNNEL, agreement_words, audit_words, status
from tbcap_tui.plain import counted, one_line
from tbcap_tui.sources.registry import SOURCES

CARD_MARK = "<!-- Written by tbcap publish, which replaces this file. -->"
REDISTRIBUTION = (
    "DocBank's authors ask that it not be redistributed, and these records hold its text. "
    "Ask them before you share this folder, or share a patch (`tbcap patch write`) in its place."
)
_GROUPS_SHOWN = 5  # of duplicates, in the terminal
_CORRECTIONS = {
    "link": "a caption linked or unlinked",
    "caption": "a caption's words or region",
    "table": "a table added, resized, split, merged, dropped or marked as continued",
    "grid": "cells, rows or columns",
    "columns": "the page's column count",
    "body": "body sentences",
    "overruled": "a filter overruled",
    "left_out": "a table left out",
}
_ORIGINS: dict[str | None, str] = {source.kind: source.origin for source in SOURCES}
_ORIGINS[None] = "other page files, or imported records"
_DOCBANK = f"""\
[DocBank](https://github.com/doc-analysis/DocBank) (Li et al., 2020; arXiv:2006.01038) is built from \
arXiv papers and is released under Apache-2.0. \
The text of each paper remains under the licence that its authors chose on arXiv.

**{REDISTRIBUTION}**
"""
_CITATIONS = """\
## Citations

- Table Caption Generation in Scholarly Documents Leveraging Pre-trained Language Models (2021). arXiv:2108.08111. \
The task and the three filters are this paper's.
"""


class Published(NamedTuple):
    report: ExportReport
    splits: dict[str, tuple[int, int, str]]  # tables, papers and SHA-256 of each split that is not empty
    duplicates: list[list[tuple[str, str]]]  # groups of (id, split) with the same cells
    origins: Counter[tuple[str | None, str | None]]  # tables by source and licence
    columns: dict[str, Any]
    papers: Papers

    @property
    def holds_docbank(self) -> bool:
        return any(source == "docbank" for source, _ in self.origins)

    def lines(self) -> list[str]:
        return [
            str(self.report),
            *(
                f"{name}: {counted(n, 'table')} of {counted(papers, 'paper')}"
                for name, (n, papers, _) in self.splits.items()
            ),
            *(f"Duplicates: {_group_words(group)}" for group in self.duplicates[:_GROUPS_SHOWN]),
            *[f"The card lists all {len(self.duplicates):,} groups."] * (len(self.duplicates) > _GROUPS_SHOWN),
            *cautions(self.papers),
            *[REDISTRIBUTION] * self.holds_docbank,
        ]


def dataset_card(
    project: Project,
    published: Published,
    options: ExportOptions,
    splitting: str,
    pseudonym: Callable[[str], str | None],
) -> str:
    figures, suffix = status(project), "parquet" if published.report.crops else "jsonl"
    header = {
        "license": "other",
        "pretty_name": "Table captions",
        "task_categories": ["table-to-text", *["image-to-text"] * bool(published.report.crops)],
        "configs": [
            {
                "config_name": "default",
                "data_files": [{"split": split, "path": f"data/{split}.{suffix}"} for split in published.splits],
            }
        ],
        "dataset_info": {"features": card_features(published.columns)},
    }
    corrections, imported = _corrections(project)
    sections = [
        f"---\n{yaml.safe_dump(header, sort_keys=False)}---\n{CARD_MARK}\n",
        "# Table captions\n\nTables with their captions and the text around them, one record a table, curated with "
        "tbcap. `tbcap schema` prints the meaning of every field. Open `index.html` to browse them.\n",
        f"{counted(published.report.crops or 0, 'table')} come with a picture, in the column `image` of the Parquet "
        "files and in `crops/`. The JSON Lines files hold the same records without it.\n"
        * bool(published.report.crops),
        _sources(published),
        f"{counted(imported, 'accepted page')} came from imported records and not from pages. "
        "The terms of their own source apply to them.\n" * bool(imported),
        _splits(published, options, splitting),
        "## From pages to tables\n\n"
        + _table(("stage", "count"), [("pages imported", figures["pages"]), *_funnel(figures)])
        + f"\n{markdown_table.escaped(published.report.omissions)}\n",
        _decisions(figures, corrections, errors_to_expect(project)),
        _agreement(figures, pseudonym),
        _duplicates(published),
        _CITATIONS,
        _credits(published),
    ]
    return "\n".join(filter(None, sections))


def _sources(published: Published) -> str:
    rows = [
        (_ORIGINS.get(source) or _text(str(source)), _text(licence) if licence else "not stated", tables)
        for (source, licence), tables in published.origins.most_common()
    ]
    advice = (
        "Each record names its source, paper and licence. Where none is stated, the text may not be free to share.\n"
    )
    docbank = f"\n{_DOCBANK}" * published.holds_docbank
    return (
        f"## Source and licence\n\n{_table(('read from', 'licence of the paper', 'tables'), rows)}\n{advice}{docbank}"
    )


def _credits(published: Published) -> str:
    changes = (
        "The tables, captions and sentences are these papers' work. They were extracted and reformatted, and curators "
        "may have corrected them. No author endorses this dataset, and each licence disclaims all warranties."
    )
    lines = credit_lines(published.papers, _text)
    return f"## Credits\n\n{' '.join([changes, *cautions(published.papers)])}\n\n" + "\n".join(lines) + "\n"


def _funnel(figures: dict[str, Any]) -> list[tuple[str, int]]:
    return [(words, figures["funnel"][stage]) for stage, words in FUNNEL.items()]


def _corrections(project: Project) -> tuple[Counter[str], int]:
    """Accepted pages by kind of correction, and how many of them are imported records."""
    found: Counter[str] = Counter()
    imported = 0
    for page in accepted_pages(project):
        found.update(page.state.corrections)
        found.update(overruled=bool(page.state.overruled), left_out=bool(page.state.left_out))
        imported += page.state.is_of_records
    return found, imported


def _splits(published: Published, options: ExportOptions, splitting: str) -> str:
    rows = [(split, tables, papers, f"`{checksum}`") for split, (tables, papers, checksum) in published.splits.items()]
    limits = [
        "Only captioned tables that pass all three filters are included. " * options.strict,
        f"Each caption has at least {counted(options.least_sentences, 'sentence')}. " * bool(options.least_sentences),
        f"Only papers under {_text(', '.join(options.licences))} are included. " * bool(options.licences),
        "A table that runs over pages is one record. " * options.join,
        f"input and target follow the recipe {_text(str(options.training.signature))}." if options.training else "",
    ]
    return (
        f"## Splits and checksums\n\n{splitting} A split that no paper fell in has no file. {''.join(limits)}".rstrip()
        + "\n\n"
        + _table(("split", "tables", "papers", "SHA-256 of its .jsonl file in data/"), rows)
    )


def _decisions(figures: dict[str, Any], corrections: Counter[str], expected: list[str]) -> str:
    rows = [
        (decision, figures[decision] - figures[f"{decision}_by_rule"], figures[f"{decision}_by_rule"])
        for decision in ("accepted", "rejected")
    ]
    audit = audit_words(figures["audit"])
    return (
        "## Who decided\n\nA rule decides pages in bulk, unseen. Curators appear under pseudonyms.\n\n"
        + _table(("pages", "by a person", "by a rule"), rows)
        + "\nOf the pages that a rule accepted, some have a fault in a cell or a caption:\n\n" * bool(expected)
        + "".join(f"- {line}\n" for line in expected)
        + f"\nAudit: {audit}\n\n## Corrections\n\n"
        + _table(("correction", "accepted pages"), [(words, corrections[kind]) for kind, words in _CORRECTIONS.items()])
    )


def _agreement(figures: dict[str, Any], pseudonym: Callable[[str], str | None]) -> str:
    rows = [
        (" and ".join(str(pseudonym(name)) for name in pair["curators"]), aspect, words)
        for pair in figures["agreement"]
        for aspect, words in agreement_words(pair).items()
    ]
    if not rows:
        return "## Agreement\n\nNo page was decided independently by two curators.\n"
    return "## Agreement\n\nOn pages that two curators decided independently, before any was settled.\n\n" + _table(
        ("curators", "on", "agreement"), rows
    )


def _duplicates(published: Published) -> str:
    if not published.duplicates:
        return "## Duplicates\n\nNo two tables have the same cells.\n"
    groups = "".join(f"- {_text(_group_words(group))}\n" for group in published.duplicates)
    return f"## Duplicates\n\nThese tables have the same cells, apart from spaces and letter case.\n\n{groups}"


def _group_words(group: list[tuple[str, str]]) -> str:
    across = " (across splits)" if len({split for _, split in group}) > 1 else ""
    return ", ".join(f"{record} in {split}" for record, split in group) + across


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(
        "| " + " | ".join(f"{c:,}" if isinstance(c, int) else str(c) for c in line) + " |\n" for line in lines
    )


def _text(text: str) -> str:
    """Escapes all punctuation that Markdown or HTML could act on."""
    return re.sub(r"[!#$&*+\-.:<=>@\[\\\]_`|~]", r"\\\g<0>", one_line(text))
