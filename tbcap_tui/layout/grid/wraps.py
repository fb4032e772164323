"""What the wording and the widths of two phrases, one under the other, say of their being one cell."""

import re
from collections.abc import Sequence

from tbcap_tui.layout.grid.calls import Cues
from tbcap_tui.layout.grid.phrases import Phrase
from tbcap_tui.layout.page import Size

BREAKS_OFF = re.compile(r"([,;:/&×±=]|\S ?[+–]|[^\W\d]-|\b(and|or|of|the|in|for|to|with|by|on|per|an?|from))$")
RUNS_ON = re.compile(r"[a-z]{2}|\(|a ")


class Wraps:
    def __init__(self, phrases: Sequence[Phrase], size: Size) -> None:
        self.em, self.widths = size.em, dict[int, int]()
        for phrase in (phrase for phrase in phrases if phrase.first == phrase.last):
            self.widths[phrase.first] = max(self.widths.get(phrase.first, 0), phrase.x1 - phrase.x0)

    def has_room(self, upper: Phrase, lower: Phrase) -> bool:
        """For the lower phrase's first word, beside the upper one."""
        return lower.words[0].x1 - lower.x0 + 0.3 * self.em <= self.widths.get(upper.first, 0) - (upper.x1 - upper.x0)

    def flows(self, upper: Phrase, lower: Phrase) -> bool:
        if lower.text.startswith(("(", "[")) and not lower.text.strip("[]").isdigit():
            return not upper.text.startswith(("(", "["))
        is_unfinished = BREAKS_OFF.search(upper.text) or len(upper.words) > 3 or _is_open(upper.text)
        turns_small = RUNS_ON.match(lower.text) and (len(upper.words) > 1 or not RUNS_ON.match(upper.text))
        return bool(is_unfinished or turns_small) and not self.has_room(upper, lower)

    def cues(self, upper: Phrase, lower: Phrase) -> Cues:
        above, below, indent = upper.text, lower.text, (lower.x0 - upper.x0) / self.em
        is_flush_left = abs(upper.x0 + upper.x1 - lower.x0 - lower.x1) > 3 and abs(upper.x1 - lower.x1) > 1
        return {
            "flows": self.flows(upper, lower),
            "room": self.has_room(upper, lower),
            "breaks_off": bool(BREAKS_OFF.search(above)),
            "open_bracket": _is_open(above),
            "new_bracket": below[0] in "([" and above[0] not in "([",
            "small_letter": bool(RUNS_ON.match(below)) and below[0] != "(",
            "turns_small": below[0].islower() and not above[0].islower(),
            "begins_alike": _kind(above[0]) == _kind(below[0]),
            "ends_alike": _kind(above[-1]) == _kind(below[-1]) and len(upper.words) == len(lower.words),
            "shorter": lower.x1 - lower.x0 < 0.7 * (upper.x1 - upper.x0),
            "indented": is_flush_left and 0.3 < indent < 2,
            "other_weight": upper.words[-1].traits.bold != lower.words[0].traits.bold,
            "other_font": upper.words[-1].font != lower.words[0].font,
        }


def _is_open(text: str) -> bool:
    return text.count("(") + text.count("[") > text.count(")") + text.count("]")


def _kind(character: str) -> tuple[bool, bool, bool]:
    return character.isupper(), character.islower(), character.isdigit()
