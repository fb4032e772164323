"""The section in which a paper first cites each table. This runs in the parent process, and needs no PDFium."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tbcap_tui.paper.labels import PREFIXES, Place, citations_in, follows_supplement, label_of, split_label
from tbcap_tui.sources.pdf.describing.spelling import joined_lines, key_of
from tbcap_tui.sources.pdf.results import Heading, Opening, PageResult
from tbcap_tui.sources.tex_fonts import LIGATURES

MOST_WORDS = 28
MOST_REPEATS = 3  # more are a running head's
_NUMBER = re.compile(
    r"(?:Appendix [A-Z][.:]?|\d{1,2}(?:\.\d{1,2}){0,3}\.?|[A-Z](?:\.\d{1,2}){1,3}\.?|[IVX]{1,4}\.|[A-Z]\.)\s+(?:\|\s+)?"
)
_LETTER = re.compile(r"(?:[A-Z]|[IVX]+) +")
_END = re.compile(r"[.:?\r]|$")
_NO_SECTION = re.compile(
    r"(?:Theorem|Lemma|Proof|Definition|Proposition|Corollary|Remark|Example|Assumption|Notes?|Source|Key ?words)\b"
)
_OUTSIDE_BODY = re.compile(r"abstract|summary\d*$|references|bibliography|contents|listof")
_COMMON = re.compile(r"(?:introduction|background|materials?|methods?|results?|discussion|conclusions?|and)+")
_OF_ANOTHER_WORK = re.compile(r" (?:of|in|from) (?:\[\d|[Rr]ef|[A-Z][a-z]+ (?:et al|\(\d))")

Position = tuple[int, int]  # a page, and a place in its text


def sections_of(opening: Opening, pages: Sequence[PageResult]) -> dict[str, str]:
    """By the table's label: the heading over the first sentence that cites it, without its number."""
    cited = [
        ((number, at), place)
        for number, page in enumerate(pages)
        for at in page.landmarks.citing
        for place in _cited_at(page.text, at)
    ]
    headings = sorted(_headings(opening, pages).items()) if cited else []
    own_title = key_of(opening.description.title or "")
    sections: dict[str, str] = {}
    for where, place in cited:
        before = bisect_left(headings, (where, ""))
        title = headings[before - 1][1] if before else ""
        key = key_of(title)
        if not _OUTSIDE_BODY.match(key) and not (len(key) > 20 and key[:40] == own_title[:40]):
            sections.setdefault(label_of(place), title)
    return {label: title for label, title in sections.items() if title}


def _cited_at(text: str, at: int) -> set[Place]:
    before, words = text[max(at - 30, 0) : at], text[at : at + 80].replace("a\ufffeble", "able")
    _, end, places = next((each for each in citations_in(words) if not each[0]), (0, 0, set()))
    if not places or before[-1:].isalpha() or _OF_ANOTHER_WORK.match(words, end):
        return set()
    if before.rstrip().endswith(PREFIXES) or follows_supplement(text, at):
        return set()
    opens_line = not before.strip() or before.endswith("\n")
    is_in_sentence = re.search(r"(?:\b[a-z]+|[,(])\s+$", before) and re.match(r"\.\s|\s", words[end:])
    reads_on = re.match(r"[,;)]|\s+(?!cont)[a-z]", words[end:])
    return places if not opens_line or reads_on or is_in_sentence else set()


def _headings(opening: Opening, pages: Sequence[PageResult]) -> dict[Position, str]:
    """An empty one begins a section whose name is not known."""
    marks = [(page, title) for page, title, _ in opening.outline if not split_label(title)]
    letter = "^[A-H] " if sum(title[:1].isdigit() for _, title in marks) > 2 else "^"  # an appendix's
    marks = [(page, _title(re.sub(letter, "", title), "")) for page, title in marks]
    headings = dict(_by_type(pages, {key_of(title): title for _, title in marks}))
    placed = {(number, key_of(title)): (number, at) for (number, at), title in headings.items()}
    before: Position | None = None
    for page, title in marks:
        key = key_of(title)
        if not (0 <= page < len(pages) and key):
            continue
        # LaTeX can set a bookmark at the foot of the page before.
        if position := placed.get((page, key)) or placed.get((page + 1, key)):
            before = position
        elif position := _line_of(pages, page, title, before):
            headings[before := position] = title
        elif before and not any(number == page and own[:10] == key[:10] for number, own in placed):
            headings.setdefault(max((page, 0), (before[0], before[1] + 1)), "")
    return headings


