"""LaTeXML's HTML as a source."""

from tbcap_tui.sources.markup.article import Article
from tbcap_tui.sources.markup.source import Markup


class LaTeXML(Markup):
    kind, noun, origin = "html", "HTML file", "the papers' HTML, as LaTeXML makes it"
    suffixes = (".html", ".htm", ".xhtml")

    def recognises(self, opening: bytes) -> bool:
        """arXiv's addresses end in the paper's id, and so do their downloads."""
        return opening.lstrip(b"\xef\xbb\xbf \t\r\n").lower().startswith((b"<!doctype html", b"<html"))

    def article(self, data: bytes, where: str, stem: str) -> Article:
        from tbcap_tui.sources.latexml.reader import read_article  # the launch needs no parser

        return read_article(data, where, stem)
