"""Writes a dataset folder that `datasets.load_dataset` opens as it is. The same project gives the same bytes."""

import hashlib
import itertools
import re
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any, TextIO

from tbcap_tui.captioning.signature import Signature
from tbcap_tui.curation.dataset.card import CARD_MARK, Published, dataset_card
from tbcap_tui.curation.dataset.exporting import ExportOptions, ExportReport, export_records, refuse_empty
from tbcap_tui.curation.dataset.features import declared_fields
from tbcap_tui.curation.lots import lot
from tbcap_tui.curation.project import Project, is_rule
from tbcap_tui.errors import TbcapError
from tbcap_tui.files import replacing
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.plain import json_line
from tbcap_tui.sources.docbank.names import docbank_paper, place_of
from tbcap_tui.store import revisions

SPLITS = ("train", "validation", "test")
_FOLDER = re.compile(r"[/~.]|.*\\|.*/.*/")  # a name on the Hub has one slash at most


@dataclass(frozen=True)
class Splitting:
    seed: int = 0
    percents: tuple[int, int, int] = (80, 10, 10)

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
    records = export_records(project, options, report, progress, cancelled)
    first = list(itertools.islice(records, 1))
    refuse_empty(report)
    paths = {split: folder / "data" / f"{split}.jsonl" for split in SPLITS}
    try:
        (folder / "data").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TbcapError(f"{folder} cannot be written: {error.strerror}.") from None
    tally = _Tally()
    # No file takes its place until all of them are written.
    with ExitStack() as replacements:
        card = replacements.enter_context(replacing(folder / "README.md"))
        with ExitStack() as open_files:
            files: dict[str, TextIO] = {}
            for record in itertools.chain(first, records):
                record = declared_fields(_anonymous(record, pseudonym), options)
                paper = record["paper"] or place_of(record["page"] or "").paper or record["page"] or record["id"]
                split = splitting.split_of(paper)
                if split not in files:
                    partial = replacements.enter_context(replacing(paths[split]))
                    files[split] = open_files.enter_context(partial.open("w", encoding="utf-8", newline="\n"))
                line = json_line(record) + "\n"
                files[split].write(line)
                tally.add(split, paper, record, line)
        published = tally.published(report)
        text = dataset_card(project, published, options, splitting.seed, splitting.percents, pseudonym)
        card.write_text(text, "utf-8", newline="\n")
    for split in set(SPLITS) - set(files):
        paths[split].unlink(missing_ok=True)
    return published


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
        self._by_cells: dict[bytes, list[tuple[str, str]]] = {}

    def add(self, split: str, paper: str, record: dict[str, Any], line: str) -> None:
        self._tables[split] += 1
        source = record["source"] or ("docbank" if docbank_paper(record["page"] or "") else None)
        self._origins[source, record["licence"]] += 1
        self._papers[split].add(paper)
        self._checksums[split].update(line.encode())
        cells = "\n".join("\t".join("".join(cell.split()).casefold() for cell in row) for row in record["rows"])
        self._by_cells.setdefault(hashlib.sha256(cells.encode()).digest(), []).append((record["id"], split))

    def published(self, report: ExportReport) -> Published:
        splits = {
            split: (self._tables[split], len(self._papers[split]), self._checksums[split].hexdigest())
            for split in SPLITS
            if self._tables[split]
        }
        return Published(report, splits, [group for group in self._by_cells.values() if len(group) > 1], self._origins)


def _refuse_other_files(folder: Path) -> None:
    """A folder is written to only if it is new, empty but for hidden files, or was published before."""
    try:
        card = folder / "README.md"
        if not folder.exists() or (card.is_file() and CARD_MARK.encode() in card.read_bytes()):
            return
        visible = (path for path in folder.glob("[!.]*") if path.name != "data" or any(path.glob("[!.]*")))
        if not folder.is_dir() or any(visible):
            raise TbcapError(f"{folder} holds other files, and was left as it is. Name a new or an empty folder.")
    except OSError as error:
        raise TbcapError(f"{folder} cannot be read: {error.strerror}.") from None
