"""Tables as papers write them, and as we export them."""

import subprocess
import sys
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from pylatexenc.latexencode import get_builtin_uni2latex_dict

from tbcap_tui.curation.dataset.formats import latex_table
from tbcap_tui.curation.dataset.formats.captioned import Captioned
from tbcap_tui.curation.edits import ranges
from tbcap_tui.curation.edits.table_text import UNSTATED, from_pasted
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.reading import Span, Table
from tbcap_tui.paper.scripts import cells_by_row
from tests.support import TWO_TABLES, state_of


def tabular(body, columns="ll"):
    return from_pasted(rf"\begin{{tabular}}{{{columns}}}{body}\end{{tabular}}")


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (r"1.0\textsuperscript{2} CO\textsubscript{2} 3\tnote{a}", "1.0^{2} CO_{2} 3^{a}"),
        (r"$1.2\times10^{-4}$, $x_i^2$, $a_{b_c}$", "1.2 × 10^{−4}, x_{i}^{2}, a_{b_{c}}"),
        (r"$-1.5 \pm 0.3$ 2$\pm$1 $<0.05$ \(x=-1\)", "−1.5 ± 0.3 2±1 <0.05 x = −1"),
        (r"25$^\circ$C $f'$ $9^{**}$ 7$^\dagger$", "25°C f′ 9^{**} 7^{†}"),
        (r"$x_\text{max}^\mathrm{a}$ $\hat\mathrm{y}$ \ang{30}", "x_{max}^{a} ŷ 30°"),
        (r"$x_\mine{a}$ $\left(\frac{a}{b}\right)$", r"x_{\mine{a}} (a/b)"),
        (r"\cellcolor{gray!20}7.7", "7.7"),
        (r"\cellcolor[HTML]{EFEFEF}{\color[rgb]{1,0,0} 7}.\textcolor{red}{7}", "7.7"),
        (r"\checkmark\cmark\xmark\ding{51}\ding{55}\ding{172}$\times$", "✓✓✗✓✗①×"),
        (r"\makecell[l]{a\\b} \shortstack{c\\[2pt]d} \thead{e\\f}", "a b c d e f"),
        (r"\begin{tabular}[c]{@{}c@{}}Top\\ one\end{tabular}", "Top one"),
        (r"\rotatebox[origin=c]{90}{\parbox[t]{2cm}{\centering Up}}\rule{0pt}{2ex}", "Up"),
        (r"\phantom{0}5\hspace{2mm}kg", "5 kg"),
        (r"Net~\citep[p.~2]{a_1, b}", "Net [a_1, b, p. 2]"),
        (r"\num{1.5e-3}; \num{-2+-1}; \SI{5}{\percent}", "1.5 × 10^{−3}; −2 ± 1; 5 %"),
        (r"\SI{3}{\kilo\meter\per\second\squared} \si{m.s^{-1}}", "3 km s^{−2} m s^{−1}"),
        (r"$\frac{a+b}{c}$ $2\frac12$ $\frac{1}{2}x$ $\sqrt{2n}$", "(a + b)/c 2 1/2 (1/2)x √(2n)"),
        (r"5\% \& \$1 \#2 a\_b \{c\} 1--2 ``q''", "5% & $1 #2 a_b {c} 1–2 “q”"),
        ("1% not & this \\\\\n  2", "12"),
        (r"$\dot M$ $\bar{x}$ $\hat\beta$ na\"{\i}ve $\mathbb{R}$ $\log n$", "Ṁ x̄ β̂ naïve ℝ log n"),
        (r"\best{7.7} \ours 2 \mine[x]{1}{2} \ding{3}", r"\best{7.7} \ours 2 \mine[x]{1}{2} \ding{3}"),
        (r"\SI{2}{\per\furlong}", r"2 \per \furlong"),
    ],
)
def test_a_cell_reads_as_it_prints_and_an_unknown_command_stays(written, text):
    assert tabular(rf"a & {written} \\ b & c").rows == (("a", text), ("b", "c"))


@pytest.mark.parametrize("written", [r"{\bf 7}", r"\bfseries 7", r"\textbf{7}", r"$\mathbf{7}$", r"$\bm{7}$"])
def test_marks_are_kept_and_end_with_their_cell(written):
    table = tabular(rf"{written} & 8$^{{\mathbf{{a}}}}$ \\ \underline{{{written}}} & {{\bf}}9")
    assert table.rows == (("7", "8^{a}"), ("7", "9"))
    assert (table.bold, table.underlined) == (((0, 0), (1, 0)), ((1, 0),))


