"""Finds on a page, by its type, what may be headings, and where its body text may cite a table."""

import re
from collections import Counter
from collections.abc import Iterator

from pypdfium2 import PdfTextPage

from tbcap_tui.sources.pdf.describing.faces import Faces
from tbcap_tui.sources.pdf.results import Heading, Landmarks
from tbcap_tui.sources.pdf.text.tokens import Style

SAMPLES = 7  # lines, to learn the page's body type from
MOST_LINES = 3  # of a heading
# Shares of the body's size.
SMALLER, SMALLEST_HEADING, SMALLEST_BODY = 0.93, 0.85, 0.82
_NUMBER = re.compile(r"(?:\d{1,2}(?:\.\d{1,2}){0,3}\.?|[A-Z](?:\.\d{1,2}){1,3}\.?|[IVX]{1,4}\.|[A-Z]\.)\s+(?:\|\s+)?")
_STOP = re.compile(r"[.:?] *(?=[A-Z(])|[.:?] +(?=\S)")
_LABEL = re.compile(r"\n\w+\.? ?\w+(?:[.:|]|\s+[A-Z|])")
# Neither a formula nor a row of numbers.
_OPENING = re.compile(rf"\n(?=[\dA-Z])(?![^\r]{{0,40}}(?:=|\d \d|\d ±))(?:({_NUMBER.pattern})\W?\w|[A-Z])")
_GOES_ON = re.compile(r"\n[a-z]{2}[^\r]{30}")
_PROSE = re.compile(r"[^\r]{0,60}?[a-z]{2},? [a-z]{2,},? [a-z]{2}")
_TABLE_WORD = (re.compile(r"T(?:ab|AB|a\ufffeble)"), re.compile(r"tables?\s+[\dIVX]"))

Face = tuple[str, float]


def landmarks_of(text: PdfTextPage, printed: str, style: Style, *, with_headings: bool) -> Landmarks:
    words = sorted(found.start() for pattern in _TABLE_WORD for found in pattern.finditer(printed))
    if not (words or with_headings):
        return Landmarks()
    page = _Page(text, printed)
    body = page.body_face(style.body_size)
    headings = page.headings(body) if with_headings else ()
    return Landmarks(tuple(headings), tuple(at for at in words if page.is_in_body(at + 1, body)))


class _Page:
    def __init__(self, text: PdfTextPage, printed: str) -> None:
        self._printed, self._faces = f"\n{printed}\r\n", Faces(text, printed)  # so every line has both its ends

    def body_face(self, usual_size: float) -> Face:
        """The methods can be in smaller type than the rest, and a page can have no prose but a caption."""
        starts = [found.start() + 1 for found in _GOES_ON.finditer(self._printed)]
        faces = [face for face, _ in Counter(map(self._face, starts[:: len(starts) // SAMPLES + 1])).most_common()]
        body = next((face for face in faces if abs(face[1] - usual_size) < 0.3), faces[0] if faces else None)
        return ("", usual_size) if not body or 3 < body[1] < SMALLEST_BODY * usual_size else body

    def headings(self, body: Face) -> Iterator[Heading]:
        done = 0
        for found in _OPENING.finditer(self._printed):
            if found.start() >= done:
                face = self._face(found.end() - 1)
                if (face != body or found[1]) and face[1] > SMALLEST_HEADING * body[1]:
                    heading, done = self._heading(found, face, body)
                    if heading:
                        yield heading

    def _face(self, at: int) -> Face:
        font, size = self._faces.at(self._faces.index_of(at - 1))
        return font.name, round(size, 1)

    def is_in_body(self, at: int, body: Face) -> bool:
        """Small type is a note's or a caption's, and so is a label in its own type that opens a line."""
        face = self._face(at)
        return face[1] > SMALLER * body[1] and (face == body or not _LABEL.match(self._printed, at - 1))

    def _heading(self, opening: re.Match[str], face: Face, body: Face) -> tuple[Heading | None, int]:
        """And where it ends."""
        printed, start = self._printed, opening.start() + 1
        end, line = printed.find("\r", start), opening.end()
        if face == body:  # only its number sets it apart
            words = printed[start:end].rstrip()
            is_heading = words.isupper() or (
                re.match(r"\d+\.\d\S* +[A-Z]", words) and not re.search(r"\. ", printed[line:end] + " ")
            )
            return Heading(start - 1, words, face, False, self._is_prose(end + 2, body)) if is_heading else None, end
        for _ in range(MOST_LINES):
            for stop in _STOP.finditer(printed, line, end):
                if self._face(stop.end()) == body != self._face(stop.start() - 1):
                    return Heading(start - 1, printed[start : stop.start() + 1], face, True, True), end
            inside = [max(line - 1, end - 3), *([] if opening[1] else [(line + end) // 2])]
            if body in map(self._face, inside):
                break
            line, following = end + 2, printed.find("\r", end + 2)
            if following < 0 or _NUMBER.match(printed, line) or not self._is_more(line, following, face, body):
                return Heading(start - 1, printed[start:end], face, False, self._is_prose(line, body)), end
            end = following
        return None, end

    def _is_more(self, start: int, end: int, face: Face, body: Face) -> bool:
        """A name in italics can open a heading's second line."""
        first = self._face(start)
        return first == face or (first != body and first[1] == face[1] and self._face(max(start, end - 3)) == face)

    def _is_prose(self, start: int, body: Face) -> bool:
        found = _PROSE.match(self._printed, start)
        return bool(found and self._face(found.end() - 1) == body)
