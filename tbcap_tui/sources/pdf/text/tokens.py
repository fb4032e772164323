"""A PDF's tokens: DocBank's seven fields, and what only a PDF knows."""

import json
from collections.abc import Sequence
from typing import NamedTuple, Self

import zstandard

from tbcap_tui.layout.geometry import Token, Traits
from tbcap_tui.paper.reading import Box


class Style(NamedTuple):
    """What is the same on all pages of a document."""

    body_size: float = 10.0  # points
    columns: int | None = None
    running_heads: tuple[str, ...] = ()  # their letters alone
    compounds: tuple[str, ...] = ()  # words that it writes with a hyphen


class Setting(NamedTuple):
    """Of one page."""

    width: float = 612.0  # points
    height: float = 792.0
    style: Style = Style()
    scanned: bool = False  # its text is what OCR made of a picture
    ink: tuple[Box, ...] = ()  # what is printed, and is no token
    is_mute: bool = False  # it prints text, and little of it can be read


class PdfToken(Token):
    traits = Traits()
    setting = Setting()

    def having(self, traits: Traits, setting: Setting) -> Self:
        self.traits, self.setting = traits, setting
        return self


def pack(tokens: Sequence[PdfToken]) -> bytes:
    """Field by field, which compresses best."""
    fields = list(zip(*((*token, *token.traits) for token in tokens), strict=True))
    whole = [tokens[0].setting if tokens else Setting(), fields]
    return zstandard.compress(json.dumps(whole, ensure_ascii=False, separators=(",", ":")).encode(), 6)


def unpack(packed: bytes) -> list[PdfToken]:
    (width, height, (size, columns, heads, compounds), scanned, *later), fields = json.loads(
        zstandard.decompress(packed)
    )
    ink, is_mute = later or ((), False)  # format 2 has neither
    setting = Setting(
        width,
        height,
        Style(size, columns, tuple(heads), tuple(compounds)),
        scanned,
        tuple(Box(*box) for box in ink),
        is_mute,
    )
    own = len(Token._fields)
    return [PdfToken(*row[:own]).having(Traits(*row[own:]), setting) for row in zip(*fields, strict=True)]
