"""Reads a paper that LaTeXML converted to HTML, as arXiv and ar5iv give them."""

from tbcap_tui.sources.latexml.body import paragraphs_of
from tbcap_tui.sources.latexml.front import describe
from tbcap_tui.sources.latexml.parsing import parse
from tbcap_tui.sources.latexml.tables import floats_of
from tbcap_tui.sources.markup.article import Article
from tbcap_tui.sources.markup.citing import pages_and_body
from tbcap_tui.sources.markup.limits import within_limits


def read_article(data: bytes, where: str, stem: str) -> Article:
    """`where` names the file in messages, and `stem` is its name without the ending.

    Raises NotAPaper for any other page, and TbcapError for a paper that is cut short or past a limit.
    """
    with within_limits(where):
        document, text = parse(data, where)
        return Article(describe(document, stem), *pages_and_body(floats_of(document), paragraphs_of(document)), text)
