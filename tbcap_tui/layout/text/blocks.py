"""Groups lines into paragraph-like blocks."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tbcap_tui.layout.geometry import shared_width
from tbcap_tui.layout.page import Size
from tbcap_tui.layout.text.lines import Line

BLOCK_GAP = 1.3  # times the usual distance between baselines
INDENT = 0.7  # ems
ENDS_SENTENCE = re.compile(r"[.?!:][)”\]]?\d{0,2}$")


def usual_pitch(runs: Sequence[Sequence[Line]], size: Size) -> float:
    """The distance between the baselines of running text."""
    pitches = sorted(
        lower.y1 - upper.y1
        for run in runs
        for upper, lower in pairwise(run)
        if len(upper.words) > 4 and len(lower.words) > 4
    )
    return min(max(pitches[len(pitches) // 2], size.tall), 2.7 * size.tall) if pitches else 1.25 * size.tall


def blocks_of(run: Sequence[Line], pitch: float, size: Size) -> list[list[Line]]:
    blocks: list[list[Line]] = []
    for line in run:
        if blocks and not _begins_block(blocks[-1], line, pitch, size):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _begins_block(block: Sequence[Line], line: Line, pitch: float, size: Size) -> bool:
    last = block[-1]
    if line.y1 - last.y1 > BLOCK_GAP * pitch or shared_width(last.box, line.box) <= 0:
        return True
    indented = line.x0 - last.x0 > INDENT * size.em and abs(line.x0 + line.x1 - last.x0 - last.x1) > size.em
    return indented and len(block) > 1 and bool(ENDS_SENTENCE.search(last.words[-1].text))
