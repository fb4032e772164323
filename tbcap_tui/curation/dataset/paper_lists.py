"""CSV files with a row for each paper: its description, or its split. They come back from spreadsheets."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from tbcap_tui.curation.dataset.formats.csv_table import escaped
from tbcap_tui.curation.descriptions import FIELDS, correct, listed_papers
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.saving import Batch, push_step
from tbcap_tui.errors import TbcapError
from tbcap_tui.plain import counted, one_line
from tbcap_tui.safe_writing import replacing
from tbcap_tui.store import papers

MOST_BYTES = 256 * 2**20
MOST_TITLE_ROWS = 20
MOST_NAMED = 10  # problems
COLUMNS = ("paper", *FIELDS, "tables", "missing")
SPLITS = ("train", "validation", "test")
_SPLIT_NAMES = dict(zip(SPLITS, SPLITS, strict=True)) | dict.fromkeys(("dev", "val", "valid"), "validation")
_SPELT_ALIKE = {"license": "licence"}
_DOI = re.compile(r"(?:(?i:doi): ?|https?://(?:dx\.)?doi\.org/)?(10\.\d{4,9}/\S+)")
_DECIMAL = re.compile(r"\d+[.,]\d+")


def write_papers(project: Project, target: Path) -> int:
    """With a byte-order mark, without which Excel misreads the names."""
    project.refuse_as_target(target)
    rows = [[escaped(_as_cell(paper[name])) for name in COLUMNS] for paper in listed_papers(project)]
    with replacing(target) as partial, partial.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([COLUMNS, *rows])
    return len(rows)


def set_descriptions(project: Project, path: Path) -> int:
    """Each cell that differs is a correction, and an empty one clears its field. All of them or none."""
    known, problems = {paper["paper"]: paper for paper in listed_papers(project)}, list[str]()
    changes: dict[str, dict[str, Any]] = {}
    for where, paper, cells in _rows(path, known, FIELDS, problems):
        try:
            if paper is None:
                raise ValueError(f"this project has no paper {cells['paper']}")
            own = {
                name: _value(name, cells[name])
                for name in FIELDS
                if name in cells and not _says(cells[name], known[paper][name])
            }
            if changes.setdefault(paper, own := {k: v for k, v in own.items() if v != known[paper][k]}) != own:
                raise ValueError(f"{paper} has another row, which differs")
        except ValueError as error:
            problems.append(f"{where}: {error}")
    _refuse(problems, "Nothing was changed.")
    batch, changed = Batch(project.curator), {paper: own for paper, own in changes.items() if own}
    with project.db.writing() as tx:
        for paper, own in changed.items():
            correct(tx, paper, papers.facts(tx, paper).corrections | own, batch)
        if changed:
            push_step(tx, project, batch, "bulk", f"the description of {counted(len(changed), 'paper')}")
    return len(changed)


def read_splits(project: Project, path: Path) -> dict[str, str]:
    """By paper. The file may list papers that the project lacks."""
    with project.db.reading() as tx:
        known = {each.paper for each in papers.listed(tx)}
    splits, problems = dict[str, str](), list[str]()
    for where, paper, cells in _rows(path, known, ["split"], problems):
        if (split := _SPLIT_NAMES.get(cells.get("split", "").lower())) is None:
            problems.append(f"{where}: the split should be train, validation or test, not “{cells.get('split', '')}”")
        elif splits.setdefault(paper or cells["paper"], split) != split:
            problems.append(f"{where}: {cells['paper']} is in two splits")
    _refuse(problems, "Nothing was written.")
    return splits


def _rows(
    path: Path, known: Collection[str], wanted: Collection[str], problems: list[str]
) -> Iterator[tuple[str, str | None, dict[str, str]]]:
    """Each row's file and line, its paper if that is known, and its cells by their column."""
    # A spreadsheet takes 1701.04170 for a number, and saves 1701.0417.
    by_number = {float(paper): paper for paper in known if _DECIMAL.fullmatch(paper) and "," not in paper}
    reader, header = _past_header(path, wanted)
    try:
        for row in (row for row in reader if "".join(row).strip()):
            where, cells = f"{path}:{reader.line_num}", dict(zip(header, map(_unescaped, row), strict=False))
            name = cells.setdefault("paper", "")
            alike = by_number.get(float(name.replace(",", "."))) if _DECIMAL.fullmatch(name) else None
            if "".join(row[len(header) :]).strip():
                problems.append(f"{where}: more cells than the header has. Quote a cell that holds the separator")
            else:
                yield where, name if name in known else alike, cells
    except csv.Error as error:
        problems.append(f"{path}:{reader.line_num}: not CSV ({error})")


def _past_header(path: Path, wanted: Collection[str]) -> tuple[Any, list[str]]:
    text = _text(path)
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, strict=True)
        try:
            for _, row in zip(range(MOST_TITLE_ROWS), reader, strict=False):
                header = [_SPELT_ALIKE.get(name, name) for name in (cell.strip().lower() for cell in row)]
                if "paper" in header and not set(wanted).isdisjoint(header):
                    return reader, header
        except csv.Error:
            continue
    raise TbcapError(f"{path}:1: no header with the column paper, and {' or '.join(wanted)}.")


def _text(path: Path) -> str:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise TbcapError(f"{path}: larger than the limit of {MOST_BYTES // 2**20} MB.")
        return path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise TbcapError(f"{path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise TbcapError(f"{path}:{line}: not UTF-8 text. Save it as CSV with the encoding UTF-8.") from None


def _as_cell(value: object) -> str:
    return "; ".join(value) if isinstance(value, list) else "" if value is None else str(value)


def _says(cell: str, value: object) -> bool:
    return cell == _unescaped(escaped(_as_cell(value)))


def _unescaped(cell: str) -> str:
    return (cell[1:] if cell[:1] == "'" and escaped(cell[1:]) == cell else cell).strip()


def _value(name: str, cell: str) -> object:
    if name == "authors":
        return [author.strip() for author in cell.split(";") if author.strip()]
    if name == "year" and cell:
        if not re.fullmatch(r"[0-9]{4}([.,]0+)?", cell):
            raise ValueError(f"the year should have four digits, not “{cell[:20]}”")
        return int(cell[:4])
    if name == "doi" and cell:
        if not (found := _DOI.fullmatch(cell)):
            raise ValueError(f"a DOI looks like 10.1000/name, not “{cell[:40]}”")
        return found[1]
    if name == "url" and cell and not re.match(r"(?i)https?://\S+$", cell):
        raise ValueError(f"an address begins with https:// or http://, not “{cell[:40]}”")
    return " ".join(cell.split()) or None


def _refuse(problems: list[str], outcome: str) -> None:
    if problems:
        more = [f"{counted(len(problems) - MOST_NAMED, 'more row')} too."] * (len(problems) > MOST_NAMED)
        raise TbcapError("\n".join([*map(one_line, problems[:MOST_NAMED]), *more, outcome]))
