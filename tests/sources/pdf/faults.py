# ruff: noqa: E501 - a case is easiest to read on one line
"""One made-up page for each kind of fault that table readers are known for. Run this module to typeset them again."""

import subprocess
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

KNOWN = Path(__file__).with_name("known")
PROSE = "We measured each thing twice, and wrote down what we saw on the day. Nothing was changed afterwards. " * 3


class Case(NamedTuple):
    columns: str
    source: str  # rows of LaTeX. The first is the header, unless the source has rules of its own
    cells: str  # rows parted by " / ", and cells by "|"
    spans: tuple = ()
    caption: tuple = ("Made-up values.", "Made-up values.")
    label: tuple = (r"Table 1", "Table 1")
    layout: str = r"\centering CAPTION\par\smallskip TABLE"


def turned(degrees, *words):
    return " & ".join(rf"\rotatebox{{{degrees}}}{{{word}}}" for word in words)


PLAIN = ("lrr", r"Pot & Mass & Time \\ Iron & 12 & 30 \\ Tin & 7 & 21", "Pot|Mass|Time / Iron|12|30 / Tin|7|21")
NUMBERS = r"A & 1.1 & 2.2 & 3.3 & 4.4 & 5.5 & 6.6 \\ B & 1.7 & 2.7 & 3.7 & 4.7 & 5.7 & 6.7"
UNDER_GROUPS = "Row|Low|Mid|Top|Low|Mid|Top / A|1.1|2.2|3.3|4.4|5.5|6.6 / B|1.7|2.7|3.7|4.7|5.7|6.7"
SUBHEADS = r"Row & Low & Mid & Top & Low & Mid & Top \\ \hline"
GROUP_SPANS = ((0, 1, 1, 3), (0, 4, 1, 3))
CASES = {
    "accent over a capital": Case("lr", r"Town & Mills \\ \'Evry & 4 \\ \"Ulzen & 9", "Town|Mills / Évry|4 / Ülzen|9"),
    "accent over a dotless i": Case("lr", r"Name & Age \\ Lo\"{\i}c & 31 \\ Roc\'{\i}o & 28", "Name|Age / Loïc|31 / Rocío|28"),
    "accents in Times": Case("lr", r"Name & Age \\ Mu\~noz & 31 \\ Ren\'ee & 28 \\ Ad\`ele & 40", "Name|Age / Muñoz|31 / Renée|28 / Adèle|40", layout=r"\fontfamily{ptm}\selectfont\centering CAPTION\par\smallskip TABLE"),
    "stroked l": Case("lr", r"Name & Age \\ \L{}ucja & 31 \\ Rafa\l{} & 28", "Name|Age / Łucja|31 / Rafał|28", caption=(r"Seen by \L{}ucja.", "Seen by Łucja.")),
    "caption beside": Case(*PLAIN, layout=r"\begin{minipage}{5cm}TABLE\end{minipage}\hspace{1cm}\begin{minipage}{4cm}CAPTION\end{minipage}"),
    "centred wrapped cells": Case("lm{3cm}r", r"Step & What is done & Days \\ Soak & The beans lie in cold water until they swell & 1 \\ Dry & They are spread on a cloth in the sun and turned every hour & 3", "Step|What is done|Days / Soak|The beans lie in cold water until they swell|1 / Dry|They are spread on a cloth in the sun and turned every hour|3"),
    "check marks": Case("lcc", r"Pot & Lid & Spout \\ Iron & \checkmark & \ding{55} \\ Tin & \ding{55} & \ding{51}", "Pot|Lid|Spout / Iron|✓|✗ / Tin|✗|✓"),
    "footnote digit": Case("lrr", r"Pot & Mass & Time \\ Iron & 41.7$^1$ & 30.2 \\ Tin & 27.3 & 21.9$^2$ \\ Clay & 35.0 & 44.4", "Pot|Mass|Time / Iron|41.7^{1}|30.2 / Tin|27.3|21.9^{2} / Clay|35.0|44.4"),
    "dash beside signs": Case("l*3{@{\\hspace{5pt}}r}", r"Pot & P & Q & R \\ Iron & -- & 0.61 & $-2.04$ \\ Tin & $-0.77$ & -- & 1.35 \\ Clay & 3.10 & $-0.12$ & --", "Pot|P|Q|R / Iron|–|0.61|−2.04 / Tin|−0.77|–|1.35 / Clay|3.10|−0.12|–"),
    "hyphens at line ends": Case(*PLAIN, caption=(r"A plot of dose-\newline response and of tem-\newline perature.", "A plot of dose-response and of temperature.")),
    "label with a prefix": Case(*PLAIN, label=(r"Suppl.\ Table 4", "Suppl. Table 4")),
    "label with S and a Roman number": Case(*PLAIN, label=("Table S II", "Table S II")),
    "line numbers": Case(*PLAIN, layout=r"\noindent\llap{\smash{\raisebox{62pt}{\parbox[t]{1.5cm}{\tiny\baselineskip12pt " + r"\\".join(map(str, range(101, 115))) + r"}}}}\parbox[t]{\linewidth}{\centering CAPTION\par\smallskip TABLE}"),
    "one column": Case("l", r"Chore \\ Sweep the yard \\ Feed the hens \\ Mend the gate", "Chore / Sweep the yard / Feed the hens / Mend the gate"),
    "powers of ten": Case("lll", r"Jar & Cells & Rate \\ A & $10^{11}$ & $4.1\times10^{-3}$ \\ B & $10^7$ & $10^{-2}$ \\ C & 1011 & 1", "Jar|Cells|Rate / A|10^{11}|4.1 × 10^{−3} / B|10^{7}|10^{−2} / C|1011|1"),
    "turned short heads": Case("lrrr", rf"Net & {turned(90, 'cat', 'ox', 'hen')} \\ Thin & 51 & 24 & 37 \\ Wide & 66 & 39 & 48", "Net|cat|ox|hen / Thin|51|24|37 / Wide|66|39|48"),
    "turned stub": Case("llr", rf" & Crop & Rows \\ \multirow{{3}}{{*}}{{{turned(90, 'North')}}} & Oats & 38 \\ & Rye & 41 \\ & Peas & 57", "|Crop|Rows / North|Oats|38 / |Rye|41 / |Peas|57", ((1, 0, 3, 1),)),
    "turned stub beside numbers": Case("lrr", rf"Bed & Plot & Sown \\ \multirow{{4}}{{*}}{{{turned(90, 'Wet sand')}}} & 29 & 140 \\ & 63 & 125 \\ & 74 & 118 \\ & 85 & 132", "Bed|Plot|Sown / Wet sand|29|140 / |63|125 / |74|118 / |85|132", ((1, 0, 4, 1),)),
    "sideways": Case(*PLAIN, caption=("Mass and time of each of the pots that we weighed.",) * 2, layout=r"\centering\rotatebox{90}{\parbox{11cm}{\centering CAPTION\par\smallskip TABLE}}"),
    "slanted heads": Case("lccc", r"Jam & " + " & ".join(rf"\makebox[1em][l]{{{turned(45, word)}}}" for word in ("Colour", "Sweetness", "Set")) + r" \\ Plum & 6.1 & 7.2 & 5.3 \\ Fig & 7.4 & 8.5 & 4.6", "Jam|Colour|Sweetness|Set / Plum|6.1|7.2|5.3 / Fig|7.4|8.5|4.6"),
    "span between vertical rules": Case("|l|ccc|ccc|", rf"\hline & \multicolumn{{3}}{{c|}}{{Hot}} & \multicolumn{{3}}{{c|}}{{Cold}} \\ {SUBHEADS} {NUMBERS} \\ \hline", f"|Hot|||Cold|| / {UNDER_GROUPS}", GROUP_SPANS),
    "span with no rule": Case("lcccccc", rf"\hline & \multicolumn{{3}}{{c}}{{Hot}} & \multicolumn{{3}}{{c}}{{Cold}} \\ {SUBHEADS} {NUMBERS} \\ \hline", f"|Hot|||Cold|| / {UNDER_GROUPS}", GROUP_SPANS),
    "spans over one rule": Case("lcccccc", rf"\hline & \multicolumn{{3}}{{c}}{{Hot days}} & \multicolumn{{3}}{{c}}{{Cold days}} \\ \cline{{2-7}} {SUBHEADS} {NUMBERS} \\ \hline", f"|Hot days|||Cold days|| / {UNDER_GROUPS}", GROUP_SPANS),
    "stacked fractions": Case("lcc", r"Mix & Sand & Lime \\ Weak & $\frac56$ & $\frac16$ \\[2pt] Rich & $\frac{7}{10}$ & $\frac{3}{10}$", "Mix|Sand|Lime / Weak|5/6|1/6 / Rich|7/10|3/10"),
    "title rows": Case("lrr", r"\hline Cart & Load & Trips \\ \hline \multicolumn{3}{c}{Dry road} \\ \hline Light & 40 & 9 \\ Heavy & 90 & 5 \\ \hline \multicolumn{3}{c}{Wet road} \\ \hline Light & 30 & 7 \\ \hline", "Cart|Load|Trips / Dry road|| / Light|40|9 / Heavy|90|5 / Wet road|| / Light|30|7", ((1, 0, 1, 3), (4, 0, 1, 3))),
    "rows of errors": Case("lcc", r"Term & East & West \\ Rain & $-0.52$ & $-0.14$ \\ & (0.03) & (0.06) \\ Wind & 0.27 & 0.81 \\ & (0.09) & (0.01)", "Term|East|West / Rain|−0.52|−0.14 / |(0.03)|(0.06) / Wind|0.27|0.81 / |(0.09)|(0.01)"),
    "thousands in maths": Case("lrr", r"Hive & Bees & Cells \\ Old & $41,250$ & $1,204,330$ \\ New & $8,905$ & $377,018$", "Hive|Bees|Cells / Old|41,250|1,204,330 / New|8,905|377,018"),
    "underlined values": Case("lrr", r"Pot & Mass & Time \\ Iron & \underline{62.4} & 30.8 \\ Tin & 17.5 & \underline{21.3} \\ Clay & 75.0 & 44.9", "Pot|Mass|Time / Iron|62.4|30.8 / Tin|17.5|21.3 / Clay|75.0|44.9"),
    "caret and underscore": Case("ll", r"Pattern & Name \\ \^{}ab.* & max\_depth \\ x+ & top\_k", "Pattern|Name / ^ab.*|max_depth / x+|top_k"),
    "both scripts": Case("lc", r"Term & Value \\ $\chi^2_\nu$ & $1.2^{+0.3}_{-0.1}$ \\[3pt] $^{14}$C & $\sqrt{n}$", "Term|Value / χ_{ν}^{2}|1.2_{−0.1}^{+0.3} / ^{14}C|√n"),
    "long numbers with spaces": Case("lr", r"Star & Counts \\ Vega & $1\,204\,330$ \\ Mira & $377\,018$ \\ Sol & $52\,001$", "Star|Counts / Vega|1 204 330 / Mira|377 018 / Sol|52 001"),
}  # fmt: skip


