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
_LEAST_CONTRAST, _BLACK = 60, 30  # of 255
Shares = tuple[float, float, float, float]  # the sides of a part of the picture


def in_dots(picture: "Image", columns: int, rows: int, cell: Shares, text: Shares) -> list[Text]:
    """Ink is what differs from the ground of the `text`, which can be shaded or dark. All but the `cell` is dimmed."""
    import numpy as np
    from PIL.Image import Resampling

    def within(shares: Shares) -> list[int]:
        return [round(min(max(share, 0), 1) * side) for share, side in zip(shares, (columns, rows) * 2, strict=True)]

    size = columns * ACROSS, rows * DOWN
    resampling = Resampling.BOX if picture.width > size[0] else Resampling.LANCZOS
    grey = np.asarray(picture.convert("L").resize(size, resampling), float)
    left, top, right, bottom = within(text)
    own = grey[top * DOWN : bottom * DOWN, left * ACROSS : right * ACROSS]
    own = own if own.size else grey
    ground = float(np.median(own))
    # Text is black or white, and the page's white margin can show beside black text on a dark ground.
    is_dark = ground - own.min() >= own.max() - ground or own.min() < min(_BLACK, ground - _LEAST_CONTRAST)
    darkness = ground - grey if is_dark else grey - ground
    contrast = max(float(ground - own.min() if is_dark else own.max() - ground), _LEAST_CONTRAST)
    left, top, right, bottom = within(cell)
    dots = (darkness > _LEAST_INK * contrast).reshape(rows, DOWN, columns, ACROSS)
    codes = (dots * np.array(_BITS)[None, :, None, :]).sum(axis=(1, 3))
    lines = [Text("".join(chr(_BRAILLE + code) if code else " " for code in row), end="") for row in codes.tolist()]
    for y, line in enumerate(lines):
        start, stop = (left, right) if top <= y < bottom else (0, 0)
        for style, span in ((QUIET, (0, start)), (BOLD, (start, stop)), (QUIET, (stop, columns))):
            line.stylize(style, *span)
    return lines
