"""Applies a patch to the pages whose sources are the same. A paper comes whole, so a stopped run resumes."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from tbcap_tui.curation import descriptions
from tbcap_tui.curation.drafting.drafts import draft_row, drafts_of
from tbcap_tui.curation.drafting.papers import Paper
from tbcap_tui.curation.drafting.tables import AcceptedTable
from tbcap_tui.curation.open_doubts import open_doubts
from tbcap_tui.curation.pages import Page, page_in, state_in
from tbcap_tui.curation.patch.entries import MOST_LINE_BYTES, Around, Head, PageEntry, PaperEntry
from tbcap_tui.curation.patch.sources import DOCUMENT_KINDS, Unusable, found
from tbcap_tui.curation.patch.spelling import Speller
from tbcap_tui.curation.project import Project, is_rule
from tbcap_tui.curation.saving import Batch, append, push_step
from tbcap_tui.curation.state import STATE_JSON, Change, PageState, Pinned
from tbcap_tui.curation.summary import summarise
from tbcap_tui.curation.team.agreement import record_opinions
from tbcap_tui.curation.twins.comparing import compare_sources
from tbcap_tui.errors import TbcapError
from tbcap_tui.jobs import Progress, no_progress
from tbcap_tui.paper.description import Description
from tbcap_tui.paper.doubts import doubt_words
from tbcap_tui.plain import counted
from tbcap_tui.sources.registry import MARKUP_KINDS, OF_PAGES
from tbcap_tui.store import outputs, pages, papers, queue, revisions
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import DraftRow, PageRow


@dataclass
class Applied:
    changed: int = 0
    unchanged: int = 0
    skipped: int = 0
    conflicts: int = 0
    papers: int = 0  # whose description changed
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        asides = {
            "had it already": self.unchanged,
            "could not be applied": self.skipped,
            "in conflict: settle with `tbcap review --show conflict`": self.conflicts,
        }
        papers = f", and the description of {counted(self.papers, 'paper')}" * bool(self.papers)
        counts = "".join(f" {number:,} {aside}." for aside, number in asides.items() if number)
        return f"Applied the work on {counted(self.changed, 'page')}{papers}.{counts}"


class _Read(NamedTuple):
    page: Page  # with the patch's state
    author: str
    kind: str | None  # of the document that it was read from
    around: Around | None


def apply_patch(project: Project, path: Path, progress: Progress = no_progress) -> Applied:
    project.refuse_as_target(path)
    report, batch = Applied(), Batch(project.curator)
    for where, entry in _entries(path, report.problems, progress):
        _PaperPatch(project, entry, where, report).apply(batch)
    with project.db.reading() as tx:
        report.conflicts = queue.count(tx, queue.Selection(show="conflict"))
    report.problems = list(dict.fromkeys(report.problems))
    return report


def _entries(path: Path, problems: list[str], progress: Progress) -> Iterator[tuple[str, PaperEntry]]:
    try:
        with path.open("rb") as file:
            _check_head(path, file.readline(1000).removeprefix(b"\xef\xbb\xbf"))
            for number, line in enumerate(iter(partial(file.readline, MOST_LINE_BYTES), b""), 2):
                if len(line) == MOST_LINE_BYTES:
                    problems.append(f"{path}:{number}: longer than the limit of {MOST_LINE_BYTES // 2**20} MB")
                    return
                try:
                    yield from [(f"{path}:{number}", PaperEntry.model_validate_json(line))] if line.strip() else ()
                except ValidationError as error:
                    problems.append(f"{path}:{number}: damaged or cut short ({error.errors()[0]['msg']})")
                progress("Applying the patch (bytes)", file.tell(), path.stat().st_size)
    except OSError as error:
        raise TbcapError(f"{path}: {error.strerror}.") from None


def _check_head(path: Path, line: bytes) -> None:
    try:
        head = Head.model_validate_json(line)
    except ValidationError:
        head = Head()
    if not head.model_fields_set:
        raise TbcapError(f"{path}:1: not a patch, as `tbcap patch write` makes them.")
    if head.tbcap_patch > Head().tbcap_patch:
        raise TbcapError(f"{path}:1: written by a newer tbcap. Upgrade.")


class _PaperPatch:
    def __init__(self, project: Project, entry: PaperEntry, where: str, report: Applied) -> None:
        self._project, self._entry, self._where, self._report = project, entry, where, report
        self._rows: dict[int, PageRow] = {}
        self._letters: dict[int, str] = {}

    def apply(self, batch: Batch) -> None:
        entry, title = self._entry, None
        with self._project.db.reading() as tx:
            for number, source in entry.sources.items():
                try:
                    self._rows[number], self._letters[number] = found(tx, source)
                except Unusable as error:
                    self._report.problems.append(str(error))
            read = [each for page in entry.pages if (each := self._read(tx, page))]
        self._report.skipped += len(entry.pages) - len(read)
        if entry.corrected and self._rows:
            self._correct(next(iter(self._rows.values())), batch)
        if not read:
            return
        with suppress(KeyError, TbcapError):  # its page has been reported
            title = Speller(self._letters.__getitem__, entry.title_source).read(entry.title)
        # All that reads other pages is done before the write lock is taken.
        paper = Paper.of(self._project, read[0].page, [each.page for each in read])
        finished = [(each, *self._finished(each, paper)) for each in read]
        with self._project.db.writing() as tx:
            own = read[0].page.paper or read[0].page.name
            papers.note(tx, own, Description(title), replacing=True)
            papers.give_licence(tx, own, entry.licence if entry.licence != paper.facts.stated.licence else None)
            for each, state, drafts in finished:
                self._store(tx, each, state, batch)
                outputs.add_missing(tx, drafts)
            if any(row.kind in MARKUP_KINDS for row in paper.pages):
                compare_sources(tx, own)

    def _correct(self, row: PageRow, batch: Batch) -> None:
        """A field that was corrected here, by someone else than the patch's author, stays as it is."""
        paper, corrected = row.paper or row.name, self._entry.corrected
        if not descriptions.is_valid(corrected):
            self._report.problems.append(f"{self._where}: the description of {paper} is damaged")
            return
        author = self._entry.corrected_by or batch.author
        with self._project.db.writing() as tx:
            own, history = papers.facts(tx, paper).corrections, papers.revisions_where(tx, paper=paper)
            kept = {name: own[name] for name in descriptions.set_by_others(history, author) if name in own}
            if descriptions.correct(tx, paper, own | corrected | kept, replace(batch, author=author)):
                push_step(tx, self._project, batch, "bulk", "the patch")
                self._report.papers += 1
        if differing := [name for name in kept if corrected.get(name, kept[name]) != kept[name]]:
            self._report.problems.append(
                f"{paper}: kept your own {' and '.join(differing)}, where the patch has another"
            )

    def _read(self, tx: Tx, entry: PageEntry) -> _Read | None:
        row = self._rows.get(entry.source)
        if row is None:
            return None
        if entry.name not in (None, row.name):
            self._report.problems.append(f"{entry.name}: missing. Import it, and then attach its PDF")
            return None
        page, letters = page_in(tx, row.id), self._letters.__getitem__
        try:
            state = STATE_JSON.validate_python(Speller(letters, entry.source).read(entry.state))
            is_whole = self._letters.keys() >= set(entry.quotes)
            around = Around.model_validate(Speller(letters, entry.source).read(entry.around)) if is_whole else None
            state = replace(state, extras=page.state.extras, kept=around.kept if around else {})
            _check(state)
        except (TbcapError, ValueError, LookupError) as error:
            cause = error if isinstance(error, TbcapError) else "it is no state of a page"
            self._report.problems.append(f"{self._where}: the entry of {row.name} is damaged: {cause}")
            return None
        if not is_whole:
            self._report.problems.append(
                f"{row.name}: applied without its drafts and mentions, which quote such a source"
            )
        kind = self._entry.sources[entry.source].kind
        return _Read(replace(page, state=state), entry.author, kind if kind in DOCUMENT_KINDS else None, around)

    def _finished(self, read: _Read, paper: Paper) -> tuple[PageState, list[DraftRow]]:
        state, around = read.page.state, read.around.tables if read.around else {}
        pinned, drafts = {}, []
        for grid in (grid for grid in state.kept_tables if grid.id in around):
            table, wanted = AcceptedTable(read.page, grid, paper), around[grid.id]
            if table.continues != wanted.continues or (
                "mentions" not in table.stated and table.mentions != wanted.mentions
            ):
                pinned[grid.id] = Pinned(table.label, grid.continued, wanted.mentions, wanted.continues)
            table = AcceptedTable(replace(read.page, state=replace(state, pinned=dict(pinned), kept={})), grid, paper)
            held = drafts_of(self._project, table).current if wanted.drafts else []
            new = (draft for draft in wanted.drafts if draft not in held)
            drafts += [draft_row(table, draft, draft.signature.get("scope") or "page") for draft in new]
        return replace(state, pinned=pinned), drafts

    def _store(self, tx: Tx, read: _Read, state: PageState, batch: Batch) -> None:
        page, history = page_in(tx, read.page.id), revisions.of_page(tx, read.page.id)
        heads = [each for each in history if each.uuid in page.heads]
        has_own_work = page.rivals or (
            (page.state.touched or not is_rule(page.state.decided_by or "rule:"))
            and any(each.kind not in ("patch", "import") for each in heads)
        )
        came_before = (each.kind == "patch" and state_in(tx, each.uuid) == state for each in history)
        if (page.state == state and not page.rivals) or (has_own_work and any(came_before)):
            self._report.unchanged += 1
            return
        change, row = Change("patch", "apply a patch", state), pages.by_id(tx, page.id)
        if has_own_work:  # both versions stay, as after a merge
            append(tx, replace(page, heads=()), change, Batch(read.author))
            record_opinions(tx, page.id)
            summarise(tx, page_in(tx, page.id))
        else:
            if row.document_id is not None:
                row.kind = read.kind or OF_PAGES[0].kind
            push_step(tx, self._project, batch, "bulk", "the patch")
            append(tx, page, change, replace(batch, author=read.author))
        row.context = False
        self._report.changed += 1


def _check(state: PageState) -> None:
    """Raises where a place in it points at nothing."""
    for table in state.reading.tables:
        state.reading.caption_of(table)
        rows, corners = table.squared, [(y + down - 1, x + across - 1) for y, x, down, across in table.spans]
        places = (*(span[:2] for span in table.spans), *corners, *table.bold, *table.underlined)
        if table.header_rows < 0 or not all(0 <= y < len(rows) and 0 <= x < len(rows[y]) for y, x in places):
            raise IndexError
    for doubt in open_doubts(state):
        doubt_words(doubt, state.reading)
    for table_id in state.extras:
        state.table(table_id)
