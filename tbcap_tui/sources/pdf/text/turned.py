"""Gives turned and slanted words a place among the upright ones of a table."""

from collections.abc import Sequence
from dataclasses import replace

from tbcap_tui.layout.geometry import Word, box_of, shared_height, shared_width
from tbcap_tui.layout.page import Size


def phrases_joined(words: Sequence[Word], point: Size) -> list[Word]:
    """Turned words that were drawn one after the other, and touch, become one. `point` is one point in page units."""
    joined: list[Word] = []
    for word in words:
        last = joined[-1] if joined else None
        if last and word.traits.angle and last.traits.angle == word.traits.angle and _follows(last, word, point):
            joined[-1] = Word(f"{last.text} {word.text}", *box_of([last, word]), last.font, last.role, last.traits)
        else:
            joined.append(word)
    return [_at_its_foot(word, point) if word.traits.angle % 90 else word for word in joined]


def set_level(words: Sequence[Word], size: Size) -> list[Word]:
    """A turned name beside several lines stands at their middle. Turned heads share one line."""
    turned, lines = [word for word in words if word.traits.angle], {w.y1 for w in words if not w.traits.angle}
    placed = {}
    for word in turned:
        row = [other for other in turned if other.y0 < word.y1 and other.y1 > word.y0]
        top, bottom = min(other.y0 for other in row), max(other.y1 for other in row)
        beside = [y for y in lines if top < y - size.tall / 2 < bottom]
        if len(row) > 2 or (top < min(lines, default=0) - size.tall and len(beside) < 2):
            y1 = max(beside, default=bottom)
        else:
            y1 = round((word.y0 + word.y1 + size.tall) / 2)
        placed[word] = replace(word, y0=y1 - round(size.tall), y1=y1)
    return [placed.get(word, word) for word in words]


def _follows(last: Word, word: Word, point: Size) -> bool:
    one, other, size = box_of([last]), box_of([word]), word.traits.size
    across, down = shared_width(one, other) / point.em / size, shared_height(one, other) / point.tall / size
    if word.traits.angle % 90:
        return min(across, down) > -0.3 and word.y1 != last.y1
    next_line = word.traits.order - last.traits.order <= 1 and -0.3 < across < 0.3 and down > 0
    return (across > 0.6 and down > -0.6) or next_line


def _at_its_foot(word: Word, point: Size) -> Word:
    """A slanted head belongs to the column under its lower end."""
    width = round(word.traits.size * point.em)
    rises = word.traits.angle > 180
    return replace(word, x1=word.x0 + width) if rises else replace(word, x0=word.x1 - width)
