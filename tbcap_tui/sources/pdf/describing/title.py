"""A paper's title: the block of large type on its first page, spelt as the metadata spells it where the two agree."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from tbcap_tui.paper.labels import split_label
from tbcap_tui.paper.reading import UNKNOWN
from tbcap_tui.sources.pdf.describing.front import Front, Line, is_apart, is_raised
from tbcap_tui.sources.pdf.describing.names import names_in
from tbcap_tui.sources.pdf.describing.spelling import joined_lines, key_of
from tbcap_tui.sources.pdf.painted.marks import Run
from tbcap_tui.sources.pdf.text.tokens import Style
from tbcap_tui.sources.tex_fonts import LIGATURES

# Times the size of the body text.
LARGER, CLEARLY_LARGER, DISPLAY = 1.12, 1.25, 1.45
NEXT_LINE = 2.3  # in text sizes
HIGH = 200  # points from the top
MOST_LINES = 8
MOST_MISREAD = 5  # characters
MOST_CHARACTERS = 400
_KIND = (
    r"(?:(?:original|research|review|regular|full|length|short|brief|case|clinical|technical|invited|special|issue|study"
    r"|systematic|mini|rapid|scientific|open|data|feature) ?-?){0,3}"
    r"(?:articles?|papers?|research|review|reports?|communications?|notes?|protocol|study|investigation|contribution"
    r"|letter|editorial|commentary|perspective|access|open)"
)
_BANNER = re.compile(
    r"(?:the )?(?:\w+ ){0,3}(?:journal|proceedings|transactions|annals|archives|bulletin|revista) (?:of|on|for|de)\b"
    r"|(?:\w+ ){0,5}journal$|acta |www\.|https?:|.*\bissn\b|contents lists|accepted manuscript|hhs public"
    r"|author manuscript|abstract$|(?:\d\W* )?introduction$",
    re.I,
)
_MARKS = " ∗*†‡§¶⋆★☆✩⁎#" + UNKNOWN


class Title(NamedTuple):
    text: str | None
    lines: Sequence[Line] = ()


def title_of(front: Front, stated: Sequence[str], printed: str, style: Style) -> Title:
    blocks = sorted(_blocks(front.lines), key=lambda block: -round(block[0].size))
    page = key_of(printed) if stated else ""
    own = next((title for title in map(_cleaned, stated) if len(key_of(title)) > 8 and key_of(title) in page), None)
    own = None if own and _BANNER.match(own) else own
    block = _largest(blocks, style)
    if own and (len(own.split()) > 3 or not block):
        wanted = key_of(own)
        block = next((each for each in blocks if _begin_alike(wanted, key_of(_plain(each)))), block)
    if not block:
        return Title(own)
    text = _cleaned(_spelt(front, block, printed))
    rest = min((each for each in blocks if each[0].base > block[-1].base), key=lambda each: each[0].base, default=None)
    if rest and text.endswith(":") and rest[0].base < block[-1].base + NEXT_LINE * block[-1].size:
        text, block = f"{text} {_cleaned(_spelt(front, rest, printed))}", [*block, *rest]
    if not own and (near := next((title for title in map(_cleaned, stated) if _mends(title, text)), None)):
        return Title(near, block)
    if own and key_of(text) in key_of(own) and (key_of(text) != key_of(own) or _is_spelt_as_well(own, text)):
        return Title(own, block)
    return Title(text[:MOST_CHARACTERS] or own, block)


def _blocks(lines: Sequence[Line]) -> list[list[Line]]:
    """Lines of one size, close under each other."""
    blocks: list[list[Line]] = []
    for line in lines:
        if sum(map(str.isalpha, line.text[:20])) < 2:
            continue
        if block := next((block for block in blocks[:-6:-1] if _goes_on(block, line)), None):
            block.append(line)
        elif not re.fullmatch(f"(?:{_KIND})+", key_of(line.text[:50])):
            blocks.append([line])
    return [block for block in blocks if len({round(line.base) for line in block}) <= MOST_LINES]


def _goes_on(block: list[Line], line: Line) -> bool:
    first, last = block[0], block[-1]
    ratio, step = line.size / first.size, (line.base - last.base) / first.size
    is_small_capitals = 0.77 < ratio < 0.83 and line.text.isupper() and last.text.isupper() and step < 1.4
    if not (0.97 < ratio < 1.03 or is_small_capitals) or step > NEXT_LINE:
        return False
    if len(block) > 1 and step > 1.3 * (block[1].base - first.base) / first.size > 1:
        return False
    return line.left < max(last.right, first.right) + 2 * line.size and line.right > min(last.left, first.left)


def _largest(blocks: list[list[Line]], style: Style) -> list[Line] | None:
    """But for a journal's name, which is often larger still."""
    large = [
        block for block in blocks if block[0].size >= LARGER * style.body_size and not _BANNER.match(_plain(block))
    ]
    for block in large:
        words = _plain(block)
        is_repeated = any(key_of(words) in head and len(head) < len(words) + 20 for head in style.running_heads)
        is_byline = block is not large[0] and block[0].size < DISPLAY * style.body_size and names_in(words, sure=True)
        if len(words.split()) > (5 if is_repeated else 3) and not is_byline:
            if (
                block is large[0]
                or block[0].size > CLEARLY_LARGER * style.body_size
                or len(_plain(large[0]).split()) < 3
            ):
                return block
            break
    return large[0] if large else next((block for block in blocks if _stands_out(block, style)), None)


