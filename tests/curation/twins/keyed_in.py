"""One paper as a PDF and as markup."""

from html import escape

from tests.layout.typeset import PROSE, ROWS
from tests.sources.pdf.printer import pdf, prose, table, text

DOI = "10.0000/kettles.7"
PANS = (("Pan", "Width", "Time"), ("Iron", "24", "410"), ("Tin", "20", "380"))


def grid(rows, classes=""):
    lines = ["<tr>" + "".join(f"<td{classes}>{escape(cell)}</td>" for cell in row) + "</tr>" for row in rows]
    return f"<thead>{lines[0]}</thead><tbody>{''.join(lines[1:])}</tbody>"


def jats(path, *tables, doi=DOI, captions=("Boiling times.", "Frying times."), notes=""):
    wraps = "".join(
        f'<p>The times are in <xref ref-type="table" rid="t{n}">Table {n}</xref>. They vary.</p>'
        f'<table-wrap id="t{n}"><label>Table {n}</label><caption><p>{caption}</p></caption><table>{grid(rows)}</table>'
        f"{f'<table-wrap-foot><p>{notes}</p></table-wrap-foot>' * bool(notes)}</table-wrap>"
        for n, (rows, caption) in enumerate(zip(tables or [ROWS], captions, strict=False), 1)
    )
    identity = f'<article-id pub-id-type="doi">{doi}</article-id>' * bool(doi)
    title = "<title-group><article-title>Kettles on a stove</article-title></title-group>"
    body = f"<body><sec><title>Results</title><p>Nobody cites this sentence.</p>{wraps}</sec></body>"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"<article><front><article-meta>{identity}{title}</article-meta></front>{body}</article>", "utf-8")
    return path


def html(path, rows, caption="Times."):
    figure = (
        '<figure id="S1.T1" class="ltx_table"><figcaption class="ltx_caption">'
        f'<span class="ltx_tag ltx_tag_table">Table 1: </span>{caption}</figcaption>'
        f"""<table class="ltx_tabular">{grid(rows, ' class="ltx_td"')}</table></figure>"""
    )
    path.write_text(
        f'<!DOCTYPE html><html><body><article class="ltx_document">{figure}</article></body></html>', "utf-8"
    )
    return path


def printed(path, *more, rows=ROWS, doi=DOI):
    """A page that cites Table 1, a page that holds it, and any more."""
    first = text(f"doi:{doi}", 90, 60) * bool(doi) + prose(words=f"{PROSE} Table 1 has the times that we measured")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(pdf(first, prose() + table(rows), *more))
    return path


def changed(row, column, cell, rows=ROWS):
    return tuple(tuple(cell if (y, x) == (row, column) else c for x, c in enumerate(r)) for y, r in enumerate(rows))
