"""Text as LaTeX that needs no package."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

from tbcap_tui.curation.edits.latex_cell import LatexCell
from tbcap_tui.curation.edits.latex_commands import ACCENTS, EXACT
from tbcap_tui.curation.edits.latex_tokens import tokens_of
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.scripts import with_scripts
from tbcap_tui.plain import one_line

_SCRIPTS = {"^": (r"\textsuperscript{", "}"), "_": (r"\textsubscript{", "}")}
# After a row's end, [ and * would be read as its options.
_SIGNS = {sign: f"\\{sign}" for sign in "#$%&_{}"} | {sign: f"{{{sign}}}" for sign in "[]*"}
_SIGNS |= {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", '"': r"\texttt{\char34}"}
_SIGNS |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
_SIGNS |= {"●": r"\textbullet{}", "★": r"\ensuremath{\star}", "∗": r"\ensuremath{\ast}", "′": r"\ensuremath{'}"}
_SIGNS |= {"″": r"\ensuremath{^{\prime\prime}}", "˙": r"\.{}", "\u200b": "{}", "\u2060": "{}", "\ufeff": "{}"}
_SIGNS |= dict.fromkeys("✓✔", r"\ensuremath{\checkmark}") | dict.fromkeys("✗✘", r"\ensuremath{\times}")
_IN_EVERY_LATEX = re.compile("[ -ſΑ-ω–—‘’“”†‡•…′←-↓∈−∗∞∼≈≠≤≥⋆]")
_NEEDS_MATHS = re.compile(r"(?<!\\)[_^]|^\\(var|not|math|acute|ddot|Upsilon|flat|natural|sharp)")
_COMMAND = re.compile(r"(\\(?!ensuremath|fontencoding|selectfont)[a-zA-Z]+)(\{?)")
# The default encoding lacks these.
_NEEDS_T1 = re.compile(r"\\(?:DH|DJ|NG|TH|dh|dj|ng|th|k|guil\w+|quote\w+base)\b")
# These are defined, and stop a run that lacks their font or package.
_REFUSED = re.compile(r"\\(?:leadsto|sqsu[bp]set|hspace|newline|nument|textfrac)\b|\\\\")
_ALIKE = {"▲": "▴", "▼": "▾", "◇": "◊", "◆": "⧫", "\u0332": "\u0331"}
_MISPRINTED = "ĦħŦŧĿŀ⌖"  # the library's commands print other signs
_SPACE = f"{EXACT}{{0020}}{{\\ }}"


def escaped(text: str) -> str:
    return _without_ligatures("".join(map(_printed, _letters(one_line(text)))))


def sentence(text: str) -> str:
    return with_scripts(text, escaped, _SCRIPTS)


def exact(text: str) -> str:
    """With its scripts, and the code points of whatever would paste back as something else."""
    written = with_scripts(text, lambda piece: _without_ligatures("".join(map(_exact, _letters(piece)))), _SCRIPTS)
    return re.sub("^ | $|(?<= ) ", lambda _: _SPACE, written)


def stand_ins(text: str) -> list[str]:
    """Definitions for the text's rarer signs, which give way to those of any package."""
    characters = {*text, *unicodedata.normalize("NFC", text), *unicodedata.normalize("NFD", text)}
    found = {
        name: "" if takes_argument else rf"\mbox{{[U+{ord(each):04X}]}}"
        for each in sorted(characters)
        if each not in _SIGNS and each not in ACCENTS and not _IN_EVERY_LATEX.match(each)
        for name, takes_argument in _COMMAND.findall(_character(each))
    }
    found |= {r"\checkmark": r"\surd"} if characters & {*"✓✔"} else {}
    return [rf"\providecommand{{{name}}}{{{meaning}}}" for name, meaning in found.items()]


def _without_ligatures(text: str) -> str:
    return re.sub(r"([-',])(?=\1)", r"\1{}", text)


def _letters(text: str) -> Iterator[str]:
    """Each character with the marks that stand on it."""
    start = 0
    for at, character in enumerate(text):
        if at and (not unicodedata.combining(character) or at - start > 4):
            yield text[start:at]
            start = at
    if text:
        yield text[start:]


@lru_cache(maxsize=10_000)
def _exact(letter: str) -> str:
    letter = re.sub("[\ud800-\udfff]", "\ufffd", letter)
    printed = _printed(one_line(letter))
    try:
        is_same = letter == " " or LatexCell(tokens_of(printed)).text == letter
    except TbcapError:
        is_same = False
    return printed if is_same else f"{EXACT}{{{' '.join(f'{ord(each):04X}' for each in letter)}}}{{{printed}}}"


@lru_cache(maxsize=10_000)
def _printed(letter: str) -> str:
    whole, (base, *marks) = unicodedata.normalize("NFC", letter), list(unicodedata.normalize("NFD", letter))
    if unicodedata.combining(base):
        base, marks = " ", [base, *marks]
    elif len(whole) == 1 and not (marks and (base.isalpha() or "U+" in _character(whole))):
        return _character(whole)
    text = "" if base == " " else _character(base)
    for mark in marks:
        in_text, in_maths = ACCENTS.get(_ALIKE.get(mark, mark), ("", ""))
        if text in ("i", "j") and in_maths:
            text = rf"\{text}"
        # Text's accents stand rightly over one plain letter only.
        if in_text and (not in_maths or re.fullmatch(r"\\?[a-zA-Z]|", text)):
            is_plain = len(text) < 3 and not text.startswith("{")  # LaTeX looks up the first token as a letter
            text = _encoded(f"{in_text}{{{text}}}" if is_plain else rf"{in_text}{{\mbox{{{text}}}}}")
        elif in_maths:
            formula = re.fullmatch(r"\\ensuremath\{(\\\w+)\}", text)
            under = formula[1] if formula else rf"\mbox{{{text}}}"
            text = rf"\ensuremath{{{in_maths}{{{under}}}}}"
        else:
            text += _named(mark)
    return text


@cache
def _character(character: str) -> str:
    """One that LaTeX has no command for is named by its code point."""
    if character in _SIGNS or character.isascii():
        return _SIGNS.get(character, character)
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    command = get_builtin_uni2latex_dict().get(ord(_ALIKE.get(character, character)))
    if command is None or character in _MISPRINTED or _REFUSED.search(command):
        plain = unicodedata.normalize("NFKD", character).replace("⁄", "/")
        if plain.isspace():
            return r"{\ }"
        if len(plain) == 1 and not plain.isascii() and unicodedata.decomposition(character).startswith("<font>"):
            return _character(plain)
        if not re.fullmatch(r"[\w/]+", plain, re.ASCII):
            return _named(character)
        kind = unicodedata.decomposition(character).partition(" ")[0]
        opening, closing = {"<super>": _SCRIPTS["^"], "<sub>": _SCRIPTS["_"]}.get(kind, ("", ""))
        return r"\," * ("/" in plain) + opening + plain.replace("_", r"\_") + closing
    if _NEEDS_MATHS.search(command):
        return rf"\ensuremath{{{command}}}"
    return _encoded(command if command.endswith("}") else f"{{{command}}}")


def _encoded(command: str) -> str:
    return rf"{{\fontencoding{{T1}}\selectfont{command}}}" if _NEEDS_T1.search(command) else command


def _named(character: str) -> str:
    return f"{{[}}U+{ord(character):04X}{{]}}"
