"""A page file's bytes as tokens."""

from typing import NamedTuple

from tbcap_tui.errors import TbcapError

RULE = "##LTLine##"
FIGURE = "##LTFigure##"


class Token(NamedTuple):
    """A word, rule or figure, in DocBank's units: 0-1000 on each axis, whatever the page's shape."""

    text: str
    x0: int
    y0: int
    x1: int
    y1: int
    font: str
    label: str


class PageError(TbcapError):
    """A file that is not a DocBank page."""


def parse_tokens(data: bytes, where: str = "page") -> list[Token]:
    tokens = []
    for line in data.decode("utf-8-sig").split("\n"):
        if line.strip():
            text, x0, y0, x1, y1, _, _, _, font, label = line.split("\t")
            tokens.append(Token(text, int(x0), int(y0), int(x1), int(y1), font, label.strip().lower()))
    return tokens
