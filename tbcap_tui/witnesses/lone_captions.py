"""The captions that stand for a table which was not read, whatever else was found under their numbers."""

from collections.abc import Sequence

from tbcap_tui.layout.geometry import shared_height, shared_width
from tbcap_tui.paper.labels import is_among, says_continued
from tbcap_tui.paper.reading import Box, Caption, Reading

NO_ROOM = 40  # thousandths of the page's height: no table fits in between
SAME_TITLE = 20  # letters


def lone_labels(readings: Sequence[Reading | None]) -> dict[int, list[str]]:
    """By page. An entry in a list of tables is none, nor is a caption whose table is on another page."""
    linked = [c for reading in readings if reading for c in map(reading.caption_of, reading.tables) if c]
    found: dict[int, list[str]] = {}
    for number, reading in enumerate(readings):
        used = {table.caption for table in reading.tables} if reading else set()
        unlinked = [caption for at, caption in enumerate(reading.captions if reading else ()) if at not in used]
        for caption in unlinked:
            if not (reading and caption.label and caption.sentences):
                continue
            is_listed = any(other is not caption and _adjoin(caption.box, other.box) for other in unlinked)
            if says_continued(" ".join(caption.sentences)):
                # A reminder can stand under a part.
                own = [other.label or "" for at, other in enumerate(reading.captions) if at in used]
                is_known = is_among(caption.label, own) or any(_adjoin(caption.box, t.box) for t in reading.tables)
            else:
                is_known = any(_repeats(caption, other) for other in linked)
            if not (is_listed or is_known or caption.label in found.get(number, ())):
                found.setdefault(number, []).append(caption.label)
    return found


def _adjoin(one: Box | None, other: Box | None) -> bool:
    return bool(one and other and shared_width(one, other) > 0 and shared_height(one, other) > -NO_ROOM)


def _repeats(caption: Caption, other: Caption) -> bool:
    """A list can shorten a title."""
    own, theirs = ("".join(filter(str.isalpha, "".join(c.sentences))).lower()[:SAME_TITLE] for c in (caption, other))
    return is_among(caption.label or "", [other.label or ""]) and (own.startswith(theirs) or theirs.startswith(own))
