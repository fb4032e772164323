"""How each of JATS's elements is written on a line."""

from itertools import islice

from tbcap_tui.sources.markup import marks
from tbcap_tui.sources.markup.inline import (
    APART,
    AS_IT_IS,
    LOWERED,
    RAISED,
    Around,
    Element,
    name_of,
    written,
    written_whole,
)
from tbcap_tui.sources.markup.mathml import displayed, formula
from tbcap_tui.sources.markup.tex import tex_formula

FLOATS = ("table-wrap", "table-wrap-group", "fig", "fig-group", "boxed-text", "supplementary-material", "media")
_BLOCKS = ("p", "title", "label", "list-item", "def-item", "term", "def", "disp-quote", "attrib", "td", "th", "entry")
_UNPRINTED = ("alt-text", "long-desc", "object-id", "permissions", "index-term", "fn", "ref-list")
_PICTURES = ("graphic", "inline-graphic", "private-char", "glyph-data", "glyph-ref")
_LONGEST_LIST = 30  # of references
_FORMS = ("math", "tex-math", "textual-form")  # of one thing, the best first
_FIXED: dict[str, str | Around] = {
    **dict.fromkeys(("italic", "sc", "monospace", "ext-link", "named-content", "uri", "roman"), AS_IT_IS),
    **dict.fromkeys(_BLOCKS, APART),
    **dict.fromkeys(_UNPRINTED, ""),
    **dict.fromkeys((*FLOATS, "break", "hr"), " "),
    **dict.fromkeys(_PICTURES, marks.PICTURE),
    **dict.fromkeys(("table", "array"), (marks.NESTED + " ", " ")),
    "sup": RAISED,
    "sub": LOWERED,
    "bold": marks.BOLD,
    "underline": marks.UNDERLINED,
}


def in_text(element: Element) -> str | Around:
    """In a caption or a note."""
    tag = element.tag
    if tag == "xref":
        if element.get("ref-type") == "bibr":
            return _citation(element)
        inner = written(element, in_text).strip("\n")
        return marks.REFERENCE[0] + element.get("rid", "") + marks.REFERENCE[1] + inner
    how = _FIXED.get(tag)  # type: ignore[arg-type]
    return _rarer(element, name_of(element)) if how is None else how


def in_cell(element: Element) -> str | Around:
    """Where nothing may be left out."""
    if element.tag in ("table-wrap", "fig", "fn"):
        return (marks.NESTED + " ", " ") if element.tag == "table-wrap" else APART
    return in_text(element)


def in_body(element: Element) -> str | Around:
    tag = element.tag
    if tag in ("disp-formula", "disp-formula-group"):
        return displayed(_formula(element))
    return " " if tag in ("array", "table", "chem-struct-wrap") else in_text(element)


def _citation(element: Element) -> str | Around:
    """A bare number that clings to a word is printed raised, though the markup does not say so."""
    if len(element) or not (element.text or "").isdigit():
        return AS_IT_IS
    first = element
    for before in islice(element.itersiblings(preceding=True), _LONGEST_LIST):
        if before.get("ref-type") != "bibr" or before.tail not in (None, ",", "–"):
            break
        first = before
    last, parent = first.getprevious(), element.getparent()
    text = (last.tail or "".join(last.itertext())) if last is not None else parent is not None and parent.text
    if not (text and (text[-1].isalpha() or text[-1] in ")%")) or (parent is not None and parent.tag == "sup"):
        return AS_IT_IS
    is_joined = first is not element and (previous := element.getprevious()) is not None and not previous.tail
    return marks.as_script("^", "," * is_joined + (element.text or ""))


def _rarer(element: Element, name: str) -> str | Around:
    match name:
        case "math":
            return formula(element, in_text)
        case "tex-math":
            return tex_formula(element.text or "")
        case "inline-formula" | "alternatives":
            return _formula(element)
        case "disp-formula":
            return f" {_formula(element)} "
        case "list":
            return _list(element)
        case "strike" | "overline":
            return marks.with_accent(marks.plain(written(element, in_text)), "\u0336" if name == "strike" else "\u0305")
        case "styled-content" if "bold" in element.get("style", ""):
            return marks.BOLD
    return AS_IT_IS


def _formula(element: Element) -> str:
    """Of several forms of one formula, the best."""
    forms = {name_of(child): child for child in reversed(element)}
    texts = [element.text, *(child.tail for child in element)]
    best = next((forms[name] for name in ("alternatives", *_FORMS) if name in forms), None)
    if best is None or any(text and text.strip() for text in texts):
        return written(element, _unnumbered).strip("\n")
    return written_whole(best, in_text)


def _unnumbered(element: Element) -> str | Around:
    return "" if element.tag == "label" else in_text(element)


def _list(element: Element) -> str:
    kind, items = element.get("list-type", ""), []
    for at, item in enumerate(element.iterchildren("list-item")):
        letter = chr(ord("a") + at % 26)
        mark = {"bullet": "•", "order": f"{at + 1}.", "alpha-lower": f"{letter}.", "alpha-upper": f"{letter.upper()}."}
        items.append(f" {mark.get(kind, '') if item.find('label') is None else ''} {written(item, in_text)} ")
    return f" {written(element.find('title'), in_text)}" + "".join(items)
