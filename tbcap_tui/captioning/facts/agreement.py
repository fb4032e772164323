"""Whether a text agrees with a table: in its names, in its numbers and in what it claims."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from tbcap_tui.captioning.facts.ours import own_method
from tbcap_tui.captioning.facts.quantities import Quantities
from tbcap_tui.captioning.facts.values import Figures
from tbcap_tui.captioning.facts.winners import most_often_first
from tbcap_tui.captioning.facts.wording import METHODS, NUMBER_WORDS, SAYS_OURS
from tbcap_tui.captioning.inputs.bm25 import terms, words
from tbcap_tui.captioning.inputs.evidence import Neighbour
from tbcap_tui.captioning.inputs.grammar import is_common, parsed
from tbcap_tui.captioning.inputs.names import MOST_ROWS, Names, bare
from tbcap_tui.captioning.inputs.paper_index import PaperIndex
from tbcap_tui.captioning.inputs.tidying import OF_A_PICTURE
from tbcap_tui.paper.scripts import script

_NUMBER = re.compile(r"(?<![\w.])(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|(?<![\w.])\.\d+")
_DECIMAL = re.compile(r"\d*\.\d+|\d+ ?%")
_SYMBOL = re.compile(rf"(?<!\w)[^\W\d_]{{1,2}}(?:{script()})+|(?<![\w-])[^\W\d_](?![\w-])")  # which names nobody
# What names no rival: equations, references, dimensions, and a test or a constant that bears somebody's name.
_OF_METHOD = re.compile(
    r"\bEq\w*\.? ?\(?[\d.]+\)?|\b[A-Z][a-z]+[ie]an\b|\[[\d, –]+\]|(?<=[a-z.]) \((?:19|20)\d\d\w?\)|\b[1-4]-?D\b"
    r"|\b(?:[A-Z][a-z]+[ –-])?[A-Z][a-z]+(?:[’']s|(?= (?:[a-z-]+ )?"
    r"(?:test|distance|rate|simulation|constant|equation|theorem|transform|coefficient)))"
)
_NAME = re.compile(r"[^\W\d_]\w*")
_SPELT_OUT = re.compile(r"(?:[\w-]+ ){1,6}\((\w+)\)")
_COUNTS = {word: count for count, word in enumerate(NUMBER_WORDS) if count > 1}
_COUNTED = re.compile(rf"(?i)\b({'|'.join(_COUNTS)}) (?:[\w-]+ ){{0,2}}?(\w+s)\b")
_TABULATED = frozenset(terms("methods models baselines algorithms datasets sets tasks metrics groups rows columns"))
# Words that compare without being comparatives.
_JUDGES = re.compile(
    r"(?i)(?<!to )\b(?:outperform|improv|achiev|surpass|exceed|beat|increas|decreas|reduc[ei]|degrad|drop|gain|boost"
    r"|fail|suffer|benefit|superior|inferior|compar[ae]b|competitiv|effective|success|robust|poor|good|match|agree"
    r"|correlate|associated|affect|help|hurt|wins?\b|than\b|close\b|same (?:perform|accura|result)"
    r"|(?<!is )(?<!are )(?<!was )(?<!were )perform(?:s|ed)?\b)"
)
_DENIES = re.compile(r"\b(?:not|no|cannot|never)\b|n[’']t\b")
_OF_CONTESTANTS = re.compile(
    r"(?i)\b(?:our|proposed|baselines?|methods?|approach\w*|models?|algorithms?|results?|performances?|table|here)\b"
)
_PRAISES = re.compile(
    r"\b(?:outperform|surpass|beat|improv)\w*|\b(?:is|perform|achiev|obtain|yield|has|giv|show|lead)\w* (?:\w+ ){0,3}?"
    r"(?:best|better|superior|state-of-the-art|improvements?)\b"
)
_QUALIFIES = re.compile(
    r"\b(?:not|no|but|except|second|while|whereas|although|worse|fail\w*|without|when|outperformed|beaten|surpassed)\b"
)
_EVERYWHERE = re.compile(r"\b(?:all|every|each|both|always|consistently|across)\b")
_OFTEN, _OFTEN_SHARE = 6, 0.015  # sentences, and their share of the paper
_MOSTLY = 0.75  # of the comparisons
_EXPLAINS_A_SCALE = re.compile(r"(?i)\b(?:is|are|indicates?|means?|denotes?) (?:an? |the )?(?:better|worse)\b(?! than)")
# What the authors did, with no word of what came of it.
_PROCEDURE = re.compile(
    r"(?i)(?:[^,]*, )?we (?:us|train|report|evaluat|compar|select|choos|chos|comput|measur|test|tun|set|run|ran|appl"
    r"|defin|calculat|consider|includ|list|perform|conduct|implement|adopt)\w* (?!.*\b(?:and|which|that|as|since"
    r"|because) (?:\w+ )?(?:it|f[io]u?nd|observ|achiev|obtain|show|see|outperform|improv|is|are|gives?|yield))"
)
_VERDICT = re.compile(
    r"(?i)\b(?:outperform\w*|beats?|superior\w*|advantages?|improvements?|gains?|wins?|best|better|worse|higher|lower)\b"
)
_COUNT_OF = re.compile(rf"(?i)(?<![\w.,])(\d+|{'|'.join(_COUNTS)}) (?:[a-z-]+ ){{0,2}}?(\w+s)\b")
_OF_NAMES = re.compile(r"\bof ([A-Z][\w-]*[A-Z\d][\w-]*),? (?:and )?([A-Z][\w-]*)")
_THRESHOLD = re.compile(r"[<>=≤≥] ?[\d.]+ ?%?|9[059] ?% (?:CI|conf)")
_COLOURED = re.compile(r"(?i)\b(?:regions?|lines?|curves?|areas?|dots?|bars?)\b")


class Agreement:
    def __init__(self, figures: Figures, names: Names, index: PaperIndex, also: Iterable[str] = ()) -> None:
        """The table counts with its notes and its caption's given sentence. `also` is other text that is about it."""
        evidence, self._figures, self._names, self._index = figures.evidence, figures, names, index
        cells = dict.fromkeys(cell for row in evidence.rows for cell in row)
        self._text = "\n".join([*cells, *evidence.notes, evidence.first_sentence or ""])
        self._also = "\n".join(also)
        self._quantities = Quantities(figures, f"{self._text}\n{_DECIMAL.sub('', self._also)}", names.counts)

    def holds(self, text: str, *, describes: bool) -> bool:
        """What is said of one row is a claim, whatever its words, unless it `describes` how that row came about."""
        is_strict, names_one = bool(_DECIMAL.search(text)) or text.startswith("Here"), self._names_one(text)
        is_a_claim = self._is_a_claim(text) or (names_one and not describes and bool(self._figures.values))
        # Mathematics in a plain description names no rival.
        if any(name.isascii() or is_a_claim or is_strict for name in self.strangers(text, is_strict=is_strict)):
            return False
        return not is_a_claim or self._is_confirmed(text)

    def admits_as_title(self, text: str) -> bool:
        """A title gives no verdict on a row, and no value that the table lacks, and speaks of no picture."""
        values = _DECIMAL.findall(_THRESHOLD.sub("", text))
        is_a_verdict = _VERDICT.search(text) and self._names_one(text)
        is_pictured = not _knows(self._own_words, " ".join(seen)) if (seen := OF_A_PICTURE.findall(text)) else False
        is_an_amount = (
            values and _VERDICT.search(text) and not all(self._quantities.has(v.strip("% "), text) for v in values)
        )
        if self._miscounts(text) or self._names_others(text):
            return False
        return not (is_a_verdict or is_an_amount or (is_pictured and (len(seen) > 1 or _COLOURED.search(text))))

    def _miscounts(self, text: str) -> bool:
        """As "12 cultivars" does, over three rows of them."""
        stubs = [(terms(bare(head))[-1:], len(names)) for head, names in self._names.stubs[:1]]
        return any(
            terms(noun) == head
            and abs(int(_COUNTS.get(count.lower(), count)) - size) > 1 + size / 5
            and size < MOST_ROWS
            for count, noun in _COUNT_OF.findall(text)
            for head, size in stubs
        )

    def _names_others(self, text: str) -> bool:
        """Whether it is of a list of methods, and the table's methods have none of them."""
        found = _OF_NAMES.search(text)
        is_of_methods = any(METHODS.search(head) or any(map(SAYS_OURS.search, own)) for head, own in self._names.stubs)
        return bool(found and is_of_methods and not any(_knows(self._own_words, name) for name in found.groups()))

    def strangers(self, text: str, *, is_strict: bool = False) -> Iterator[str]:
        """The names and numbers that are not the table's. If strict, only the table's own text counts."""
        known = self._own_words if is_strict else self._words
        text = _OF_METHOD.sub(" ", text if is_strict else _SYMBOL.sub(" ", text))
        spelt_out = [each.span() for each in _SPELT_OUT.finditer(text) if _knows(known, each[1])] if "(" in text else []
        for found in _NAME.finditer(text):
            word, is_first = found[0], not found.start()
            is_name = not (word.isascii() and word.isalpha() and word.islower())
            is_name = is_name and not (is_first and word.istitle() and is_common(word))
            is_name = is_name and (is_strict or not self._runs_through_the_paper(word))
            if (
                is_name
                and not _knows(known, word)
                and not any(start <= found.start() < end for start, end in spelt_out)
            ):
                yield word
        yield from (number for number in _NUMBER.findall(text) if not self._quantities.has(number, text))
        for found in _COUNTED.finditer(text):
            is_of_table = not set(terms(found[2])).isdisjoint(_TABULATED | self._names.stub_terms)
            if is_of_table and _COUNTS[found[1].lower()] not in self._names.counts and not _knows(known, found[1]):
                yield found[1]

    def _runs_through_the_paper(self, name: str) -> bool:
        """Then it is what the paper is about, unless another table has it as a row or a column."""
        own, least = terms(name), max(_OFTEN, _OFTEN_SHARE * len(self._index.sentences))
        if not own or any(len(self._index.holders.get(term, ())) < least for term in own):
            return False
        return self._index.derived(_names_in, self._figures.evidence.neighbours).isdisjoint(own)

    def _is_a_claim(self, text: str) -> bool:
        """Whether it compares or judges what the table has numbers of."""
        own = parsed(text)
        compares = any(kind == "K" and word != "same" for word, kind in zip(own.words, own.classes, strict=True))
        denies = _DENIES.search(text) and self._quantities.rows_named(text)
        if not (compares or denies or _JUDGES.search(text)) or not self._figures.values:
            return False
        if _PROCEDURE.match(text) or (_EXPLAINS_A_SCALE.search(text) and not self._quantities.rows_named(text)):
            return False
        names = self._names.head_terms | self._names.name_terms
        return bool(_OF_CONTESTANTS.search(text)) or not names.isdisjoint(terms(text))

    def _is_confirmed(self, text: str) -> bool:
        """Of all claims, the cells can confirm only that a method wins."""
        praise = _PRAISES.search(text)
        if not praise or _QUALIFIES.search(text):
            return False
        winner, share = self._winner
        subject, own_name = set(words(text[: praise.start()])), set(words(bare(winner)))
        is_named = (own_name <= subject and bool(own_name)) or bool(
            SAYS_OURS.search(text[: praise.start()]) and self._is_ours(winner)
        )
        is_narrow = _EVERYWHERE.search(text) or self._names.singles_out(set(terms(text[praise.end() :])))
        return (
            is_named
            and share >= (1 if is_narrow else _MOSTLY)
            and len(self._quantities.rows_named(text[: praise.start()])) < 2
        )

    def _is_ours(self, winner: str) -> bool:
        """Authors name theirs, or else put it last."""
        names = [name[-1] for name in self._figures.names.values() if name]
        ours = own_method([*dict.fromkeys([*names, winner])], self._figures.evidence, self._index)
        return winner == (ours or "".join(names[-1:]))

    def _names_one(self, text: str) -> bool:
        return bool(self._quantities.rows_named(text) or SAYS_OURS.search(text))

    @cached_property
    def _winner(self) -> tuple[str, float]:
        return most_often_first(self._figures)

    @cached_property
    def _own_words(self) -> set[str]:
        return {word.removesuffix("s") for word in words(self._text)}

    @cached_property
    def _words(self) -> set[str]:
        return self._own_words | {word.removesuffix("s") for word in words(self._also)}


def _names_in(index: PaperIndex, tables: tuple[Neighbour, ...]) -> set[str]:
    cells = {cell for table in tables for y, row in enumerate(table.rows) for cell in row[: None if y < 2 else 2]}
    return set(terms(" ".join(cells)))


def _knows(known: set[str], name: str) -> bool:
    return all(word.removesuffix("s") in known for word in words(name))