def test_spans_with_every_option_upwards_and_too_tall():
    table = tabular(
        r"""\hline \multirow[t]{2}[3]{*}[-1ex]{A} & \multicolumn{2}{|c|}{\multirow{2}*{B}} \\ \hline
        & \multicolumn{2}{c}{} \\ \hline\hline
        \rowcolor{gray}[1pt][1pt] & \multirow{9}{=}{D} & 1 \\*[2pt] \cmidrule[1pt](lr){1-2} \cline{1-2}
        \multirow{-2}{*}{C} & & 2 \\ \\[-1ex] \addlinespace \specialrule{1pt}{0pt}{0pt} \noalign{\smallskip}
        [12] & E & 3 \\ \Xhline{1pt}""",
        "|l|*{2}{p{1cm}|}",
    )
    assert table.rows == (("A", "B", ""), ("", "", ""), ("C", "D", "1"), ("", "", "2"), ("[12]", "E", "3"))
    assert (table.spans, table.header_rows) == (((0, 0, 2, 1), (0, 1, 2, 2), (2, 0, 2, 1), (2, 1, 2, 1)), 2)


@pytest.mark.parametrize(
    "text",
    [
        r"\begin{table}\caption{R\&D}\resizebox{\linewidth}{!}{\begin{tabular}{ll}ROWS\end{tabular}}\end{table}",
        r"\begin{table*}\begin{tabularx}{\textwidth}{lX}ROWS\end{tabularx}",
        r"\begin{tabular*}{5cm}[t]{@{\extracolsep{\fill}}lS[table-format=1.0]}ROWS",
        r"ROWS \bottomrule \end{tabular} \end{table}",
        r"""\begin{longtable}{ll}\caption{T}\label{t}\\ a & b \\ \hline \endfirsthead \multicolumn{2}{c}{more}\\
        a & b \\ \endhead \multicolumn{2}{c}{over} \\ \endfoot \hline \endlastfoot 1 & 2 \\ \end{longtable}""",
    ],
)
def test_whatever_is_around_the_rows(text):
    table = from_pasted(text.replace("ROWS", r"a & b \\ \midrule 1 & 2 \\"))
    assert (table.rows, table.header_rows) == ((("a", "b"), ("1", "2")), 1)


def test_rows_with_no_environment():
    table = from_pasted(r"a & \begin{tabular}{c}b\\c\end{tabular} \\ d & e")
    assert (table.rows, table.header_rows) == ((("a", "b c"), ("d", "e")), UNSTATED)
    assert from_pasted(r"a & \textbf{b}").rows == (("a", "b"),)
    assert from_pasted("Tin & lead").rows == (("Tin & lead",),)
    assert from_pasted(r"| a & b | c \\ d |").rows == (("a & b", "c \\ d"),)


def test_columns_can_mark_and_join_their_cells():
    table = tabular(r"a & x & \multicolumn{2}{c}{b} \\ c & -y_1 & 12 & 5", r">{\bfseries}l>{$}c<{$}r@{.}l")
    assert (table.rows, table.bold, table.spans) == ((("a", "x", "b"), ("c", "−y_{1}", "12.5")), ((0, 0), (1, 0)), ())


def test_commands_that_the_paste_defines():
    table = from_pasted(
        r"\newcommand{\best}[2][!]{\textbf{#2#1}}\def\two#1{\multicolumn{2}{c}{#1}}"
        r"\begin{tabular}{ll}\two{a}\\ \best{1} & \best[?]{2}\end{tabular}"
    )
    assert (table.rows, table.spans, table.bold) == ((("a", ""), ("1!", "2?")), ((0, 0, 1, 2),), ((1, 0), (1, 1)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a & b \\\\\n{c & d", "Line 2.*never closed"),
        (r"a & b} \\", "closes nothing"),
        (r"a & 5$ \\", r"\$ is never closed"),
        (r"a & \textbf \\", "textbf lacks"),
        (r"a & \multicolumn{x}{c}{b} \\", "multicolumn has “x”"),
        (r"a & \begin{minipage}{1cm} b \\", "never ends"),
        ("\\begin{tabular}{ll}a & five% \\\\\n b & c\\end{tabular}", "3 cells for 2 columns"),
        (r"\begin{tabular}{l}a\end{tabular}" * 2, "2 tables"),
        (r"\begin{tabular}{l}\hline\end{tabular}", "at least one cell"),
        (r"a & \multicolumn{999999}{c}{b} \\", "at most 200,000"),
        (r"\begin{tabular}{*{9999}{*{9999}{l}}}a", "too many columns"),
        (r"\def\a{\a\a} \a & b \\", r"\\a grows"),
        pytest.param("{" * 5000 + r"a & b \\", "too deeply", id="deep"),
        pytest.param(r"a & b \\" * 100_000, "too long", id="long"),
    ],
)
def test_broken_latex_is_refused(text, message):
    with pytest.raises(TbcapError, match=message):
        from_pasted(text)


PIECES = r"""& \\ { } {} $ ^ _ [ ] a 1 % \multirow{-2}{*} \multirow{3}{*} \multicolumn{2}{c} \textbf \frac \SI \per \hat
\begin{tabular} {r@{.}l} \end{tabular} \begin \endhead \hline \newcommand \def \x #1 \tbcapsign {D800} \rule \ding"""


@seed(23)
@settings(max_examples=200)
@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]), max_size=12))
def test_any_latex_is_read_or_refused(pieces):
    with suppress(TbcapError):
        "".join(map("".join, from_pasted("".join(pieces) + "\n& \\\\").rows)).encode()


