"""What a table's abbreviations, symbols and marks stand for, in the paper's words."""

import re
from collections.abc import Iterator, Sequence

from tbcap_tui.captioning.facts.statement import Statement, listed
from tbcap_tui.captioning.facts.values import Figures
from tbcap_tui.paper.reading import Position
from tbcap_tui.paper.scripts import script, script_start

_MOST_MEANINGS = 3
_ABBREVIATION = re.compile(r"(?<![\w-])[a-z]?[A-Z][A-Za-z]{0,5}[A-Z](?![\w-])")
_RAISED = script_start("^")
_SYMBOL = re.compile(rf"(?<![\w\\{{.'’/-])(?:[α-ωΑ-Ω]|[b-zB-HJ-Z])(?:{script('_')})?(?![\w^_.'’/(-])")
_MEANS = r"(?:denotes?|indicates?|means?|marks?|stands? for|represents?|signif(?:y|ies))"
_CLAUSE = (
    r"(?:(?!,? (?:and|while|whereas|which|where|so|as)\b)[^,;:()\[\]=]){4,80}?(?=[,;(]|\.$|,? (?:and|while|which) )"
)
_MARKS = {"†": "†", "‡": "‡", "*": "[*∗⋆]", "–": "[–—-]"}


def meanings(figures: Figures, sentences: Sequence[str], near: Sequence[str]) -> Iterator[Statement]:
    rows, count = figures.evidence.rows, figures.evidence.header_rows
    heads = {(y, x): cell for y, row in enumerate(rows[:count]) for x, cell in enumerate(row)}
    stubs = {(y, 0): row[0] for y, row in enumerate(rows) if row and y >= count}
    said = " ".join([figures.evidence.first_sentence or "", *heads.values(), *stubs.values()])
    yield from _abbreviations("head_names", heads, sentences, said)
    yield from _abbreviations("row_names", stubs, sentences, f"{said} ({') ('.join(_shorts(heads))})")
    yield from _symbols(heads, sentences, near, figures.evidence.first_sentence or "")
    yield from _marks(figures, near)


def _shorts(cells: dict[Position, str]) -> dict[str, Position]:
    return {short: at for at, cell in cells.items() for short in _ABBREVIATION.findall(cell)}


def _abbreviations(kind: str, cells: dict[Position, str], sentences: Sequence[str], said: str) -> Iterator[Statement]:
    found = []
    for short, at in [*_shorts(cells).items()][:40]:
        holding = (each for each in sentences if f"({short}" in each and f"({short})" not in said)
        spelled = ((meaning, each) for each in holding if (meaning := _spelled_out(short, each)))
        if (first := next(spelled, None)) and first[0].lower() not in said.lower():
            found.append((short, at, *first))
    if found := found[:_MOST_MEANINGS]:
        parts = [f"{short} {'for' if n else 'stands for'} {meaning}" for n, (short, _, meaning, _) in enumerate(found)]
        passages = tuple(dict.fromkeys(each[3] for each in found))
        yield Statement(kind, f"{listed(parts)}.", tuple(each[1] for each in found), passages)


def _spelled_out(short: str, sentence: str) -> str | None:
    """The words before "(AP)", where their initials spell it."""
    gap = r"[ -](?:(?:of|the|and|for|per|to|in|under|over|with|on|from)[ -]){0,2}"
    initials = gap.join(rf"{letter}\w*" for letter in (short if short[0].islower() else filter(str.isupper, short)))
    found = re.search(rf"(?<![\w-])((?i:{initials})) \({short}s?[),]", sentence)
    return found[1] if found else None


def _symbols(
    heads: dict[Position, str], sentences: Sequence[str], near: Sequence[str], said: str
) -> Iterator[Statement]:
    found = []
    bare = {at: re.sub(r"[(\[].*?[)\]]", "", cell) for at, cell in heads.items()}  # brackets hold units
    for symbol, at in [*{s: at for at, cell in bare.items() for s in _SYMBOL.findall(cell)}.items()][:12]:
        pattern = re.compile(rf"(?:^|where |[Hh]ere,? |and |, ){re.escape(symbol)} (?:is|denotes) (the {_CLAUSE})")
        defined = [(m[1].strip(), each) for each in sentences if f"{symbol} " in each and (m := pattern.search(each))]
        defined = [each for each in defined if each[1] in near] or defined
        if len({meaning for meaning, _ in defined}) == 1 and symbol not in said.split():
            found.append((symbol, at, *defined[0]))
    if found := found[:_MOST_MEANINGS]:
        text = listed([f"{symbol} is {meaning}" for symbol, _, meaning, _ in found])
        yield Statement("symbols", f"Here {text}.", tuple(each[1] for each in found), tuple(each[3] for each in found))


def _marks(figures: Figures, near: Sequence[str]) -> Iterator[Statement]:
    for mark, pattern in _MARKS.items():
        cells = figures.cells_with(f"^{pattern}$" if mark == "–" else pattern)
        name = {"†": "dagger", "*": "asterisk|star", "–": "dash"}.get(mark, mark)
        defining = re.compile(
            rf"(?:(?:^|[ (“‘\"'])(?:{_RAISED})?{pattern}\}}?[”’\"')]?|\b(?:{name})) ({_MEANS} {_CLAUSE})"
        )
        for sentence in near if cells else ():
            if found := defining.search(sentence):
                words = {"†": "A dagger (†)", "‡": "A double dagger (‡)", "*": "A star (*)", "–": "A dash"}[mark]
                yield Statement("marks", f"{words} {found[1].strip()}.", cells, (sentence,))
                break
