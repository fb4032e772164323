"""JATS as a source."""

from tbcap_tui.sources.markup.article import Article
from tbcap_tui.sources.markup.source import Markup


class Jats(Markup):
    kind, noun, origin = "jats", "JATS file", "the publishers' JATS XML"
    suffixes = (".xml", ".nxml")

    def article(self, data: bytes, where: str, stem: str) -> Article:
        from tbcap_tui.sources.jats.reader import read_article  # the launch needs no parser

        return read_article(data, where, stem)
