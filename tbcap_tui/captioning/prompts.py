"""The text that a model is given."""

import bisect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.names import is_wordy
from tbcap_tui.captioning.inputs.table_text import flatten, kept_cells, table_lines
from tbcap_tui.captioning.inputs.tidying import without_citations
from tbcap_tui.captioning.recipes import ModelKind, Recipe
from tbcap_tui.errors import TbcapError

_WRITE = "Write a caption of one to three sentences for this table from a scientific paper."
_CONTINUE = "Write the next one or two sentences of the caption of this table from a scientific paper."
_STAY_TRUE = "Use only the facts given here. Reply with those sentences and nothing else."
# What a title is written from, at most.
_SENTENCE_WORDS, _HEAD_WORDS, _NAME_WORDS, _LONGEST_WORD = 45, 32, 16, 30
_LONG_UNIT = re.compile(r" ?\([^()]*[{/][^()]*\)")


@dataclass(frozen=True)
class Prompt:
    """The evidence for one caption. Each kind of model gets it in the form that it understands."""

    table: str
    sentences: tuple[str, ...]
    first_sentence: str | None
    instructed: bool

    def text(self, kind: ModelKind) -> str:
        if self.instructed or kind == "chat":
            return self._instruction(kind)
        separator = "</s>" if kind == "encoder-decoder" else ""
        return " ".join(filter(None, [self.table, *self.sentences, separator, self.first_sentence or "Caption:"]))

    def fitted(self, fits: Callable[["Prompt"], bool]) -> "Prompt":
        """Loses the table's last words, then the last sentences, until it fits. The first sentence is never cut."""
        if fits(self):
            return self
        words = self.table.split(" ")
        for kept in range(len(self.sentences), -1, -1):
            shorter = replace(self, sentences=self.sentences[:kept])
            if fits(shorter._with_table([])):
                return shorter._with_most_of(words, fits)
        raise TbcapError("The caption's first sentence alone is too long for this model.")

    def _with_most_of(self, words: list[str], fits: Callable[["Prompt"], bool]) -> "Prompt":
        most = bisect.bisect(range(1, len(words) + 1), False, key=lambda n: not fits(self._with_table(words[:n])))
        return self._with_table(words[:most])

    def _with_table(self, words: list[str]) -> "Prompt":
        return replace(self, table=" ".join(words))

    def _instruction(self, kind: ModelKind) -> str:
        blocks = [f"Table:\n{self.table}"]
        if self.sentences:
            blocks.append("From the paper:\n" + "\n".join(self.sentences))
        if kind == "causal":  # It follows no instruction, but carries on from a lead.
            blocks.append(f"Caption: {self.first_sentence or ''}".strip())
        elif self.first_sentence:
            blocks += [f"The caption begins: {self.first_sentence}", f"{_CONTINUE} {_STAY_TRUE}"]
        else:
            blocks.append(f"{_WRITE} {_STAY_TRUE}")
        return "\n\n".join(blocks)


@dataclass(frozen=True)
class TitlePrompt(Prompt):
    """Asks for a caption's first sentence. It is short, as a small model learns from thousands of them on a CPU."""

    label: str = "this table"
    section: str = ""
    paper_title: str = ""

    def _instruction(self, kind: ModelKind) -> str:
        named = {"Text": " ".join(self.sentences), "Section": self.section, "Paper": self.paper_title}
        lines = [f"{name}: {text}" for name, text in named.items() if text]
        return "\n".join([f"Write the title of {self.label}.", *lines, self.table, "Title:"])


def build_prompt(evidence: Evidence, recipe: Recipe, sentences: Sequence[str]) -> Prompt:
    if recipe.writes_a_title(evidence.task):
        return _title_prompt(evidence, recipe, sentences)
    if recipe.method == "paper":
        return Prompt(flatten(evidence, recipe), tuple(sentences), evidence.first_sentence, instructed=False)
    table = "\n".join(" | ".join(cells) for cells in table_lines(evidence, recipe))
    return Prompt(table, tuple(sentences), evidence.first_sentence, instructed=True)


def _title_prompt(evidence: Evidence, recipe: Recipe, sentences: Sequence[str]) -> TitlePrompt:
    rows = [[_LONG_UNIT.sub("", cell) for cell in row] for row in kept_cells(evidence, recipe)]
    top = 0 if recipe.part == "others" else evidence.header_rows
    heads, names = (cell for row in rows[:top] for cell in row), (cell for row in rows[top:] for cell in row[:2])
    parts = {
        "Columns": _opening(" | ".join(dict.fromkeys(filter(None, heads))), _HEAD_WORDS),
        "Rows": _opening(" | ".join(dict.fromkeys(filter(is_wordy, names))), _NAME_WORDS),
    }
    return TitlePrompt(
        "\n".join(f"{name}: {text}" for name, text in parts.items() if text),
        tuple(_opening(without_citations(sentence), _SENTENCE_WORDS) for sentence in sentences),
        None,
        True,
        evidence.label or TitlePrompt.label,
        _opening(evidence.section or "", _SENTENCE_WORDS),
        _opening(evidence.paper_title or "", _SENTENCE_WORDS),
    )


def _opening(text: str, most: int) -> str:
    return " ".join([word[:_LONGEST_WORD] for word in text.split()[:most]]).strip("| ")
