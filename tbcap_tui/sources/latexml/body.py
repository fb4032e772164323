"""A document's running text: its abstract, its sections and its appendices."""

from tbcap_tui.paper.sentences import is_credits_heading
from tbcap_tui.sources.latexml.inline import FLOATS, classes, in_body
from tbcap_tui.sources.markup.article import Paragraph
from tbcap_tui.sources.markup.inline import Around, Element, without_lead, written, written_whole
from tbcap_tui.sources.markup.marks import plain

_NOT_BODY = FLOATS | {"ltx_bibliography", "ltx_authors", "ltx_acknowledgements", "ltx_index", "ltx_TOC", "ltx_note"}
_NOT_BODY |= {"ltx_title", "ltx_tabular", "ltx_keywords", "ltx_classification", "ltx_dates"}


def paragraphs_of(holder: Element, heading: str | None = None) -> list[Paragraph]:
    """Their text is still marked. A theorem's name is no heading."""
    found: list[Paragraph] = []
    for child in holder:
        names = classes(child)
        if "ltx_title" in names and (holder.tag == "section" or "ltx_abstract" in classes(holder)):
            heading = plain(written(child, _unnumbered)).rstrip(".:") or plain(written(child, in_body)) or heading
        elif names & {"ltx_para", "ltx_p"}:
            text = "" if is_credits_heading(heading or "") else _prose(child)
            found += [Paragraph(heading, text)] * bool(text)
        elif not names & _NOT_BODY:
            found += paragraphs_of(child, heading)
    return found


def _prose(paragraph: Element) -> str:
    text, first = written(paragraph, in_body), paragraph
    while len(first) and not (first.text or "").strip() and classes(first) & {"ltx_para", "ltx_p"}:
        first = first[0]
    styles = classes(first) & {"ltx_font_bold", "ltx_font_italic", "ltx_emph"} if first is not paragraph else set()
    return without_lead(text, written_whole(first, in_body) if styles else "", is_bold="ltx_font_bold" in styles)


def _unnumbered(element: Element) -> str | Around:
    return "" if "ltx_tag" in classes(element) else in_body(element)
