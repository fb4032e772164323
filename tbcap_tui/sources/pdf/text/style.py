"""Learns what is the same on every page of a document, from a cheap look at its first pages."""

import re
from collections import Counter
from statistics import median

from pypdfium2 import PdfPage, PdfTextPage

from tbcap_tui.sources.pdf.painted.objects import page_frame
from tbcap_tui.sources.pdf.text.characters import Characters
from tbcap_tui.sources.pdf.text.margins import head_key
from tbcap_tui.sources.pdf.text.tokens import Style

STYLE_PAGES = 6
SAMPLES = 25  # on a page
LONG_LINE = 35  # characters
MOST_COMPOUNDS = 80
_COMPOUND = re.compile(r"\b[a-z]{2,20}-[a-z]{3,20}\b")
COLUMN = 0.47  # of the page's width: the widest line of two columns


class StyleLearner:
    def __init__(self) -> None:
        self._sizes: Counter[float] = Counter()
        self._widths: list[float] = []
        self._heads: Counter[str] = Counter()
        self._compounds: Counter[str] = Counter()

    def look_at(self, page: PdfPage, text: PdfTextPage, printed: str) -> None:
        frame, lines = page_frame(page), printed.split("\r\n")
        self._heads.update({head_key(line) for line in (*lines[:2], *lines[-2:])})
        self._compounds.update(_COMPOUND.findall(printed.lower()))
        start, long = 0, []
        for line in lines:
            if len(line) >= LONG_LINE and "\ufffe" not in line and sum(map(str.islower, line)) > 0.6 * len(line):
                long.append((start, start + len(line) - 1))
            start += len(line) + 2
        with Characters(page, text) as characters:
            sizes = [(characters.size_and_angle(line[0])[0], *line) for line in long[:: len(long) // SAMPLES + 1]]
        for size, first, last in sizes:
            if size and last < text.count_chars():
                self._sizes[round(size, 1)] += 1
                self._widths.append((text.get_charbox(last)[2] - text.get_charbox(first)[0]) / frame.width)

    def style(self) -> Style:
        size = next((size for size, _ in self._sizes.most_common() if size > 3), 10.0)
        widths = [width for width in self._widths if width > 0.2]
        columns = 1 + (median(widths) < COLUMN) if len(widths) >= 10 else None
        heads = (head for head, pages in self._heads.items() if pages > 1 and len(head) > 3 and "table" not in head[:5])
        return Style(
            size, columns, tuple(sorted(heads)), tuple(sorted(dict(self._compounds.most_common(MOST_COMPOUNDS))))
        )
