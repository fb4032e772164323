"""Where a column's highest and lowest values stand. That is no verdict on them."""

from collections import Counter
from collections.abc import Iterator

from tbcap_tui.captioning.facts.contests import likeliest_arrangement
from tbcap_tui.captioning.facts.statement import Statement
from tbcap_tui.captioning.facts.values import COSTS, Figures, direction_in
from tbcap_tui.captioning.facts.wording import JUST_OURS, METHODS, NUMBER_WORDS, listed, name_of
from tbcap_tui.captioning.inputs.names import is_wordy


def highest(figures: Figures) -> Iterator[Statement]:
    """Where nothing says which way is better: the method that stands at one end of most columns, with no verdict."""
    first = figures.evidence.rows[0][:1] if figures.evidence.rows else ()
    if not METHODS.search(" ".join([*first, *(row[0] for row in figures.evidence.rows if row)])):
        return
    arrangement = likeliest_arrangement(figures)
    if not arrangement or arrangement.within != "column" or arrangement.marked:
        return
    own = [each for each in arrangement.contests if not COSTS.search(" ".join(figures.heads[each.ranked[0][0][1]]))]
    firsts = Counter(each.ranked[0][0][0] for each in own if len(each.ranked[0]) == 1)
    for row, count in firsts.most_common(1):
        won = [each for each in own if [y for y, _ in each.ranked[0]] == [row]]
        name, cells = name_of(figures.names[row]), tuple(each.ranked[0][0] for each in won)
        heads = [name_of(figures.heads[x]) for _, x in cells]
        is_unique = [name_of(names) for names in figures.names.values()].count(name) == 1
        if not (name and is_unique and 2 * count > len(own) and len({each.direction for each in won}) == 1):
            return
        end = "highest" if won[0].direction > 0 else "lowest"
        share = "all" if count == len(figures.columns) else NUMBER_WORDS[min(count, len(NUMBER_WORDS) - 1)]
        where = f"values in {share} of the columns"
        if count <= 3 and all(heads) and len(set(heads)) == count:
            where = f"values for {listed(heads)}" if figures.is_one_measure else listed(heads)
        if count < len(NUMBER_WORDS):
            name = "our method" if JUST_OURS.fullmatch(name) else name
            yield Statement("highest", f"Of all the methods, {name} has the {end} {where}.", cells)


def extremes(figures: Figures) -> Iterator[Statement]:
    """Of the last column with a name, and one unit. It holds of most tables, so it is for those with nothing else."""
    for column in reversed(figures.columns):
        values = {at: value for at, value in figures.values.items() if at[1] == column}
        ranked, head = sorted(values, key=lambda at: values[at].number), name_of(figures.heads[column])
        numbers = [values[at].number for at in ranked]
        is_one_measure = len({value.unit for value in values.values()}) == 1 and not any(
            direction_in(" ".join(figures.names[row])) for row, _ in ranked
        )
        has_inner_heads = any(
            is_wordy(figures.text(row, column)) and (row, column) not in values for row in figures.body
        )
        if (
            head
            and not has_inner_heads
            and is_one_measure
            and len(ranked) > 1
            and numbers[0] < numbers[1]
            and numbers[-2] < numbers[-1]
        ):
            ends = (ranked[0], ranked[-1])
            (low, high), (least, most) = (
                [values[at].written for at in ends],
                [name_of(figures.names[y]) for y, _ in ends],
            )
            if low and high:
                low, high = (
                    (f"{low} for {least}", f"{high} for {most}") if least and most and least != most else (low, high)
                )
                yield Statement("range", f"The values under “{head}” range from {low} to {high}.", ends)
                return
