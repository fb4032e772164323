"""The kinds of source. Another is a folder with a `Source`, and a line here."""

from tbcap_tui.errors import TbcapError
from tbcap_tui.sources.docbank.source import DocBank
from tbcap_tui.sources.jats.source import Jats
from tbcap_tui.sources.latexml.source import LaTeXML
from tbcap_tui.sources.pdf.source import Pdfs
from tbcap_tui.sources.protocol import DocumentSource, PageSource, Source

# In the order of an import: the print comes before its markup.
SOURCES: tuple[Source, ...] = (
    DocBank(),
    Pdfs(),
    Jats(),
    LaTeXML(),
)
BY_KIND = {source.kind: source for source in SOURCES}
OF_PAGES = [source for source in SOURCES if isinstance(source, PageSource)]
OF_DOCUMENTS = [source for source in SOURCES if isinstance(source, DocumentSource)]
MARKUP_KINDS = frozenset(source.kind for source in SOURCES if source.is_markup)
PICTURED_KINDS = frozenset(source.kind for source in SOURCES if source.has_pictures)


def source_of(kind: str) -> Source:
    if kind not in BY_KIND:
        raise TbcapError(f"This page comes from a kind of source that a newer tbcap reads ({kind}). Upgrade.")
    return BY_KIND[kind]
