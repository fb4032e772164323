"""What follows a ±, and over how many runs. Only the paper can say."""

import re
from collections.abc import Iterator, Sequence

from tbcap_tui.captioning.facts.statement import Statement
from tbcap_tui.captioning.facts.values import Figures
from tbcap_tui.captioning.facts.wording import NUMBER_WORDS
from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.paper_index import PaperIndex
from tbcap_tui.captioning.inputs.tidying import NAMES_A_TABLE
from tbcap_tui.paper.labels import cites

_KINDS = {
    "standard deviation": re.compile(r"(?i:standard deviation|\bstd\b(?!\.? err)|\bstdev)|\bSD\b"),
    "standard error": re.compile(r"(?i:standard error|\bstd\.? err)|\bS\.?E\.?M?\b"),
    "95% confidence interval": re.compile(r"95 ?% (?:confidence interval|CI)"),
    "interquartile range": re.compile(r"(?i:inter-?quartile)|\bIQR\b"),
}
_REPORTED = re.compile(
    r"(?i)±|\b(?:report\w*|tables?|runs|seeds|trials|repeat\w*|repetitions|folds?|results)\b|\baverage"
)
_OF_SOMETHING_ELSE = re.compile(
    r"(?i)gaussian|noise|normali[sz]|standardi[sz]|initiali[sz]ed|prior\b|distribution|shaded|error bars?|\bfig|plot"
    r"|\bexcept|apart from"
)
_COUNT = rf"(?<![\d.,])(\d{{1,4}}|{'|'.join(NUMBER_WORDS[2:])}|twenty)"
_RUNS = re.compile(
    rf"\b(?:over|across|of|for|with|from|using|on) {_COUNT} (?:(?:different|independent|random|repeated|training) )*"
    r"(runs|seeds|trials|repetitions|repeats|replications|splits|folds)\b"
    rf"|\b(?:repeat\w*|r[ua]n)\b[^.,]{{0,40}}? {_COUNT} (times)\b"
)
_OF_CHANCE = re.compile(r"(?i)random seeds|\b(?:over|across) \S+ (?:\w+ )?seeds|\b(?:train|r[ua]ns?\b|initiali)")
_AVERAGED = re.compile(r"(?i)\baverag|\bmean\b")
_SUMS_UP = re.compile(r"(?i)\baverag|\bmean\b|\breport|\brepeat|\bseeds")
_OTHERWISE = re.compile(r"(?i)\b(?:medians?|best|worst|maximum|minimum|field trials)\b")
_MEDIAN = re.compile(r"(?i)\bmedians?\b")
_TELLING = """standard std stdev SD SE SEM 95 quartile interquartile IQR
    runs seeds trials repetitions repeats replications times"""
_MAY_TELL = re.compile(r"[Ss]tandard |[Ss]td|SD|S\.?E|95|quartile|IQR|runs|seeds|trials|rep[el]|splits|folds|times")
_MOST_CLAIMS = 100
_SETTINGS = re.compile(r"(?i)^\W*(?:\w+ ){0,2}(?:hyper-?)?(?:parameters|settings|statistics)\b")
_WORDS = {word: count for count, word in enumerate(NUMBER_WORDS)} | {"twenty": 20}

_Claims = list[tuple[str, str]]  # each with its sentence


