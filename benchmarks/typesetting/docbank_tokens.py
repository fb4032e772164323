"""Turns a PDF's pages into DocBank's tokens, by DocBank's method. Labels come from the colour of the text."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pdfplumber

# By the red of a colour that has no green and no blue.
LABELS = {10: "table", 20: "caption", 30: "equation", 40: "section", 50: "title", 60: "reference"}
LABELS |= {70: "footer", 80: "abstract"}
WORD_GAP = 1.5  # points, as in DocBank


def page_files(pdf_path: Path, numbers: list[int] | None = None) -> Iterator[str]:
    with pdfplumber.open(pdf_path) as pdf:
        for page in pdf.pages if numbers is None else (pdf.pages[number] for number in numbers):
            _use_font_boxes(page.chars, pdf.rsrcmgr._cached_fonts.values())
            yield "".join(_token_lines(page))
            page.close()


def _use_font_boxes(characters: list[dict[str, Any]], fonts: Any) -> None:
    """The pdfminer of DocBank's time made a character as tall as its font's bounding box."""
    heights = {font.fontname: (font.bbox[3] - font.bbox[1]) / 1000 for font in fonts if hasattr(font, "fontname")}
    for character in characters:
        if character["upright"]:
            top = character["bottom"] - character["size"] * heights.get(character["fontname"], 1)
            character["doctop"] += top - character["top"]
            character["top"] = top


def _token_lines(page: Any) -> Iterator[str]:
    for word in page.extract_words(x_tolerance=WORD_GAP, return_chars=True, expand_ligatures=False):
        font = Counter(character["fontname"] for character in word["chars"]).most_common(1)[0][0]
        yield _token_line(word["text"], word, page, font, _label(word["chars"][0]["non_stroking_color"]))
    for figure in _embedded(page):
        yield _token_line("##LTFigure##", figure, page, "default", "figure")
    for line in page.lines:
        yield _token_line("##LTLine##", line, page, "default", _label(line["stroking_color"]))


def _embedded(page: Any) -> list[dict[str, float]]:
    boxes = [item.bbox for item in page.layout if type(item).__name__ == "LTFigure"]
    return [{"x0": x0, "top": page.height - y1, "x1": x1, "bottom": page.height - y0} for x0, y0, x1, y1 in boxes]


def _label(colour: Any) -> str:
    return (
        LABELS.get(round(colour[0] * 255), "paragraph")
        if isinstance(colour, tuple) and colour[1:] == (0, 0)
        else "paragraph"
    )


def _token_line(text: str, box: dict[str, float], page: Any, font: str, label: str) -> str:
    shares = (box["x0"] / page.width, box["top"] / page.height, box["x1"] / page.width, box["bottom"] / page.height)
    edges = (str(min(1000, max(0, int(share * 1000)))) for share in shares)
    return "\t".join((text, *edges, "0", "0", "0", font, label)) + "\r\n"
