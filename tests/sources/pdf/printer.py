"""Writes small PDFs, as a word processor would: standard fonts, and rules as thin boxes."""

from tests.layout.typeset import PROSE, ROWS

FONTS = {"plain": "Times-Roman", "bold": "Times-Bold", "dingbats": "ZapfDingbats"}


def text(words, x, y, size=10, font="plain", matrix="1 0 0 1"):
    """`y` counts from the top of a letter page."""
    return f"BT /{font} {size} Tf {matrix} {x} {792 - y} Tm <{words.encode('cp1252').hex()}> Tj ET\n"


def box(x, y, width, height, grey=0):
    return f"q {grey} g {x} {792 - y - height} {width} {height} re f Q\n"


def prose(y=100, words=PROSE):
    return "".join(text(sentence.rstrip(".") + ".", 90, y + 12 * n) for n, sentence in enumerate(words.split(". ")))


def table(rows=ROWS, top=220, caption="Table 1: Boiling times.", rules=True):
    cells = (
        text(cell, 200 + 80 * x, top + 12 + 16 * y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell
    )
    lines = (box(194, top + 16 * at, 80 * len(rows[0]), 0.5) for at in (0, 1, len(rows)) if rules)
    return text(caption, 200, top - 10) + "".join([*cells, *lines])


def pdf(*pages, page_keys="", fonts=None, trailer=""):
    """Each page is its content stream."""
    faces = {
        name: f"<</Type/Font/Subtype/Type1/BaseFont/{face}{'' if name == 'dingbats' else '/Encoding/WinAnsiEncoding'}>>"
        for name, face in FONTS.items()
    }
    resources = "".join(f"/{name} {face}" for name, face in (faces | (fonts or {})).items())
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for content in pages:
        keys = f"/MediaBox[0 0 612 792]/Resources<</Font<<{resources}>>>>{page_keys}"
        objects.append(f"<</Type/Page/Parent 2 0 R{keys}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    parts, offsets = ["%PDF-1.4\n"], [9]
    for number, body in enumerate(objects, 1):
        parts.append(f"{number} 0 obj\n{body}\nendobj\n")
        offsets.append(offsets[-1] + len(parts[-1]))
    entries = "".join(f"{offset:010} 00000 n \n" for offset in offsets[:-1])
    count = len(objects) + 1
    ending = f"xref\n0 {count}\n0000000000 65535 f \n{entries}trailer\n<</Size {count}/Root 1 0 R{trailer}>>\n"
    return "".join([*parts, ending, f"startxref\n{offsets[-1]}\n%%EOF\n"]).encode("latin-1")


def paper(path, rows=ROWS, first=""):
    """A page of prose that cites the table, and a page that holds it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(pdf(first + prose(words=f"{PROSE} Table 1 has the times that we measured"), prose() + table(rows)))
    return path
