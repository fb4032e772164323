"""Which tables a page may cite, from its bytes alone. It spares an export from reading most pages."""

import re

from tbcap_tui.layout.text.mentions import Place, ends_within_citation, places_named
from tbcap_tui.sources.docbank.files import clean_page

# How "Table" or "Tbl" can start, hyphenated too. Not within "stable", and not the label after a tab.
# Each opens with one rare letter, which is several times quicker to search for than a choice of letters.
_MAY_CITE = [
    re.compile(pattern)
    for pattern in (rb"T(?:[Aa][Bb-]|[Bb][Ll])", rb"b(?:(?<=(?<![a-z\t])tab)|(?<=tb)l)", rb"-(?<=(?<![a-z])ta-)")
]
_TOKEN = re.compile(rb"([^\t\n]*)\t(-?\d+)\t-?\d+\t(-?\d+)\t(-?\d+)\t[^\n]*\n")
_MOST_WORDS = 8
_WIDEST_SPACE = 12  # narrower than a gutter
_SAME_LINE = 2


def may_cite(data: bytes) -> set[Place] | None:
    """None for any table: a citation runs on in another line, which only a reading can follow."""
    data, places = clean_page(data) if data.startswith(b'"') or b'"\t"' in data else data, set()
    for found in (found for pattern in _MAY_CITE for found in pattern.finditer(data)):
        text = _rest_of_line(data, data.rfind(b"\n", 0, found.start()) + 1)
        if not text or ends_within_citation(text[-200:]):
            return None
        places |= places_named(text)
    return places


def _rest_of_line(data: bytes, start: int) -> str:
    words: list[bytes] = []
    right = baseline = 0
    while len(words) < _MOST_WORDS and (token := _TOKEN.match(data, start)):
        x0, x1, y1 = map(int, token.groups()[1:])
        if words and not (-2 <= x0 - right <= _WIDEST_SPACE and abs(y1 - baseline) <= _SAME_LINE):
            break
        words.append(token[1])
        start, right, baseline = token.end(), x1, y1
    return b" ".join(words).decode()
