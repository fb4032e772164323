"""What bold and underlining mean, which way is better, and who leads."""

import re
from collections import Counter
from collections.abc import Iterator

from tbcap_tui.captioning.facts.contests import Arrangement, likeliest_arrangement
from tbcap_tui.captioning.facts.extremes import highest
from tbcap_tui.captioning.facts.statement import Statement
from tbcap_tui.captioning.facts.values import COSTS, Figures, direction_in
from tbcap_tui.captioning.facts.wording import JUST_OURS, METHODS, NUMBER_WORDS, listed, name_of
from tbcap_tui.captioning.inputs.tidying import capitalised
from tbcap_tui.paper.reading import Position

_OF_BOLD = re.compile(r"(?i)\bbold")
_P_VALUE = re.compile(r"(?i)^p(?:\W?val\w*)?\W*$|^sig")
_OVERALL = re.compile(r"\b(?i:avg|average|mean|overall|total)\b")


def winners(figures: Figures) -> Iterator[Statement]:
    yield from _arrows(figures)
    if not (arrangement := _trusted(figures)) or not arrangement.decided:
        yield from highest(figures)
        return
    if arrangement.marked:
        yield _bold(figures, arrangement)
        yield from _direction(figures, arrangement)
    yield from _leader(figures, arrangement)


def most_often_first(figures: Figures) -> tuple[str, float]:
    """The row or column that wins most comparisons, and its share of them. A direction may be guessed from a name."""
    arrangement = likeliest_arrangement(figures)
    if not arrangement or not arrangement.contests or arrangement.unfair:
        return "", 0
    if not arrangement.decided and COSTS.search(" ".join(cell for row in figures.evidence.rows for cell in row)):
        return "", 0
    names = figures.names if arrangement.down else figures.heads
    firsts = ({names[at[not arrangement.down]][-1:] for at in each.ranked[0]} for each in arrangement.contests)
    ((name, count),) = Counter(name for own in firsts for name in own).most_common(1) or [((), 0)]
    return "".join(name), count / max(len(arrangement.contests), len({at[arrangement.down] for at in figures.values}))


def _trusted(figures: Figures) -> Arrangement | None:
    """None where bold may mean something else than the best."""
    bold, notes = figures.values.keys() & set(figures.evidence.bold), " ".join(figures.evidence.notes)
    if not (bold or figures.has_directions) or _OF_BOLD.search(notes) or figures.arrows_mean_more:
        return None
    if bold and figures.bold_means_more:
        return None
    is_plain = figures.is_one_measure and not (
        figures.has_directions or direction_in(figures.evidence.first_sentence or "")
    )
    if is_plain and all(value.number.is_integer() and value.error is None for value in figures.values.values()):
        return None  # the commonest, or the largest
    if not (arrangement := likeliest_arrangement(figures)) or not _explains(arrangement, bold):
        return None
    marked, lines = arrangement.marked, {at[arrangement.down] for at in figures.values}
    is_named = any(direction_in(" ".join(head)) for head in figures.heads.values())
    is_sparse = not (is_named and arrangement.down) and 2 * len(marked) < len(lines)  # as significant values are
    is_significance = any(_P_VALUE.search(" ".join(figures.heads[x][-1:])) for _, x in bold)
    # One extreme could be bold for any reason.
    return None if marked and (is_sparse or is_significance or not (len(marked) > 1 or is_named)) else arrangement


def _explains(arrangement: Arrangement, bold: set[Position]) -> bool:
    """Each marked line has its best in bold. A few may have the next best too, as authors mark near ties."""
    tied = [each for each in arrangement.unfair if set(each.bold) == {*each.ranked[0], *each.ranked[1]}]
    accounted = {at for each in arrangement.marked for at in each.bold}
    is_plain = len(tied) == len(arrangement.unfair) <= len(arrangement.marked) / 3 and all(
        each.direction for each in tied
    )
    return is_plain and len(accounted) >= 0.9 * len(bold)


def _bold(figures: Figures, arrangement: Arrangement) -> Statement:
    marked, underlined = arrangement.marked, figures.values.keys() & set(figures.evidence.underlined)
    lines = {at[arrangement.down] for at in figures.values}
    is_each = arrangement.within == "group" or lines == {contest.bold[0][arrangement.down] for contest in marked}
    text = f"The best results{f' in each {arrangement.within}' * (is_each and len(marked) > 1)} are in bold"
    seconds = {at for contest in marked for at in contest.ranked[1]}
    cells = tuple(at for contest in marked for at in contest.bold)
    if underlined and underlined <= seconds:
        return Statement("bold", f"{text}, and the second best are underlined.", cells + tuple(sorted(underlined)))
    return Statement("bold", f"{text}.", cells)


