"""The cheap look: rules out a page with no table's label, no three rows of values, and no three rules alike."""

import re

from pypdfium2 import PdfPage, raw

from tbcap_tui.layout.geometry import FIGURE, RULE
from tbcap_tui.layout.rules import LEAST_IN_BARE_STACK, OPEN_CORNER, could_frame_bare_table, horizontal_rules, stacks
from tbcap_tui.paper.labels import may_open_caption
from tbcap_tui.sources.pdf.painted.drawing import drawing_of
from tbcap_tui.sources.pdf.painted.objects import Objects
from tbcap_tui.sources.pdf.text.extraction import drawn_boxes

LEAST_PLAIN = 0.15  # of the characters: vowels and figures
MOST_OBJECTS = 20_000  # more are a plot's
_RECORDS = re.compile(r"(?m)(^[^\W\d]{2}.{0,80}?( [(<$€£−-]*\d[\d,.]*[%)*]*){2} ?\r\n){3}")


def looks_like_text(printed: str) -> bool:
    """A font with no map gives codes that are mostly neither letters nor figures."""
    sample = "".join(printed[:1200].split())
    return sum(map(sample.count, "aeiou0123456789")) > LEAST_PLAIN * len(sample) or sum(
        map(str.isalpha, sample)
    ) > 0.8 * len(sample)


def may_hold_table(page: PdfPage, printed: str) -> bool:
    if may_open_caption(printed) or _RECORDS.search(printed):
        return True
    if raw.FPDFPage_CountObjects(page) > MOST_OBJECTS:
        return False
    objects = Objects(page, glance=True)
    drawing = drawing_of(objects.painted, objects.frame)
    if len(drawing.rules) + 2 * len(drawing.fills) < LEAST_IN_BARE_STACK:
        return False
    drawn = list(drawn_boxes(drawing, drawing.rules))
    rules, figures = ([box for kind, box in drawn if kind == wanted] for wanted in (RULE, FIGURE))
    found_stacks = (
        stack for stack in stacks(horizontal_rules(rules, OPEN_CORNER)) if could_frame_bare_table(stack, figures)
    )
    algorithms = len(re.findall(r"(?m)^Algorithm \d", printed))  # each has three rules
    return sum(map(len, found_stacks)) >= LEAST_IN_BARE_STACK * (algorithms + 1)
