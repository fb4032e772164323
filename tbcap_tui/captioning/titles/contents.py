"""What a title would say of a table, as sentences, for a caption whose own title leaves it out."""

from collections.abc import Iterator, Sequence

from tbcap_tui.captioning.facts.ours import own_method
from tbcap_tui.captioning.facts.statement import Statement
from tbcap_tui.captioning.facts.wording import JUST_OURS
from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.paper_index import PaperIndex
from tbcap_tui.captioning.titles.from_table import Description
from tbcap_tui.captioning.titles.from_text import TABULATED, of_mention, says_nothing
from tbcap_tui.captioning.titles.listing import spelt_list
from tbcap_tui.captioning.titles.phrase import in_running_case

_MOST_NAMED, _FEWEST_NEW, _NEW_SHARE = 5, 3, 0.35


def contents(evidence: Evidence, table: Description, index: PaperIndex, mentions: Sequence[str]) -> Iterator[Statement]:
    said = set(terms(evidence.first_sentence or ""))
    yield from _subject(mentions, evidence.label, index, said)
    yield from _rows_and_columns(table, said)
    methods = next((axis.members for axis in table.axes if not axis.is_across and "ablation" not in said), [])
    if 1 < len(methods) <= _MOST_NAMED + 1 and (ours := own_method(methods, evidence, index)):
        rivals = spelt_list([name for name in methods if ours.lower() not in name.lower()])
        if _is_new(rivals, said):
            own = "our method" if JUST_OURS.fullmatch(ours) else ours
            yield Statement("rivals", f"We compare {own} with {rivals}.")


def _subject(mentions: Sequence[str], label: str | None, index: PaperIndex, said: set[str]) -> Iterator[Statement]:
    stated = (each for sentence in mentions for each in of_mention(sentence, label, 0, set()))
    shown = next((each for each in stated if each.kind == "announced" and not each.cues["of_several_tables"]), None)
    if shown and _adds_enough(set(terms(shown.text)) - TABULATED, said) and not says_nothing(shown.text):
        first, space, rest = shown.text.partition(" ")
        text = f"The table shows the {in_running_case(first, index)}{space}{rest}."
        yield Statement("subject", text, (), (shown.passage,))


def _adds_enough(own: set[str], said: set[str]) -> bool:
    return len(own - said) >= max(_FEWEST_NEW, _NEW_SHARE * len(own))


def _rows_and_columns(table: Description, said: set[str]) -> Iterator[Statement]:
    rows = next((axis for axis in table.axes if not (axis.is_across or axis.is_measured)), None)
    each = f"each of the {rows.plural}" if rows and rows.plural and len(rows.members) > 1 else ""
    groups = next((own.text for own in table.conditions() if own.cues.get("is_across") and _is_new(own.text, said)), "")
    if _is_new(measures := table.measures or table.spelt_out(table.metric), said):
        what = f"e report the {measures} {groups}".strip()
        yield Statement("contents", f"For {each}, w{what}." if each else f"W{what}.")
    elif (
        not table.measured
        and rows
        and [axis.is_whole and len(axis.members) > 1 for axis in table.axes if axis.is_across] == [True]
    ):
        names = f"the {rows.plural}" if each else spelt_list(rows.members) * (1 < len(rows.members) < _MOST_NAMED)
        if names and _is_new(columns := spelt_list(table.axes[0].members), said):
            columns = table.spelt_out(columns)
            yield Statement("layout", f"The rows are {names}, and the columns are {columns}.")


def _is_new(text: str, said: set[str]) -> bool:
    return 2 * len(set(terms(text)) - said) > len(set(terms(text)))
