"""Where a table's numbers contradict its caption. Each is a misread cell, or a mistake in the paper."""

import re
from collections.abc import Iterator, Sequence

from tbcap_tui.captioning.facts.contests import likeliest_arrangement
from tbcap_tui.captioning.facts.values import Figures, direction_in
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.paper.reading import Position, Table

_BEST = r"\b(?:best|highest|lowest|largest|smallest)\b"
_BOLD_IS_BEST = re.compile(rf"(?i){_BEST}.*\bbold|\bbold.*{_BEST}")
# With these, bold may mean more than the one best value, or leave some rivals out.
_QUALIFIED = re.compile(
    r"(?i)significan|statistic|\bwithin\b|overlap|\btop[- ]|\btwo best|best two|exclud|except|\bamong|out of|oracle"
    r"|upper bound|closest|\bties?\b|each (?:setting|block|section|category)|separately"
    r"|\btaken in|into account|best[- ]performing \w+ (?:method|model)"
)
_CLAIM = re.compile(
    r"\b(?:achiev|reach|obtain|attain|scor|yield|get|ha[sv])\w* (?:(?!by\b)[\w-]+ ){0,5}?"
    r"(\d+\.\d+|\d+(?= ?%))(?![\d.]*\d)"
    r"(?! ?%? ?(?:×|x\b|times|points|higher|lower|more|less|fewer|better|worse|improvement|gain|relative|absolute))"
)
_FAIR_SHARE = 0.6  # below it, bold follows a rule that is not understood
_NEAR = 0.2


def contradictions(table: Table, caption: Sequence[str]) -> Iterator[str]:
    text = " ".join([*caption, *table.notes])
    says_best = table.bold and any(map(_BOLD_IS_BEST.search, [*caption, *table.notes])) and not _QUALIFIED.search(text)
    if says_best or _CLAIM.search(text):
        figures = Figures(Evidence(table.rows, table.header_rows, table.spans, bold=table.bold))
        yield from _wrong_bold(figures) if says_best else ()
        yield from (problem for sentence in caption for problem in _wrong_numbers(figures, sentence))


def _wrong_bold(figures: Figures) -> Iterator[str]:
    arrangement = likeliest_arrangement(figures)
    if arrangement is None or len(arrangement.unfair) > (1 - _FAIR_SHARE) * len(arrangement.marked):
        return
    measures = {head[-1:] for head in figures.heads.values() if direction_in(" ".join(head[-1:]))}
    if arrangement.within == "row" and len(measures) > 1:
        return  # different measures are no rivals
    for contest in arrangement.unfair:
        if not set(contest.bold) & set(contest.ranked[0]):  # beside the best, a second bold value is a near tie
            better = contest.ranked[0] or contest.ranked[1]
            verdict = "better" if contest.direction else "higher"
            yield f"{_cell(figures, contest.bold[0])} is bold as the best, but {_cell(figures, better[0])} is {verdict}"


def _wrong_numbers(figures: Figures, sentence: str) -> Iterator[str]:
    for claim in _CLAIM.finditer(sentence):
        number, places, before = float(claim[1]), len(claim[1].partition(".")[2]), sentence[: claim.start()].lower()
        if any(abs(v.number * scale - number) < 10**-places for v in figures.values.values() for scale in (1, -1, 100)):
            continue
        for row, names in figures.names.items():
            name = re.sub(r" ?[(\[].*", "", names[-1]).lower().replace("ours", "our") if names else ""
            own = [
                at for at in figures.values if at[0] == row and abs(figures.values[at].number - number) < _NEAR * number
            ]
            if own and len(name) > 1 and re.search(rf"(?<![\w-]){re.escape(name)}s?(?![\w-])", before):
                nearest = min(own, key=lambda at: abs(figures.values[at].number - number))
                yield f"the caption gives {claim[1]} for {names[-1]}, but the table has {_cell(figures, nearest)}"
                break


def _cell(figures: Figures, at: Position) -> str:
    return f"{figures.text(*at)} (row {at[0] + 1}, column {at[1] + 1})"
