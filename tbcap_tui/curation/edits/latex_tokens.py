"""LaTeX as tokens in nested groups, with the commands that the text itself defines written out."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

from tbcap_tui.errors import TbcapError

# A character, a `\command`, a `\begin{name}`, an `\end{name}`, or what stands between braces.
Token = str | list["Token"]

LONGEST = 400_000  # characters
_DEEPEST = 60
_LENGTH = r"[-+ ]*(?:[\d.,]+ ?(?:pt|em|ex|mm|cm|in|bp|pc|sp|mu)|[\d.]* ?\\[a-zA-Z]+)"
_DEFINING = {r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand", r"\def"}


class Stream(deque[Token]):
    """Tokens that commands take their arguments from."""

    def arguments(self, command: str, shape: str) -> list[list[Token]]:
        """In `shape`, m must be there. A star, o in brackets, l, a length in brackets, and p in parentheses may be."""
        return [self._needed(command) if kind == "m" else self._optional(kind) for kind in shape]

    def take(self, pattern: str) -> str:
        """The characters that come next, if they match."""
        ahead = ""
        for token in self:
            if not isinstance(token, str) or len(token) > 1 or len(ahead) > 20:
                break
            ahead += token
        found = re.match(pattern, ahead)
        return "".join(str(self.popleft()) for _ in (found[0] if found else ""))

    def _needed(self, command: str) -> list[Token]:
        self.take(" +")
        if not self or self[0] in ("&", "$", "\\\\"):
            raise TbcapError(f"In the pasted LaTeX, {command} lacks an argument.")
        token = self.popleft()
        return token if isinstance(token, list) else [token]

    def _optional(self, kind: str) -> list[Token]:
        if kind == "*":
            return list(self.take(r"\*"))
        opening, closing = "()" if kind == "p" else "[]"
        taken: list[Token] = list(self.take(rf" *\{opening}"))
        start = len(taken)
        while taken and self and taken[-1] != closing and len(taken) < 200:
            taken.append(self.popleft())
        # A row can open with [12], which is no option of the rule before it.
        if taken[-1:] == [closing] and (kind != "l" or re.match(_LENGTH, source(taken[start:]))):
            return taken[start:-1]
        self.extendleft(reversed(taken))
        return []


class _Definition(NamedTuple):
    arguments: int
    default: list[Token] | None
    body: list[Token]


def source(tokens: Iterable[Token]) -> str:
    return "".join(token if isinstance(token, str) else f"{{{source(token)}}}" for token in tokens)


def tokens_of(text: str) -> list[Token]:
    """The library's own tree is not used: it refuses `>{$}c<{$}`, and a part of an environment."""
    from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream, LatexWalkerParseError

    if len(text) > LONGEST:
        raise TbcapError(f"The pasted LaTeX is too long: at most {LONGEST:,} characters are read.")
    text = re.sub("[\ud800-\udfff]", "\ufffd", re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))) + "\n"
    walker = LatexWalker(text, latex_context=_no_commands(), tolerant_parsing=False)
    state, at = walker.make_parsing_state(), 0
    groups: list[tuple[int, list[Token]]] = [(0, [])]

    def broken(position: int, what: str) -> TbcapError:
        return TbcapError(f"Line {text.count(chr(10), 0, position) + 1} of the pasted LaTeX: {what}.")

    while True:
        try:
            token = walker.get_token(at, parsing_state=state)
        except LatexWalkerEndOfStream:
            break
        except LatexWalkerParseError as error:
            raise broken(error.pos, r"\begin or \end lacks its name") from error
        at, group = token.pos + token.len, groups[-1][1]
        if token.pre_space and group[-1:] != [" "]:
            group.append(" ")
        if token.tok == "brace_open":
            group.append(inner := list[Token]())
            groups.append((token.pos, inner))
            if len(groups) > _DEEPEST:
                raise broken(token.pos, "braces are nested too deeply")
        elif token.tok == "brace_close":
            groups.pop()
            if not groups:
                raise broken(token.pos, "a } closes nothing")
        else:
            group += _spelt(token.tok, token.arg)
    if len(groups) > 1:
        raise broken(groups[-1][0], "a { is never closed")
    return groups[0][1]


def expanded(tokens: list[Token], is_known: Callable[[str], bool]) -> list[Token]:
    """As in LaTeX, \\providecommand gives way to a command that is known."""
    defined: dict[str, _Definition] = {}
    left, last = LONGEST + 1, ""

    def spend(amount: int, depth: int) -> None:
        nonlocal left
        left -= amount
        if left < 0 or depth > _DEEPEST:
            raise TbcapError(f"In the pasted LaTeX, {last} grows without end.")

    def filled(body: list[Token], arguments: list[list[Token]]) -> list[Token]:
        stream, written = Stream(body), list[Token]()
        while stream:
            token = stream.popleft()
            number = stream.take(f"[1-{len(arguments)}]") if token == "#" and arguments else ""
            more = arguments[int(number) - 1] if number else [token]
            spend(len(more), 0)
            written += [filled(token, arguments)] if isinstance(token, list) else more
        return written

    def expand(group: list[Token], depth: int) -> list[Token]:
        nonlocal last
        spend(len(group), depth)
        stream, written = Stream(group), list[Token]()
        while stream:
            token = stream.popleft()
            if isinstance(token, list):
                written.append(expand(token, depth + 1))
            elif token in _DEFINING:
                name, definition = _definition(token, stream)
                if token != r"\providecommand" or not (is_known(name) or name in defined):
                    defined[name] = definition
            elif token in defined:
                last, (count, default, body) = token, defined[token]
                spend(5, depth)
                first = [] if default is None else [stream.arguments(token, "o")[0] or default]
                stream.extendleft(reversed(filled(body, first + stream.arguments(token, "m" * (count - len(first))))))
            else:
                written.append(token)
        return written

    return expand(tokens, 0)


def _definition(command: str, stream: Stream) -> tuple[str, _Definition]:
    _, name = stream.arguments(command, "*m")
    count = stream.take(r"(#\d)+" if command == r"\def" else r" *\[\d\]").strip("] ")[-1:]
    has_default = bool(count) and bool(stream) and stream[0] == "["
    default, body = stream.arguments(command, "om")
    return source(name).strip(), _Definition(int(count or 0), default if has_default else None, body)


def _spelt(kind: str, text: str) -> list[Token]:
    match kind:
        case "comment":
            return []
        case "macro":
            return ["\\ " if text.isspace() else f"\\{text}"]
        case "begin_environment" | "end_environment":
            return [f"\\{kind.partition('_')[0]}{{{text}}}"]
        case "mathmode_inline" | "mathmode_display":
            return ["$", "$"] if text == "$$" else ["$"]
    return [" " if text.isspace() else text]


@cache
def _no_commands() -> Any:
    from pylatexenc.macrospec import LatexContextDb

    return LatexContextDb()
