"""What LaTeX's commands and environments mean in a table. Shapes of arguments are those of `Stream.arguments`."""

import re
from functools import cache


def _each(names: str, value: str) -> dict[str, str]:
    return {f"\\{name}": value for name in names.split()}


def _pairs(text: str) -> dict[str, str]:
    words = text.split()
    return {f"\\{name}": value for name, value in zip(words[::2], words[1::2], strict=True)}


# The export's own: characters by their code points with what prints them, and what shrinks a table to the page.
EXACT, FIT = r"\tbcapsign", r"\tbcapfit"

# The last argument holds the columns.
TABULARS = {f"\\begin{{{name}}}": "om" for name in ("tabular", "array", "longtable", "supertabular", "xtabular")}
TABULARS |= {f"\\begin{{{name}}}": "mom" for name in ("tabular*", "tabularx", "tabulary", "xltabular")}
TABULARS |= {r"\begin{NiceTabular}": "om", r"\begin{tabu}": "om", r"\begin{longtable*}": "om"}
BOXES = {r"\begin{minipage}": "ooom", r"\begin{turn}": "m", r"\begin{rotate}": "m", r"\begin{varwidth}": "om"}
BOXES |= {f"\\begin{{{name}}}": "" for name in ("sideways", "center", "flushleft", "small", "footnotesize")}
ROW_ENDS = {"\\\\", r"\tabularnewline", r"\cr"}
FULL_RULES = _each("toprule midrule bottomrule", "l") | _each("hline thickhline", "") | _each("hdashline", "l")
FULL_RULES |= _each("Xhline hhline", "m") | _each("specialrule", "mmm")
PART_RULES = _each("cmidrule", "lpm") | _each("cline", "m") | _each("cdashline", "ml") | _each("Xcline", "mm")

# These print no text.
SILENT = (
    _each(
        "centering raggedright raggedleft arraybackslash relax protect strut mathstrut noindent indent hfill hfil "
        "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge it itshape em sl slshape sc scshape "
        "sf sffamily tt ttfamily rmfamily upshape cal selectfont displaystyle textstyle scriptstyle scriptscriptstyle "
        "limits nolimits big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr morecmidrules nobreak allowbreak unskip "
        "ignorespaces xspace leavevmode smallskip medskip bigskip newpage vline Tstrut Bstrut ! / - @",
        "",
    )
    | _each("color cellcolor arrayrulecolor", "om")
    | _each("rowcolor columncolor", "omll")
    | _each("phantom hphantom vphantom label noalign fontencoding fontfamily extracolsep sisetup", "m")
    | _each("setlength addtolength fontsize", "mm")
    | _each("addlinespace", "l")
    | _each("bigstrut pagebreak nopagebreak", "o")
    | _each("vspace", "*m")
    | _each("caption", "*om")
)
SPACES = {"~", "\\ ", *_each(", ; : > quad qquad enspace enskip thinspace space newline linebreak par break", "")}
BOLD_SWITCHES = dict.fromkeys((r"\bf", r"\bfseries", r"\boldmath"), True)
BOLD_SWITCHES |= dict.fromkeys((r"\rm", r"\mdseries", r"\normalfont", r"\unboldmath"), False)

# These print their last argument: as text, as maths, or as what is around them.
IN_TEXT = (
    _each("text textrm textit textsl textsc textsf texttt textup textmd textnormal textbf emph mbox hbox fbox", "m")
    | _each("makecell thead rotcell rothead", "*om")
    | _each("shortstack specialcell Centerstack", "om")
    | _each("makebox framebox", "oom")
    | _each("parbox", "ooomm")
    | _each("rotatebox colorbox", "omm")
    | _each("fcolorbox", "ommm")
    | _each("raisebox", "moom")
    | _each("scalebox", "mom")
    | _each("resizebox", "*mmm")
    | _each("adjustbox tabincell href", "mm")
    | _each("hyperref", "om")
    | {FIT: "m"}
)
IN_MATHS = _each(
    "ensuremath mathrm mathit mathsf mathtt mathcal mathscr mathfrak mathnormal mathbf bm boldsymbol pmb mathop "
    "mathrel mathbin mathord operatorname",
    "m",
)
AS_AROUND = _each("underline uline ul hl smash rlap llap clap centerline boxed", "m") | _each("textcolor", "omm")
BOLD = set(_each("textbf mathbf bm boldsymbol pmb", ""))
UNDERLINED = set(_each("underline uline ul", ""))
SCRIPTS = _each("textsuperscript tnote", "^") | _each("textsubscript", "_")
CITATIONS = set(_each("cite citep citet citealp citealt citeauthor citeyear parencite textcite autocite newcite", ""))
FUNCTIONS = set(_each("log ln lg exp sin cos tan tanh sinh cosh min max lim sup inf det dim arg deg Pr", ""))

