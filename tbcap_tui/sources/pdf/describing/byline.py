"""A paper's authors: the names in one type under its title. A list that may be wrong or short is not given."""

import re
from collections.abc import Sequence

from tbcap_tui.sources.pdf.describing.front import Front, Line, is_apart, is_raised
from tbcap_tui.sources.pdf.describing.names import is_no_name, is_unfinished, names_in
from tbcap_tui.sources.pdf.describing.spelling import key_of
from tbcap_tui.sources.pdf.painted.marks import Run

FIRST_ROWS = 4  # a subtitle or a note can stand between
# In text sizes.
FURTHEST = 9
NEXT_ROW = 1.9
WIDE_GAP = 0.9
_END = re.compile(r"(?i:a ?b ?s ?t ?r ?a ?c ?t|summary|key ?words|editors?\b|(?:\w\.? )?introduction)")
_PROSE = re.compile(r"(?: [a-z]{2,},?){5}")


def authors_of(front: Front, title: Sequence[Line], stated: Sequence[str], printed: str) -> tuple[str, ...]:
    read = _under(front, title) if title else ()
    page = key_of(printed) if stated else ""
    for names in map(names_in, stated):
        # Many files state only their first author, and some their typesetter.
        is_printed = len(names) > 1 and all(key_of(name) in page for name in names)
        if is_printed and {*map(key_of, read)} < {*map(key_of, names)}:
            return names
    return read


def _under(front: Front, title: Sequence[Line]) -> tuple[str, ...]:
    left, right, last = min(line.left for line in title), max(line.right for line in title), title[-1]
    below = [line for line in front.lines if line.base > last.base + last.size / 2]
    under = [line for line in below if line.left < right and line.right > left]
    rows = _rows(under)[:FIRST_ROWS]
    for number, first in enumerate(rows):
        if _END.match(first.text) or first.base > last.base + FURTHEST * last.size:
            break
        # Names can stand side by side, wider than the title, but a column at the side has a size of its own.
        among = [line for line in below if line.right > left or abs(line.size - first.size) < 0.1]
        runs = front.row(first, among)
        face = next((run for run in runs if run.text.isupper() and not is_raised(run, first)), None)
        opening = _text(runs, first, face) if face else ""
        if face and (names_in(opening) or names_in(opening.rpartition(",")[0])):
            is_rest = any((row.font, round(row.size)) == (first.font, round(first.size)) for row in rows[:number])
            return () if is_rest else _from(front, first, face, opening, among)
    return ()


def _rows(lines: Sequence[Line]) -> list[Line]:
    """The line of the largest type in each row of words."""
    rows: list[Line] = []
    for line in lines:
        if re.search(r"[^\W\d_]{2}", line.text):
            if not rows or line.base - rows[-1].base > 0.5 * max(line.size, rows[-1].size):
                rows.append(line)
            elif line.size > 1.05 * rows[-1].size:
                rows[-1] = line
    return rows


def _from(front: Front, first: Line, face: Run, byline: str, among: list[Line]) -> tuple[str, ...]:
    """The first row, and the later ones that are in its type."""
    before, has_ended = first, False
    for line in _rows([line for line in among if line.base > first.base + 0.5 * first.size]):
        is_next = line.base - before.base < NEXT_ROW * first.size
        if _END.match(line.text) or (_PROSE.search(line.text) and not is_next):
            break
        is_alike = line.font.name == face.font.name or (is_next and not is_no_name(line.text))
        if abs(line.size - first.size) > 0.3 or not is_alike:
            continue
        row = _text(front.row(line, among), line, face)
        if sum(map(str.isalpha, row)) < 2:
            continue
        longer = _joined(byline, row, is_wrapped=is_next and abs(line.left - first.left) < 1)
        # The row's last name may be cut, and go on in the next.
        if not (names_in(longer) or all(names_in(each.rpartition(",")[0]) for each in (row, longer))):
            is_open = re.search(r"(?:[a-z.],|\band|&)$", before.text) or row.startswith("and ")
            if is_next and not has_ended and (is_open or not (is_no_name(row) or "@" in line.text)):
                return ()  # the list goes on, and cannot be read
            has_ended = True
        elif has_ended:
            return ()  # addresses are in the same type, and a town cannot be told from a name
        else:
            byline, before = longer, line
    return names_in(byline)


def _joined(byline: str, row: str, *, is_wrapped: bool) -> str:
    if byline.endswith(("-", "\ufffe")):
        return f"{byline[:-1]}-{row}"
    end, start = (re.split(r",|\band\b", part)[at] for part, at in ((byline, -1), (row, 0)))
    is_one_name = (is_wrapped and "," in byline) or is_unfinished(end)
    return f"{byline} {row}" if is_one_name and start.strip() else f"{byline}, {row}"


def _text(runs: Sequence[Run], line: Line, face: Run) -> str:
    """With a comma for each mark, wide gap and word in another type, such as an address."""
    parts: list[str] = []
    is_kept = False
    for at, run in enumerate(runs):
        before = runs[at - 1] if at else None
        is_mark = (
            is_raised(run, line)
            or run.size < 0.68 * face.size
            or not (run.text[0].isalpha() or run.text in ".-‐‑'’()@\ufffe")
        )
        if not before or is_apart(before, run) or parts[-1] == ",":
            is_kept = run.font.name == face.font.name and run.size > 0.75 * face.size
            parts.append(", " if before and run.x0 - before.x1 > WIDE_GAP * face.size else " ")
        parts.append("," if is_mark or not is_kept else run.text)
    return re.sub(r"\S*@\S*", ",", "".join(parts)).strip()
