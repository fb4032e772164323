"""Joins characters into words, with their scripts marked. All distances are shares of the font's size."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import pairwise

from tbcap_tui.paper.scripts import script
from tbcap_tui.sources.pdf.painted.fonts import SPACE
from tbcap_tui.sources.pdf.painted.marks import Run

SCRIPT_GAP = 0.42  # the widest before a script, or within one
SMALLER = 0.93
LEVEL = 0.07
HIGHEST_SCRIPT = 0.78
LOWEST_SCRIPT = 0.52
THIN_SPACE = 0.19
HAIR_SPACE = 0.11  # the narrowest between a number and its unit

_PRIMES = frozenset("′″")
_BEFORE_GROUP = re.compile(r"(?<![\d.])\d{1,3},$")
_GROUP = re.compile(r"\d{3}(?!\d)")
_SPACED_FIGURE = re.compile(r"\d[.:]?")
# TeX has no degree sign, and raises a ring.
_DEGREE = re.compile(rf"(?<=\d){script('^', '[◦∘]')}|{script('^', '[◦∘]')}(?=[CF](?![a-z]))")
_LABEL_WORD = re.compile(r"(?i:(table|figure))(\d*[.:]?)")


def runs_of(characters: Iterable[Run]) -> list[Run]:
    """Joins the characters that touch and are set alike."""
    runs: list[Run] = []
    last = None
    for each in characters:
        if (
            last
            and each.order == last.order
            and each.base == last.base
            and not each.spaced
            and last.x0 - 0.3 * each.size
            <= each.x0
            < last.x1 + (each.font.space if each.text.isalpha() else SPACE) * each.size
            and (each.x0 - last.x1 < HAIR_SPACE * each.size or not _is_unit(last, each))
        ):
            last.text += each.text
            last.x1 = max(last.x1, each.x1)
            last.guessed |= each.guessed
        else:
            runs.append(last := each)
    return runs


def words_of(runs: Sequence[Run]) -> list[Run]:
    words: list[Run] = []
    index = 0
    while index < len(runs):
        word, index = _word_from(runs, index)
        words.append(word)
    return words


def with_labels_whole(words: list[Run]) -> list[Run]:
    """A label's word can be letter-spaced, and in small capitals its font can name the letters in either case."""
    for start in reversed([at for at, word in enumerate(words) if word.text[0] in "TtFf" and len(word.text) < 9]):
        first, text = words[start], ""
        for end, word in enumerate(words[start : start + 8], start + 1):
            text += word.text
            if abs(word.base - first.base) > 0.1 * first.size or word.x0 - first.x1 > 1.2 * first.size * len(text):
                break
            if found := _LABEL_WORD.fullmatch(text):
                is_usual = found[1].islower() or found[1].istitle()
                first.text, first.x1 = text if is_usual else found[1].upper() + found[2], word.x1
                if end - start >= len(found[1]) and not found[2]:
                    _join_figures(words, end, max(b.x0 - a.x1 for a, b in pairwise(words[start + 1 : end])))
                del words[start + 1 : end]
                break
            if not any(label.startswith(text.lower()) for label in ("table", "figure")):
                break
    return words


def _join_figures(words: list[Run], at: int, spacing: float) -> None:
    """Of the number after a letter-spaced word, which are as far apart as its letters."""
    while at + 1 < len(words) and words[at].text.isdecimal() and _SPACED_FIGURE.fullmatch(words[at + 1].text):
        number, figure = words[at : at + 2]
        if figure.base != number.base or not 0 <= figure.x0 - number.x1 <= spacing + 0.05 * number.size:
            return
        number.text, number.x1 = number.text + figure.text, figure.x1
        del words[at + 1]


def _is_unit(number: Run, run: Run) -> bool:
    """In one upright font, as a formula's letters are not."""
    return number.text[-1].isdecimal() and run.text[0].isalpha() and run.font is number.font and not run.font.slanted


def phrase_of(runs: Sequence[Run], space: str = " ") -> str:
    return space.join(word.text for word in words_of(runs))


