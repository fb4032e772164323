"""Which paper a PDF is, from its name and its first page."""

import re
from typing import NamedTuple

from tbcap_tui.paper.names import arxiv_link, docbank_paper

_ARXIV_ID = r"\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z]+(?:-[a-z]+)?[/_]?\d\d(?:0[1-9]|1[0-2])\d{3}"
_ARCHIVES = r"astro-ph|cond-mat|gr-qc|hep-|math|nlin|nucl-|physics|q-bio|quant-ph|cs|chao-dyn|alg-geom"
_IN_NAME = re.compile(rf"(?<![\d.a-z])(?=\d|{_ARCHIVES})({_ARXIV_ID})(?!\d|\.\d)")
_STAMP = re.compile(rf"arXiv:({_ARXIV_ID})v\d+\s+(?:\[[\w.-]+\]\s+)?\d\d? [A-Z][a-z]{{2}} \d{{4}}")
_DOI = re.compile(r"(?i:doi)(?:\.org/|:? ?)(10\.\d{4,9}/[^\s\"<>]*[A-Za-z0-9])")
_CREATIVE_COMMONS = re.compile(r"(?:creativecommons\.org/licenses/|\bCC[ -])(by(?:-(?:nc|sa|nd))*)[/ -](\d\.\d)", re.I)


class Identity(NamedTuple):
    arxiv: str | None  # as DocBank spells it
    doi: str | None
    licence: str | None

    @property
    def link(self) -> str | None:
        return arxiv_link(self.arxiv, None) if self.arxiv else self.doi and f"https://doi.org/{self.doi}"


def identify(stem: str, first_page: str) -> Identity:
    found = _STAMP.search(first_page) or _IN_NAME.search(stem)
    doi, licence = _DOI.search(first_page), _CREATIVE_COMMONS.search(first_page)
    return Identity(
        docbank_paper(f"{stem}_0") or (re.sub("[/_]", "", found[1]) if found else None),
        doi[1] if doi else None,
        f"CC {licence[1].upper()} {licence[2]}" if licence else None,
    )
