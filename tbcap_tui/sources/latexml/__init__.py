"""LaTeXML's HTML, as arXiv and ar5iv give it."""
