"""Draws a picture of print in braille characters, which have two dots across and four down."""

from typing import TYPE_CHECKING

from rich.text import Text

from tbcap_tui.tui.drawing.ink import BOLD, QUIET

if TYPE_CHECKING:
    from PIL.Image import Image

ACROSS, DOWN = 2, 4
_BRAILLE = 0x2800
_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_LEAST_INK = 0.36  # of a dot, so that a hairline shows
_LEAST_CONTRAST = 60


def in_dots(picture: "Image", columns: int, rows: int, marked: tuple[float, float, float, float]) -> list[Text]:
    """Ink is what differs from the ground of the `marked` part, which can be shaded or dark. The rest is dimmed."""
    import numpy as np
    from PIL.Image import Resampling

    size = columns * ACROSS, rows * DOWN
    grey = np.asarray(
        picture.convert("L").resize(size, Resampling.BOX if picture.width > size[0] else Resampling.LANCZOS)
    )
    left, top, right, bottom = (
        round(min(max(share, 0), 1) * side) for share, side in zip(marked, (columns, rows) * 2, strict=True)
    )
    own = grey[top * DOWN : bottom * DOWN, left * ACROSS : right * ACROSS]
    own = own if own.size else grey
    ground = float(np.median(own))
    darkness = (ground - grey) * (1 if ground > 127 else -1)
    contrast = max(float(np.abs(own - ground).max()), _LEAST_CONTRAST)
    dots = (darkness > _LEAST_INK * contrast).reshape(rows, DOWN, columns, ACROSS)
    codes = (dots * np.array(_BITS)[None, :, None, :]).sum(axis=(1, 3))
    lines = [Text("".join(chr(_BRAILLE + code) if code else " " for code in row), end="") for row in codes.tolist()]
    for y, line in enumerate(lines):
        start, stop = (left, right) if top <= y < bottom else (0, 0)
        for style, span in ((QUIET, (0, start)), (BOLD, (start, stop)), (QUIET, (stop, columns))):
            line.stylize(style, *span)
    return lines
