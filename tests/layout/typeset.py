"""Sets small pages of tokens, with the measures of 10 pt Computer Modern on letter paper."""

import textwrap

from tbcap_tui.layout import reader
from tbcap_tui.layout.geometry import FIGURE, RULE, Token
from tbcap_tui.paper.doubts import doubt_words, doubts_of
from tbcap_tui.sources.docbank.page import DocBankSheet

LETTER, SPACE, HEIGHT, PITCH = 8, 5, 13, 15
PROSE = (
    "The kettle was filled with cold water before every trial. We waited until the whistle sounded and then "
    "read the clock on the wall. Each trial was repeated on three different mornings of the same week. "
    "Nothing else was cooking in the kitchen at the time."
)
ROWS = (("Kettle", "Volume", "Time"), ("Copper", "1.5", "212"), ("Steel", "2.0", "305"), ("Glass", "1.2", "198"))


def word(text, x, bottom, label="paragraph", font="CMR10", width=None, height=HEIGHT):
    return Token(
        text, x, bottom - height, x + (width or LETTER * len(text) - LETTER // 2 * text.count(".")), bottom, font, label
    )


def line(text, x, bottom, label="paragraph", font="CMR10", space=SPACE):
    tokens = []
    for part in text.split():
        tokens.append(word(part, x, bottom, label, font))
        x = tokens[-1].x1 + space
    return tokens


def paragraph(text, bottom, left=150, right=850, label="paragraph", pitch=PITCH):
    """Justified, but for its last line."""
    texts = textwrap.wrap(text, int((right - left) / 7.8))
    tokens = []
    for number, text in enumerate(texts):
        words = line(text, left, bottom + number * pitch, label)
        slack = (right - words[-1].x1) / max(len(words) - 1, 1) if number < len(texts) - 1 else 0
        tokens += [t._replace(x0=t.x0 + round(i * slack), x1=t.x1 + round(i * slack)) for i, t in enumerate(words)]
    return tokens


def caption(text, bottom, left=150, right=850, label="caption", pitch=PITCH):
    """As in DocBank, the words of the label are labelled as a paragraph."""
    tokens = paragraph(text, bottom, left, right, label, pitch)
    return [token._replace(label="paragraph") for token in tokens[:2]] + tokens[2:]


def rule(x0, y0, x1, y1=None):
    return Token(RULE, x0, y0, x1, y0 if y1 is None else y1, "default", "paragraph")


def figure(*box):
    return Token(FIGURE, *box, "default", "figure")


def table(top, rows=ROWS, left=300, step=120, label="table", rules=(0, 1, -1), pitch=18):
    """`rules` names the rows that have a rule above them, and -1 the bottom one."""
    tokens = [
        token
        for number, row in enumerate(rows, 1)
        for column, text in enumerate(row)
        for token in line(text, left + column * step, top + number * pitch - 2, label)
    ]
    right = left + len(rows[0]) * step - 20
    return tokens + [rule(left - 8, top + (at % (len(rows) + 1)) * pitch, right) for at in rules]


def sideways(tokens):
    """As DocBank has a float that reads from the bottom of the page to its top."""
    return [
        Token(
            token.text if token.text == RULE else token.text[::-1],
            round(token.y0 / 0.75),
            1000 - round(token.x1 * 0.75),
            round(token.y1 / 0.75),
            1000 - round(token.x0 * 0.75),
            token.font,
            token.label,
        )
        for token in tokens
    ]


def page_bytes(tokens, end="\r\n"):
    return "".join(
        f"{t.text}\t{t.x0}\t{t.y0}\t{t.x1}\t{t.y1}\t0\t0\t0\t{t.font}\t{t.label}{end}" for t in tokens
    ).encode()


def read_page(tokens):
    return reader.read_page(DocBankSheet(tokens))


def doubts_in(reading):
    return tuple(doubt_words(doubt, reading) for doubt in doubts_of(reading))
