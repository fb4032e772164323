"""Writes a dataset folder that `datasets.load_dataset` opens as it is. The same project gives the same bytes."""

import hashlib
import itertools
import json
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import Any, TextIO

from tbcap_tui.captioning.signature import Signature
from tbcap_tui.curation.dataset.browsing import BrowsingPage
from tbcap_tui.curation.dataset.card import CARD_MARK, Published, dataset_card
from tbcap_tui.curation.dataset.crops import with_crops
from tbcap_tui.curation.dataset.features import IMAGE, declared_fields
from tbcap_tui.curation.dataset.file_names import FileNames
from tbcap_tui.curation.dataset.formats import record_files
from tbcap_tui.curation.dataset.paper_lists import SPLITS
from tbcap_tui.curation.dataset.selecting import ExportOptions, ExportReport, exported_tables
from tbcap_tui.curation.descriptions import FIELDS
from tbcap_tui.curation.hashes import lot
from tbcap_tui.curation.project import Project, is_rule
from tbcap_tui.errors import TbcapError
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.paper.names import docbank_paper, place_of
from tbcap_tui.plain import json_line
from tbcap_tui.safe_writing import filling
from tbcap_tui.store import revisions

_CROPS = "crops"
_FOLDER = re.compile(r"[/~.]|.*\\|.*/.*/")  # a name on the Hub has one slash at most


@dataclass(frozen=True)
class Splitting:
    seed: int = 0
    percents: tuple[int, int, int] = (80, 10, 10)
    given: Mapping[str, str] | None = None  # the user's own, by paper

    @property
    def words(self) -> str:
        if self.given is not None:
            return "The dataset's makers have put each whole paper in train, validation or test."
        return (
            f"A hash of the paper's id, with seed {self.seed}, puts the whole paper in train, validation or test, "
            f"in the proportions {':'.join(map(str, self.percents))}."
        )

    def split_of(self, paper: str) -> str:
        """Depends on the paper alone, so it keeps its split as the dataset grows."""
        drawn = lot(f"split {self.seed}", paper) * sum(self.percents)
        return next(name for name, end in zip(SPLITS, itertools.accumulate(self.percents), strict=True) if drawn < end)


@dataclass
class _Pseudonyms:
    names: dict[str, str] = field(default_factory=dict)

    def __call__(self, curator: str | None) -> str | None:
        if curator is None or is_rule(curator):
            return curator
        return self.names.setdefault(curator, f"curator-{len(self.names) + 1}")


def publish(
    project: Project,
    folder: Path,
    options: ExportOptions,
    splitting: Splitting,
    progress: Progress = no_progress,
    cancelled: IsCancelled = never_cancelled,
) -> Published:
    _refuse_other_files(folder)
    report, pseudonym = ExportReport(), _Pseudonyms()
    with project.db.reading() as tx:
        for author in revisions.authors(tx):
            pseudonym(author)
    tables = exported_tables(project, replace(options, papers=splitting.given), report, progress, cancelled)
    first = list(itertools.islice(tables, 1))
    report.refuse_empty()
    tally, columns, names = _Tally(), options.columns, FileNames()
    # No file takes its place until all of them are written.
    with filling(folder) as top, tempfile.TemporaryFile(dir=top.parent) as for_page:
        data, crops = top / "data", top / _CROPS
        for each_folder in (data, crops):
            each_folder.mkdir()
        page = BrowsingPage(for_page)
        with ExitStack() as open_files:
            files: dict[str, TextIO] = {}
            for each, png in with_crops(project, itertools.chain(first, tables), options.crops):
                record = declared_fields({**_anonymous(each.record, pseudonym), "crop": None}, columns)
                if png:
                    name = f"{names.stem(record['id'])}.png"
                    (crops / name).write_bytes(png)
                    record["crop"], report.crops = f"{_CROPS}/{name}", (report.crops or 0) + 1
                paper = record["paper"] or place_of(record["page"] or "").paper or record["page"] or record["id"]
                split = splitting.given[each.parts[0].paper] if splitting.given else splitting.split_of(paper)
                if split not in files:
                    path = data / f"{split}.jsonl"
                    files[split] = open_files.enter_context(path.open("w", encoding="utf-8", newline="\n"))
                line = json_line(record) + "\n"
                files[split].write(line)
                tally.add(split, paper, record, line)
                page.add(record, each.captioned, split, png)
        published = tally.published(report, {**columns, IMAGE: IMAGE} if report.crops else columns)
        for split in files if report.crops else ():
            rows = _with_images(data / f"{split}.jsonl", crops)
            record_files.write_shaped(data / f"{split}.parquet", rows, published.columns)
        page.write(top / "index.html", published)
        text = dataset_card(project, published, options, splitting.words, pseudonym)
        (top / "README.md").write_text(text, "utf-8", newline="\n")
        _remove_others(folder, {file.name for staged in (data, crops) for file in staged.iterdir()})
    return published


