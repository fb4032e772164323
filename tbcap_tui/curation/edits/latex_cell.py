"""The text and the marks of one cell of LaTeX. A command that is not known stays as it was written."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tbcap_tui.curation.edits import latex_commands as known
from tbcap_tui.curation.edits.latex_tokens import Stream, Token, source
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.scripts import script

_GAP = "\ud800"  # a space that runs together with its like; no token holds a surrogate
_OPERATORS = frozenset("+−±∓×⋅÷=<>≤≥≈∼≃≠≡∝≪≫→←∈")
_LIGATURES = {"--": "–", "---": "—", "`": "‘", "``": "“", "''": "”"}
_ONE_TERM = re.compile(rf"[−-]?(?:[\d.,]+|[^\W\d_]+|.)(?:{script()})*|\([^()]*\)")
_MULTIROWS = {r"\multirow": "omomlm", r"\multirowcell": "omoom", r"\multirowthead": "omoom"}
_QUANTITIES = {r"\num": "n", r"\tablenum": "n", r"\numprint": "n", r"\si": "u", r"\unit": "u", r"\SI": "nu"}
_QUANTITIES |= {r"\qty": "nu", r"\numrange": "nn", r"\SIrange": "nnu", r"\qtyrange": "nnu"}
_WRAPPERS = known.IN_TEXT | known.IN_MATHS | known.AS_AROUND
_UNPRINTED = known.SILENT | known.FULL_RULES | known.PART_RULES
_ENVIRONMENTS = known.TABULARS | known.BOXES


class _Style(NamedTuple):
    maths: bool = False
    bold: bool = False
    underlined: bool = False
    script: bool = False


@lru_cache(maxsize=1000)
def is_known(command: str) -> bool:
    """Whether it is read, with arguments that suit any command."""
    return command == known.EXACT or command not in LatexCell([command, *(list[Token]("51") for _ in range(4))]).text


class LatexCell:
    """It is bold, or underlined, if any of it is but a script: in `\\textbf{9.1}$\\pm$0.2` the value is."""

    def __init__(self, tokens: Sequence[Token], *, maths: bool = False) -> None:
        self.bold = self.underlined = False
        self.rows = self.columns = 1  # rows are negative where the cell reaches upwards
        self.rules: list[str] = []
        self.spaced = re.sub(f"{_GAP}+", _GAP, self._read(tokens, _Style(maths)))
        self.text = self.spaced.strip(_GAP).replace(_GAP, " ")

    def add(self, glue: "LatexCell", other: "LatexCell") -> None:
        between = glue.spaced.replace(_GAP, " ") if self.text or glue.text == "." else glue.text
        self.text += (between + other.text) * bool(other.text)
        self.bold, self.underlined = self.bold or other.bold, self.underlined or other.underlined

    def _read(self, tokens: Sequence[Token], style: _Style) -> str:
        stream, pieces, outer = Stream(tokens), list[str](), list[_Style]()
        in_formula, start, operators = False, 0, list[int]()

        def space_operators() -> None:
            """As TeX does, between two terms of one formula."""
            for at in operators:
                if start < at < len(pieces) - 1 and pieces[at - 1].strip(_GAP) not in {*_OPERATORS, *"([,"}:
                    pieces[at] = _GAP + pieces[at] + _GAP
            operators.clear()

        while stream:
            token, piece = stream.popleft(), ""
            if isinstance(token, list):
                piece = self._read(token, style)
            elif token == "$":
                space_operators()
                in_formula, start, style = not in_formula, len(pieces), style._replace(maths=not style.maths)
            elif token in known.BOLD_SWITCHES:
                style = style._replace(bold=known.BOLD_SWITCHES[token])
            elif token in _ENVIRONMENTS:
                stream.arguments(token, _ENVIRONMENTS[token])
                outer.append(style)
            elif outer and token.replace(r"\end", r"\begin") in _ENVIRONMENTS:
                style = outer.pop()
            elif token in known.ROW_ENDS or (outer and token == "&"):
                stream.arguments(token, "*l" * (token != "&"))
                piece = _GAP
            else:
                piece = self._piece(token, stream, style, pieces[-1] if pieces else "")
                operators += [len(pieces)] * (style.maths and not style.script and piece in _OPERATORS)
            pieces += [piece] * bool(piece)
        if in_formula:
            raise TbcapError(f"In the pasted LaTeX, a $ is never closed: {source(tokens).strip()[:40]}")
        space_operators()
        return "".join(pieces)

    def _piece(self, token: str, stream: Stream, style: _Style, before: str) -> str:
        if token == " " or token in known.SPACES:
            return "" if token == " " and style.maths else _GAP
        if token in ("^", "_") and (style.maths or (stream and isinstance(stream[0], list))):
            text = self._read(_operand(token, stream), style._replace(script=True)).strip(_GAP)
            is_raised_sign = token == "^" and text in ("∘", "′", "′′")
            return text.replace("∘", "°") if is_raised_sign else text and f"{token}{{{text}}}"
        if len(token) == 1:
            return self._shown(_character(token, stream, style), style)
        if token in _UNPRINTED:
            arguments = stream.arguments(token, _UNPRINTED[token])
            is_own_rule = token == r"\noalign" and r"\hrule" in arguments[0]
            self.rules += [r"\hline"] if is_own_rule else [token] * (token not in known.SILENT)
            return ""
        if token in _WRAPPERS:
            maths = token in known.IN_MATHS or (style.maths and token in known.AS_AROUND)
            bold, underlined = style.bold or token in known.BOLD, style.underlined or token in known.UNDERLINED
            inner = _Style(maths, bold, underlined, style.script)
            return self._shown(self._read(stream.arguments(token, _WRAPPERS[token])[-1], inner), inner)
        if token in known.SCRIPTS:
            text = self._read(stream.arguments(token, "m")[0], style._replace(maths=False, script=True))
            return f"{known.SCRIPTS[token]}{{{text}}}"
        if token in known.MARKS:
            return _accented(self._read(_operand(token, stream), style), token)
        if token == r"\multicolumn":
            count, column, text_tokens = stream.arguments(token, "mmm")
            self.columns = max(_count(token, count), 1)
            return self._read(text_tokens, style._replace(bold=style.bold or r"\bfseries" in source(column)))
        if token in _MULTIROWS:
            arguments = stream.arguments(token, _MULTIROWS[token])
            self.rows = _count(token, arguments[1]) or 1
            return self._read(arguments[-1], style._replace(maths=False))
        if token in _QUANTITIES:
            return self._quantity(token, stream, style)
        printed = self._printed(token, stream, style, before)
        return self._shown(self._as_written(token, stream, style) if printed is None else printed, style)

    def _printed(self, command: str, stream: Stream, style: _Style, before: str) -> str | None:
        """None leaves the stream as it was."""
        first = source(stream[0]).strip() if stream and isinstance(stream[0], list) else ""
        match command:
            case known.EXACT if re.fullmatch(r"(?:(?!D[89A-F]..\b)(?:10|[\dA-F])?[\dA-F]{4}\b ?)+", first, re.ASCII):
                stream.arguments(command, "mm")
                return "".join(chr(int(code, 16)) for code in first.split())
            case r"\ding" if re.fullmatch(r"\d{2,3}", first) and known.ding(int(first)):
                stream.popleft()
                return known.ding(int(first))
            case r"\mathbb":
                letters = self._read(stream.arguments(command, "m")[0], style)
                return "".join(known.signs().get(f"{command}{{{letter}}}", letter) for letter in letters)
            case r"\char" if code := stream.take(r"(?:3[3-9]|[4-9]\d|1[01]\d|12[0-6])(?!\d) ?"):
                return chr(int(code))
            case r"\frac" | r"\tfrac" | r"\dfrac" | r"\nicefrac" | r"\sfrac":
                text = "/".join(_term(self._read(part, style)) for part in stream.arguments(command, "mm"))
                after = next((each for each in stream if each != " "), "") if style.maths else ""
                if before[-1:].isdigit() and re.fullmatch(r"\d+/\d+", text):
                    return _GAP + text
                is_open = after == "" or (
                    isinstance(after, str) and known.signs().get(after, after) in {*_OPERATORS, *"$-),.%", r"\right"}
                )
                return text if is_open and not before[-1:].isalnum() else f"({text})"
            case r"\sqrt":
                degree, under = (self._read(part, style) for part in stream.arguments(command, "om"))
                return f"^{{{degree}}}" * bool(degree) + "√" + (under and _term(under))
            case r"\diagbox" | r"\backslashbox" | r"\slashbox":
                return " \\ ".join(self._read(part, style) for part in stream.arguments(command, "oomm")[2:])
            case r"\left" | r"\right":
                stream.take(r"\.")
                return ""
            case r"\hspace":
                return "" if source(stream.arguments(command, "*m")[1]).startswith("-") else _GAP
            case r"\kern" | r"\hskip" | r"\vskip" if length := stream.take(r"-?[\d.]+ ?[a-z]{2} ?"):
                return "" if length.startswith("-") else _GAP
            case r"\rule":
                lift, *sides = stream.arguments(command, "omm")
                if any(re.fullmatch(r"[0.]+ ?[a-z]*", source(side)) for side in sides):
                    return ""
                stream.extendleft(reversed([*(["[", *lift, "]"] if lift else []), *sides]))
            case r"\footnotemark" if number := stream.take(r"\[\d+\]"):
                return f"^{{{number[1:-1]}}}"
            case r"\ang" if re.fullmatch(r"-?[\d.]+", first):
                stream.popleft()
                return first.replace("-", "−") + "°"
            case r"\url":
                return source(stream.arguments(command, "m")[0])
            case _ if command in known.CITATIONS:
                _, *notes, keys = stream.arguments(command, "*oom")
                parts = [*map(str.strip, source(keys).split(",")), *(self._read(note, style) for note in notes if note)]
                return f"[{', '.join(parts)}]"
            case _ if command in known.FUNCTIONS:
                is_bracketed = not stream or stream[0] in ("(", "_", "^", "$", r"\left")
                return _GAP * before[-1:].isalnum() + command[1:] + _GAP * (not is_bracketed)
        return known.signs().get(command)

    def _as_written(self, command: str, stream: Stream, style: _Style) -> str:
        text = command + "".join(f"[{source(option)}]" for option in stream.arguments(command, "o") if option)
        while stream and isinstance(group := stream[0], list):
            stream.popleft()
            text += f"{{{self._read(group, style)}}}"
        # The space that ended its name is no token.
        is_run_on = bool(stream) and str(stream[0])[-1].isalnum() and text[-1].isalpha()
        return text + _GAP * is_run_on

    def _quantity(self, command: str, stream: Stream, style: _Style) -> str:
        kinds = _QUANTITIES[command]
        arguments = list(zip(kinds, stream.arguments(command, "o" + "m" * len(kinds))[1:], strict=True))
        numbers = (self._read(tokens, style._replace(maths=True)) for kind, tokens in arguments if kind == "n")
        units = (self._unit(tokens, style) for kind, tokens in arguments if kind == "u")
        return _GAP.join(filter(None, ("–".join(map(_number, numbers)), *units))).replace(f"{_GAP}°", "°")

    def _unit(self, tokens: list[Token], style: _Style) -> str:
        written, sign, power = list[Token](), "", ""
        stream = Stream(tokens)
        while stream:
            token = stream.popleft()
            name = token if isinstance(token, str) else ""
            if name == r"\per":
                sign = "−"
            elif name in (r"\square", r"\cubic"):
                power = "2" if name == r"\square" else "3"
            elif name in known.PREFIXES or name in known.UNITS:
                written += known.PREFIXES.get(name) or known.UNITS[name]
                if name in known.UNITS:
                    if stream and stream[0] in (r"\squared", r"\cubed"):
                        power = "2" if stream.popleft() == r"\squared" else "3"
                    written += ["^", [*sign, *(power or "1")], "~"] if sign or power else ["~"]
                    sign = power = ""
            else:
                written += [r"\per"] * bool(sign) + ["~" if token == "." else token]
                sign = ""
        return self._read(written, style._replace(maths=True)).strip(_GAP)

    def _shown(self, text: str, style: _Style) -> str:
        if text.strip(_GAP) and not style.script:
            self.bold, self.underlined = self.bold or style.bold, self.underlined or style.underlined
        return text


def _operand(command: str, stream: Stream) -> list[Token]:
    """In `x_\\text{max}` a command brings its own arguments."""
    is_braced = bool(stream) and isinstance(stream[0], list)
    (tokens,) = stream.arguments(command, "m")
    name = "" if is_braced else source(tokens)
    count = 2 if name == r"\frac" else 1 if name in (r"\mathbb", r"\sqrt") or name in known.MARKS else 0
    if len(name) > 1 and not is_known(name) and stream and isinstance(stream[0], list):
        count = 1
    return [*tokens, *stream.arguments(name, "m" * (_WRAPPERS.get(name, "").count("m") or count))]


def _character(character: str, stream: Stream, style: _Style) -> str:
    if style.maths:
        return {"-": "−", "'": "′"}.get(character, character)
    if character in "-`'":
        character += stream.take("--?" if character == "-" else character)
    return _LIGATURES.get(character, character)


def _accented(text: str, command: str) -> str:
    text, mark = text.strip(_GAP), known.MARKS[command]
    if not text:
        return command[1] if command in (r"\^", r"\~") else mark
    end = next((at for at in range(1, len(text)) if not unicodedata.combining(text[at])), len(text))
    if command == r"\overline" and end < len(text):
        return re.sub(r"([^\W_])", rf"\1{mark}", text)
    base = text[:end].replace("ı", "i").replace("ȷ", "j")
    return unicodedata.normalize("NFC", base + mark.replace("\u0305", "\u0304")) + text[end:]


def _term(text: str) -> str:
    text = text.strip(_GAP)
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def _number(text: str) -> str:
    text = re.sub(f"{_GAP}*(?:\\+{_GAP}*−|±){_GAP}*", f"{_GAP}±{_GAP}", text).strip(_GAP)
    found = re.fullmatch(f"(.*[\\d.)])?[eE]{_GAP}*(?:(−)|\\+)?{_GAP}*0*(\\d+)", text)
    if not found:
        return text
    value = f"({found[1]})" if "±" in (found[1] or "") else found[1]
    return (f"{value} × " if value else "") + f"10^{{{found[2] or ''}{found[3]}}}"


def _count(command: str, tokens: list[Token]) -> int:
    """\\multirow takes fractions, to move its text."""
    written = source(tokens).strip()
    if not re.fullmatch(r"[-+]?\d{1,6}(\.\d*)?", written):
        raise TbcapError(f"In the pasted LaTeX, {command} has “{written[:20]}” for its count.")
    return int(float(written))
