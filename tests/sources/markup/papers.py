"""Small invented papers around a piece of markup."""

from tbcap_tui.sources.jats import reader as jats
from tbcap_tui.sources.latexml import reader as latexml

NAMESPACES = 'xmlns:mml="http://www.w3.org/1998/Math/MathML" xmlns:xlink="http://www.w3.org/1999/xlink"'


def xml(body="", meta="", after=""):
    front = f"<front><article-meta>{meta}</article-meta></front>"
    return f"<article {NAMESPACES}>{front}\n<body>{body}</body>{after}</article>"


def read_xml(source, stem="paper"):
    return jats.read_article(source if isinstance(source, bytes) else source.encode(), "paper.xml", stem)


def rows(*lines):
    """Each line is a row, with bars between its cells. A cell that starts with `<td` is left as it is."""
    cells = ([cell if cell.startswith("<td") else f"<td>{cell}</td>" for cell in line.split("|")] for line in lines)
    return "".join(f"<tr>{''.join(row)}</tr>" for row in cells)


def grid(head, *body):
    return f"<table><thead>{rows(head)}</thead><tbody>{rows(*body)}</tbody></table>"


def wrap(content, label="Table 1", caption="Yields.", name="t1"):
    return f'<table-wrap id="{name}"><label>{label}</label><caption><p>{caption}</p></caption>{content}</table-wrap>'


def page_of(content, **more):
    (page,) = read_xml(xml(wrap(content, **more))).pages
    return page


def table_of(content):
    (table,) = page_of(content).tables
    return table


def html(body, head="", before=""):
    return f'<html><head>{head}</head><body>{before}<article class="ltx_document">\n{body}</article></body></html>'


def read_html(source, stem="paper"):
    return latexml.read_article(source if isinstance(source, bytes) else source.encode(), "paper.html", stem)


def tabular(*lines):
    return f'<table class="ltx_tabular">{rows(*lines)}</table>'


def caption(number=1, text="Yields."):
    tag = f'<span class="ltx_tag ltx_tag_table">Table {number}: </span>'
    return f'<figcaption class="ltx_caption">{tag}{text}</figcaption>'


def figure(*parts):
    return f'<figure class="ltx_table" id="T1">{"".join(parts)}</figure>'


def kinds(subject):
    return [(doubt.kind, doubt.cells) for doubt in subject.doubts]