def _stands_out(block: list[Line], style: Style) -> bool:
    """Some styles set a title in the size of the text, in bold or in capitals."""
    words, is_high = _plain(block), block[0].base < HIGH and block[0].size > 0.95 * style.body_size
    is_title = len(words.split()) > 3 and not _BANNER.match(words) and not names_in(words, sure=True)
    return (
        is_high and is_title and (words.isupper() or all(line.font.bold for line in block)) and not split_label(words)
    )


def _plain(block: Sequence[Line]) -> str:
    return " ".join(line.text for line in block)


def _begin_alike(one: str, other: str) -> bool:
    return min(len(one), len(other)) > 8 and (one.startswith(other) or other.startswith(one))


def _spelt(front: Front, block: Sequence[Line], printed: str) -> str:
    left, right = min(line.left for line in block), max(line.right for line in block)
    slack = 2 * block[0].size
    among = [
        line for line in front.lines if line.size > 0.5 * block[0].size and left - slack < line.left < right + slack
    ]
    rows, base = [], 0.0
    for line in block:
        if line.base > base + line.size / 2:
            runs, base = front.row(line, among), line.base
            while line.base > block[-1].base - 1 and len(runs) > 1 and is_raised(runs[-1], line):
                if runs[-1].text in "+−-®™" or (runs[-1].text.isdigit() and not _is_word_end(runs[-4:-1])):
                    break  # a charge or a power
                runs.pop()
            gaps = (" " * (at > 0 and is_apart(runs[at - 1], run)) + run.text for at, run in enumerate(runs))
            rows.append("".join(gaps))
    return joined_lines(rows, printed)


def _is_word_end(runs: Sequence[Run]) -> bool:
    letters = "".join(run.text for run in runs)
    return letters.isalpha() and not any(run.spaced for run in runs[1:])


def _cleaned(title: str) -> str:
    title = re.sub(r"</?(?:i|b|em|sub|sup|italic|scp)>", "", title.translate(LIGATURES))
    title = re.sub(rf"^(?=\S+ \S+)(?:{_KIND.replace('{0,3}', '{1,3}')}) ?[|] ?", "", title, flags=re.I)
    title = re.sub(r"^(?i:(?:original|research|review) (?:article|paper)):? (?=[A-Z])", "", title)
    title = re.sub(r" ?\[(?:v|version )\d+;.*", "", title)  # the state of its peer review
    title = "".join(filter(str.isprintable, " ".join(title.split())))
    return unicodedata.normalize("NFC", title).strip(_MARKS)


def _mends(stated: str, printed: str) -> bool:
    """Whether they differ only in a few signs, which a font can map to wrong letters: α as a, or – as e."""
    if abs(len(stated) - len(printed)) > MOST_MISREAD or not _is_spelt_as_well(stated, printed):
        return False
    changes = SequenceMatcher(None, stated.lower(), printed.lower(), autojunk=False).get_opcodes()
    own = [stated[start:end].strip() for kind, start, end, _, _ in changes if kind != "equal"]
    return sum(map(len, own)) <= MOST_MISREAD and any(not words.isascii() for words in own) and len(stated) > 20


def _is_spelt_as_well(stated: str, printed: str) -> bool:
    """Metadata can lose accents and spaces, or keep TeX's commands."""
    accents = [sum(letter.isalpha() and not letter.isascii() for letter in title) for title in (stated, printed)]
    is_glued = any(f"{end} {start}" in printed for end, start in re.findall(r"\b([a-z]{2,})([A-Z][a-z]+)", stated))
    return accents[0] >= accents[1] and not is_glued and not re.search(r"[\\${}]", stated)
