"""A generated caption, as it is stored and exported. A new field needs a default."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Generated:
    recipe: str
    model: str | None  # None where the recipe only extracts
    task: Literal["continue", "whole"]
    signature: str
    retrieved: tuple[str, ...]
    input: str
    text: str
    kept: str | None = None
    scores: dict[str, float] | None = None
    unsupported_numbers: tuple[str, ...] = ()  # numbers in the text that neither the table nor the paper holds
