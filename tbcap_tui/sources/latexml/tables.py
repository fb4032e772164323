"""A document's tables, each with its own caption, however its author nested the floats."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator

from tbcap_tui.paper.reading import Table
from tbcap_tui.sources.latexml.inline import FLOATS, classes, footnotes_in
from tbcap_tui.sources.latexml.parts import PANEL, Part, parts_of
from tbcap_tui.sources.latexml.tabular import read_tabular
from tbcap_tui.sources.markup.floats import (
    PICTURE_TABLE,
    Float,
    table_of_text,
    with_fault,
    with_notes,
    with_sub_caption,
)
from tbcap_tui.sources.markup.inline import Element
from tbcap_tui.sources.markup.limits import Allowance, check_tables
from tbcap_tui.sources.markup.marks import FAULT, plain

_UNSURE = "its float has several captions, and does not show which is its own"


def floats_of(document: Element) -> Iterator[Float]:
    allowance, count = Allowance(), 0
    for holder in _outermost(document):
        parts = _without_repeats([*parts_of(holder)])
        if "ltx_table" in classes(holder) or any(part.kind == "caption" for part in parts):
            count += max(Counter(part.kind for part in parts if part.kind != "text").values(), default=1)
            check_tables(count, holder.sourceline)
            yield from _floats(holder, parts, allowance)


def _outermost(document: Element) -> Iterator[Element]:
    waiting = [document]
    while waiting:
        element = waiting.pop()
        if classes(element) & FLOATS:
            yield element
        elif element.tag != "math":
            waiting += reversed(element)


def _without_repeats(parts: list[Part]) -> list[Part]:
    """LaTeXML can write a float's last caption twice."""
    first = {(part.label, part.text): part for part in reversed(parts) if part.kind == "caption"}
    return [part for part in parts if part.kind != "caption" or first[part.label, part.text] is part]


def _floats(holder: Element, parts: list[Part], allowance: Allowance) -> Iterator[Float]:
    beside = _beside(holder) if all(part.kind == "caption" for part in parts) else []
    parts = parts + beside[:1]
    bodies = [at for at, part in enumerate(parts) if part.kind in ("tabular", "picture")]
    captions = [at for at, part in enumerate(parts) if part.kind in ("caption", "figure_caption")]
    owners, unsure = _owners(parts, bodies, captions, holder)
    tables = _tables(parts, bodies, holder, allowance)
    of_tables: list[int | None] = [at for at in captions if parts[at].kind == "caption"]
    for caption in of_tables if captions else [None]:
        own = [at for at in bodies if owners.get(at) == caption]
        found = [with_fault(tables[at], _UNSURE) if at in unsure or beside[1:] else tables[at] for at in own]
        found = found or [table_of_text((p.text for p in parts if p.kind == "text"), allowance, holder.sourceline)]
        elements = [parts[at].element for at in ([] if caption is None else [caption]) + own]
        ids = {name for each in elements for outer in _around(each, holder) if (name := outer.get("id"))}
        if caption is not None:
            found[-1] = with_notes(found[-1], footnotes_in(parts[caption].element))
            yield Float(parts[caption].label, [parts[caption].text], found, ids)
        elif own:
            yield Float("", [], found, ids)


def _beside(holder: Element) -> list[Part]:
    r"""The tabular after or before a caption that stands alone, as that of \captionof does."""
    neighbours = [each for each in (holder.getnext(), holder.getprevious()) if each is not None]
    blocks = (each for each in neighbours if classes(each) & {"ltx_para", "ltx_tabular", "ltx_inline-block", "ltx_p"})
    return [part for block in blocks for part in parts_of(block) if part.kind == "tabular"]


def _around(element: Element, holder: Element) -> list[Element]:
    """Itself and what it stands in, outwards to the float."""
    found = [element]
    while found[-1] is not holder and (parent := found[-1].getparent()) is not None:
        found.append(parent)
    return found if found[-1] is holder else [element, holder]