def spread(figures: Figures, index: PaperIndex, near: Sequence[str], opening: str) -> Iterator[Statement]:
    """`near` are the sentences about this table. The rest of the paper counts only where it is of one voice."""
    rows = figures.evidence.rows
    cells = tuple(at for at in figures.cells_with(r"\d.*(?:±|\+/-) ?[\d.]") if at[0] >= figures.evidence.header_rows)
    bracketed = figures.cells_with(r"^[-−]?[\d.]+%? ?\([\d.]+\)$")
    # What the table says of itself comes first, and needs no repeating.
    own = " ".join(dict.fromkeys(cell for y, row in enumerate(rows) for cell in row[: None if y < 3 else 1]))
    own = " ".join([own, *figures.evidence.notes])
    if any(pattern.search(own) for pattern in (*_KINDS.values(), _MEDIAN)):
        return
    kinds, counts = _claims([each for each in near if _may_hold_for(figures.evidence.label, each)])
    if len(cells) > 1:
        all_kinds, all_counts = index.derived(_claims_of_paper)
        # Splits and folds belong to one data set, where seeds are often a whole paper's.
        kinds, counts = kinds or all_kinds, counts or [c for c in all_counts if not c[0].endswith(("splits", "folds"))]
    kind, runs = _agreed(kinds), _agreed(counts)
    of_medians = [each for each in (opening, *near) if _MEDIAN.search(each)]
    if len(cells) > 1 and kind:
        said = " ".join([*(sentence for _, sentence in kinds), *(runs or ())[1:], *of_medians])
        centres = [name for name, pattern in (("mean", _AVERAGED), ("median", _MEDIAN)) if pattern.search(said)]
        what = f"The results are the {centres[0]} and {kind[0]}" if len(centres) == 1 else ""
        what *= 2 * len(cells) >= len(figures.values)
        what = what or f"The value after ± is the {kind[0]}"
        passages = tuple(dict.fromkeys((kind[1], *(runs or ())[1:])))
        yield Statement("spread", f"{what}{f' over {runs[0]}' if runs else ''}.", cells, passages)
    elif len(bracketed) > 1 and (kind := _agreed([k for k in kinds if re.search("parenthes|bracket", k[1])])):
        yield Statement("spread", f"The {kind[0]} is given in parentheses.", bracketed, kind[1:])
    elif runs and not (of_medians or _OTHERWISE.search(runs[1])):
        is_averaged = bool(_AVERAGED.search(runs[1]) and figures.values and _holds_results(figures))
        are_results = is_averaged or (len(cells) > 1 and bool(_SUMS_UP.search(runs[1])))
        yield from [Statement("runs", f"The results are averaged over {runs[0]}.", cells, runs[1:])] * are_results


def _may_hold_for(label: str | None, sentence: str) -> bool:
    return not NAMES_A_TABLE.search(sentence) or cites(sentence, label or "")


def _claims_of_paper(index: PaperIndex) -> tuple[_Claims, _Claims]:
    telling = sorted({at for term in terms(_TELLING) for at in index.holders.get(term, ())})
    kinds, counts = _claims([index.sentences[at] for at in telling if at not in index.floats])
    return kinds[:_MOST_CLAIMS], counts[:_MOST_CLAIMS]


def _claims(sentences: Sequence[str]) -> tuple[_Claims, _Claims]:
    """Of the kind of spread, and of the number of runs."""
    telling = [each for each in sentences if _MAY_TELL.search(each) and not _OF_SOMETHING_ELSE.search(each)]
    said = filter(_REPORTED.search, telling)
    kinds = [(kind, each) for each in said for kind, pattern in _KINDS.items() if pattern.search(each)]
    return kinds, [(_runs(found), each) for each in telling for found in _RUNS.finditer(each) if _are_runs(found)]


def _are_runs(found: re.Match[str]) -> bool:
    """Seeds are also sown, and weighed."""
    return found[2] != "seeds" or bool(_OF_CHANCE.search(found.string))


def _runs(found: re.Match[str]) -> str:
    count, noun = found[1] or found[3], found[2] or "runs"
    return f"{_WORDS.get(count, count)} {'random seeds' if noun == 'seeds' else noun}"


def _agreed(claims: _Claims) -> tuple[str, str] | None:
    gists = {words.split()[0] if words[0].isdigit() else words for words, _ in claims}
    return claims[0] if len(gists) == 1 else None


def _holds_results(figures: Figures) -> bool:
    """And not an experiment's settings, which stand as near to the sentence."""
    return (
        bool(figures.evidence.bold or not figures.is_one_measure)
        and not figures.are_counts
        and not _SETTINGS.search(figures.evidence.first_sentence or "")
    )
