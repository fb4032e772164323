"""Signs that a table's record is wrong, whoever accepted it."""

import itertools
import re

from tbcap_tui.captioning.facts.contradictions import contradictions
from tbcap_tui.paper.reading import Caption, Reading, Table

# A shorter sentence, such as "Results.", can stand in the body by chance.
_REPEATED_LETTERS = 30
_SENTENCE_END = re.compile(r"""[.!?]["'”’)\]}]*$""")
_HANGING_END = re.compile(r"([,;:(]|[a-z]-|\b(a|an|and|as|at|by|for|from|in|of|on|or|the|to|with|is|are))$")
_NOT_LETTERS = re.compile(r"\W+")


def problems(reading: Reading, table: Table) -> list[str]:
    caption = reading.caption_of(table)
    found = []
    if caption is None or not caption.sentences:
        found += [] if table.continued else ["no caption"]
    else:
        if _is_cut(caption):
            found.append("the caption looks cut")
        if _is_in_body(caption, reading):
            found.append("the caption is repeated in the body text")
        found += contradictions(table, caption.sentences)
    columns = itertools.zip_longest(*table.rows, fillvalue="")
    found += [f"column {number} is empty" for number, cells in enumerate(columns, 1) if not "".join(cells).strip()]
    return found


def _is_cut(caption: Caption) -> bool:
    """Many one-sentence captions end without a stop, so that alone is no sign."""
    last = caption.sentences[-1].strip()
    if _SENTENCE_END.search(last):
        return False
    return len(caption.sentences) > 1 or bool(_HANGING_END.search(last)) or last.count("(") > last.count(")")


def _is_in_body(caption: Caption, reading: Reading) -> bool:
    sentences = [letters for letters in map(_letters, caption.sentences) if len(letters) >= _REPEATED_LETTERS]
    body = _letters("".join(reading.sentences)) if sentences else ""
    return any(sentence in body for sentence in sentences)


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).lower()