def _by_type(pages: Sequence[PageResult], listed: Mapping[str, str]) -> Iterator[tuple[Position, str]]:
    """`listed` has the outline's spelling of each of its headings."""
    found = [
        (number, heading, title, key_of(title))
        for number, page in enumerate(pages)
        for heading in page.landmarks.headings
        if _reads_as_title(title := _title(heading.text, page.text))
        and (number or not heading.is_run_in or not heading.text.endswith(":"))  # a part of the abstract
    ]
    repeats = Counter(key for *_, key in found)
    leading = [heading for _, heading, _, _ in found if heading.leads_prose]
    faces = Counter((heading.face, heading.is_run_in) for heading in leading)
    numbered = [heading.face for heading in leading if _is_numbered(heading)]
    is_appendix = False
    for number, heading, title, key in found:
        is_usual = faces[heading.face, heading.is_run_in] > 1
        is_appendix = is_appendix or key in ("references", "bibliography")
        if is_appendix and len(numbered) > 2 and re.match("[A-H] [A-Z]", title):
            title, key = title[2:], key[1:]
        if key in listed:
            is_heading = heading.leads_prose or is_usual or _is_numbered(heading)
        elif repeats[key] > MOST_REPEATS or title.split()[0].islower():
            is_heading = False
        elif _is_numbered(heading):
            is_heading = heading.leads_prose or (is_usual and heading.face in numbered)
        elif _OUTSIDE_BODY.match(key) or (is_usual and _COMMON.fullmatch(key)):
            is_heading = True
        elif len(numbered) > 2:  # where sections have numbers, other headings are only those of paragraphs
            is_heading = heading.leads_prose and not heading.is_run_in and heading.face in numbered and "," not in title
        elif heading.is_run_in:
            is_heading = is_usual and heading.text.endswith(".")
        else:
            is_heading, title = heading.leads_prose, title if is_usual or len(title.split()) < 4 else ""
        if is_heading:
            yield (number, heading.at), listed.get(key, title)


def _line_of(pages: Sequence[PageResult], page: int, title: str, before: Position | None) -> Position | None:
    """Of the lines that open with this heading, the one that is most like a heading, and follows the one before."""
    key, opening = key_of(title), re.split(r"\W|f[fil]", title)[0][:8] or title[0]
    found = []
    for number in range(page, min(page + 2, len(pages))):
        text = pages[number].text
        for at in (at for spelling in {opening, opening.upper()} for at in _places_of(spelling, text)):
            start = text.rfind("\n", 0, at) + 1
            is_numbered = bool(_NUMBER.fullmatch(text, start, at) or _LETTER.fullmatch(text, start, at))
            if is_numbered or not text[start:at].strip():
                words = text[at : at + len(title) + 12]
                if end := next((end for end in _END.finditer(words) if key_of(words[: end.start()]) == key), None):
                    is_early = before is not None and (number, start) <= before
                    is_run_in = not re.match(r"\W*\r", words[end.start() :])
                    found.append((not is_numbered, number, is_run_in, is_early, start))
        if found and not min(found)[0]:
            break
    return (min(found)[1], min(found)[-1]) if found else None


def _places_of(word: str, text: str) -> Iterator[int]:
    at = -1
    while (at := text.find(word, at + 1)) >= 0:
        yield at


def _is_numbered(heading: Heading) -> bool:
    return bool(_NUMBER.match(heading.text))


def _title(heading: str, page: str) -> str:
    number = _NUMBER.match(heading)
    words = heading[number.end() if number else 0 :].translate(LIGATURES).replace("``", "“").replace("''", "”")
    return "".join(filter(str.isprintable, joined_lines(words.split("\r\n"), page))).rstrip(".: ")


def _reads_as_title(title: str) -> bool:
    letters = sum(map(str.isalpha, title))
    if letters <= max(2, 0.6 * len(title)) or len(title.split()) > MOST_WORDS:
        return False
    return not (split_label(title) or _NO_SECTION.match(title) or re.search(r"[=@©]|://|\d%.*\d%", title))
