"""Random cell contents. Each is a pair: its LaTeX, and the text that a reader should give."""

_NOUNS = """kettle river window garden ladder barley copper signal harbour marble lantern meadow pebble saddle timber
valley anchor basket candle dragon engine feather glacier hammer island jacket kernel lemon magnet needle orchard pillow
quarry ribbon shadow tunnel velvet walnut temperature distribution coefficient experiment threshold baseline
frequency"""
NOUNS = _NOUNS.split()
LINKS = ("of", "with", "for", "in", "under", "and", "near", "from", "the", "each")
COMPOUNDS = ("well-known", "long-term", "fine-tuned", "dose-response", "held-out", "cross-section", "low-rank")
_LETTERS = "alpha beta gamma delta lambda mu sigma tau omega chi Delta Omega"
GREEK = dict(zip(_LETTERS.split(), "αβγδλμστωχΔΩ", strict=True))
UNITS = [
    ("(s)", "(s)"),
    (r"(\%)", "(%)"),
    ("[GeV]", "[GeV]"),
    ("(km s$^{-1}$)", "(km s^{−1})"),
    ("(cm$^2$)", "(cm^{2})"),
]
NAMES = [
    (r"M\"uller", "Müller"),
    (r"P\'erez", "Pérez"),
    (r"Na\"{\i}ve", "Naïve"),
    (r"\'Elan", "Élan"),
    (r"Pawe\l{}", "Paweł"),
]


def same(text):
    return text, text


def joined(*pairs, space=" "):
    return tuple(space.join(part) for part in zip(*pairs, strict=True))


def words(random, count):
    def word(index):
        if 0 < index < count - 1 and random.random() < 0.35:
            return random.choice(LINKS)
        return random.choice(COMPOUNDS if random.random() < 0.06 else NOUNS)

    return " ".join(map(word, range(count))).capitalize()


def symbol(random):
    name = random.choice([*GREEK, *"xyEMTNRfk"])
    base = (rf"\{name} ", GREEK[name]) if name in GREEK else same(name)
    low, high = random.choice(["0", "1", "i", "ij", "eff", "12"]), random.choice(["2", "n", "3/2", "(1)"])
    scripts = random.choice(["", f"_{{{low}}}", f"_{{{low}}}", f"^{{{high}}}", f"_{{{low}}}^{{{high}}}"])
    return f"${base[0]}{scripts}$", base[1] + scripts


def name(random):
    short = "".join(random.choices("ABCDEGHLMNRST", k=random.randint(2, 5)))
    return random.choice(
        [
            same(words(random, 1)),
            same(words(random, 2)),
            same(short),
            same(f"{short}-{random.randint(2, 152)}"),
            same(f"{short} [{random.randint(1, 60)}]"),
            same(f"{short} (ours)"),
            same(f"{short} + {words(random, 1).lower()}"),
            (rf"{short}$^\dagger$", f"{short}^{{†}}"),
            (rf"max\_{short.lower()}", f"max_{short.lower()}"),
            joined(random.choice(NAMES), same(f"et al. ({random.randint(1990, 2020)})")),
        ]
    )


def head(random):
    return random.choice(
        [same(words(random, 1))] * 3
        + [same(words(random, 2)), symbol(random), joined(same(words(random, 1)), (r"$\uparrow$", "↑"))]
    )


def _maths(source):
    text = source.replace(r"\pm", "±").replace(r"\times", "×").replace("-", "−").replace(r"\,", " ")
    return f"${source}$", text


def column_of(random):
    """A function that makes the values of one column."""
    places, scale = random.randint(1, 3), random.choice([1, 1, 10, 100, 1000])

    def number(top=scale):
        return f"{random.random() * top:.{places}f}"

    def large():
        return f"{random.randrange(10 ** random.randint(3, 8)):,}"

    def fraction():
        top, bottom = random.randint(1, 9), random.randint(2, 16)
        return rf"$\frac{{{top}}}{{{bottom}}}$", f"{top}/{bottom}"

    def uneven():
        value, up, down = number(), number(1), number(1)
        return f"${value}^{{+{up}}}_{{-{down}}}$", f"{value}_{{−{down}}}^{{+{up}}}"

    kinds = [
        *[lambda: same(number())] * 8,
        *[lambda: same(str(random.randrange(scale * 10)))] * 3,
        *[lambda: _maths(rf"{number()} \pm {number(1)}")] * 2,
        lambda: _maths(rf"{number()}_{{\pm{number(1)}}}"),
        lambda: same(f"{number()} ({number(1)})"),
        lambda: same(f"{number()}({random.randint(1, 40)})"),
        lambda: _maths(random.choice(["", "-"]) + number()),
        lambda: _maths(rf"{number(9)} \times 10^{{{random.randint(-12, 12)}}}"),
        lambda: _maths(f"10^{{{random.randint(-6, 14)}}}"),
        lambda: _maths(large()),
        lambda: _maths(large().replace(",", r"\,")),
        lambda: (rf"{(value := number(100))}\%", f"{value}%"),
        lambda: _maths(number() + random.choice(["", "", "^{1}", "^{a}", "^{*}"])),
        lambda: random.choice([(r"\checkmark", "✓"), (r"\ding{55}", "✗")]),
        lambda: joined(symbol(random), ("$+$", "+"), symbol(random)),
        lambda: _maths(f"[{number()}, {number()}]"),
        lambda: same(words(random, random.randint(1, 2))),
        lambda: symbol(random),
        fraction,
        uneven,
    ]
    return random.choice(kinds)
