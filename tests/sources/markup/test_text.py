"""How scripts, styles and formulas are written."""

import re

import pytest

from tests.sources.markup.papers import grid, kinds, page_of, table_of


def cell(markup):
    table = table_of(grid("Name|Value", f"a|{markup}"))
    return table.rows[1][1], [kind for kind, _ in kinds(table)]


def mathml(source):
    """Tokens need no tags here: `x`, `2` and `+` become `mi`, `mn` and `mo`."""

    def tagged(found):
        kind = "mi" if found[0].isalpha() else "mn" if found[0][0].isdigit() else "mo"
        return found[0] if found[0][0] == "<" else f"<{kind}>{found[0]}</{kind}>"

    inner = re.sub(r"<[^>]*>|[^\s<]+", tagged, source)
    return f'<inline-formula><math xmlns="http://www.w3.org/1998/Math/MathML">{inner}</math></inline-formula>'


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("10<sup>−4</sup>", "10^{−4}"),
        ("10⁻⁴ CO₂", "10^{−4} CO_{2}"),
        ("<italic>T</italic>\n<sub>50</sub>", "T_{50}"),
        ("3<sup>a</sup><sup>,</sup><xref><sup>b</sup></xref>", "3^{a,b}"),
        ("m<sup>2 </sup>wide<sup> </sup>", "m^{2} wide"),
        ("25<sup>∘</sup>C", "25°C"),
        ("one<break/>two<p>three</p>", "one two three"),
        ("ﬁne\xadly\u2011cut\xa0\u2009𝐱", "finely-cut x"),
        (
            '<list list-type="order"><list-item><p>Dig</p></list-item><list-item><p>Sow</p></list-item></list>',
            "1. Dig 2. Sow",
        ),
        ("<strike>no</strike>", "n\u0336o\u0336"),
        (mathml("- 3 × <msup>10 <mrow>- 4</mrow></msup>"), "−3 × 10^{−4}"),
        (mathml("<msubsup>x i 2</msubsup>"), "x_{i}^{2}"),
        (mathml("<msubsup>1.0 <mrow>− 0.2</mrow><mrow>+ 0.3</mrow></msubsup>"), "1.0^{+0.3}_{−0.2}"),
        (mathml("<mfrac>3 4</mfrac>"), "3/4"),
        (mathml("<mfrac><mrow>a + b</mrow> c</mfrac>"), "(a + b)/c"),
        (mathml("<mfrac>1 <mrow>2 a</mrow></mfrac>"), "1/(2a)"),
        (mathml("2 <mfrac>1 2</mfrac>"), "2 1/2"),
        (mathml("<mfrac>1 2</mfrac> ( x + 1 )"), "(1/2)(x + 1)"),
        (mathml("<msqrt>n + 1</msqrt>"), "√(n + 1)"),
        (mathml("<mroot>x 3</mroot>"), "^{3}√x"),
        (mathml("<mover>y ^</mover>"), "ŷ"),
        (mathml("<munderover>∑ <mrow>i = 1</mrow> n</munderover> x"), "∑_{i=1}^{n}x"),
        (mathml("<mmultiscripts>C <mprescripts/> <none/> 13</mmultiscripts>"), "^{13}C"),
        (mathml("<mfenced>a b</mfenced>"), "(a, b)"),
        (mathml("1 , 234"), "1,234"),
        (mathml("log \u2061 n"), "log n"),
        (mathml("<semantics>x <annotation>y</annotation></semantics>"), "x"),
        (
            r"<tex-math>\begin{document}$$\alpha_{\rm max}^2\pm\frac{1}{n}\%$$\end{document}</tex-math>",
            "α_{max}^{2} ± 1/n%",
        ),
        (
            r"<inline-formula><alternatives><inline-graphic/><tex-math>$10^{-12}$</tex-math></alternatives></inline-formula>",
            "10^{−12}",
        ),
    ],
)
def test_what_fits_on_a_line_has_no_doubt(markup, text):
    assert cell(markup) == (text, [])


@pytest.mark.parametrize(
    ("markup", "text", "kind"),
    [
        (mathml("<mtable><mtr><mtd>1</mtd><mtd>0</mtd></mtr><mtr><mtd>2</mtd></mtr></mtable>"), "1 0; 2", "formula"),
        (mathml("<mfrac><mfrac>a b</mfrac> c</mfrac>"), "(a/b)/c", "formula"),
        (mathml('<mfrac linethickness="0">n k</mfrac>'), "n k", "formula"),
        (r"<tex-math>$\ownmacro{3}$</tex-math>", r"\ownmacro{3}", "formula"),
        ("<tex-math>" + "{" * 900 + "</tex-math>", "{" * 900, "formula"),
        ("Leaf <inline-graphic/>", "Leaf", "picture_in_cell"),
        ("<inline-formula><inline-graphic/></inline-formula>", "", "picture_in_cell"),
        (grid("a|b", "1|2"), "a b 1 2", "bad_markup"),
    ],
    ids=lambda value: value[:30],
)
def test_what_does_not_fit_is_doubted(markup, text, kind):
    assert cell(markup) == (text, [kind])


def test_a_value_is_bold_without_its_error_and_words_where_most_are():
    cells = [
        "<bold>4.0</bold> ± 0.1",
        "4.0 <bold>± 0.1</bold>",
        "<bold>Big</bold> old barn",
        "<bold>Oat</bold><sup>a</sup>",
    ]
    table = table_of(grid("A|B|C|D|E", "|".join([*cells, "<underline>2</underline>"])))
    assert (table.bold, table.underlined) == (((1, 0), (1, 3)), ((1, 4),))


def test_a_picture_in_a_caption_or_a_note_is_doubted():
    foot = "<table-wrap-foot><p>Here <inline-graphic/> is rain.</p></table-wrap-foot>"
    page = page_of(grid("A|B", "1|2") + foot, caption="Yields of <inline-graphic/>.")
    assert (kinds(page.captions[0]), kinds(page.tables[0])) == ([("formula_in_caption", ())], [("bad_markup", ())])