def _arrows(figures: Figures) -> Iterator[Statement]:
    if not figures.has_directions:
        return
    first = figures.columns[0] if figures.columns else 1

    def heads_with(arrow: str) -> tuple[Position, ...]:
        """One that follows a name. Before a number it shows a change, and over names it points at them."""
        cells = figures.cells_with(rf"[^\W\d].*{arrow}[\s)}}]*(?:\(.*\))?$")
        return tuple(at for at in cells if at[0] < figures.evidence.header_rows and at[1] >= first)

    up, down = heads_with("↑"), heads_with("↓")
    if up and down:
        yield Statement("arrows", "The arrows indicate whether higher (↑) or lower (↓) values are better.", up + down)
    elif up or down:
        way = "↑ indicates that higher" if up else "↓ indicates that lower"
        yield Statement("arrows", f"The arrow {way} values are better.", up + down)


def _direction(figures: Figures, arrangement: Arrangement) -> Iterator[Statement]:
    cells = tuple(at for contest in arrangement.marked for at in contest.bold)
    if figures.cells_with("[↑↓]"):
        return
    covered = {at[arrangement.down] for at in cells} == {at[arrangement.down] for at in figures.values}
    ways = {contest.direction for contest in arrangement.marked}
    if len(ways) == 1 and covered:
        yield Statement("direction", f"{'Higher' if ways == {1} else 'Lower'} is better.", cells)
    elif len(ways) == 2 and arrangement.down:
        high, low = (
            [
                *dict.fromkeys(
                    name_of(figures.heads[c.bold[0][1]][-1:]) for c in arrangement.marked if c.direction == way
                )
            ]
            for way in (1, -1)
        )
        if len(high + low) <= 5 and all(high + low) and not set(high) & set(low):
            yield Statement("direction", f"Higher is better for {listed(high)}, and lower for {listed(low)}.", cells)


def _leader(figures: Figures, arrangement: Arrangement) -> Iterator[Statement]:
    contests, down = arrangement.decided, arrangement.down
    own, other = (figures.names, figures.heads) if down else (figures.heads, figures.names)
    if arrangement.within == "group":
        return
    wins = Counter(c.ranked[0][0][not down] for c in contests if len(c.ranked[0]) == 1)
    winner, count = wins.most_common(1)[0] if wins else (0, 0)
    names = {index: name_of(parts) for index, parts in own.items()}
    are_methods = METHODS.search(" ".join([*figures.evidence.rows[0][:1] * down, *names.values()]))
    if count * 2 <= len(contests) or not names[winner] or [*names.values()].count(names[winner]) > 1:
        return
    if not (arrangement.marked or are_methods):
        return
    won = [c for c in contests if [at[not down] for at in c.ranked[0]] == [winner]]
    lines, within = len({at[down] for at in figures.values}), arrangement.within
    measures = [name_of(other[contest.ranked[0][0][down]]) for contest in won]
    name = "Our method" if JUST_OURS.fullmatch(names[winner]) else capitalised(names[winner])
    claim = f"{name} {'outperforms the other methods' if are_methods else 'achieves the best result'}"
    cells = tuple(contest.ranked[0][0] for contest in won)
    if count == lines > 1:
        text = f"{claim} in {'both' if count == 2 else 'all of the'} {within}s"
    elif count <= 3 and all(measures) and len({*map(name_of, other.values())}) == len(other):
        text = f"{claim} on {listed(measures)}"
    elif len(contests) == lines < len(NUMBER_WORDS) and count > 1:
        text = f"{claim} in {NUMBER_WORDS[count]} of the {NUMBER_WORDS[lines]} {within}s"
    elif count * 2 > lines > 2:
        text = f"{claim} in most of the {within}s"
    else:
        return
    overall = [contest for contest, name in zip(won, measures, strict=True) if count == 1 or _OVERALL.search(name)]
    if len(overall) == 1:
        (first,), (second, *_) = overall[0].ranked[:2]
        ours, theirs, rival = figures.values[first].written, figures.values[second].written, names[second[not down]]
        if ours and theirs and rival:
            where = f" ({name_of(other[first[down]])})" * (count > 1)
            text, cells = f"{text}, with {ours} against {theirs} for {rival}{where}", (*cells, second)
    yield Statement("leader", f"{text}.", cells)