def _within(parts: list[Part], chosen: list[int], holder: Element) -> dict[Element, list[int]]:
    """For each element of the float, those of the chosen parts that it holds."""
    found: dict[Element, list[int]] = {}
    for at in chosen:
        for outer in _around(parts[at].element, holder):
            found.setdefault(outer, []).append(at)
    return found


def _owners(
    parts: list[Part], bodies: list[int], captions: list[int], holder: Element
) -> tuple[dict[int, int], set[int]]:
    """Each body's caption, and the bodies for which that is a guess. All are indexes of parts.

    A body belongs to a caption of the smallest element that holds both. Where that has several, their order decides.
    """
    within, scopes = _within(parts, captions, holder), defaultdict[Element, list[int]](list)
    for at in bodies:
        for scope in [outer for outer in _around(parts[at].element, holder) if outer in within][:1]:
            scopes[scope].append(at)
    owners, unsure = dict[int, int](), set[int]()
    for scope in sorted(scopes, key=lambda each: -len(_around(each, holder))):
        taken = set(owners.values())
        free = [at for at in within[scope] if at not in taken]
        unsure.update(scopes[scope] * (not free))
        free = free or within[scope]
        for kind, wanted in (("tabular", "caption"), ("picture", "figure_caption")):
            is_mixed = len({parts[at].kind for at in free}) > 1
            own = [at for at in scopes[scope] if parts[at].kind == kind or not is_mixed]
            rivals = [at for at in free if parts[at].kind == wanted or not is_mixed]
            owners |= _in_order(own, rivals)
            unsure.update(own * (len(rivals) not in (1, len(own))))
    return owners, unsure


def _in_order(bodies: list[int], captions: list[int]) -> dict[int, int]:
    if len(bodies) == len(captions) or not bodies:
        return dict(zip(bodies, captions, strict=False))
    if captions[0] < bodies[0]:
        return {body: max(at for at in captions if at < body) for body in bodies}
    return {body: min((at for at in captions if at > body), default=captions[-1]) for body in bodies}


def _tables(parts: list[Part], bodies: list[int], holder: Element, allowance: Allowance) -> dict[int, Table]:
    """By the index of its part, each with its sub-caption and its notes."""
    tables = {
        at: read_tabular(parts[at].element, allowance) if parts[at].kind == "tabular" else PICTURE_TABLE
        for at in bodies
    }
    titles = [at for at, part in enumerate(parts) if part.kind == "sub_caption"]
    if not titles:
        titles = [at for at, part in enumerate(parts) if part.kind == "text" and PANEL.match(plain(part.text))]
        titles *= len(titles) == len(bodies) > 1
    titled, unsure = _owners(parts, bodies, titles, holder)
    for at, title in titled.items():
        if at not in unsure:
            tables[at] = with_sub_caption(tables[at], f"{parts[title].label} {parts[title].text}")
    notes, within = defaultdict[int, list[str]](list), _within(parts, bodies, holder)
    # Beside a figure, text that stands outside the table's own box may be the figure's.
    if any(part.kind == "figure_caption" for part in parts):
        within.pop(holder, None)
        within = {scope: own for scope, own in within.items() if "ltx_flex_figure" not in classes(scope)}
    for at in sorted({at for at, part in enumerate(parts) if part.kind == "text"}.difference(titles)):
        if near := next((within[outer] for outer in _around(parts[at].element, holder) if outer in within), None):
            notes[near[max(bisect(near, at) - 1, 0)]].append(parts[at].text)
    for at, texts in notes.items():
        if FAULT in "".join(texts):
            tables[at] = with_fault(tables[at], "its float holds something that was not converted")
        worded = [text.replace(FAULT, "") for text in texts if any(map(str.isalnum, plain(text)))]
        tables[at] = with_notes(tables[at], worded)
    return tables
