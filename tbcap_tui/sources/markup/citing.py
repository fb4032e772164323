"""Gives each table the paragraphs that cite it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate

from tbcap_tui.paper.labels import (
    Place,
    citations_in,
    cites,
    follows_supplement,
    is_of_table,
    place_labelled,
    places_named,
)
from tbcap_tui.paper.reading import Cited, Reading
from tbcap_tui.sources.markup.article import Paragraph
from tbcap_tui.sources.markup.floats import Float, readings_of, sentences_of
from tbcap_tui.sources.markup.limits import MOST_CITING, PastLimit
from tbcap_tui.sources.markup.marks import REFERENCE, plain, references_in

_MAY_LIST = re.compile(r"[Tt](?:ab|AB|bl)\S{0,4} ?[\w.]{1,8} ?(?:[-–—−,&(]|and|or|to|through)")
_HEADINGS_NUMBER = re.compile(r"^\d{1,2}(?:\.|(?:\.\d{1,2})+\.?) (?=[^a-z])")  # but "2.5 mg of salt" is a title
_ENDLESS_RANGE = re.compile(r"(?:[-–—−]|to|through) ?[A-Z.-]{0,3}\d{3}")  # too slow to list, and never meant


def pages_and_body(
    floats: Iterable[Float], marked: Iterable[Paragraph]
) -> tuple[tuple[Reading, ...], tuple[Paragraph, ...]]:
    """The paragraphs come with their marks, and go without."""
    readings = readings_of(floats)
    targets = _Targets(readings)
    body, linked = list[Paragraph](), dict[int, list[tuple[int, set[int]]]]()
    for heading, source in marked:
        if text := plain(source):
            if REFERENCE[0] in source and (found := targets.linked_in(source)):
                linked[len(body)] = found
            body.append(Paragraph(heading and _HEADINGS_NUMBER.sub("", heading), text))
    unlinked = set(targets.labels).difference(*(pages for found in linked.values() for _, pages in found))
    citing: dict[int, dict[int, list[str]]] = defaultdict(dict)  # by page and paragraph, the mentions
    split, size = dict[int, tuple[str, ...]](), 0
    for at, (_, text) in enumerate(body):
        if at in linked or (unlinked and targets.are_named(text, unlinked)):
            split[at] = sentences_of(text)
            for sentence, pages in zip(split[at], _by_sentence(split[at], linked.get(at, [])), strict=True):
                pages -= targets.not_meant(sentence, pages)
                if unlinked or (pages and _MAY_LIST.search(sentence)):
                    pages.update([*targets.named_in(sentence, pages, unlinked)])
                for page in pages:
                    size += len(text) * (at not in citing[page])
                    citing[page].setdefault(at, []).append(sentence)
            if size > MOST_CITING:
                raise PastLimit(1, f"the paragraphs that cite its tables come to {MOST_CITING:,} characters")
    cited = (_with_text(reading, citing[page], body, split) for page, (reading, _) in enumerate(readings))
    return tuple(cited), tuple(body)


class _Targets:
    """The pages, by their ids and by their labels."""

    def __init__(self, readings: list[tuple[Reading, set[str]]]) -> None:
        self.labels: dict[int, str] = {}
        self._by_id: dict[str, set[int]] = defaultdict(set)
        self._by_place: dict[Place, list[int]] = defaultdict(list)
        for page, (reading, ids) in enumerate(readings):
            for name in ids:
                self._by_id[name].add(page)
            label = reading.captions[0].label if reading.captions else None
            if label and is_of_table(label.capitalize()) and (place := place_labelled(label)):
                self.labels[page] = label
                self._by_place[place].append(page)
        self._sharing = {page for pages in self._by_id.values() if len(pages) > 1 for page in pages}

    def linked_in(self, marked: str) -> list[tuple[int, set[int]]]:
        found = [(at, {p for name in ids for p in self._by_id.get(name, ())}) for at, ids in references_in(marked)]
        return [each for each in found if each[1]]

    def not_meant(self, sentence: str, pages: set[int]) -> set[int]:
        """Tables side by side can share one id. Then the sentence's words tell them apart, if they name any."""
        sharing = {page for page in pages & self._sharing if page in self.labels}
        others = {page for page in sharing if not cites(sentence, self.labels[page])}
        return set() if others == sharing else others

    def are_named(self, text: str, pages: set[int]) -> bool:
        may_name = "Tab" in text or "TAB" in text or "tab" in text
        return may_name and next(self.named_in(text, (), pages), None) is not None

    def named_in(self, text: str, linked: Iterable[int], unlinked: set[int]) -> Iterator[int]:
        """Words count where they list or span a table that is linked, and for a table that nothing links."""
        text = _ENDLESS_RANGE.sub(" ", text)
        for start, end, _ in citations_in(text):
            if not follows_supplement(text, start):
                words = text[start:end]
                pages = (page for place in places_named(words) for page in self._by_place.get(place, ()))
                named = {page for page in pages if cites(words, self.labels[page])}
                yield from named & unlinked if named.isdisjoint(linked) else named


def _by_sentence(sentences: tuple[str, ...], links: list[tuple[int, set[int]]]) -> list[set[int]]:
    ends = [*accumulate(len(sentence) - sentence.count(" ") for sentence in sentences)]
    found: list[set[int]] = [set() for _ in sentences]
    for offset, pages in links:
        found[min(bisect_right(ends, offset), len(ends) - 1)] |= pages
    return found


def _with_text(
    reading: Reading, mentions: dict[int, list[str]], body: list[Paragraph], split: dict[int, tuple[str, ...]]
) -> Reading:
    starts = [0, *accumulate(len(split[at]) for at in mentions)][:-1]
    section = body[min(mentions)].heading if mentions else None
    return replace(
        reading,
        sentences=tuple(sentence for at in mentions for sentence in split[at]),
        cited=Cited(section, tuple(starts), tuple(sentence for each in mentions.values() for sentence in each)),
    )
