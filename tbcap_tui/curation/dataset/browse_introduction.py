"""What the published page says of the dataset, above its tables."""

from collections import Counter
from html import escape

from tbcap_tui.curation.dataset.card import Published
from tbcap_tui.curation.dataset.credits import cautions
from tbcap_tui.plain import counted, one_line

_LICENCES_SHOWN = 6
_DOCBANK = "DocBank's authors ask that it not be redistributed, and these records hold its text."
_USE = """\
<section><h2>Using this page</h2>
<p>Search finds the tables that hold every word, or a “phrase in quotes”. <kbd>/</kbd> goes to it, and \
<kbd>Enter</kbd> to the next match.</p>
<p>The address keeps the search, split and page. A table's id is a link to that table alone.</p></section>"""


def introduction(published: Published, drafted: int) -> str:
    """As HTML. `drafted` counts the tables that have a generated draft."""
    tables = sum(tables for tables, _, _ in published.splits.values())
    size = f"{counted(tables, 'table')} from {counted(len(published.papers), 'paper')}"
    crops = published.report.crops or 0
    sentences = (
        "Tables from research papers, each with its cells, its caption and the text around it. "
        "They were extracted and curated with tbcap, and may differ from the print.",
        f"{counted(crops, 'table comes', 'tables come')} with a picture of the print." * bool(crops),
        f"{counted(drafted, 'table has', 'tables have')} a machine-generated draft of a caption, marked as such."
        * bool(drafted),
    )
    return (
        f"<summary>About: {size}</summary>\n<p>{' '.join(filter(None, sentences))}</p>\n"
        '<p>The <a href="README.md">dataset card</a> says how it was made and which errors to expect, '
        "and credits each paper.</p>\n"
        f'<div class="facts">\n{_splits(published)}\n{_licences(published)}\n{_USE}\n</div>'
    )


def _splits(published: Published) -> str:
    suffixes = ["jsonl", *["parquet"] * bool(published.report.crops)]
    rows = "".join(
        f'<tr><td><a href="#split={split}">{split}</a></td>{_number(tables)}{_number(papers)}<td>'
        + ", ".join(f'<a href="data/{split}.{end}" aria-label="{split}.{end}" download>{end}</a>' for end in suffixes)
        + "</td></tr>"
        for split, (tables, papers, _) in published.splits.items()
    )
    return (
        '<section><h2>Splits and files</h2><table><thead><tr><th>split</th><th class="number">tables</th>'
        f'<th class="number">papers</th><th>files</th></tr></thead>{rows}</table>'
        '<p class="quiet">No paper is in two splits.</p></section>'
    )


def _licences(published: Published) -> str:
    tables: Counter[str] = Counter()
    for (_, licence), count in published.origins.items():
        tables[licence or "not stated"] += count
    listed = tables.most_common()
    if len(rest := listed[_LICENCES_SHOWN:]) > 1:
        listed[_LICENCES_SHOWN:] = [(f"{len(rest)} others, in the card", sum(count for _, count in rest))]
    rows = "".join(f"<tr><td>{escape(one_line(licence))}</td>{_number(count)}</tr>" for licence, count in listed)
    terms = (
        "Each table stays under its paper's licence.",
        *["Where none is stated, the text may not be free to share."] * ("not stated" in tables),
        *cautions(published.papers),
        *[_DOCBANK] * published.holds_docbank,
    )
    return (
        '<section><h2>Licences</h2><table><thead><tr><th>licence</th><th class="number">tables</th></tr></thead>'
        f'{rows}</table><p class="quiet">{" ".join(terms)}</p></section>'
    )


def _number(count: int) -> str:
    return f'<td class="number">{count:,}</td>'
