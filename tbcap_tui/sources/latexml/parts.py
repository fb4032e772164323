"""What a float is made of, in its order: captions, tabulars, pictures and loose text."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tbcap_tui.paper.labels import split_label
from tbcap_tui.sources.latexml.inline import DISPLAYED, PICTURE_TAGS, classes, in_text, is_grid, rows_of
from tbcap_tui.sources.markup.inline import Around, Element, text_in, written, written_whole
from tbcap_tui.sources.markup.marks import as_note_mark, plain

PANEL = re.compile(r"\(?(?:[a-z]|[ivx]+)\)|Panel [A-Z]\b")
_BLOCK_TAGS = ("div", "p", "ul", "ol", "dl", "li", "figure", "td", "tr")
Kind = Literal["caption", "sub_caption", "figure_caption", "tabular", "picture", "text"]


class Part(NamedTuple):
    kind: Kind
    element: Element
    text: str = ""  # marked. Of a caption, without its label
    label: str = ""


def parts_of(element: Element) -> Iterator[Part]:
    names = classes(element)
    if "ltx_caption" in names or element.tag == "figcaption":
        yield _caption(element)
    elif "ltx_tabular" in names and not _is_layout(element):
        yield from (_caption(each) for each in element if "ltx_caption" in classes(each))
        yield Part("tabular", element)
    elif (array := _lone_array(element)) is not None:
        yield Part("tabular", array)
    elif element.tag in PICTURE_TAGS:
        yield Part("picture", element)
    elif _has_parts(element) or not _is_paragraph(element):
        yield from _children(element)
    else:
        yield Part("text", element, written(element, _in_note))


def _children(element: Element) -> Iterator[Part]:
    """Text between the blocks runs on, through whatever styles it."""
    run, has_text = element.text or "", bool(text_in(element))
    for child in element:
        if _has_parts(child) or _is_block(child) or (child.tag in PICTURE_TAGS and not has_text):
            yield from [Part("text", element, run)] * bool(run.strip())
            yield from parts_of(child)
            run = ""
        else:
            run += written_whole(child, _in_note)
        run += child.tail or ""
    yield from [Part("text", element, run)] * bool(run.strip())


def _in_note(element: Element) -> str | Around:
    is_mark = "ltx_tag_item" in classes(element)
    return as_note_mark(written(element, in_text)) + " " if is_mark else in_text(element)


def _is_paragraph(element: Element) -> bool:
    return bool(classes(element) & {"ltx_p", "ltx_item"}) and bool(text_in(element))


def _is_block(element: Element) -> bool:
    is_named = classes(element) & {"ltx_p", "ltx_para", "ltx_item", "ltx_itemize", "ltx_inline-block", "ltx_td"}
    is_loose_picture = element.tag in PICTURE_TAGS and bool(element.xpath("parent::figure | parent::div"))
    return bool(is_named) or is_loose_picture or element.tag in _BLOCK_TAGS


def _has_parts(element: Element) -> bool:
    inner = element.iter("table", "span", "figcaption", "mtable")
    return any(each.tag in ("figcaption", "mtable") or classes(each) & {"ltx_tabular", "ltx_caption"} for each in inner)


def _lone_array(element: Element) -> Element | None:
    """Older papers set whole tables in a formula."""
    if element.tag != "math" and not classes(element) & DISPLAYED:
        return None
    maths = [*element.iter("math")]
    inner = maths[0] if len(maths) == 1 else None
    while inner is not None and inner.tag != "mtable":
        inner = inner[0] if len(inner) == 1 or (len(inner) and inner.tag == "semantics") else None
    return inner


def _is_layout(tabular: Element) -> bool:
    """Whether it only places other tabulars, with their titles or notes."""
    rows = rows_of(tabular)
    holding = {cell for row in rows for cell in row if len(cell) and _holds_grid(cell)}
    if not holding or all(len(row) < 2 for row in rows):
        return bool(holding)
    return all(cell in holding or PANEL.match(text_in(cell) or "a)") for row in rows for cell in row)


def _holds_grid(cell: Element) -> bool:
    return any("ltx_tabular" in classes(each) and is_grid(each) for each in cell.iterdescendants("table", "span"))


def _caption(element: Element) -> Part:
    tag = next((each for each in element.iter("span") if "ltx_tag" in classes(each)), None)
    if tag is not None and "ltx_tag_note" in classes(tag):
        tag = None
    label = written(tag, in_text)
    text = written(element, lambda each: " " if each is tag else in_text(each))
    opening = plain(label) or plain(text)
    if PANEL.match(opening):
        return Part("sub_caption", element, text, label)
    named, holder = split_label(opening), element.getparent()
    names = classes(tag) if tag is not None else classes(element if holder is None else holder)
    is_table = named.of_table if named else bool(names & {"ltx_tag_table", "ltx_table", "ltx_tabular"})
    return Part("caption" if is_table else "figure_caption", element, text, label)
