"""Compares a glyph's picture with those of known characters, which `benchmarks.make_shapes` draws."""

from collections import defaultdict
from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Floats = NDArray[np.float32]

EM = 40  # pixels, at which glyphs are drawn
SIDE, MARGIN = 28, 3  # pixels, of the picture that is compared
ZONES, DIRECTIONS = 5, 8
NARROWEST = 0.45  # of its longer side: a thinner glyph is not stretched further
PLACE_WEIGHTS = np.array([1.2, 1.2, 0.5, 0.25], np.float32)  # of the squares of differences in `Shape.place`
NEAREST = 150  # references, among which a glyph's likeliest characters are
_INKED = 70  # of 255
_FRAME = (np.arange(SIDE)[None, :] + 0.5) * ZONES / SIDE - (np.arange(ZONES)[:, None] + 0.5)
_POOL = np.exp(-(_FRAME**2) / 0.45).astype(np.float32)
_ANGLES = np.arange(DIRECTIONS) * 2 * np.pi / DIRECTIONS
_COMPASS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], 1).astype(np.float32)


class Shape(NamedTuple):
    edges: Floats  # how much of its outline runs in each direction in each zone, as a unit vector
    place: Floats  # in ems: its bottom and top over the baseline, its width, and the room left of it
    stem: float  # in ems: the usual width of its strokes, across


def shape_of(ink: NDArray[np.uint8], origin: tuple[float, float]) -> Shape | None:
    """The picture is bright where there is ink, and `origin` is where the glyph stands on its baseline."""
    inked = ink > min(_INKED, int(ink.max(initial=0)) // 2)
    rows, columns = np.flatnonzero(inked.any(1)), np.flatnonzero(inked.any(0))
    if not len(rows):
        return None
    left, top, right, bottom = int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1
    least, room = NARROWEST * max(right - left, bottom - top), SIDE - 2 * MARGIN
    width, height = (max(round(room * side / max(side, least)), 2) for side in (right - left, bottom - top))
    scaled = Image.fromarray(ink[top:bottom, left:right]).resize((width, height), Image.Resampling.BILINEAR)
    square, x, y = np.zeros((SIDE + 2, SIDE + 2), np.float32), (SIDE + 2 - width) // 2, (SIDE + 2 - height) // 2
    square[y : y + height, x : x + width] = np.asarray(scaled)
    across, down = square[:, 2:] - square[:, :-2], square[2:] - square[:-2]
    slopes = np.stack([across[:-2] + 2 * across[1:-1] + across[2:], down[:, :-2] + 2 * down[:, 1:-1] + down[:, 2:]])
    slopes = slopes.reshape(2, -1)
    facing = np.maximum(_COMPASS @ slopes - 0.7 * np.hypot(*slopes), 0).reshape(DIRECTIONS, SIDE, SIDE)
    edges = np.sqrt(_POOL @ facing @ _POOL.T).ravel()
    strokes = np.count_nonzero(inked[:, 1:] > inked[:, :-1], axis=1) + inked[:, 0]
    stems = np.sort(ink.sum(1)[rows] / strokes[rows]) / 255
    place = np.array([origin[1] - bottom, origin[1] - top, right - left, left - origin[0]], np.float32) / EM
    edges /= max(float(np.linalg.norm(edges)), 1e-6)
    return Shape(edges, place.astype(np.float32), float(stems[len(stems) * 2 // 5]) / EM)


class Match(NamedTuple):
    distance: float  # 0 for the same shape in the same place, and about 0.5 for one that is quite unlike
    text: str
    scale: float = 1.0  # by which the glyph fits best, where it may be rescaled


class References:
    def __init__(self, texts: list[str], edges: NDArray[np.uint8], places: Floats, rarities: Floats) -> None:
        """Sorted by text. A rarity is added to the distance where a glyph is to be named."""
        self._texts, self._places, self._rarities = texts, places.astype(np.float32), rarities.astype(np.float32)
        self._edges = edges.astype(np.float32)
        self._edges /= np.linalg.norm(self._edges, axis=1, keepdims=True)
        rows = defaultdict(list)
        for row, text in enumerate(texts):
            rows[text].append(row)
        self._rows = {text: slice(own[0], own[-1] + 1) for text, own in rows.items()}

    def __contains__(self, text: str) -> bool:
        return text in self._rows

    def match(self, shape: Shape, text: str, *, rescaled: bool = False) -> Match:
        """With one character."""
        rows = self._rows[text]
        distances, scales = self._distances(shape, rows, rescaled)
        nearest = int((distances + self._rarities[rows] if rescaled else distances).argmin())
        return Match(float(distances[nearest]), text, float(scales[nearest]) if rescaled else 1)

    def unlikeness(self, shape: Shape, text: str) -> float:
        """Whatever the size and the place."""
        return 1 - float((self._edges[self._rows[text]] @ shape.edges).max())

    def likeliest(self, shape: Shape, *, rescaled: bool = False) -> list[Match]:
        """The few nearest characters, the nearest first."""
        distances, scales = self._distances(shape, slice(None), rescaled)
        distances += self._rarities
        found: dict[str, Match] = {}
        nearest = np.argpartition(distances, NEAREST)[:NEAREST]
        for row in nearest[np.argsort(distances[nearest])].tolist():
            if (text := self._texts[row]) not in found:
                found[text] = Match(float(distances[row]), text, float(scales[row]) if rescaled else 1)
        return list(found.values())

    def _distances(self, shape: Shape, rows: slice, rescaled: bool) -> tuple[Floats, Floats]:
        places, place, scales = self._places[rows], shape.place, shape.place[:0]
        if rescaled:
            scales = np.maximum(places @ (place * PLACE_WEIGHTS) / (place**2 @ PLACE_WEIGHTS), 0.05)
            place = scales[:, None] * place
        return 1 - self._edges[rows] @ shape.edges + (places - place) ** 2 @ PLACE_WEIGHTS, scales


@cache
def references() -> References:
    with resources.files(__package__).joinpath("shapes.npz").open("rb") as file, np.load(file) as stored:
        return References(stored["texts"].tolist(), stored["edges"], stored["places"], stored["rarities"])


# Characters that print alike, or differ only in a length or a weight that each font chooses.
_ALIKE = (
    "−–-‐‑‒—―",
    "′'’ʹ´‘`ʼ",
    '″"”“',
    "·•∙⋅●",
    "*∗⁎",
    "~∼˜",
    "°˚◦∘",
    "×✕⨯",
    "✓✔",
    "✗✘✖",
    "/⁄∕",
    "≤⩽≦",
    "≥⩾≧",
    "○◯❍",
    "■▪",
    "□◻☐",
    "△Δ▵",
    "◇◊⋄",
    "◆♦",
    "★⋆",
    "∅Øø⌀",
    "Σ∑",
    "Π∏",
    "εϵɛ",
    "φϕɸ",
    "βß",
    "^ˆ∧",
    "¯ˉ‾",
    "<‹⟨〈",
    ">›⟩〉",
    ",‚",
    "l1I|∣Ι",
    "0O",
    *map("".join, zip("ABEZHKMNPTYX", "ΑΒΕΖΗΚΜΝΡΤΥΧ", strict=True)),
)
_FAMILIES = {character: family for family in _ALIKE for character in family}


def family_of(text: str) -> tuple[str, ...]:
    return tuple(_FAMILIES.get(text, [text]))