# Each combining mark, with its accent in text and in maths.
ACCENTS = {
    "\u0300": (r"\`", r"\grave"),
    "\u0301": (r"\'", r"\acute"),
    "\u0302": (r"\^", r"\hat"),
    "\u0303": (r"\~", r"\tilde"),
    "\u0305": ("", r"\overline"),
    "\u0304": (r"\=", r"\bar"),
    "\u0306": (r"\u", r"\breve"),
    "\u0307": (r"\.", r"\dot"),
    "\u0308": (r"\"", r"\ddot"),
    "\u030a": (r"\r", r"\mathring"),
    "\u030b": (r"\H", ""),
    "\u030c": (r"\v", r"\check"),
    "\u0323": (r"\d", ""),
    "\u0326": (r"\textcommabelow", ""),
    "\u0327": (r"\c", ""),
    "\u0328": (r"\k", ""),
    "\u0331": (r"\b", ""),
    "\u0338": ("", r"\not"),
    "\u20d7": ("", r"\vec"),
}
MARKS = {command: mark for mark, commands in ACCENTS.items() for command in commands if command}
MARKS |= {r"\widehat": "\u0302", r"\widetilde": "\u0303", r"\overrightarrow": "\u20d7"}

# siunitx's
PREFIXES = _pairs("femto f pico p nano n micro µ milli m centi c deci d hecto h kilo k mega M giga G tera T peta P")
UNITS = _pairs(
    "meter m metre m gram g kilogram kg second s minute min hour h day d ampere A kelvin K mole mol candela cd "
    "hertz Hz newton N pascal Pa joule J watt W volt V ohm Ω farad F tesla T coulomb C siemens S henry H gray Gy "
    "liter L litre L bar bar decibel dB electronvolt eV angstrom Å degree ° celsius °C degreeCelsius °C radian rad "
    "percent % byte B bit bit kg kg mg mg km km cm cm mm mm um µm nm nm ms ms us µs ns ns Hz Hz kHz kHz MHz MHz "
    "GHz GHz eV eV keV keV MeV MeV GeV GeV TeV TeV mL mL kW kW mV mV dB dB"
)

# Where the library has none, or another.
_SIGNS = {f"\\{sign}": sign for sign in "#$%&_{}"} | _pairs(
    "checkmark ✓ cmark ✓ Checkmark ✓ CheckmarkBold ✔ faCheck ✓ xmark ✗ XSolidBrush ✗ XSolid ✗ faTimes ✗ "
    "times × cdot ⋅ ast ∗ prime ′ neq ≠ ne ≠ notin ∉ dagger † ddagger ‡ ddag ‡ S § P ¶ pounds £ euro € copyright © "
    "degree ° celsius ℃ permil ‰ bullet • blacksquare ■ Box □ bigstar ★ blacktriangle ▲ blacktriangledown ▼ triangle △ "
    "CIRCLE ● Circle ○ LEFTcircle ◐ RIGHTcircle ◑ textbackslash \\ textasciicircum ^ textasciitilde ~ textless < "
    'textgreater > textbar | textunderscore _ textbraceleft { textbraceright } textquotedbl " textminus − | ‖ '
    "lbrack [ rbrack ] colon : slash / gets ← langle ⟨ rangle ⟩ eth ð LaTeX LaTeX TeX TeX"
)
_DINGS = dict(zip((37, 42, 43, 72, 108, 110, 115, 116, 117, 119, 213, 214, 215), "☎☛☞★●■▲▼◆◗→↔↕", strict=True))
_DINGS |= dict(enumerate("♣♦♥♠①②③④⑤⑥⑦⑧⑨⑩", 168))


def ding(number: int) -> str | None:
    """Unicode's dingbats are in the font's order, but for those that it had elsewhere."""
    if number in _DINGS:
        return _DINGS[number]
    return chr(0x26E0 + number) if 33 <= number <= 126 else chr(0x26C0 + number) if 161 <= number <= 254 else None


@cache
def signs() -> dict[str, str]:
    """The commands that print one sign."""
    from pylatexenc.latex2text import get_default_latex_context_db
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    found = {
        f"\\{spec.macroname}": spec.simplify_repl
        for spec in get_default_latex_context_db().iter_macro_specs()
        if isinstance(spec.simplify_repl, str) and len(spec.simplify_repl) == 1 and spec.simplify_repl.strip()
    }
    for code, command in sorted(get_builtin_uni2latex_dict().items(), reverse=True):
        if plain := re.fullmatch(r"(?:\\ensuremath\{)?(\\[a-zA-Z]+|\\mathbb\{\w\})\}?", command):
            found[plain[1]] = chr(code)
    upright = {f"\\up{name[1:]}": sign for name, sign in found.items() if "α" <= sign <= "ω"}
    return upright | found | _SIGNS
