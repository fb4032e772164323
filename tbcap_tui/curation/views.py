"""The queue as a curator has chosen to see it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import TypeAdapter

from tbcap_tui.curation.hashes import lot
from tbcap_tui.curation.project import Project
from tbcap_tui.paper.names import short_name
from tbcap_tui.plain import counted
from tbcap_tui.store import pages, queue
from tbcap_tui.store.queue import Doubts, Entry, Selection, Show, Verdicts

__all__ = ["Doubts", "Selection", "Show", "Verdicts"]  # the screen chooses these

Order = Literal["doubts", "paper", "random"]
_LOOK_AHEAD = (20, 5000)  # the next page is nearly always among the first few
_PAGE_NUMBER = re.compile(r"p([0-9]+)")


@dataclass(frozen=True)
class Share:
    """One curator's part of the papers. The overlap is the share of all papers that everyone gets."""

    part: int = 1
    parts: int = 1
    overlap: float = 0.1

    def holds(self, paper: str) -> bool:
        return lot("overlap", paper) < self.overlap or int(lot("share", paper) * self.parts) == self.part - 1


@dataclass(frozen=True)
class View:
    selection: Selection = field(default_factory=Selection)
    order: Order = "doubts"
    seed: int = 0
    share: Share = Share()

    def __str__(self) -> str:
        """What narrows the view, in a few words. Empty where nothing does."""
        chosen = self.selection
        verdicts = chosen.verdicts if chosen.verdicts.endswith("ing") else f"fails {chosen.verdicts.replace('_', ' ')}"
        parts = (
            (self.share.parts > 1, f"share {self.share.part}/{self.share.parts}"),
            (chosen.show != "all", chosen.show),
            (chosen.verdicts != "any", verdicts),
            (chosen.doubts != "any", chosen.doubts),
            (chosen.least_sentences, f"caption ≥ {counted(chosen.least_sentences, 'sentence')}"),
            (chosen.most_sentences is not None, f"caption ≤ {counted(chosen.most_sentences or 0, 'sentence')}"),
            (chosen.paper, f"paper {chosen.paper}"),
            (chosen.search, f"“{chosen.search}”"),
        )
        return ", ".join(words for applies, words in parts if applies)


_VIEW_JSON = TypeAdapter(View)


def saved_view(project: Project) -> View:
    stored = project.setting("view")
    return _VIEW_JSON.validate_json(stored) if stored else View()


def save_view(project: Project, view: View) -> None:
    project.remember("view", _VIEW_JSON.dump_json(view).decode())


def page_ids(project: Project, view: View) -> list[int]:
    with project.db.reading() as tx:
        ids = queue.ids(tx, view.selection, doubts_first=view.order == "doubts")
        if view.order != "random" and view.share.parts == 1:
            return ids
        names = queue.names(tx, view.selection)
    if view.share.parts > 1:
        ids = [page_id for page_id in ids if view.share.holds(names[page_id][1])]
    if view.order == "random":
        ids.sort(key=lambda page_id: lot(view.seed, names[page_id][0]))
    return ids


def next_open(project: Project, view: View, ids: Sequence[int], after: int) -> int | None:
    """The position of the next page that awaits a decision, wrapping around."""
    show = view.selection.show
    if show not in ("all", "pending", "conflict", "audit"):
        return after + 1 if after + 1 < len(ids) else None  # these views are gone through page by page
    awaiting = Selection(show="pending" if show == "all" else show)
    near, far = _LOOK_AHEAD
    start = after + 1
    with project.db.reading() as tx:
        for steps in (range(min(near, len(ids))), *_runs(near, len(ids), far)):
            positions = [(start + step) % len(ids) for step in steps]
            found = queue.among(tx, awaiting, [ids[position] for position in positions])
            if found:
                return next(position for position in positions if ids[position] in found)
    return None


def _runs(start: int, stop: int, size: int) -> list[range]:
    return [range(first, min(first + size, stop)) for first in range(start, stop, size)]


def entries(project: Project, ids: Sequence[int]) -> dict[int, Entry]:
    with project.db.reading() as tx:
        return queue.entries(tx, ids)


def find_pages(project: Project, typed: str, paper: str | None, limit: int = 100) -> list[tuple[int, str, str]]:
    """Id, name and status of imported pages, by words of their names and `p7`. With no words: the paper's pages."""
    numbers = [int(found[1]) - 1 for word in typed.split() if (found := _PAGE_NUMBER.fullmatch(word[:8]))]
    words = [word for word in typed.split() if not _PAGE_NUMBER.fullmatch(word[:8])]
    with project.db.reading() as tx:
        rows = pages.named_like(tx, words[:10], limit * 10) if words or not paper else pages.of_paper(tx, paper)
        rows = [row for row in rows if not numbers or row.number in numbers]
        rows = sorted(rows, key=lambda row: (row.name != typed, row.paper or row.name, row.number or 0))[:limit]
        queued = queue.entries(tx, [row.id for row in rows])
    return [(row.id, short_name(row.name), queued[row.id].status if row.id in queued else "") for row in rows]
