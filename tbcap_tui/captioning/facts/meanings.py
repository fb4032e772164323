"""What a table's abbreviations, symbols and marks stand for, in the paper's words."""

import re
from collections.abc import Iterator, Sequence

from tbcap_tui.captioning.facts.statement import Statement
from tbcap_tui.captioning.facts.values import Figures, is_a_quantity
from tbcap_tui.captioning.facts.wording import listed
from tbcap_tui.captioning.inputs.bm25 import FUNCTION_WORDS, terms
from tbcap_tui.captioning.inputs.grammar import parsed
from tbcap_tui.captioning.inputs.paper_index import PaperIndex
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
_MAY_DEFINE = re.compile(rf" {_MEANS} ")
_STATED = re.compile(rf"(?:^|where |[Hh]ere,? |and |, )(\S+) (?:is|denotes) (the {_CLAUSE})")
_NAMED = re.compile(
    r"\b(the (?:(?!the )[a-z][a-z-]+ ){0,3}?[a-z]{4,}),? (?=([^\s,.;]{1,2}(?:_\{[^{}]+\})?)(?:[,.;]| [a-z]{2}))"
)
_ANY_QUANTITY = re.compile(
    r"\b(?:case|value|parameter|quantity|variable|term|function|factor|constant|number|set|limit|same|other|given)\b"
)
_MARKS = {"†": "†", "‡": "‡", "*": "[*∗⋆]", "–": "[–—-]"}


def meanings(figures: Figures, index: PaperIndex, near: Sequence[str], opening: str) -> Iterator[Statement]:
    rows, count = figures.evidence.rows, figures.evidence.header_rows
    heads = {(y, x): cell for y, row in enumerate(rows[:count]) for x, cell in enumerate(row)}
    stubs = {(y, 0): row[0] for y, row in enumerate(rows) if row and y >= count}
    said = " ".join([opening, *heads.values(), *stubs.values()])
    noted = " ".join(f"({short})" for short in _ABBREVIATION.findall(" ".join(figures.evidence.notes)))
    yield from _abbreviations("head_names", heads, index, f"{said} {noted}")
    yield from _abbreviations("row_names", stubs, index, f"{said} {noted} ({') ('.join(_shorts(heads))})")
    yield from _symbols(heads | {at: cell for at, cell in stubs.items() if " " not in cell}, index, near, opening)
    yield from _marks(figures, near)


def _shorts(cells: dict[Position, str]) -> dict[str, Position]:
    return {short: at for at, cell in cells.items() for short in _ABBREVIATION.findall(cell)}


def _abbreviations(kind: str, cells: dict[Position, str], index: PaperIndex, said: str) -> Iterator[Statement]:
    found = []
    for short, at in [*_shorts(cells).items()][:40]:
        first = spelling_of(short, index) if f"({short})" not in said else None
        if first and first[0].lower() not in said.lower():
            found.append((short, at, *first))
    if found := found[:_MOST_MEANINGS]:
        parts = [
            f"{short} is {'short for' if meaning[-1] == 's' or meaning[0].isupper() else 'the'} {meaning}"
            for short, _, meaning, _ in found
        ]
        passages = tuple(dict.fromkeys(each[3] for each in found))
        yield Statement(kind, f"{listed(parts)}.", tuple(each[1] for each in found), passages)


def spelling_of(short: str, index: PaperIndex) -> tuple[str, str] | None:
    """What an abbreviation stands for, and the sentence that says so."""
    return index.derived(_first_spelling, short)


def _first_spelling(index: PaperIndex, short: str) -> tuple[str, str] | None:
    holding = (each for term in terms(short)[:1] for each in index.holding(term) if f"({short}" in each)
    return next(((meaning, each) for each in holding if (meaning := _spelled_out(short, each))), None)


def _spelled_out(short: str, sentence: str) -> str | None:
    """The fewest words before "(AP)" that begin with its first letter, and hold its others in order."""
    before, _, after = sentence.partition(f" ({short}")
    before = re.split(r"[^\w -]", before)[-1] if re.match("s?[),]", after) else ""
    letters = short.lower() if short[0].islower() else "".join(filter(str.isupper, short)).lower()
    starts = [word.start() for word in re.finditer(r"(?<![^ -])\w", before)][-2 * len(letters) :]
    for is_by_initials in (True, False):
        for text in (before[start:] for start in reversed(starts)):
            own = [word for word in re.split("[ -]+", text.lower()) if word not in FUNCTION_WORDS]
            rest = iter("".join(own))
            is_spelt = "".join(word[:1] for word in own) == letters or not is_by_initials
            has_initials = len(own) <= len(letters) and all(word[:1] in letters for word in own)
            if (
                is_spelt
                and has_initials
                and " " in text
                and text[0].lower() == letters[0]
                and all(c in rest for c in letters)
            ):
                return text if text.split()[0].lower() not in FUNCTION_WORDS else None
    return None


def _symbols(cells: dict[Position, str], index: PaperIndex, near: Sequence[str], said: str) -> Iterator[Statement]:
    found = []
    bare = {at: re.sub(r"[(\[].*?[)\]]", "", cell) for at, cell in cells.items()}  # brackets hold units
    for symbol, at in [*{s: at for at, cell in bare.items() for s in _SYMBOL.findall(cell)}.items()][:12]:
        defined = index.derived(_definitions, symbol)
        # A plain letter means one thing here, and another there.
        defined = [each for each in defined if each[1] in near] or defined * (len(symbol) > 1 or not symbol.isascii())
        if len({meaning.split()[-1] for meaning, _ in defined}) == 1 and symbol not in said.split():
            found.append((symbol, at, *defined[0]))
    if found := found[:_MOST_MEANINGS]:
        text = listed([f"{symbol} is {meaning}" for symbol, _, meaning, _ in found])
        yield Statement(
            "symbols", f"In the table, {text}.", tuple(each[1] for each in found), tuple(each[3] for each in found)
        )


def _definitions(index: PaperIndex, symbol: str) -> list[tuple[str, str]]:
    """As in "where m is the mass", or else as in "the mass m"."""
    own = min(map(index.holding, terms(symbol)), key=len, default=[])
    holding = [each for each in own if f" {symbol}" in each or each.startswith(symbol)]
    stated = ((each, found) for each in holding for found in _STATED.finditer(each) if found[1] == symbol)
    if defined := [(found[2].strip(), each) for each, found in stated]:
        return defined
    named = [(found[1], each) for each in holding for found in _NAMED.finditer(each) if found[2] == symbol]
    named = [each for each in named if re.fullmatch("D[JNG]+N", parsed(each[0]).classes) or _is_measured(each[0])]
    return [each for each in named if not _ANY_QUANTITY.search(each[0])]


def _is_measured(name: str) -> bool:
    """ "The mass m" defines m, and "the model M" does not."""
    return name.count(" ") == 1 and is_a_quantity(name)


def _marks(figures: Figures, near: Sequence[str]) -> Iterator[Statement]:
    near = [each for each in near if _MAY_DEFINE.search(each)]
    for mark, pattern in _MARKS.items() if near else ():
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
