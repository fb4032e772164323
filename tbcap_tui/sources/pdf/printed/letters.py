"""Which character a glyph is, where its shape and its Unicode value disagree.

Distances are those of `shapes.Match`. The limits lie between the right and the wrong maps of about 170 papers.
"""

from typing import NamedTuple

from tbcap_tui.paper.reading import UNKNOWN
from tbcap_tui.sources.pdf.printed.shapes import Shape, family_of, references

AGREES = 0.035
PLAINLY_IS = 0.075
PLAINLY_NEARER = 0.045  # than what it claims to be
MAYBE_IS = 0.16
MAYBE_NEARER = 0.035
LEANS, LEANS_TO = 0.015, 0.09
PLAINLY_NOT = 0.2
AHEAD = 0.012  # of the next likeliest
HANGS = -0.55  # ems: TeX's large brackets and operators reach lower, and have no usual size
# A superior figure is small and high in its own glyph. In ems.
SUPERIOR_BOTTOM, SUPERIOR_HEIGHT = 0.22, 0.55
CAPITAL_HEIGHT = 0.62
_UNLIKE_ITS_CAPITAL = frozenset("abdefghmnqrt")


class Letter(NamedTuple):
    text: str
    guessed: bool = False  # nothing says for sure which it is
    rival: str = ""  # what it more likely is
    superior: bool = False
    leaning: str = ""  # a Greek letter that is a little nearer. It is that one, unless its font has Latin letters
    is_capital: bool = False  # it prints as one, though its value is a small letter


def letter_of(claim: str, shape: Shape, *, guessed: bool = False) -> Letter:
    """`claim` is U+FFFD where the font has no value for the glyph, and `guessed` where it has only a code."""
    known, (bottom, top, _, _) = references(), shape.place.tolist()
    family = [text for text in family_of(claim) if text in known]
    if claim.isascii() and claim.islower():
        family.append(claim.upper())  # a font of small capitals can be of any size
    if bottom < HANGS or not (family or claim == UNKNOWN):
        return Letter(claim, guessed)
    own = 1.0
    for text in family:
        if text in known and (own := min(own, known.match(shape, text).distance)) <= AGREES:
            return Letter(claim, is_capital=text != claim and claim in _UNLIKE_ITS_CAPITAL and top > CAPITAL_HEIGHT)
    is_high = bottom > SUPERIOR_BOTTOM and top - bottom < SUPERIOR_HEIGHT
    if (
        is_high
        and claim.isascii()
        and claim.isalnum()
        and claim not in "0oO1lI"
        and known.unlikeness(shape, claim) < 0.06
    ):
        return Letter(claim, superior=True)
    best, *others = known.likeliest(shape)
    if claim == "1" and best.text == "¹":
        return Letter(claim, superior=True)
    rescaled = min((known.match(shape, text, rescaled=True).distance for text in family if text in known), default=1)
    nearer = own - best.distance
    is_greek = "α" <= best.text <= "ω" and best.text not in family and claim.isascii() and best.distance <= LEANS_TO
    leaning = best.text if is_greek and (nearer >= LEANS or own > PLAINLY_IS) else ""
    if best.text in family or (own <= PLAINLY_NOT and (nearer < MAYBE_NEARER or best.distance > MAYBE_IS)):
        return Letter(claim, leaning=leaning)
    if rescaled < best.distance - AHEAD:
        return Letter(claim)
    second = next((other.distance for other in others if other.text not in family_of(best.text)), 1)
    is_ahead = second - best.distance >= min(AHEAD, best.distance)
    if best.distance <= PLAINLY_IS and nearer >= max(PLAINLY_NEARER, best.distance) and is_ahead:
        # Letters and figures are many and alike, and a font whose map lacks one usually lacks all.
        return Letter(best.text, best.text.isascii() and best.text.isalnum() and len(best.text) == 1)
    return Letter(claim, rival=best.text, leaning=leaning)
