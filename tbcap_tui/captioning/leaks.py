"""Keeps a caption out of the input that a model learns it from. A paper can repeat it word for word."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tbcap_tui.captioning.inputs.bm25 import words
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.prompts import Prompt, build_prompt
from tbcap_tui.captioning.recipes import Recipe
from tbcap_tui.captioning.retrieval import retrieve

_TELLING_WORDS = 5  # a shorter sentence can come up by chance, unless it is the whole target


def prompt_without(target: Sequence[str], evidence: Evidence, recipe: Recipe) -> Prompt:
    """The recipe's own prompt, unless a sentence of it gives the target away."""
    telling = [each for each in map(_spaced, target) if len(each.split()) >= _TELLING_WORDS] + [
        _spaced(" ".join(target))
    ]

    def safe(sentences: Sequence[str]) -> tuple[str, ...]:
        return tuple(s for s in sentences if not any(each.strip() and each in _spaced(s) for each in telling))

    retrieved = retrieve(evidence, recipe)
    if len(safe(retrieved)) < len(retrieved):
        texts = {
            name: safe(getattr(evidence, name)) for name in ("page_sentences", "paper_sentences", "mentions", "notes")
        }
        retrieved = retrieve(replace(evidence, **texts), recipe)  # type: ignore[arg-type]
    return build_prompt(evidence, recipe, safe(retrieved))


def holds(text: str, target: str) -> bool:
    return re.sub(r"\s+", " ", target) in re.sub(r"\s+", " ", text)


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "
