"""Writes an element's content on a line, by the rule that its kind of markup has for each child."""

from collections.abc import Callable

from lxml import etree

from tbcap_tui.paper.labels import places_named
from tbcap_tui.paper.sentences import LONGEST_HEADING, gives_credit, is_credits_heading, is_run_in_heading
from tbcap_tui.sources.markup.marks import as_script, plain

Element = etree._Element
Around = tuple[str, str]
# An element's whole text, or what stands before and after its content.
Rule = Callable[[Element], str | Around]

AS_IT_IS, APART = ("", ""), (" ", " ")
RAISED, LOWERED = ("^", ""), ("_", "")


def written(element: Element | None, rule: Rule) -> str:
    """With the marks of `marks.py`, and its spaces as they come."""
    if element is None:
        return ""
    pieces = [element.text or ""]
    for child in element:
        how = rule(child)
        if isinstance(how, str):
            text = how
        else:
            text = written(child, rule) if len(child) else child.text or ""
            if how is RAISED or how is LOWERED:
                text = as_script(how[0], text)
                # A line break between two tags is only the file's layout.
                if pieces[-1][:1] == "\n" and pieces[-1].isspace():
                    pieces.pop()
            elif how is not AS_IT_IS:
                text = how[0] + text + how[1]
        pieces += (text, child.tail or "")
    return "".join(pieces)


def written_whole(element: Element, rule: Rule) -> str:
    """The element itself, as its parent would write it."""
    how = rule(element)
    if isinstance(how, str):
        return how
    text = written(element, rule)
    return as_script(how[0], text) if how is RAISED or how is LOWERED else how[0] + text + how[1]


def without_lead(text: str, lead: str, *, is_bold: bool) -> str:
    """A paragraph less `lead`, its styled first words, where they are a heading. Nothing is left of credits."""
    rest = text.lstrip().removeprefix(lead.lstrip())
    title, after = plain(lead), plain(rest[:400])
    is_alone = is_bold and not after and len(title.split()) <= LONGEST_HEADING and not places_named(title)
    if not (title[:1].isalnum() and (is_alone or is_run_in_heading(title, after, is_strong=is_bold))):
        return "" if gives_credit(plain(text[:400])) else text
    return "" if is_credits_heading(title) or gives_credit(after) else rest.lstrip(".: \n")


def name_of(element: Element) -> str:
    """Its tag, without a namespace or a prefix."""
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]


def text_in(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())
