"""MathML on a line: `10^{−4}`, `(a + b)/c`. What does not fit on one is written as well as it can be, and marked."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from tbcap_tui.sources.markup.inline import Element, Rule, name_of, text_in, written
from tbcap_tui.sources.markup.marks import BOLD, FAULT, FORMULA, PICTURE, UNDERLINED, as_script, plain, with_accent

_ROWS = {"math", "mrow", "mstyle", "mpadded", "mtd"}
_SPACED = frozenset("+−±∓×÷=≠<>≤≥⩽⩾≪≫≲≳≈≃≅∼≡∝∈∉⊂⊆⊃⊇∪∩∧∨⊕⊗→←↔⇒⇔↦")
_OPENING = frozenset("([{⟨,;/")
_INVISIBLE = frozenset("\u2061\u2062\u2063\u2064\u200b")
_ACCENTS = {"\u0302": "^ˆ\u0302", "\u0303": "~˜∼\u0303", "\u0304": "¯‾ˉ―−-_\u0304\u0305", "\u0307": "˙.·⋅\u0307"}
_ACCENTS |= {"\u0308": "¨\u0308", "\u20d7": "→⇀\u20d7", "\u030c": "ˇ\u030c", "\u0306": "˘\u0306", "\u0301": "´"}
_COMBINING = {sign: accent for accent, signs in _ACCENTS.items() for sign in signs}
_BAR = "\u0304"
_TAKES_LIMITS = re.compile(r"[∑∏∫∮⋃⋂]|(arg ?)?(lim|max|min|sup|inf)")
_FANCY = {ord(letter): unicodedata.normalize("NFKC", letter) for letter in "ℬℰℱℋℐℒℳℛℯℊℴⅆⅇⅈ"}
_SCRIPTS_AND_BRACKETS = re.compile(r"[_^]\{[^{}]*\}|\([^()]*\)")
_ONE_FACTOR = re.compile(r"[\d.,]*|\D[\u0300-\u036f′]*|∂?[^\W\d]+")
_THOUSANDS = re.compile(r"\d{3}(\.\d+)?")


class _Piece(NamedTuple):
    kind: str  # the element's name
    text: str


def formula(math: Element, rule: Rule) -> str:
    """`rule` writes the markup that a formula's words can hold."""
    line = _Line(rule)
    text = line.row(math, tight=False)
    if line.bold and line.bold >= line.light:
        text = BOLD[0] + text + BOLD[1]
    if line.underlined:
        text = UNDERLINED[0] + text + UNDERLINED[1]
    return text + line.doubts


def displayed(text: str) -> str:
    """What stands for a displayed formula in a sentence, which the formula may end."""
    last = plain(text)[-1:]
    return f" [equation]{last if last in '.,;' else ''} "


