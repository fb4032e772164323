"""The identifiers that markup, or a file's name, gives a paper."""

import re

from tbcap_tui.paper.names import docbank_paper

_MONTH = r"\d\d(?:0[1-9]|1[0-2])"
_ARCHIVE = (
    r"(?:astro-ph|cond-mat|gr-qc|hep-(?:ex|lat|ph|th)|math-ph|math|nlin|nucl-(?:ex|th)|physics|q-bio|quant-ph|cs"
    r"|chao-dyn|alg-geom|dg-ga|q-alg|funct-an|solv-int|patt-sol|adap-org|comp-gas|cmp-lg|chem-ph|atom-ph|supr-con)"
)
_ARXIV = re.compile(
    rf"(?<![\da-z])(?<!\d\.)(?:({_MONTH}\.\d{{4,5}})|({_ARCHIVE})(?:\.[A-Z]{{2}})?[/_]?({_MONTH}\d{{3}}))(?!\d|\.\d)"
)
_DOI = re.compile(r"10\.\d{4,9}/\S+")


def arxiv_in(text: str) -> str | None:
    """As DocBank spells it."""
    found = _ARXIV.search(text)
    return docbank_paper(f"{text}_0") or (found and "".join(found.groups("")))


def arxiv_year(arxiv: str | None) -> int | None:
    found = re.search(r"\d\d", arxiv or "")
    return (1900 if found[0] > "90" else 2000) + int(found[0]) if found else None


def doi_in(text: str) -> str | None:
    found = _DOI.search(text)
    return found[0].rstrip(".,;") if found else None
