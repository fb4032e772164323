"""What a page's tokens show of its fonts. A token's box is all that is left of its scripts."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from tbcap_tui.layout.page import POINT_WIDTH, Page

LEAST_DIGITS = 12
_DECIMAL = re.compile(r"\d+\.\d+|(?!10)\d{2,}")


@dataclass(frozen=True)
class MeasuredPage(Page):
    one_size: bool = False  # its words are one table's, so that each font has a single size

    def usual_height(self, font: str) -> int:
        """Of this font's tokens that can hold no script; 0 if there are none."""
        return self._heights.get(font, 0)

    def digit_width(self, font: str) -> float:
        """Measured on this font's numbers; 0 if there are too few to be exact."""
        return self._digit_widths.get(font, 0.0)

    @cached_property
    def _digit_widths(self) -> dict[str, float]:
        widths: Counter[str] = Counter()
        digits: dict[str, float] = defaultdict(float)
        for word in self.words:
            if _DECIMAL.fullmatch(word.text) and abs(word.y1 - word.y0 - self.usual_height(word.font)) <= 1:
                widths[word.font] += word.x1 - word.x0
                digits[word.font] += len(word.text) - (1 - POINT_WIDTH) * word.text.count(".")
        return {font: widths[font] / count for font, count in digits.items() if count >= LEAST_DIGITS}

    @cached_property
    def _heights(self) -> dict[str, int]:
        plain = (w for w in self.words if len(w.text) == 1 or w.text.isalpha() or w.text[1] == "." or w.text[-2] == ".")
        counts = Counter((word.font, word.y1 - word.y0) for word in plain)
        return dict(font_height for font_height, _ in reversed(counts.most_common()))
