"""Writes small PDFs, as a word processor would: standard fonts, and rules as thin boxes."""

import ctypes
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from tests.layout.typeset import PROSE, ROWS

FONTS = {"plain": "Times-Roman", "bold": "Times-Bold", "dingbats": "ZapfDingbats"}
FIRST_EXTRA = 3  # the number of the first of `objects`


class Embedded(NamedTuple):
    """A standard font's program under another name. `glyphs` has each code's glyph, its width, and what it claims."""

    program: str
    glyphs: dict[str, tuple[str, int, str | None]]

    def objects(self, first):
        names = "".join(f"{ord(code)}/{name} " for code, (name, _, _) in self.glyphs.items())
        widths = " ".join(str(self.glyphs.get(chr(code), (0, 500))[1]) for code in range(128))
        claims = {code: claim for code, (_, _, claim) in self.glyphs.items() if claim}
        pairs = "".join(f"<{ord(code):02x}> <{claim.encode('utf-16-be').hex()}> " for code, claim in claims.items())
        return [
            f"<</Type/Font/Subtype/Type1/BaseFont/ABCDEF+House{first}/FirstChar 0/LastChar 127/Widths[{widths}]"
            f"/Encoding<</Differences[{names}]>>/ToUnicode {first + 1} 0 R"
            f"/FontDescriptor<</Flags 4/FontFile3 {first + 2} 0 R>>>>",
            stream(f"1 begincodespacerange <00> <ff> endcodespacerange {len(claims)} beginbfchar {pairs}endbfchar"),
            stream(program_of(self.program).decode("latin-1"), "/Subtype/Type1C"),
        ]


def program_of(standard_font):
    document, length = pypdfium2.PdfDocument.new(), ctypes.c_size_t()
    font = raw.FPDFText_LoadStandardFont(document, standard_font.encode())
    raw.FPDFFont_GetFontData(font, None, 0, length)
    program = (ctypes.c_ubyte * length.value)()
    raw.FPDFFont_GetFontData(font, program, length.value, length)
    raw.FPDFFont_Close(font)
    return bytes(program)


def stream(content, keys=""):
    return f"<<{keys}/Length {len(content)}>>\nstream\n{content}\nendstream"


def form(content, bounds="0 0 612 792", keys=""):
    return stream(content, f"/Type/XObject/Subtype/Form/BBox[{bounds}]{keys}")


def picture(x, y, width, height, greys="40 c0 c0 40"):
    return f"q {width} 0 0 {height} {x} {792 - y - height} cm BI /W 2/H 2/CS/G/BPC 8/F/AHx ID {greys}> EI Q\n"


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


def pdf(*pages, page_keys="", fonts=None, trailer="", objects=(), resources="", catalog=""):
    """Each page is its content stream."""
    faces = {
        name: f"<</Type/Font/Subtype/Type1/BaseFont/{face}{'' if name == 'dingbats' else '/Encoding/WinAnsiEncoding'}>>"
        for name, face in FONTS.items()
    }
    objects = [*objects]
    for name, face in (fonts or {}).items():
        faces[name] = face if isinstance(face, str) else f"{FIRST_EXTRA + len(objects)} 0 R"
        objects += [] if isinstance(face, str) else face.objects(FIRST_EXTRA + len(objects))
    resources += f"/Font<<{''.join(f'/{name} {face}' for name, face in faces.items())}>>"
    kids = " ".join(f"{FIRST_EXTRA + len(objects) + 2 * number} 0 R" for number in range(len(pages)))
    objects[:0] = [f"<</Type/Catalog/Pages 2 0 R{catalog}>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for content in pages:
        keys = f"/MediaBox[0 0 612 792]/Resources<<{resources}>>{page_keys}"
        objects += [f"<</Type/Page/Parent 2 0 R{keys}/Contents {len(objects) + 2} 0 R>>", stream(content)]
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