def _remove_others(folder: Path, current: set[str]) -> None:
    """A table may have been taken out since, for its licence too. It goes before the new card says that it has."""
    earlier = [folder / "data" / f"{split}{suffix}" for split in SPLITS for suffix in (".jsonl", ".parquet")]
    for file in (*earlier, *folder.glob(f"{_CROPS}/*.png")):
        if file.name not in current:
            file.unlink(missing_ok=True)


def _with_images(lines: Path, crops: Path) -> Iterator[dict[str, Any]]:
    with lines.open("rb") as file:
        for record in map(json.loads, file):
            name = record["crop"] and record["crop"].removeprefix(f"{_CROPS}/")
            yield {**record, IMAGE: name and {"bytes": (crops / name).read_bytes(), "path": name}}


def _anonymous(record: dict[str, Any], pseudonym: _Pseudonyms) -> dict[str, Any]:
    """A model's folder and a server's address can name their owner as surely as a login does."""
    generated = []
    for draft in record["generated"]:
        model, signature = draft.get("model"), Signature.parse(draft.get("signature", ""))
        model = PureWindowsPath(model).name if model and _FOLDER.match(model) else model
        hidden = {name: value for name, value in (("model", model), ("server", "private")) if signature.get(name)}
        generated.append({**draft, "model": model, "signature": str(signature | Signature.of(**hidden))})
    return {**record, "decided_by": pseudonym(record["decided_by"]), "generated": generated}


class _Tally:
    def __init__(self) -> None:
        self._tables: Counter[str] = Counter()
        self._papers: dict[str, set[str]] = {split: set() for split in SPLITS}
        self._checksums = {split: hashlib.sha256() for split in SPLITS}
        self._origins: Counter[tuple[str | None, str | None]] = Counter()
        self._described: dict[str, dict[str, Any]] = {}
        self._by_cells: dict[bytes, list[tuple[str, str]]] = {}

    def add(self, split: str, paper: str, record: dict[str, Any], line: str) -> None:
        self._tables[split] += 1
        source = record["source"] or ("docbank" if docbank_paper(record["page"] or "") else None)
        self._origins[source, record["licence"]] += 1
        self._papers[split].add(paper)
        self._described.setdefault(paper, {name: record[name] for name in FIELDS})
        self._checksums[split].update(line.encode())
        cells = "\n".join("\t".join("".join(cell.split()).casefold() for cell in row) for row in record["rows"])
        self._by_cells.setdefault(hashlib.sha256(cells.encode()).digest(), []).append((record["id"], split))

    def published(self, report: ExportReport, columns: dict[str, Any]) -> Published:
        splits = {
            split: (self._tables[split], len(self._papers[split]), self._checksums[split].hexdigest())
            for split in SPLITS
            if self._tables[split]
        }
        return Published(
            report,
            splits,
            [group for group in self._by_cells.values() if len(group) > 1],
            self._origins,
            columns,
            self._described,
        )


def _refuse_other_files(folder: Path) -> None:
    """A folder is written to only if it is new, empty but for hidden files, or was published before."""
    try:
        card = folder / "README.md"
        if not folder.exists() or (card.is_file() and CARD_MARK.encode() in card.read_bytes()):
            return
        visible = (
            path for path in folder.glob("[!.]*") if path.name not in ("data", _CROPS) or any(path.glob("[!.]*"))
        )
        if not folder.is_dir() or any(visible):
            raise TbcapError(f"{folder} holds other files, and was left as it is. Name a new or an empty folder.")
    except OSError as error:
        raise TbcapError(f"{folder} cannot be read: {error.strerror}.") from None
