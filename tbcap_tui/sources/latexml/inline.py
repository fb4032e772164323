"""How each of LaTeXML's elements is written on a line. Its classes say what an element is, more than its tag does."""

from functools import lru_cache

from tbcap_tui.sources.markup import marks
from tbcap_tui.sources.markup.inline import APART, AS_IT_IS, LOWERED, RAISED, Around, Element, written
from tbcap_tui.sources.markup.mathml import displayed, formula
from tbcap_tui.sources.markup.tex import tex_formula

FLOATS = frozenset({"ltx_table", "ltx_figure", "ltx_float"})
DISPLAYED = frozenset({"ltx_equation", "ltx_equationgroup", "ltx_eqn_table"})
PICTURE_TAGS = ("img", "svg", "object", "embed", "picture")
_BY_TAG: dict[str, str | Around] = {
    **dict.fromkeys(("script", "style", "button", "nav"), ""),
    **dict.fromkeys(("p", "div", "li", "dt", "dd", "td", "th", "tr"), APART),
    "br": " ",
    "sup": RAISED,
    "sub": LOWERED,
}
# The first of an element's classes that is here decides.
_BY_CLASS: dict[str, str | Around] = {
    **dict.fromkeys(("ltx_phantom", "ltx_rule", "ltx_note_outer", "ltx_pubnotes", "ltx_rdf"), ""),
    "ltx_ERROR": marks.FAULT,
    **dict.fromkeys(("ltx_missing_citation", "ltx_missing_label"), (marks.FAULT, "")),
    **dict.fromkeys(("ltx_p", "ltx_td", "ltx_item", "ltx_para", "ltx_listingline"), APART),
}
_STYLES = {"ltx_font_bold": marks.BOLD, "ltx_framed_underline": marks.UNDERLINED, "ltx_ulem_uline": marks.UNDERLINED}
_ACCENTS = {"ltx_ulem_sout": "\u0336", "ltx_framed_overline": "\u0305"}


def classes(element: Element) -> frozenset[str]:
    return _split(element.get("class", ""))


@lru_cache(maxsize=2000)
def _split(names: str) -> frozenset[str]:
    return frozenset(names.split())


def rows_of(tabular: Element) -> list[list[Element]]:
    """Its own cells, whether its tags are those of a table or all `span`."""
    parts = [row for part in tabular for row in ([part] if _is_row(part) else part)]
    return [[*row] for row in parts if _is_row(row)]


def _is_row(element: Element) -> bool:
    return element.tag in ("tr", "mtr") or "ltx_tr" in classes(element)


def is_grid(tabular: Element) -> bool:
    """Whether it has both rows and columns, and so is more than a way to break a line."""
    rows = rows_of(tabular)
    return len(rows) > 1 and any(len(row) > 1 for row in rows)


def in_text(element: Element) -> str | Around:
    """In a cell, a caption or a note."""
    tag, names = str(element.tag), classes(element)
    if tag == "math":
        return formula(element, in_text) if len(element) else tex_formula(element.get("alttext") or element.text or "")
    if "ltx_Math" in names:
        return tex_formula(element.get("alt") or element.get("alttext") or "".join(element.itertext()))
    if tag in PICTURE_TAGS:
        return (marks.PICTURE + " ", " ") if tag == "svg" else (marks.PICTURE, "")
    if tag == "a" and (target := element.get("href", "").partition("#")[2]):
        return marks.REFERENCE[0] + target + marks.REFERENCE[1], ""
    if "ltx_ref" in names and not len(element) and not element.text:
        return marks.FAULT
    if "ltx_tabular" in names:
        return marks.NESTED * is_grid(element) + " ", " "
    how = _by_classes(names) if names else None
    if how in _ACCENTS.values():
        return marks.with_accent(marks.plain(written(element, in_text)), str(how))
    return _BY_TAG.get(tag, AS_IT_IS) if how is None or (how and tag in ("sup", "sub")) else how


@lru_cache(maxsize=2000)
def _by_classes(names: frozenset[str]) -> str | Around | None:
    how = next((how for name, how in (_BY_CLASS | _ACCENTS).items() if name in names), None)
    styles = [style for name, style in _STYLES.items() if name in names]
    if isinstance(how, str) or not styles:
        return how
    before, after = how or AS_IT_IS
    return before + "".join(style[0] for style in styles), "".join(style[1] for style in styles) + after


def in_body(element: Element) -> str | Around:
    """In running text, which has no footnotes, floats or headings."""
    names = classes(element)
    if names & DISPLAYED or (element.tag == "math" and element.get("display") == "block"):
        return displayed("".join(formula(math, in_text) for math in [*element.iter("math")][-1:]))
    if "ltx_note" in names:
        return ""
    is_apart = names & FLOATS or names & {"ltx_tabular", "ltx_title", "ltx_tag_item", "ltx_listing", "ltx_caption"}
    return " " if is_apart or element.tag == "svg" else in_text(element)


def footnotes_in(element: Element) -> list[str]:
    """The text of each, after its mark."""
    contents = (each for each in element.iter("span") if "ltx_note_content" in classes(each))
    return [written(each, _in_footnote) for each in contents if written(each, _without_mark).strip()]


def _in_footnote(element: Element) -> str | Around:
    if "ltx_note_mark" in classes(element):
        return marks.as_script("^", written(element, in_text)) + " "
    return _without_mark(element)


def _without_mark(element: Element) -> str | Around:
    return "" if classes(element) & {"ltx_note_mark", "ltx_tag_note", "ltx_note_type"} else in_text(element)