SIGNS = st.one_of(
    st.sampled_from([*"a1 -'`,.&%$#_^{}[]()*~\\\"<|\t\n", "Ṁ", "x̄", "β̂", "e\u0301", "\u0323", *"−±µμ✓✔✗«′″∗\u00a0表"]),
    st.sampled_from(sorted(map(chr, get_builtin_uni2latex_dict()))),
    st.characters(codec="utf-8"),
)
PLAIN = st.lists(SIGNS, max_size=4).map("".join)
TEXTS = st.one_of(
    PLAIN,
    st.builds("{}^{{{}}}_{{a^{{{}}}}}".format, PLAIN, PLAIN, PLAIN),
    PLAIN.map(lambda text: f"{text} long words " * 9),
)


@st.composite
def tables(draw):
    height, width = draw(st.integers(1, 4)), draw(st.integers(1, 3))
    places = st.tuples(st.integers(0, height - 1), st.integers(0, width - 1))
    spans = tuple(
        Span(*at, draw(st.integers(1, 3)), draw(st.integers(1, 3))) for at in draw(st.lists(places, max_size=3))
    )
    empty = Table(0, (("",) * width,) * height, draw(st.integers(0, height)), spans)
    spans = [cell.span for row in cells_by_row(empty) for cell in row]
    texts = {span[:2]: draw(TEXTS) for span in spans}
    return replace(
        empty,
        rows=tuple(tuple(texts.get((y, x), "") for x in range(width)) for y in range(height)),
        spans=tuple(span for span in spans if span.rows * span.columns > 1),
        bold=tuple(at for at in texts if texts[at] and draw(st.booleans())),
        underlined=tuple(at for at in texts if texts[at] and draw(st.booleans())),
    )


@seed(23)
@settings(max_examples=150)
@given(tables(), PLAIN)
def test_whatever_we_export_pastes_back_the_same(table, caption):
    assert from_pasted(latex_table.write(Captioned(replace(table, notes=(caption,)), caption, (caption,)))) == table


def test_every_sign_pastes_back():
    table = Table(0, tuple((chr(code), f"a{chr(code)}b") for code in get_builtin_uni2latex_dict()))
    assert from_pasted(latex_table.write(Captioned(table))) == table


def test_a_paste_carries_its_marks_into_the_table(project):
    state = state_of(project, TWO_TABLES)
    pasted = from_pasted(r"\textbf{a} & \underline{b} \\")
    for change in (ranges.paste(state, 1, Span(0, 0), pasted), ranges.rewrite(state, 1, pasted)):
        assert ((0, 0) in change.state.table(1).bold, change.state.table(1).underlined) == (True, ((0, 1),))
    state = ranges.rewrite(state, 1, from_pasted("a\tb")).state
    assert ranges.rewrite(state, 1, pasted).state.table(1).underlined == ((0, 1),)
    assert ranges.paste(state, 1, Span(0, 0), tabular(r"\underline{c}")).state.table(1).underlined == ((0, 0),)


def test_the_parser_is_loaded_only_when_it_is_needed():
    modules = "tbcap_tui.curation.edits.table_text, tbcap_tui.curation.dataset.formats.latex_table"
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; assert 'pylatexenc' not in sys.modules"], check=True)


@pytest.mark.parametrize(
    ("written", "rows"),
    [
        (r"1.0\textsuperscript{2}", [["1.0^{2}"]]),
        (r"\checkmark", [["✓"]]),
        (r"{\bf Model}", [["Model"]]),
        (r"$10^{-3}$", [["10^{−3}"]]),
        (r"$5 to $10 in C:\data", [[r"$5 to $10 in C:\data"]]),
        ("A & 50% \\\\\nB & 60% \\\\", [["A", "50%"], ["B", "60%"]]),
        (r"\url{a.org/b%20c_d} & \verb|x&y| \\", [["a.org/b%20c_d", "x&y"]]),
    ],
)
def test_one_cell_and_signs_that_are_meant_as_text(written, rows):
    assert [*map(list, from_pasted(written).rows)] == rows


def test_a_table_of_another_package_is_refused_by_name():
    with pytest.raises(TbcapError, match="tblr cannot be read"):
        from_pasted(r"\begin{tblr}{ll} a & b \\ \end{tblr}")
