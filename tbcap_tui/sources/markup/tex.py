"""A formula in TeX, for markup that has no MathML of it. It is made into MathML, so that both are written alike."""

import re
from functools import lru_cache

from lxml import etree

from tbcap_tui.sources.markup.inline import AS_IT_IS, Element
from tbcap_tui.sources.markup.marks import FORMULA
from tbcap_tui.sources.markup.mathml import formula

LONGEST, DEEPEST = 2000, 30
_DOCUMENT = re.compile(r"\\begin\{document\}(.*)\\end\{document\}", re.S)
_DELIMITED = re.compile(r"(?:\}\{\})?\s*(?:\$+|\\[(\[])(.*?)(?:\$+|\\[)\]])", re.S)
_TOKEN = re.compile(
    r"\\(?:text(?:rm|it|bf|sf|tt)?|mbox|hbox) ?\{[^{}\\$]*\}|\\kern ?[\d.]+\w\w|\\[a-zA-Z]+|\\.|\S", re.S
)
_SILENT = re.compile(
    r"\\(left|right|[bB]igg?[lr]?|(display|text|script)style|(no)?limits|rm|it|sf|cal|!|operatorname|ensuremath"
    r"|math(rm|it|sf|tt|cal|scr|op|rel|bin|ord))"
)
_SPACES = {"~", r"\,", r"\;", r"\:", "\\ ", r"\quad", r"\qquad"}
_ACCENTS = {"hat": "^", "widehat": "^", "tilde": "~", "widetilde": "~", "bar": "¯", "overline": "¯", "dot": "˙"}
_ACCENTS |= {"ddot": "¨", "vec": "→"}
_FUNCTIONS = {"log", "ln", "exp", "sin", "cos", "tan", "min", "max", "lim"}


def tex_formula(source: str) -> str:
    source = (found[1] if (found := _DOCUMENT.search(source[: 2 * LONGEST])) else source).strip()
    if len(source) > LONGEST:
        return source[:LONGEST] + FORMULA
    source = found[1] if (found := _DELIMITED.fullmatch(source)) else source
    try:
        return formula(_row(_TOKEN.findall(source)[::-1], 0), lambda _: AS_IT_IS)
    except (IndexError, ValueError):
        return source + FORMULA


def _node(name: str, *children: Element, text: str | None = None, **attributes: str) -> Element:
    node = etree.Element(name, attributes)
    node.text = text
    node.extend(children)
    return node


def _row(tokens: list[str], depth: int) -> Element:
    """Takes tokens from the list's end, up to the brace that closes the group."""
    nodes: list[Element] = []
    while (depth or tokens) and (token := tokens.pop()) != "}":
        if token in ("^", "_"):
            base = nodes.pop() if nodes else _node("mi")
            if len(base) and base[0].tag in ("msub", "msup"):
                raise ValueError("too many scripts")
            nodes.append(_node("msup" if token == "^" else "msub", base, _atom(tokens.pop(), tokens, depth + 1)))
        elif token in "0123456789." and nodes and nodes[-1].tag == "mn":
            nodes[-1].text = f"{nodes[-1].text}{token}"
        elif not _SILENT.fullmatch(token):
            nodes.append(_atom(token, tokens, depth + 1))
    return _node("mrow", *nodes)


def _atom(token: str, tokens: list[str], depth: int) -> Element:
    def argument() -> Element:
        return _atom(tokens.pop(), tokens, depth + 1)

    name = token[1:] if token[0] == "\\" else ""
    if depth > DEEPEST or token in ("&", "$", "\\\\", "\\|"):
        raise ValueError("not for a line")
    if token == "{":
        return _row(tokens, depth)
    if _SILENT.fullmatch(token):
        return argument()
    if token in _SPACES or token.startswith(r"\kern"):
        return _node("mspace", width="1em")
    if name.endswith("}") and len(name) > 1:
        return _node("mtext", text=name[name.index("{") + 1 : -1])
    if name in ("frac", "tfrac", "dfrac"):
        return _node("mfrac", argument(), argument())
    if name == "sqrt" and tokens[-1] != "[":
        return _node("msqrt", argument())
    if name in ("mathbf", "boldsymbol", "bm", "varvec"):
        inner = _node("mrow", argument())
        for each in inner.iter():
            each.set("mathvariant", "bold")
        return inner
    if name in _ACCENTS:
        return _node("mover", argument(), _node("mo", text=_ACCENTS[name]))
    if name in _FUNCTIONS:
        return _node("mrow", _node("mi", text=name), _node("mo", text="\u2061" * (tokens[-1:] not in (["_"], ["^"]))))
    sign = _symbol(name) if name.isalpha() else (name or token).replace("'", "′")
    return _node("mn" if sign.isdigit() else "mi" if sign.isalpha() else "mo", text=sign)


@lru_cache(maxsize=1000)
def _symbol(name: str) -> str:
    from pylatexenc.latex2text import get_default_latex_context_db

    known = get_default_latex_context_db()
    for spelling in (name, name.removeprefix("up")):
        sign = getattr(known.get_macro_spec(spelling), "simplify_repl", None)
        if isinstance(sign, str) and len(sign) == 1:
            return sign.replace("'", "′")
    raise ValueError(f"\\{name} is no symbol")
