"""The running prose of a page: what is left without floats, heads, footnotes and references, in reading order."""

import re
from collections.abc import Sequence

from tbcap_tui.layout.page import Page
from tbcap_tui.layout.text.columns import Gutter, in_reading_order
from tbcap_tui.layout.text.furniture import without_furniture
from tbcap_tui.layout.text.lines import ENDS_SENTENCE, Line, are_scraps, blocks_of, is_tabular, usual_pitch
from tbcap_tui.layout.text.prose import run_together
from tbcap_tui.paper.labels import is_to_be_continued, says_continued, split_label
from tbcap_tui.paper.sentences import is_credits_heading, prose_among, split_sentences

FORMULA = "[equation]"
DISPLAY_INDENT = 2.5  # ems
LONGEST_HEADING = 14  # words
LONGEST_ENTRY = 4  # lines, in a bibliography
LEAST_WORDS = 2

_EQUATION_NUMBER = re.compile(r"\([A-Z]?[\d.]+[a-z]?\)")
MATHS_FONT = re.compile("CMMI|CMSY|CMEX|Math|MSBM|txsy|txmi|pxmi|pxsy|Symbol|MTMI|MTSY")
_BOLD = re.compile("Bold|CMBX|SFBX|Medi|-B|CMCSC|Caps")
_NUMBERED_HEADING = re.compile(r"(Appendix )?(\d{1,2}(\.\d{1,2})*\.?|[IVX]+\.|[A-Z](\.\d)*[.:]) [A-Z]")
_REFERENCES = re.compile(r"([\dIVX]+\.? )?(references|bibliography|bibliographical references)", re.I)
_ENTRY = re.compile(r"\[\d{1,3}\] ?[A-Z]|\d{1,3} ?[A-Z]\.[ -]")
_BULLET = re.compile(r"[•◦▪∗–] ")
_WORD = re.compile(r"(?<![\w{])[^\W\d_]{2,}")


def body_sentences(lines: Sequence[Line], page: Page, gutter: Gutter | None) -> tuple[str, ...]:
    """`gutter` is None for a page of one column."""
    aside = page.margin_words([line.words for line in lines])
    lines = [rest for line in lines if (rest := line.without(aside))]
    pitch = usual_pitch(in_reading_order(lines, gutter), page.size)
    passages: list[list[str]] = [[]]
    in_references = in_credits = False
    for run in in_reading_order(without_furniture(lines, page, gutter, pitch), gutter):
        prose = [line for line in run if len(line.words) > 5] or run
        margin = sorted(line.x0 for line in prose)[len(prose) // 4]
        first_entry = _first_reference(run)
        headings = page.heading_words([line.words for line in run], pitch)
        for block in blocks_of(run, pitch, page.size):
            for line in block:
                in_references = in_references or line is first_entry
                kind = _kind(line, block, margin, page)
                rest = line if kind == "formula" else line.without(headings)
                if kind == "heading" or (rest is not line and not in_references):
                    name = " ".join(word.text for word in line.words if word in headings) or line.raw_text
                    in_references = bool(_REFERENCES.fullmatch(name))
                    in_credits = is_credits_heading(name) and not page.keeps_credits
                    passages.append([])
                if kind == "formula":
                    _add_formula(passages[-1], line)
                elif rest and (kind == "prose" or rest is not line) and not (in_references or in_credits):
                    text = page.line_text(rest.words).lstrip(".: " if rest is not line else "")
                    if _BULLET.match(text) and (text[0] in "•◦▪" or text[2:3].isupper()):
                        passages.append([])
                        text = text[2:]
                    passages[-1].append(text)
        in_credits &= len(run[-1].words) > 4 and not ENDS_SENTENCE.search(run[-1].raw_text)  # as a footnote's end
    texts = (run_together(passage, page) for passage in passages if passage)
    sentences = (each for text in texts for each in prose_among(split_sentences(text), page.keeps_credits))
    return tuple(s for s in sentences if len(s) > 80 or len(_WORD.findall(s.replace(FORMULA, ""))) >= LEAST_WORDS)


def _first_reference(run: Sequence[Line]) -> Line | None:
    """Where a numbered bibliography begins that has neither a heading nor the role."""
    entries = [index for index, line in enumerate(run) if _ENTRY.match(" ".join(word.text for word in line.words[:3]))]
    close = (first for first, third in zip(entries, entries[2:], strict=False) if third - first <= 2 * LONGEST_ENTRY)
    return next((run[first] for first in close), None)


def _kind(line: Line, block: Sequence[Line], margin: int, page: Page) -> str:
    words, plain, indented = line.words, line.plain_words(), line.x0 - margin > DISPLAY_INDENT * page.size.em
    if len(block) > 2 and len(words) > 6 and not indented and line.share_in_role("paragraph") == 1:
        return "prose" if plain > 1 or not _is_formula(line, indented, page) else "formula"
    label = split_label(text := line.raw_text)
    if len(words) < 9 and (says_continued(label.rest) if label else is_to_be_continued(text)):
        return "other"
    is_centred_capitals = len(words) < 4 and text.isupper() and indented and not are_scraps(words)
    if is_centred_capitals or line.share_in_role("heading", "title") > 0.6 or _is_heading(line, block):
        return "heading"
    if line.share_in_role("reference", "footer", "author", "date") > 0.5:
        return "other"
    if _is_formula(line, indented, page):
        return "formula"
    if len(block) == 1 and indented and (plain < 4 or text.startswith("(")):
        return "other"  # a label in a drawing, or a panel's title
    if line.share_in_role("figure") > 0.5 and plain < 5:
        return "other"
    cells = line.pieces(2 * page.size.em)
    return "other" if len(cells) > 2 and is_tabular(cells, page.size) else "prose"


def _is_heading(line: Line, block: Sequence[Line]) -> bool:
    text = line.raw_text
    if len(block) > 2:
        return False
    if _REFERENCES.fullmatch(text) and text[-1] != ".":
        return text[0] != "r"
    if len(line.words) > LONGEST_HEADING or ENDS_SENTENCE.search(block[-1].words[-1].text) or not _WORD.search(text):
        return False
    bold = all(_BOLD.search(word.font) for word in line.words if word.text.isalpha())
    return (bold and line.plain_words() > 0) or (len(block) == 1 and bool(_NUMBERED_HEADING.match(text)))


def _is_formula(line: Line, indented: bool, page: Page) -> bool:
    words = line.words
    plain = len([w for w in words if len(w.text) > 1 and w.text.isalpha() and not MATHS_FONT.search(w.font)])
    if line.share_in_role("formula") > 0.5:
        return indented or plain < 4
    numbered = words[1:] and _EQUATION_NUMBER.fullmatch(words[-1].text) and words[-1].x0 - words[-2].x1 > page.size.em
    maths = any(MATHS_FONT.search(word.font) or "=" in word.text for word in words)
    return bool(numbered) or (indented and maths and plain < max(2, 0.3 * len(words)))


def _add_formula(passage: list[str], line: Line) -> None:
    """A displayed formula cannot be written on one line, so it leaves a mark, and the stop that follows it."""
    if not passage or (passage[-1].endswith(".") and not passage[-1].startswith(FORMULA)):
        return
    if not passage[-1].startswith(FORMULA):
        passage.append(FORMULA)
    last = next((word.text for word in reversed(line.words) if not _EQUATION_NUMBER.fullmatch(word.text)), "")
    if last.endswith((".", ",")):
        passage[-1] = FORMULA + last[-1]
