"""The experiment's report for the terminal, JSON, CSV, Markdown and LaTeX."""

import csv
import io
import json
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import NamedTuple

from tbcap_tui.captioning.extractive.baselines import STRONGEST_BASELINE
from tbcap_tui.captioning.metrics.scoring import METRIC_TITLES, figure
from tbcap_tui.curation.dataset.formats import csv_table, latex_text, markdown_table
from tbcap_tui.experiment.report import Question, Report, Row
from tbcap_tui.plain import counted, one_line

_RECALL_TITLES = {f"{metric}_recall": title for metric, title in METRIC_TITLES.items() if metric.startswith("rouge")}
_MARKS: dict[Question, str] = {"control": "*", "model": "†", "part": "‡"}
_MARK_MEANINGS: dict[Question, str] = {
    "control": f"from the model's none, or for the rest from {STRONGEST_BASELINE}",
    "model": "from the first model in the same condition",
    "part": "from others with the same number of sentences",
}
_TERMINAL_WIDTH = 79


class _Cell(NamedTuple):
    value: str
    interval: str = ""
    published: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, self))


class _Grid(NamedTuple):
    title: str
    header: list[str]
    groups: list[tuple[str, list[list[_Cell]]]]


def as_text(report: Report) -> str:
    lines = [_headline(report)]
    for grid in _grids(report):
        groups = [(name, _stacked(rows)) for name, rows in grid.groups]
        every_line = [grid.header, *(parts for _, group in groups for parts in group)]
        widths = [max(map(len, column)) for column in zip(*every_line, strict=True)]
        lines += ["", grid.title]
        for name, group in groups:
            lines += ["", one_line(name), *(_aligned(parts, widths) for parts in [grid.header, *group])]
    lines.append("")
    lines += [textwrap.fill(one_line(note), _TERMINAL_WIDTH, subsequent_indent="  ") for note in _footnotes(report)]
    return "\n".join(lines) + "\n"


def as_json(report: Report) -> str:
    return json.dumps(asdict(report), indent=1) + "\n"


def as_csv(report: Report) -> str:
    """A line for each row and metric."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    header = ["model", "condition", "metric", "value", "low", "high", "published", "differs_from", "length_ratio"]
    writer.writerow([*header, "tables", "papers", "signature"])
    shared = [report.signature[part] for part in ("data", "metrics", "bootstrap")]
    for row in report.rows:
        for metric, estimate in row.scores.items():
            differs = "; ".join(other.against for other in row.comparisons if metric in other.significant)
            figures = [estimate.value, *(estimate.interval or (None, None)), _published(row, metric)]
            line = [row.model, row.condition, metric, *figures, differs, row.length_ratio, report.tables, report.papers]
            writer.writerow(map(_no_formula, [*line, "|".join([row.signature, *shared])]))
    return text.getvalue()


def as_markdown(report: Report) -> str:
    lines = [_headline(report)]
    for grid in _grids(report):
        lines += ["", f"**{grid.title}**", "", _markdown_row(["model", *grid.header])]
        lines.append("|---" * (len(grid.header) + 1) + "|")
        lines += [_markdown_row([name, *map(str, row)]) for name, rows in grid.groups for row in rows]
    return "\n".join([*lines, "", *(f"- {markdown_table.escaped(note)}" for note in _footnotes(report))]) + "\n"


def as_latex(report: Report) -> str:
    """Needs no package."""
    lines = latex_text.stand_ins(as_markdown(report))
    for grid in _grids(report):
        for name, rows in grid.groups:  # One table for them all would be taller than a page.
            caption = latex_text.escaped(f"{grid.title}: {name}. {_headline(report)}")
            lines += [r"\begin{table*}", r"\centering\footnotesize", rf"\caption{{{caption}}}"]
            lines += [rf"\begin{{tabular}}{{{'l' * len(grid.header)}}}", r"\hline", _latex_row(grid.header), r"\hline"]
            lines += [*map(_latex_row, _stacked(rows)), r"\hline", r"\end{tabular}", r"\end{table*}", ""]
    notes = [rf"\noindent {latex_text.escaped(note)}\par" for note in _footnotes(report)]
    return "\n".join([*lines, r"{\footnotesize\raggedright", *notes, "}"]) + "\n"


FORMATS: dict[str, Callable[[Report], str]] = {
    "text": as_text,
    "json": as_json,
    "csv": as_csv,
    "markdown": as_markdown,
    "latex": as_latex,
}
FORMAT_OF_SUFFIX = {".json": "json", ".csv": "csv", ".md": "markdown", ".tex": "latex"}


def _headline(report: Report) -> str:
    return f"{counted(report.tables, 'table')} from {counted(report.papers, 'paper')}."


def _grids(report: Report) -> Iterator[_Grid]:
    def groups(cells: Callable[[Row], list[_Cell]]) -> list[tuple[str, list[list[_Cell]]]]:
        by_model = groupby(report.rows, lambda row: row.model or "no model")
        return [(model, [[_Cell(row.condition), *cells(row)] for row in rows]) for model, rows in by_model]

    yield _Grid(
        "Corpus BLEU, ROUGE F1 and METEOR",
        ["condition", *METRIC_TITLES.values()],
        groups(lambda row: [_cell(row, metric) for metric in METRIC_TITLES]),
    )
    yield _Grid(
        "ROUGE recall, and length against the references",
        ["condition", *_RECALL_TITLES.values(), "length"],
        groups(lambda row: [*(_cell(row, metric) for metric in _RECALL_TITLES), _Cell(f"{row.length_ratio:.2f}")]),
    )


def _published(row: Row, metric: str) -> float | None:
    """The paper does not say for certain whether its ROUGE is recall or F1, so it stands beside both."""
    return row.published.get(metric.removesuffix("_recall"))


def _cell(row: Row, metric: str) -> _Cell:
    estimate, published = row.scores[metric], _published(row, metric)
    marks = "".join(_MARKS[other.question] for other in row.comparisons if metric in other.significant)
    ends = " ".join(figure(metric, end).removeprefix("0") for end in estimate.interval or ())
    return _Cell(
        value=figure(metric, estimate.value) + marks,
        interval=ends and f"[{ends}]",
        published="" if published is None else f"({figure(metric, published)})",
    )


def _footnotes(report: Report) -> list[str]:
    asked = {comparison.question for row in report.rows for comparison in row.comparisons}
    marks = "; ".join(f"{mark} {_MARK_MEANINGS[question]}" for question, mark in _MARKS.items() if question in asked)
    return [
        "In square brackets: the 95% interval, resampling papers. In round ones: the paper's, on its own tables.",
        f"Significantly different: {marks}. The tests are paired, and not corrected for their number.",
        *report.notes,
        *(f"Left out of every row: {failure}" for failure in report.failures),
        *(f"Signature of {part}: {signature}" for part, signature in report.signature.items()),
    ]


def _stacked(rows: Sequence[Sequence[_Cell]]) -> list[tuple[str, ...]]:
    """Each cell's three parts stand above one another, so that the table fits a page or 80 columns."""
    return [parts for row in rows for parts in zip(*row, strict=True) if any(parts)]


def _aligned(parts: Sequence[str], widths: Sequence[int]) -> str:
    return "  ".join(part.ljust(width) for part, width in zip(parts, widths, strict=True)).rstrip()


def _no_formula(value: object) -> object:
    return csv_table.escaped(one_line(value)) if isinstance(value, str) else value


def _markdown_row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(markdown_table.escaped, cells))} |"


def _latex_row(cells: Sequence[str]) -> str:
    return " & ".join(map(latex_text.escaped, cells)) + r" \\"
