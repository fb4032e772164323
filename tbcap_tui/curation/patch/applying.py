"""Applies a patch to the pages whose sources are the same. A paper comes whole, so a stopped run resumes."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, Self
from uuid import NAMESPACE_OID, uuid5

from tbcap_tui.captioning.generated import Generated
from tbcap_tui.curation import descriptions
from tbcap_tui.curation.drafting.drafts import BY_SOURCES, draft_row, drafts_of
from tbcap_tui.curation.drafting.papers import Paper
from tbcap_tui.curation.drafting.tables import AcceptedTable
from tbcap_tui.curation.open_doubts import open_doubts
from tbcap_tui.curation.pages import Page, page_in, state_in
from tbcap_tui.curation.patch.entries import Around, PageEntry, PaperEntry, digest_of_around
from tbcap_tui.curation.patch.reading import entries_of
from tbcap_tui.curation.patch.sources import DOCUMENT_KINDS, Unusable, found, name_here
from tbcap_tui.curation.patch.spelling import Speller
from tbcap_tui.curation.project import Project, is_rule
from tbcap_tui.curation.saving import Batch, append, push_step
from tbcap_tui.curation.state import STATE_JSON, Change, PageState, Pinned
from tbcap_tui.curation.summary import summarise
from tbcap_tui.curation.team.agreement import record_opinions
from tbcap_tui.curation.twins.comparing import compare_sources
from tbcap_tui.curation.twins.placing import other_names
from tbcap_tui.errors import TbcapError
from tbcap_tui.jobs import Progress, no_progress
from tbcap_tui.paper.description import Description
from tbcap_tui.paper.doubts import doubt_words
from tbcap_tui.parallel import ahead
from tbcap_tui.plain import counted
from tbcap_tui.sources.registry import MARKUP_KINDS, OF_PAGES
from tbcap_tui.store import outputs, pages, papers, queue, revisions
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import DraftRow, PageRow
from tbcap_tui.store.papers import Corrections


@dataclass
class Applied:
    changed: int = 0
    unchanged: int = 0
    skipped: int = 0
    conflicts: int = 0
    papers: int = 0  # whose description changed
    problems: list[str] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)  # our names of documents, by theirs

    def __str__(self) -> str:
        asides = {
            "had it already": self.unchanged,
            "could not be applied": self.skipped,
            "in conflict: settle with `tbcap review --show conflict`": self.conflicts,
        }
        corrected = f", and the description of {counted(self.papers, 'paper')}" * bool(self.papers)
        counts = "".join(f" {number:,} {aside}." for aside, number in asides.items() if number)
        names = other_names(self.renamed, "in the patch")
        return f"Applied the work on {counted(self.changed, 'page')}{corrected}.{counts}{names}"


class _Read(NamedTuple):
    page: Page  # with the patch's state
    own: PageState  # as it stood here
    author: str
    kind: str | None  # of the document that it was read from
    around: Around | None


_Draft = tuple[AcceptedTable, Generated, str]  # with its scope


def apply_patch(project: Project, path: Path, progress: Progress = no_progress) -> Applied:
    project.refuse_as_target(path)
    report, batch = Applied(), Batch(project.curator)
    of_file: list[str] = []
    corrections: dict[str, Corrections] = {}  # the patch's, by paper
    patches = (_PaperPatch(project, *each) for each in entries_of(path, of_file, progress))
    # Under a rollback journal, a reader would keep the writer waiting.
    for patch in ahead(_PaperPatch.prepared, patches, None if project.db.reads_beside_writes() else 1):
        patch.apply(batch, report, corrections)
    report.problems += of_file
    with project.db.reading() as tx:
        report.conflicts = queue.count(tx, queue.Selection(show="conflict"))
    report.problems = list(dict.fromkeys(report.problems))
    return report


class _PaperPatch:
    def __init__(self, project: Project, where: str, entry: PaperEntry, has_digests: bool) -> None:
        self._project, self._entry, self._where, self._has_digests = project, entry, where, has_digests
        self._rows: dict[int, PageRow] = {}
        self._letters: dict[int, str] = {}
        self._problems: list[str] = []  # its own, as other papers are prepared beside it
        self._renamed: dict[str, str] = {}
        self._paper: Paper | None = None
        self._pages: list[tuple[_Read, PageState, list[_Draft]]] = []

    def prepared(self) -> Self:
        """Does all the reading of sources, which needs no write lock, so other papers can be prepared meanwhile."""
        with self._project.db.reading() as tx:
            for number, source in self._entry.sources.items():
                try:
                    self._rows[number], self._letters[number] = found(tx, source)
                    if (own := name_here(tx, source)) != source.name:
                        self._renamed[source.name] = own
                except Unusable as error:
                    self._problems.append(str(error))
            read = [each for page in self._entry.pages if (each := self._read(tx, page))]
        if read:
            paper = Paper.of(self._project, read[0].page, [each.page for each in read])
            # Drafts and mentions rest on what their author had, so an edit made here outdates them, before or after.
            self._paper = authors = paper.as_given()
            for each in read:
                state, drafts = self._finished(each, authors)
                self._pages.append((each, _with_needed_pins(each, state, paper), drafts))
        return self

    def apply(self, batch: Batch, report: Applied, corrections: dict[str, Corrections]) -> None:
        entry, paper, title = self._entry, self._paper, None
        report.problems += self._problems
        report.renamed |= self._renamed
        report.skipped += len(entry.pages) - len(self._pages)
        is_described = not self._has_digests or entry.digest == entry.digest_of_description()
        if not is_described:
            name = "".join(each.name for each in [*entry.sources.values()][:1])
            report.problems.append(f"{self._where}: the description of {name} is damaged")
        if entry.corrected and self._rows and is_described:
            corrections |= self._correct(next(iter(self._rows.values())), batch, report)
        if paper is None:
            return
        with suppress(KeyError, TbcapError):  # its page has been reported
            title = Speller(self._letters.__getitem__, entry.title_source).read(entry.title)
        with self._project.db.writing() as tx:
            own = (first := self._pages[0][0].page).paper or first.name
            if is_described:
                papers.note(tx, own, Description(title), replacing=True)
                papers.give_licence(tx, own, entry.licence if entry.licence != paper.facts.stated.licence else None)
            paper.facts = papers.facts(tx, own)._replace(corrections=corrections.get(own, {}))  # the author's title
            for each, state, drafts in self._pages:
                self._store(tx, each, state, batch, report)
                outputs.add_missing(tx, [_row_once(*draft) for draft in drafts])
            if any(row.kind in MARKUP_KINDS for row in paper.pages):
                compare_sources(tx, own)

    def _correct(self, row: PageRow, batch: Batch, report: Applied) -> dict[str, Corrections]:
        """Returns the patch's. A field that someone else than its author corrected here stays as it is."""
        paper, corrected = row.paper or row.name, self._entry.corrected
        if not descriptions.is_valid(corrected):
            report.problems.append(f"{self._where}: the description of {paper} is damaged")
            return {}
        author = self._entry.corrected_by or batch.author
        with self._project.db.writing() as tx:
            own, history = papers.facts(tx, paper).corrections, papers.revisions_where(tx, paper=paper)
            kept = {name: own[name] for name in descriptions.set_by_others(history, author) if name in own}
            if descriptions.correct(tx, paper, own | corrected | kept, replace(batch, author=author)):
                push_step(tx, self._project, batch, "bulk", "the patch")
                report.papers += 1
        if differing := [name for name in kept if corrected.get(name, kept[name]) != kept[name]]:
            report.problems.append(f"{paper}: kept your own {' and '.join(differing)}, where the patch has another")
        return {paper: corrected}

    def _read(self, tx: Tx, entry: PageEntry) -> _Read | None:
        row = self._rows.get(entry.source)
        if row is None:
            if entry.source not in self._entry.sources:
                self._problems.append(f"{self._where}: the entry of {entry.name or 'a page'} is damaged")
            return None
        if entry.name not in (None, row.name):
            self._problems.append(f"{entry.name}: missing. Import it, and then attach its PDF")
            return None
        page, letters = page_in(tx, row.id), self._letters.__getitem__
        try:
            plain = Speller(letters, entry.source).read(entry.state)
            is_whole = self._letters.keys() >= set(entry.quotes)
            plain_around = Speller(letters, entry.source).read(entry.around) if is_whole else None
            is_right = entry.digest == entry.digest_of(self._entry.sources[entry.source], plain)
            if self._has_digests and not (
                is_right and (not is_whole or entry.around_digest == digest_of_around(plain_around))
            ):
                raise TbcapError("it does not give what its author wrote")
            state, around = STATE_JSON.validate_python(plain), Around.model_validate(plain_around) if is_whole else None
            state = replace(state, extras=page.state.extras, kept=around.kept if around else {})
            _check(state)
        except (TbcapError, ValueError, LookupError) as error:
            cause = error if isinstance(error, TbcapError) else "it is no state of a page"
            self._problems.append(f"{self._where}: the entry of {row.name} is damaged: {cause}")
            return None
        if not is_whole:
            self._problems.append(f"{row.name}: applied without its drafts and mentions, which quote such a source")
        kind = self._entry.sources[entry.source].kind
        kind_read = kind if kind in DOCUMENT_KINDS else None
        return _Read(replace(page, state=state), page.state, entry.author, kind_read, around)

    def _finished(self, read: _Read, paper: Paper) -> tuple[PageState, list[_Draft]]:
        state, around = read.page.state, read.around.tables if read.around else {}
        pinned, drafts, basis = {}, [], paper.digest_of_sources(read.page)
        for grid in (grid for grid in state.kept_tables if grid.id in around):
            table, wanted = AcceptedTable(read.page, grid, paper), around[grid.id]
            pin = Pinned(table.label, grid.continued, wanted.mentions, wanted.continues)
            if table.continues != wanted.continues:
                pinned[grid.id] = pin
            elif "mentions" not in table.stated:  # reading the pages that cite it would take as long as the import
                pinned[grid.id] = pin._replace(basis=basis)
            table = AcceptedTable(replace(read.page, state=replace(state, pinned=dict(pinned), kept={})), grid, paper)
            held = drafts_of(self._project, table).current if wanted.drafts else []
            new = (draft for draft in wanted.drafts if draft not in held)
            drafts += [(table, each, BY_SOURCES if each.signature.get("scope") == "paper" else "page") for each in new]
        return replace(state, pinned=pinned), drafts

    def _store(self, tx: Tx, read: _Read, state: PageState, batch: Batch, report: Applied) -> None:
        page, history = page_in(tx, read.page.id), revisions.of_page(tx, read.page.id)
        heads = [each for each in history if each.uuid in page.heads]
        has_own_work = page.rivals or (
            (page.state.touched or not is_rule(page.state.decided_by or "rule:"))
            and any(each.kind not in ("patch", "import") for each in heads)
        )
        came_before = (each.kind == "patch" and _is_same_work(state_in(tx, each.uuid), state) for each in history)
        is_held = _is_same_work(page.state, state) if has_own_work else page.state == state
        if (is_held and not page.rivals) or (has_own_work and any(came_before)):
            report.unchanged += 1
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
        report.changed += 1


def _is_same_work(one: PageState, other: PageState) -> bool:
    """Pins are no one's work on the page: they follow the rest of the paper."""
    return replace(one, pinned={}) == replace(other, pinned={})


def _with_needed_pins(read: _Read, state: PageState, paper: Paper) -> PageState:
    """A page that holds the patch's work keeps its own pins, or its lack of them, where they give the same records."""

    def given_by(each: PageState) -> list[object]:
        tables = (AcceptedTable(replace(read.page, state=each), grid, paper) for grid in each.kept_tables)
        return [(table.mentions, table.continues) for table in tables]

    differs_in_pins = read.own.pinned != state.pinned and _is_same_work(read.own, state)
    return read.own if differs_in_pins and given_by(read.own) == given_by(state) else state


def _row_once(table: AcceptedTable, generated: Generated, scope: str) -> DraftRow:
    """Named by what it holds, so that a second run adds nothing."""
    row = draft_row(table, generated, scope)
    row.uuid = uuid5(NAMESPACE_OID, f"{table.id} {row.basis} {row.generated}").hex
    return row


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