class _Line:
    def __init__(self, rule: Rule) -> None:
        self.rule, self.doubts, self.underlined = rule, "", False
        self.bold = self.light = self.fractions = 0

    def row(self, element: Element, tight: bool) -> str:
        return _joined([*self._pieces(element, tight)], tight)

    def _pieces(self, element: Element, tight: bool) -> Iterator[_Piece]:
        """Rows inside rows are flattened, as their nesting differs from one maker to the next."""
        waiting = [element] if name_of(element) not in ("msqrt", "menclose", "merror") else [*reversed(element)]
        while waiting:
            each = waiting.pop()
            kind = name_of(each)
            if kind in _ROWS and len(each):
                waiting += reversed(each)
            elif kind in ("semantics", "maction"):
                waiting += each[:1]
            elif text := self._written(each, kind, tight):
                yield _Piece(kind, text)

    def _part(self, element: Element, tight: bool) -> str:
        kind = name_of(element)
        is_wrapper = kind in _ROWS or kind in ("semantics", "maction")
        return (self.row(element, tight) if is_wrapper else self._written(element, kind, tight)).strip()

    def _written(self, element: Element, kind: str, tight: bool) -> str:
        match kind, len(element):
            case (("mi" | "mn" | "mo" | "mtext" | "ms"), _) | (("math" | "mrow" | "mstyle" | "mpadded" | "mtd"), 0):
                return self._token(element, kind, tight)
            case "mspace", _:
                return " " * bool(re.match(r"[\d.]*[1-9]|[a-z]*(thi|medium)", element.get("width", "")))
            case (("msub" | "msup"), 2) | ("msubsup", 3):
                base, *scripts = [self._part(child, tight or at > 0) for at, child in enumerate(element)]
                base = f"({base})" if name_of(element[0]) == "mfrac" else base
                return base + _scripts(*[""] * (kind == "msup"), *scripts)
            case (("munder" | "mover"), 2) | ("munderover", 3):
                return self._stacked(element, kind, tight)
            case "mmultiscripts", count if count:
                kinds, parts = [*map(name_of, element), "mprescripts"], [self._part(child, True) for child in element]
                cut = kinds.index("mprescripts")
                pairs = [[*zip(side[::2], side[1::2], strict=False)] for side in (parts[cut + 1 :], parts[1:cut])]
                return parts[0].join("".join(_scripts(*pair) for pair in side) for side in pairs)
            case "mfrac", 2:
                before, self.fractions = self.fractions, 0
                top, bottom = self._part(element[0], tight), self._part(element[1], tight)
                is_stack = bool(re.fullmatch(r"[0.]+\D*", element.get("linethickness", "")))
                self.doubts += FORMULA * (is_stack or self.fractions > 0)
                self.fractions += before + 1
                return f"{top} {bottom}" if is_stack else f"{_grouped(top, product=True)}/{_grouped(bottom)}"
            case "msqrt", _:
                return "√" + _grouped(self.row(element, tight))
            case "mroot", 2:
                return as_script("^", self._part(element[1], True)) + "√" + _grouped(self._part(element[0], tight))
            case "mfenced", _:
                comma = element.get("separators", ",").strip()[:1]
                inner = (comma + " " * bool(comma)).join([self._part(child, tight) for child in element])
                return element.get("open", "(") + inner + element.get("close", ")")
            case "mtable", count:
                self.doubts += FORMULA * (count > 1)
                return "; ".join([" ".join([self._part(cell, tight) for cell in row]).strip() for row in element])
            case "menclose" | "merror", _:
                is_frame = "box" in element.get("notation", "")
                self.doubts += FAULT if kind == "merror" else FORMULA * (not is_frame)
                return self.row(element, tight)
            case "mphantom" | "none" | "mprescripts" | "annotation" | "annotation-xml" | "maligngroup", _:
                return ""
        self.doubts += PICTURE if kind == "mglyph" else FORMULA
        return text_in(element)

    def _token(self, element: Element, kind: str, tight: bool) -> str:
        text = written(element, self.rule)
        self.doubts += FAULT * ("ltx_ERROR" in element.get("class", ""))
        if kind == "mtext":
            return text
        text = text.strip(" \t\n").translate(_FANCY)
        if kind == "mo" and (not text or text in _INVISIBLE):
            return " " * (text == "\u2061" or element.get("lspace", "").strip("0.emptx") != "")
        if kind != "mo" and text and not tight:
            holder = element.getparent()
            variant = element.get("mathvariant") or ("" if holder is None else holder.get("mathvariant", ""))
            is_bold = "bold" in variant or "BOLD" in unicodedata.name(text[0], "")
            self.bold, self.light = self.bold + is_bold, self.light + (not is_bold)
        return "−" + text[1:] if text[:1] == "-" else text

    def _stacked(self, element: Element, kind: str, tight: bool) -> str:
        base, *marks = [self._part(child, tight or at > 0) for at, child in enumerate(element)]
        accent = _COMBINING.get(marks[0]) if len(marks) == 1 else None
        if accent == _BAR and kind == "munder":
            self.underlined = True
            return base
        first, rest = base[:1], base[1:]
        if accent and kind == "mover" and not _SCRIPTS_AND_BRACKETS.sub("", rest):
            return first + accent + rest
        if accent == _BAR and base.isalnum():
            return with_accent(base, "\u0305")
        self.doubts += FORMULA * (not _TAKES_LIMITS.fullmatch(base))
        return base + _scripts(*[""] * (kind == "mover"), *marks)


def _scripts(low: str, high: str = "") -> str:
    both = [as_script("_", low), as_script("^", high)]
    return "".join(both[::-1] if (high[:1], low[:1]) == ("+", "−") or both[1][:1] != "^" else both)


def _grouped(text: str, *, product: bool = False) -> str:
    """In brackets, unless a stroke or a root beside it could be read in only one way."""
    rest = _SCRIPTS_AND_BRACKETS.sub("", plain(text)).removeprefix("√")
    is_whole = not re.search(r".[ +−±/]", rest) if product else _ONE_FACTOR.fullmatch(rest) and ")(" not in text
    return text if is_whole and (product or not re.match(r"[\d.]+\(", text)) else f"({text})"


def _joined(pieces: list[_Piece], tight: bool) -> str:
    out, edge = [], _Piece("mo", "")
    for before, (kind, text), after in zip([edge, *pieces], pieces, [*pieces[1:], edge], strict=False):
        follows_value = bool(before.text) and before.text not in _SPACED and before.text not in _OPENING
        if text in _SPACED and follows_value and after.text and not tight:
            text = f" {text} "
        elif text in (",", ";") and after.text and not tight:
            text += " " * (not (before.text.isdigit() and _THOUSANDS.fullmatch(after.text)))
        elif text == " " and (before.kind == "mi" and after.text[:1] in "([" and kind == "mo"):
            text = ""
        elif kind == "mfrac" and before.kind == "mn" and text[0].isdigit():
            text = " " + text  # a mixed number
        elif kind == "mfrac" and not (_parts_terms(before, "([{⟨|") and _parts_terms(after, ")]}⟩|.%")):
            text = f"({text})"
        out.append(text)
    return "".join(out)


def _parts_terms(neighbour: _Piece, brackets: str) -> bool:
    """Whether a fraction can stand next to it with no brackets of its own."""
    return neighbour.kind == "mtext" or neighbour.text in _SPACED or neighbour.text.strip() in brackets + ",;"
