"""Run-in headings and credits are no part of a paper's text."""

import pytest

from tbcap_tui.sources.markup.marks import plain
from tests.sources.markup.papers import grid, html, read_html, read_xml, wrap, xml

TAGS = {"bold": 'span class="ltx_text ltx_font_bold"', "italic": 'em class="ltx_emph ltx_font_italic"'}


def both(title, style, lead, rest):
    """A section of one paragraph, as JATS and as HTML."""
    jats = f"<sec><title>{title}</title><p><{style}>{lead}</{style}>{rest}</p></sec>"
    styled = f"<{TAGS[style]}>{lead}</{TAGS[style].split()[0]}>"
    paragraph = f'<div class="ltx_para">\n<p class="ltx_p">{styled}{rest}</p></div>'
    articles = read_xml(xml(jats)), read_html(html(f'<section><h2 class="ltx_title">{title}</h2>{paragraph}</section>'))
    return [[plain(each.text) for each in article.paragraphs] for article in articles]


@pytest.mark.parametrize(
    ("title", "style", "lead", "rest", "wanted"),
    [
        ("Results", "bold", "Lids", " Copper boils first.", ["Copper boils first."]),
        ("Results", "italic", "Lids", ". Copper boils first.", ["Copper boils first."]),
        ("Results", "bold", "Lids and spouts", "", []),
        ("Results", "bold", "Table 1", " has the times.", ["Table 1 has the times."]),
        ("Results", "italic", "E. coli", " DNA was lost.", ["E. coli DNA was lost."]),
        ("Results", "bold", "Funding:", " A gift of tea.", []),
        ("Results", "italic", "", "We thank Ann for her stove.", []),
        ("Author Contributions", "italic", "", "Bo filled the kettles.", []),
        ("Our contributions", "italic", "", "Lids are new.", ["Lids are new."]),
    ],
)
def test_paragraphs(title, style, lead, rest, wanted):
    assert both(title, style, lead, rest) == [wanted, wanted]


def test_a_mention_after_a_run_in_heading():
    paragraph = '<p><bold>Lids.</bold> Copper won (<xref ref-type="table" rid="t1">1</xref>). Steel lost.</p>'
    (page,) = read_xml(xml(paragraph + wrap(grid("Kettle|Time", "Copper|212")))).pages
    assert (page.sentences, page.cited.mentions) == (("Copper won (1).", "Steel lost."), ("Copper won (1).",))
