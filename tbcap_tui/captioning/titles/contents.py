"""What a title would say of a table, as sentences, for a caption whose own title leaves it out."""

import re
from collections.abc import Iterator, Sequence

from tbcap_tui.captioning.facts.meanings import spelling_of
from tbcap_tui.captioning.facts.ours import own_method
from tbcap_tui.captioning.facts.statement import Statement
from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.names import Names, bare
from tbcap_tui.captioning.inputs.paper_index import PaperIndex
from tbcap_tui.captioning.titles.from_table import of_table, spelt_list
from tbcap_tui.captioning.titles.from_text import of_mention, says_nothing
from tbcap_tui.captioning.titles.phrase import in_running_case

_MOST_NAMED, _FEWEST_NEW = 5, 3
_ABBREVIATION = re.compile(r"(?<![\w-])[A-Z]{2,6}(?![\w-])")
_JUST_OURS = re.compile(r"(?i)ours?|proposed|(?:our|proposed) \w+")


def contents(evidence: Evidence, names: Names, index: PaperIndex, mentions: Sequence[str]) -> Iterator[Statement]:
    said = set(terms(evidence.first_sentence or ""))
    yield from _subject(mentions, evidence.label, index, said)
    yield from _rows_and_columns(names, index, said)
    methods = names.stubs[0][1] if names.stubs and "ablation" not in said else []
    if 1 < len(methods) <= _MOST_NAMED + 1 and (ours := bare(own_method(methods, evidence, index) or "")):
        rivals = _few([name for name in methods if ours.lower() not in name.lower()], index)
        if _is_new(rivals, said):
            yield Statement(
                "rivals", f"We compare {'our method' if _JUST_OURS.fullmatch(ours) else ours} with {rivals}."
            )


def _subject(mentions: Sequence[str], label: str | None, index: PaperIndex, said: set[str]) -> Iterator[Statement]:
    stated = (each for sentence in mentions for each in of_mention(sentence, label, 0, set())[0])
    shown = next((each for each in stated if each.kind == "announced" and not each.cues["of_several_tables"]), None)
    if shown and len(set(terms(shown.text)) - said) >= _FEWEST_NEW and not says_nothing(shown.text):
        first, space, rest = shown.text.partition(" ")
        text = f"The table shows the {in_running_case(first, index)}{space}{rest}."
        yield Statement("subject", text, (), (shown.passage,))


def _rows_and_columns(names: Names, index: PaperIndex, said: set[str]) -> Iterator[Statement]:
    def spelt_out(short: re.Match[str]) -> str:
        found = spelling_of(short[0], index)
        return f"{found[0]} ({short[0]})" if found and short[0].lower() not in said else short[0]

    openings, conditions = of_table(names, "", index)
    measures = next((each for each in openings if each.cues.get("has_units")), None)
    groups = next((each.text for each in conditions if each.kind == "groups in heads"), "")
    rows = next((each.text.partition(" different ")[2] for each in conditions if each.kind == "of stub"), "")
    if measures and _is_new(measures.text, said):
        is_across = measures.kind == "measures in heads"
        what = f"the {'columns' if is_across else 'rows'} give the {_ABBREVIATION.sub(spelt_out, measures.text)}"
        text = f"For each of the {rows}, {what}" if rows and is_across else f"T{what[1:]}"
        yield Statement("contents", f"{text} {groups}." if _is_new(groups, said) else f"{text}.")
    elif not measures and names.levels and _is_new(columns := _few(names.levels[0], index), said):
        few = names.stubs[0][1] if len(names.stubs[0][1]) < _MOST_NAMED - 1 else []
        if rows := f"the {rows}" if rows else _few(few, index):
            columns = _ABBREVIATION.sub(spelt_out, columns)
            yield Statement("layout", f"The rows correspond to {rows}, and the columns to {columns}.")


def _few(cells: Sequence[str], index: PaperIndex) -> str:
    return spelt_list([*map(bare, cells)], index) if 1 < len(cells) <= _MOST_NAMED else ""


def _is_new(text: str, said: set[str]) -> bool:
    return 2 * len(set(terms(text)) - said) > len(set(terms(text)))
