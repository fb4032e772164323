"""Reads an article in JATS, the XML of PubMed Central and of most journals."""

from lxml import etree

from tbcap_tui.sources.jats.body import paragraphs_of
from tbcap_tui.sources.jats.front import describe
from tbcap_tui.sources.jats.parsing import parse
from tbcap_tui.sources.jats.tables import floats_of
from tbcap_tui.sources.markup.article import Article
from tbcap_tui.sources.markup.citing import pages_and_body
from tbcap_tui.sources.markup.limits import within_limits


def read_article(data: bytes, where: str, stem: str) -> Article:
    """`where` names the file in messages, and `stem` is its name without the ending.

    Raises NotAPaper for other XML, and TbcapError for an article that is damaged or past a limit.
    """
    with within_limits(where):
        article, text = parse(data, where)
        # Peer reviews, replies and translations have tables of their own.
        etree.strip_elements(article, "sub-article", "response")
        return Article(describe(article, stem), *pages_and_body(floats_of(article), paragraphs_of(article)), text)
