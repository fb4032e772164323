"""What follows a ±, and over how many runs. Only the paper can say."""

import re
from collections.abc import Iterator, Sequence

from tbcap_tui.captioning.facts.statement import Statement
from tbcap_tui.captioning.facts.values import Figures, direction_in

_KINDS = {
    "standard deviation": re.compile(r"(?i:standard deviation|\bstd\b(?!\.? err)|\bstdev)|\bSD\b"),
    "standard error": re.compile(r"(?i:standard error|\bstd\.? err)|\bSEM\b"),
    "95% confidence interval": re.compile(r"95 ?% (?:confidence interval|CI)"),
}
_REPORTED = re.compile(
    r"(?i)±|\b(?:report\w*|tables?|runs|seeds|trials|repeat\w*|repetitions|folds?|results)\b|\baverage"
)
_OF_SOMETHING_ELSE = re.compile(
    r"(?i)gaussian|noise|normali[sz]|standardi[sz]|initiali[sz]ed|prior\b|distribution|shaded|error bars?|\bfig|plot"
)
_COUNT = r"(?<![\d.,])(\d{1,4}|two|three|four|five|six|eight|ten|twenty)"
_RUNS = re.compile(
    rf"\b(?:over|across|of|for|with|from|using|on) {_COUNT} (?:(?:different|independent|random|repeated|training) )*"
    r"(runs|seeds|trials|repetitions|repeats|replications|splits|folds)\b"
    rf"|\b(?:repeat\w*|r[ua]n)\b[^.,]{{0,40}}? {_COUNT} (times)\b"
)
_AVERAGED = re.compile(r"(?i)\baverag|\bmean\b")
_SETTINGS = re.compile(r"(?i)^\W*(?:\w+ ){0,2}(?:hyper-?)?(?:parameters|settings|statistics)\b")
_WORDS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "eight": 8, "ten": 10, "twenty": 20}


def spread(figures: Figures, sentences: Sequence[str], near: Sequence[str]) -> Iterator[Statement]:
    """`near` are the sentences about this table. The rest of the paper counts only where it is of one voice."""
    cells = tuple(at for at, value in figures.values.items() if value.error is not None)
    bracketed = figures.cells_with(r"^[-−]?[\d.]+%? ?\([\d.]+\)$")
    said = [each for each in sentences if _REPORTED.search(each) and not _OF_SOMETHING_ELSE.search(each)]
    kinds = [(kind, each) for each in said for kind, pattern in _KINDS.items() if pattern.search(each)]
    counts = [(_runs(found), each) for each in sentences for found in _RUNS.finditer(each)]
    # Splits and folds belong to one data set, where seeds are often a whole paper's.
    counts = [(runs, each) for runs, each in counts if each in near or not runs.endswith(("splits", "folds"))]
    kind, runs = _agreed(kinds, near), _agreed(counts, near)
    if len(cells) > 1 and kind:
        over = f" over {runs[0]}" if runs else ""
        passages = tuple(dict.fromkeys((kind[1], *(runs or ())[1:])))
        yield Statement("spread", f"We report the mean and {kind[0]} of the results{over}.", cells, passages)
    elif len(bracketed) > 1 and (kind := _agreed([k for k in kinds if re.search("parenthes|bracket", k[1])], near)):
        yield Statement("spread", f"The {kind[0]} is given in parentheses.", bracketed, kind[1:])
    elif (
        runs
        and figures.values
        and (len(cells) > 1 or (runs[1] in near and _AVERAGED.search(runs[1]) and _holds_results(figures)))
    ):
        yield Statement("runs", f"The results are averaged over {runs[0]}.", cells, runs[1:])


def _runs(found: re.Match[str]) -> str:
    count, noun = found[1] or found[3], found[2] or "runs"
    return f"{_WORDS.get(count, count)} {'random seeds' if noun == 'seeds' else noun}"


def _agreed(claims: list[tuple[str, str]], near: Sequence[str]) -> tuple[str, str] | None:
    claims = [claim for claim in claims if claim[1] in near] or claims
    gists = {words.split()[0] if words[0].isdigit() else words for words, _ in claims}
    return claims[0] if len(gists) == 1 else None


def _holds_results(figures: Figures) -> bool:
    """And not an experiment's settings, which stand as near to the sentence."""
    is_measured = any(direction_in(" ".join(names)) for names in (*figures.heads.values(), *figures.names.values()))
    return bool(figures.evidence.bold or is_measured) and not _SETTINGS.search(figures.evidence.first_sentence or "")
