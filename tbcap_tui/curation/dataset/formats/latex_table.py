"""A table as a LaTeX float to `\\input`. It needs booktabs, and uses multirow and amssymb where they are loaded."""

import re
import unicodedata
from functools import cache

from tbcap_tui.curation.dataset.formats.captioned import Captioned
from tbcap_tui.paper.reading import Table
from tbcap_tui.paper.scripts import Cell, cells_by_row, with_scripts
from tbcap_tui.plain import one_line

_SCRIPTS = {"^": (r"\textsuperscript{", "}"), "_": (r"\textsubscript{", "}")}
# After a row's end, [ and * would be read as its options.
_SIGNS = {sign: f"\\{sign}" for sign in "#$%&_{}"} | {sign: f"{{{sign}}}" for sign in "[]*`"}
_SIGNS |= {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", '"': r"\texttt{\char34}"}
_SIGNS |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "«": r"\ensuremath{\ll}"}
_SIGNS |= {"»": r"\ensuremath{\gg}", "●": r"\textbullet{}", "★": r"\ensuremath{\star}"}
_SIGNS |= dict.fromkeys("✓✔", r"\ensuremath{\surd}") | dict.fromkeys("✗✘", r"\ensuremath{\times}")
_IN_EVERY_LATEX = re.compile("[ -ſΑ-ω–—‘’“”†‡•…′←-↓∈−∗∞∼≈≠≤≥⋆]")
_NEEDS_MATHS = re.compile(r"(?<!\\)[_^]|^\\(var|not|math|acute|ddot|Upsilon|flat|natural|sharp)")
_COMMAND = re.compile(r"(\\(?!ensuremath)[a-zA-Z]+)(\{?)")
# These are defined, and stop a run that lacks their font or package.
_REFUSED = re.compile(
    r"\\(?:DH|DJ|NG|TH|dh|dj|ng|th|k|guil\w+|quote\w+base|leadsto|sqsu[bp]set|hspace|newline|nument)\b|\\\\"
)


def write(captioned: Captioned) -> str:
    table = captioned.table
    texts = (captioned.caption, *table.notes, *map("".join, table.rows))
    lines = [
        *[f"% {escaped(captioned.label or '')}"] * bool(captioned.label),
        r"\begin{table}",
        r"\centering",
        *stand_ins("".join(texts)),
        *[r"\providecommand{\multirow}[3]{#3}"] * any(span.rows > 1 for span in table.spans),
        *[rf"\caption[]{{{_text(captioned.caption)}}}"] * bool(captioned.caption),
        *_tabular(table),
        *(rf"\par{{\footnotesize {_text(note)}\par}}" for note in table.notes),
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def escaped(text: str) -> str:
    return re.sub("-(?=-)", "-{}", "".join(map(_character, unicodedata.normalize("NFC", one_line(text)))))


def stand_ins(text: str) -> list[str]:
    """Definitions for the text's rarer signs, which give way to those of any package."""
    rare = sorted(each for each in set(unicodedata.normalize("NFC", text)) if not _IN_EVERY_LATEX.match(each))
    found = {
        name: "" if takes_argument else rf"\mbox{{[U+{ord(each):04X}]}}"
        for each in rare
        if each not in _SIGNS
        for name, takes_argument in _COMMAND.findall(_character(each))
    }
    return [rf"\providecommand{{{name}}}{{{meaning}}}" for name, meaning in found.items()]


def _tabular(table: Table) -> list[str]:
    width = max(map(len, table.rows), default=0)
    lines = [rf"\begin{{tabular}}{{l{'c' * (width - 1)}}}", r"\toprule"]
    for y, cells in enumerate(cells_by_row(table), 1):
        starting, written, x = {cell.span.column: cell for cell in cells}, [], 0
        while x < width:
            written.append(_cell(starting[x]) if x in starting else "")
            x += starting[x].span.columns if x in starting else 1
        lines.append(" & ".join(written) + r" \\")
        if y == table.header_rows < len(table.rows):
            lines.append(r"\midrule")
        groups = (cell.span for cell in cells if cell.span.columns > 1 == cell.span.rows and y < table.header_rows)
        lines += [rf"\cmidrule(lr){{{span.column + 1}-{span.column + span.columns}}}" for span in groups]
    return [*lines, r"\bottomrule", r"\end{tabular}"]


def _cell(cell: Cell) -> str:
    text, span = _text(cell.text), cell.span
    text = "{}" * text.startswith("(") + text  # \cmidrule would take it for its trimming
    text = rf"\underline{{{text}}}" if cell.underlined else text
    text = rf"\textbf{{{text}}}" if cell.bold else text
    text = rf"\multirow{{{span.rows}}}{{*}}{{{text}}}" if span.rows > 1 else text
    return rf"\multicolumn{{{span.columns}}}{{c}}{{{text}}}" if span.columns > 1 else text


def _text(text: str) -> str:
    return with_scripts(text, escaped, _SCRIPTS)


@cache
def _character(character: str) -> str:
    """One that LaTeX has no command for loses its accent, or is named by its code point."""
    if character in _SIGNS or character.isascii():
        return _SIGNS.get(character, character)
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    command, plain = get_builtin_uni2latex_dict().get(ord(character)), unicodedata.normalize("NFKD", character)
    fallback = escaped(plain[0]) if plain[0].isascii() and plain[0].isalpha() else f"{{[}}U+{ord(character):04X}{{]}}"
    if command is None or _REFUSED.search(command):
        return fallback
    if _NEEDS_MATHS.search(command):
        return rf"\ensuremath{{{command}}}"
    return command if command.endswith("}") else f"{{{command}}}"
