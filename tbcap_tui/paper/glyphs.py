"""One printed character, with what tells its glyph from others that are read alike."""

from typing import NamedTuple

_SAME_INK = 0.03  # ems


class Glyph(NamedTuple):
    text: str  # as it was read
    font: str
    code: int
    ink: tuple[float, float]  # its shorter side and its longer, in ems
    middle: tuple[float, float]  # on the page
    is_unsure: bool = False

    def is_same(self, other: "Glyph") -> bool:
        """A font can lack a name, and give several glyphs one code."""
        is_as_large = all(abs(own - theirs) <= _SAME_INK for own, theirs in zip(self.ink, other.ink, strict=True))
        return self[:3] == other[:3] and is_as_large