def _word_from(runs: Sequence[Run], start: int) -> tuple[Run, int]:
    """The word that begins with a run, and where the next one does."""
    index, lead = start, ""
    if (carrier := _carrier(runs, start)) is not None:
        index, lead = carrier, _scripts(runs[start:carrier], runs[carrier])
    elif _stands_alone(runs, start):
        return runs[start], start + 1
    word = copy(runs[index])
    word.text, word.x0, word.order = lead + word.text, runs[start].x0, runs[start].order
    named = word.text[-1].isalnum()
    index += 1
    while index < len(runs):
        run = runs[index]
        gap = (run.x0 - word.x1) / word.size
        if not -2 < gap < SCRIPT_GAP:
            break
        if _level(run, word) and (end := _end_of_scripts(runs, index, word)) > index:
            if gap > THIN_SPACE and _carrier(runs, index) is not None:
                break
            word.text += _scripts(runs[index:end], word)
            word.x1 = max(word.x1, *(each.x1 for each in runs[index:end]))
            word.guessed |= any(each.guessed for each in runs[index:end])
            index = end
            continue
        offset = abs(run.base - word.base) / max(word.size, run.size)
        touches = gap < SPACE and not run.spaced and run.x0 >= runs[index - 1].x0 - 0.3 * word.size
        touches = touches and (
            gap < HAIR_SPACE or runs[index - 1].size != run.size or not _is_unit(runs[index - 1], run)
        )
        is_group = 0 < gap < THIN_SPACE and _BEFORE_GROUP.search(word.text) and _GROUP.match(run.text)
        groups_digits = is_group and not _is_in_list(runs, start)
        if offset > 0.3 or not (touches or groups_digits):
            break
        if not named and run.text[0].isalnum():
            word.bold, word.font, named = run.bold, run.font, True
        if run.size > word.size or word.font.hangs:
            word.base, word.size = run.base, run.size
        word.text, word.x1 = word.text + run.text, max(word.x1, run.x1)
        word.guessed |= run.guessed
        index += 1
    if "◦" in word.text or "∘" in word.text:
        word.text = _DEGREE.sub("°", word.text)
    return word, index


def _is_in_list(runs: Sequence[Run], index: int) -> bool:
    """It opens one, or follows a comma as closely as the next number would."""
    before, run = runs[max(index - 1, 0)], runs[index]
    return run.text[0] in "[{" or (before.text.endswith(",") and 0 < run.x0 - before.x1 < THIN_SPACE * run.size)


def _stands_alone(runs: Sequence[Run], index: int) -> bool:
    """As most words do, which spares them the rest."""
    run, after = runs[index], runs[index + 1] if index + 1 < len(runs) else None
    return after is None or (after.size == run.size and not -2 * run.size < after.x0 - run.x1 < THIN_SPACE * run.size)


def _level(run: Run, word: Run) -> int:
    """1 where the run could be the word's superscript, and -1 its subscript."""
    rise = (word.base - run.base) / word.size
    is_smaller = run.size <= SMALLER * word.size or (run.size < 0.99 * word.size and 2 * LEVEL < abs(rise) < 0.4)
    if not is_smaller or not -LOWEST_SCRIPT < rise < HIGHEST_SCRIPT:
        return 0
    return (rise > 2 * LEVEL) - (rise < -LEVEL)


def _end_of_scripts(runs: Sequence[Run], start: int, word: Run) -> int:
    end, reach = start, word.x1
    while end < len(runs):
        run = runs[end]
        nested = end > start and run.size < SMALLER * runs[start].size and abs(run.base - word.base) < word.size
        in_place = min(runs[start].x0, word.x1) - 0.45 * word.size < run.x0 < reach + SCRIPT_GAP * word.size
        if not (in_place and (nested or _level(run, word))):
            break
        end, reach = end + 1, max(reach, run.x1)
    return end


def _carrier(runs: Sequence[Run], start: int) -> int | None:
    """The run that scripts stand before, as in an isotope, if some begin here."""
    first, reach = runs[start], runs[start].x1
    for index in range(start + 1, min(start + 5, len(runs))):
        run = runs[index]
        if not first.x0 - first.size < run.x0 < reach + THIN_SPACE * run.size:
            return None
        if SMALLER * run.size > first.size:
            return index if not run.font.hangs and all(_level(each, run) for each in runs[start:index]) else None
        reach = max(reach, run.x1)
    return None


def _scripts(runs: Sequence[Run], word: Run) -> str:
    by_level: dict[int, list[Run]] = {-1: [], 1: []}
    level, largest = 0, max(run.size for run in runs)
    for run in runs:
        if not level or run.size > SMALLER * largest:  # a smaller one is a script's own script
            level = _level(run, word) or 1
        by_level[level].append(run)
    lower, upper = (phrase_of(each, "" if all(run.font.slanted for run in each) else " ") for each in by_level.values())
    lower, upper = (re.sub(r"(?<![^\W_]) | (?![^\W_])", "", text) for text in (lower, upper))
    lower = f"_{{{lower}}}" if lower else ""
    if upper and not lower and set(upper) <= _PRIMES:
        return upper
    return lower + (f"^{{{upper}}}" if upper else "")