def _page(case):
    first, _, rest = case.source.partition(r"\\")
    rows = case.source if r"\hline" in case.source else rf"\toprule {first}\\ \midrule {rest} \\ \bottomrule"
    table = rf"{{\color[RGB]{{10,0,0}}\begin{{tabular}}{{{case.columns}}}{rows}\end{{tabular}}}}"
    caption = rf"{case.label[0]}: {{\color[RGB]{{20,0,0}}{case.caption[0]}}}"
    whole = case.layout.replace("CAPTION", caption).replace("TABLE", table)
    return rf"{PROSE}\par\bigskip{{{whole}\par}}\bigskip {PROSE}\clearpage"


def main():
    from benchmarks.typesetting.docbank_tokens import page_files

    preamble = r"\documentclass{article}\usepackage{xcolor,amssymb,booktabs,multirow,pifont,graphicx,array}"
    with (
        tempfile.TemporaryDirectory() as folder,
        zipfile.ZipFile(KNOWN / "faults.zip", "w", zipfile.ZIP_DEFLATED) as pages,
    ):
        source = "\n\n".join(
            [preamble, r"\pdfsuppressptexinfo=-1\begin{document}", *map(_page, CASES.values()), r"\end{document}"]
        )
        Path(folder, "faults.tex").write_text(source, "utf-8")
        subprocess.run(
            ["pdflatex", "-interaction=batchmode", "faults.tex"], cwd=folder, check=True, capture_output=True
        )
        (KNOWN / "faults.pdf").write_bytes(Path(folder, "faults.pdf").read_bytes())
        for number, text in enumerate(page_files(KNOWN / "faults.pdf")):
            pages.writestr(f"faults_{number}.txt", text)


if __name__ == "__main__":
    main()
