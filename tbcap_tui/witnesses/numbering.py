"""The paper as a witness: its labels and mentions say which tables it has, and its tables where they go on."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tbcap_tui.layout.floats.parts import Ending, Sought
from tbcap_tui.layout.text.furniture import TOP_OF_TEXT
from tbcap_tui.paper.labels import (
    Place,
    is_among,
    is_of_table,
    label_of,
    opens_line,
    place_labelled,
    places_named,
    says_continued,
)
from tbcap_tui.paper.reading import MISSING_TABLE, Caption, Doubt, Reading, Rows, Table
from tbcap_tui.plain import counted
from tbcap_tui.witnesses.citations import tables_cited
from tbcap_tui.witnesses.lone_captions import lone_labels

LONGEST_GAP = 12  # in the numbers: a longer one is no run of lost tables
LATEST_START = 3  # a first table with a higher number is that of an excerpt
MOST_PAGES_SOUGHT = 4  # for one table
PAGES_AFTER_MENTION = 2
REPEATED_HEADS = 0.9  # of a header's words
SAME_WIDTH = 0.25  # the parts of a table differ by no more, unless they have the same columns


class PaperPage(NamedTuple):
    text: str  # as its text layer has it
    reading: Reading | None  # None where the cheap look has ruled it out
    ending: Ending | None = None  # of its last table
    is_picture: bool = False
    opens_afresh: bool = False  # with prose or a caption, where the rest of a table was sought


ReadAgain = Callable[[int, Sought], PaperPage]


def accounted_for(pages: Sequence[PaperPage], read_again: ReadAgain) -> list[Reading | None]:
    """The readings, with the parts of tables linked across pages, and a doubt for whatever stays lost.

    `read_again` reads one page in full, and looks harder for what is sought. Its last answer for a page stands.
    """
    paper = _Paper(list(pages), read_again)
    paper.link_parts()
    if paper.seek(paper.missing()):
        paper.link_parts()
    paper.doubt_lost_parts()
    paper.doubt_missing(paper.missing())
    paper.doubt_other_columns()
    return [page.reading for page in paper.pages]


class _Paper:
    def __init__(self, pages: list[PaperPage], read_again: ReadAgain) -> None:
        self.pages, self._read_again, self._sought = pages, read_again, dict[int, Sought]()
        self._cited = tables_cited([page.text for page in pages])

    def link_parts(self) -> None:
        for number in range(1, len(self.pages)):
            before, ending = self._tables(number - 1)[-1:], self.pages[number - 1].ending
            if before and ending and not self._opening(number) and not self._sought.get(number, Sought()).columns:
                self._look(number, columns=len(before[0].rows[0]), is_open=ending.is_open)
            self._give_caption_onwards(number)
        for number in range(len(self.pages) - 1, 0, -1):
            self._seek_earlier_part(number)
            self._give_caption_back(number)

    def missing(self) -> dict[Place, int]:
        """Each with the page where it most likely is."""
        found, captioned = self._found(), self._unlinked()
        wanted = set(captioned)
        for series in {series for series, _ in (*found, *captioned)} or {"", "roman"}:
            known = sorted(position for own, position in {*found, *captioned} if own == series)
            cited = {position for own, position in self._cited if own == series}
            for low, high in zip([0, *known], known, strict=False):
                between = range(low + 1, high) if high - low <= LONGEST_GAP and series != "letter" else ()
                is_whole = series in ("", "roman") and high <= LATEST_START and found.get((series, high), 0) > 0
                wanted.update((series, each) for each in between if low or is_whole or each in cited)
            # A number far past the last is another paper's, or no table's at all.
            last = known[-1] if known else 0
            while last + 1 in cited or (last + 2 in cited and not self._is_named((series, last + 1))):
                wanted.add((series, last := last + 1))
        return {
            place: captioned[place] if place in captioned else self._likeliest_pages(place, found)[0]
            for place in sorted(wanted - found.keys())
        }

    def seek(self, missing: dict[Place, int]) -> bool:
        """Whether there was anything to look for."""
        found, labels = self._found(), lone_labels([page.reading for page in self.pages])
        for place, likeliest in missing.items():
            printing = [number for number in self._likeliest_pages(place, found) if self._opens_line(number, place)]
            for number in {likeliest, *printing[:MOST_PAGES_SOUGHT]}:
                labels.setdefault(number, []).append(label_of(place))
        for number, own in labels.items():
            self._look(number, labels=tuple(own))
        return bool(labels)

    def doubt_lost_parts(self) -> None:
        for number, page in enumerate(self.pages):
            if not (page.reading and page.ending) or (number + 1 < len(self.pages) and self._goes_on(number + 1)):
                continue
            last, caption = page.reading.tables[-1], page.reading.caption_of(page.reading.tables[-1])
            has_ended = page.ending.is_closed or last.notes or _is_under(caption, last)
            may_go_on = any(
                not (after.opens_afresh or self._opening(number + 1)) for after in self.pages[number + 1 :][:1]
            )
            if page.ending.is_announced or (may_go_on and not has_ended):
                self._put(number, replace(last, doubts=(*last.doubts, Doubt("lost_part"))))

    def doubt_missing(self, missing: dict[Place, int]) -> None:
        """The reader's own doubts give way, as a caption's table can be on another page."""
        for number in set(missing.values()):
            if self.pages[number].reading is None:
                self._look(number)
        lone = lone_labels([page.reading for page in self.pages])
        for number, page in enumerate(self.pages):
            if reading := page.reading:
                printed = {place_labelled(c.label): c.label for c in reading.captions if is_of_table(c.label or "")}
                labels = [printed.get(place) or label_of(place) for place, at in missing.items() if at == number]
                labels += [label for label in lone.get(number, ()) if not is_among(label, labels)]
                others = [doubt for doubt in reading.doubts if doubt.kind != MISSING_TABLE]
                doubts = (*others, *(Doubt(MISSING_TABLE, detail=label) for label in labels))
                self.pages[number] = page._replace(reading=replace(reading, doubts=doubts))

    def doubt_other_columns(self) -> None:
        """The parts of a table have the same columns, so one of two that differ is likely to be misread."""
        for number, page in enumerate(self.pages):
            for later in (table for table in self._tables(number) if table.continued and page.reading):
                beside = page.reading.part_before(later) if page.reading else None
                earlier = beside or (self._part_on_page_before(number, later) if number else None)
                if earlier and len(earlier.rows[0]) != len(later.rows[0]):
                    self._doubt_columns(number, later, earlier, "before")
                    if later.caption is not None:  # else it may be another table
                        self._doubt_columns(number - (not beside), earlier, later, "after")

    def _part_on_page_before(self, number: int, later: Table) -> Table | None:
        before, reading = self.pages[number - 1].reading, self.pages[number].reading
        if not (before and before.tables and reading and later.id == reading.tables[0].id):
            return None
        caption = reading.caption_of(later)
        named = (t for t in before.tables[::-1] if caption and (c := before.caption_of(t)) and c.label == caption.label)
        return next(named, before.tables[-1] if self.pages[number - 1].ending else None)

    def _doubt_columns(self, number: int, table: Table, other: Table, side: str) -> None:
        table = next(each for each in self._tables(number) if each.id == table.id)  # with the doubts given so far
        detail = f"{counted(len(table.rows[0]), 'column')}, and its part {side} has {len(other.rows[0])}"
        self._put(number, replace(table, doubts=(*table.doubts, Doubt("other_columns", detail=detail))))

    def _is_named(self, place: Place) -> bool:
        """Even as a supplement's table, or another paper's."""
        return any(place in places_named(page.text) for page in self.pages)

    def _give_caption_onwards(self, number: int) -> None:
        """From the foot of a page to the table that opens the next."""
        before, first = self.pages[number - 1].reading, self._opening(number)
        if before and first and first.caption is None:
            linked = {table.caption for table in before.tables}
            bottom = max((table.box.y1 for table in before.tables if table.box), default=0)
            left = (c for at, c in enumerate(before.captions) if at not in linked and c.box and c.box.y0 >= bottom)
            if caption := next((caption for caption in left if caption.box and caption.box.y1 > 750), None):
                self._put(number, replace(first, continued=False), caption)

    def _seek_earlier_part(self, number: int) -> None:
        """Of a table whose caption is under it, if the page before prints its header too, or it has none."""
        reading, first, before = self.pages[number].reading, self._opening(number), self.pages[number - 1]
        if not (reading and first) or before.ending or self._sought.get(number - 1, Sought()).later_columns:
            return
        caption, heads = reading.caption_of(first), re.findall(r"[^\W_]+", " ".join(map(" ".join, _header(first))))
        is_repeated = sum(head in before.text for head in heads) >= REPEATED_HEADS * len(heads)
        if caption and (not caption.box or _is_under(caption, first)) and is_repeated:
            self._look(number - 1, later_columns=len(first.rows[0]))

    def _give_caption_back(self, number: int) -> None:
        """From under a table's last part to the part before."""
        reading, first, before = self.pages[number].reading, self._opening(number), self._tables(number - 1)[-1:]
        if not (reading and first and before and self.pages[number - 1].ending) or before[0].caption is not None:
            return
        caption = reading.caption_of(first)
        if caption and (not caption.box or _is_under(caption, first)) and _are_alike(before[0], first):
            self._put(number, replace(first, continued=True))
            self._put(
                number - 1,
                replace(before[0], continued=False),
                caption,
                is_sure=_header(first) == _header(before[0]) != (),
            )

    def _found(self) -> dict[Place, int]:
        """The tables whose first part was read, with its page."""
        found: dict[Place, int] = {}
        for number, place, caption, table in self._captions():
            if table and not says_continued(" ".join(caption.sentences)):
                found.setdefault(place, number)
        return found

    def _unlinked(self) -> dict[Place, int]:
        """The labels that have no table, or only a later part. Of several, the last is in no list of tables."""
        unlinked: dict[Place, int] = {}
        for number, place, caption, table in self._captions():
            if says_continued(" ".join(caption.sentences)):
                unlinked.setdefault(place, max(number - 1, 0))
            elif not table:
                unlinked[place] = number
        return unlinked

    def _captions(self) -> Iterator[tuple[int, Place, Caption, Table | None]]:
        for number, page in enumerate(self.pages):
            for index, caption in enumerate(page.reading.captions if page.reading else ()):
                if caption.label and is_of_table(caption.label) and (place := place_labelled(caption.label)):
                    yield number, place, caption, next((t for t in self._tables(number) if t.caption == index), None)

    def _likeliest_pages(self, place: Place, found: dict[Place, int]) -> list[int]:
        """Between its neighbours, and near where it is first cited. A page that could hide it comes first."""
        own = {position: number for (series, position), number in found.items() if series == place[0]}
        low = max((number for position, number in own.items() if position < place[1]), default=0)
        high = min((number for position, number in own.items() if position > place[1]), default=len(self.pages) - 1)
        low, high = sorted((low, high))
        mention = min(max(self._cited.get(place, [low])[0], low), high)

        def rank(number: int) -> tuple[bool, ...]:
            is_near = -1 <= number - mention <= PAGES_AFTER_MENTION
            is_bare = any(table.caption is None and not table.continued for table in self._tables(number))
            return self._opens_line(number, place), is_near and is_bare, is_near and self.pages[number].is_picture

        return sorted(
            range(low, high + 1), key=lambda number: (rank(number), -abs(number - mention - 0.1)), reverse=True
        )

    def _opens_line(self, number: int, place: Place) -> bool:
        return opens_line(self.pages[number].text, place)

    def _tables(self, number: int) -> Sequence[Table]:
        reading = self.pages[number].reading
        return reading.tables if reading else ()

    def _opening(self, number: int) -> Table | None:
        """The table at the page's top. A sideways one is taken to be there."""
        first = next(iter(self._tables(number)), None)
        return first if first and first.box and (first.continued or first.box.y0 < TOP_OF_TEXT) else None

    def _goes_on(self, number: int) -> bool:
        """Also where the later part repeats the whole caption."""
        before, reading = self.pages[number - 1].reading, self.pages[number].reading
        if not (before and reading and reading.tables):
            return False
        labels = [
            (caption := r.caption_of(t)) and caption.label
            for r, t in ((before, before.tables[-1]), (reading, reading.tables[0]))
        ]
        return any(table.continued for table in reading.tables) or labels[0] == labels[1] is not None

    def _look(self, number: int, **more: object) -> None:
        self._sought[number] = sought = self._sought.get(number, Sought())._replace(**more)  # type: ignore[arg-type]
        self.pages[number] = self._read_again(number, sought)

    def _put(self, number: int, table: Table, caption: Caption | None = None, *, is_sure: bool = False) -> None:
        """In place of the table with its id, and with a caption from another page."""
        reading = self.pages[number].reading
        assert reading
        if caption:
            doubts = (*table.doubts, *[Doubt("caption_elsewhere")] * (not is_sure))
            table = replace(table, caption=len(reading.captions), doubts=doubts)
            reading = replace(reading, captions=(*reading.captions, replace(caption, box=None)))
        self.pages[number] = self.pages[number]._replace(reading=reading.with_table(table))


def _is_under(caption: Caption | None, table: Table) -> bool:
    return bool(caption and caption.box and table.box and caption.box.y0 >= table.box.y1 - 2)


def _header(table: Table) -> Rows:
    return table.rows[: table.header_rows]


def _are_alike(one: Table, other: Table) -> bool:
    widths = sorted(table.box.x1 - table.box.x0 for table in (one, other) if table.box)
    return len(one.rows[0]) == len(other.rows[0]) or widths[0] > (1 - SAME_WIDTH) * widths[-1]
