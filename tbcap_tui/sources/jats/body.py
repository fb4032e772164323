"""An article's running text: its abstract, its body and its appendices."""

from collections.abc import Iterator

from tbcap_tui.paper.sentences import is_credits_heading
from tbcap_tui.sources.jats.inline import in_body, in_text
from tbcap_tui.sources.markup.article import Paragraph
from tbcap_tui.sources.markup.inline import Element, without_lead, written, written_whole
from tbcap_tui.sources.markup.marks import plain

_SECTIONS = {"sec", "app", "app-group"}
_CREDITS = {"ack", "acknowledgments", "coi-statement", "funding-information", "author-contributions"}
_HOLDERS = {"list", "list-item", "disp-quote", "statement", "def-list", "def-item", "def", "speech"}


def paragraphs_of(article: Element) -> Iterator[Paragraph]:
    """Their text is still marked."""
    for abstract in article.iterfind("front/article-meta/abstract"):
        if abstract.get("abstract-type") is None:
            yield from _paragraphs(abstract, "Abstract")
    later = [part for part in article.iterfind("back/*") if part.tag in _SECTIONS]
    for part in (*article.iterchildren("body"), *later):
        yield from _paragraphs(part, _heading(part))


def _heading(section: Element) -> str | None:
    title = next(section.iterchildren("title"), None)
    return plain(written(title, in_text)) or plain(written(section.find("label"), in_text)) or None


def _prose(paragraph: Element) -> str:
    text = written(paragraph, in_body)
    if len(paragraph) and paragraph[0].tag in ("bold", "italic") and not (paragraph.text or "").strip():
        return without_lead(text, written_whole(paragraph[0], in_body), is_bold=paragraph[0].tag == "bold")
    return without_lead(text, "", is_bold=False)


def _paragraphs(holder: Element, heading: str | None) -> list[Paragraph]:
    found: list[Paragraph] = []
    if is_credits_heading(heading or "") or holder.get("sec-type", "").lower() in _CREDITS:
        return found
    is_open = False  # whether the last paragraph may go on into a formula, or after one
    for child in holder:
        tag = child.tag
        if tag == "p":
            text = _prose(child)
            if is_open and found[-1].text.endswith(("[equation] ", "[equation], ")) and text.lstrip()[:1].islower():
                text = found.pop().text + text
            found += [Paragraph(heading, text)] * bool(text)
            is_open = bool(text) and not text.rstrip().endswith(".")
        elif tag == "disp-formula" and is_open:
            found[-1] = Paragraph(heading, found[-1].text + str(in_body(child)))
        elif tag in _SECTIONS or tag in _HOLDERS:
            found += _paragraphs(child, (tag in _SECTIONS and _heading(child)) or heading)
            is_open = False
    return found
