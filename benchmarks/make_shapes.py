"""python -m benchmarks.make_shapes

Draws the reference shapes of `tbcap_tui/sources/pdf/printed`. It needs fontTools, and Debian's packages fonts-stix,
fonts-dejavu, fonts-lmodern, fonts-texgyre, fonts-texgyre-math and fonts-crosextra-carlito.
"""

import string
import unicodedata
from collections import defaultdict
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from tbcap_tui.sources.pdf.printed import shapes
from tbcap_tui.sources.pdf.printed.shapes import EM, PLACE_WEIGHTS, shape_of

STYLES = ("regular", "bold", "italic", "bolditalic")
FONTS = (
    *(f"STIX-{style}.otf" for style in ("Regular", "Bold", "Italic", "BoldItalic")),
    *(f"DejaVu{face}.ttf" for face in ("Sans", "Sans-Bold", "Sans-Oblique", "SansMono", "Serif", "Serif-Italic")),
    *(f"Carlito-{style}.ttf" for style in ("Regular", "Bold", "Italic")),
    *(f"lmroman10-{style}.otf" for style in STYLES),
    *(f"lm{face}.otf" for face in ("roman6-regular", "romanslant10-regular", "sans10-regular", "mono10-regular")),
    *(f"texgyre{face}-{style}.otf" for face in ("termes", "heros", "pagella") for style in STYLES),
    *(f"texgyre{face}-regular.otf" for face in ("heroscn", "schola", "cursor")),
)
MATHS_FONTS = ("latinmodern-math.otf", "texgyretermes-math.otf", "texgyrepagella-math.otf", "STIXMath-Regular.otf")
LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
GREEK = "αβγδεϵζηθϑικλμνξπρστυφϕχψωΓΔΘΛΞΠΣΦΨΩ"
ACCENTED = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßÀÁÂÄÆÇÈÉÊÍÑÓÖØÚÜčćěğıłńőřśşšžœðþÐÞ"
# What is added to a shape's distance when a glyph is named: the rarer in tables, the more.
RARITIES = {
    0.0: string.ascii_letters + string.digits + "!#%&()*+,./:;<=>?@[]−×±°≤≥→†‡§′·αβγδμΔ" + "".join(LIGATURES),
    0.005: "–",
    0.012: GREEK + "-—$\"'\\^_{|}~‘’“”•∼≈≠∞√←↑↓↔✓✗®©™¶″‰Å€£÷∗",
    0.03: ACCENTED + "∓≡≃≅∝∂∑∏∫∈∉⊂⊃⊆⊇∩∪∧∨∀∃∅∇⊕⊗⊙⊥‖⟨⟩⇒⇐⇔⇌↗↘≪≫⩽⩾≦≧≲≳■□▲△▼▽▶◀◆◇●○★☆♀♂♣♠♥✔✘ℓℏ¥¢¡¿«»…¼½¾`´¨ˆ˜¯ˇ˘˙◦",
}
# Wrong maps claim these, so they must be known, but they are seldom the answer.
LATIN = "".join(map(chr, range(0xA1, 0x17F))).replace("\xad", "").replace("µ", "") + "˛˝˚ƒ„‚‹›"
RARITIES |= {
    0.08: "".join(each for each in LATIN if each not in "".join(RARITIES.values())),
}
RARE_FORM = 0.05  # script, black letter, blackboard, small capitals and old-style figures
ALPHABETS = {"ITALIC": 0.0, "BOLD ITALIC": 0.0, "SCRIPT": RARE_FORM, "FRAKTUR": RARE_FORM, "DOUBLE-STRUCK": RARE_FORM}
SAME_SHAPE = 0.012  # a nearer one adds nothing


def drawn(font, character):
    origin = EM, 3 * EM
    # Drawn large and reduced, as a PDF's glyphs are not fitted to the pixels.
    large = Image.new("L", (16 * EM, 16 * EM))
    ImageDraw.Draw(large).text((4 * origin[0], 4 * origin[1]), character, 255, font, anchor="ls")
    return shape_of(np.asarray(large.reduce(4)), origin)


def maths_letters():
    for code in (*range(0x1D400, 0x1D756), *range(0x2102, 0x2135)):
        name, letter = unicodedata.name(chr(code), ""), unicodedata.normalize("NFKC", chr(code))
        style = (
            name.removeprefix("MATHEMATICAL ")
            .replace("BLACK-LETTER", "FRAKTUR")
            .split(" CAPITAL")[0]
            .split(" SMALL")[0]
        )
        if style in ALPHABETS and len(letter) == 1 and letter in string.ascii_letters + GREEK:
            yield chr(code), letter, ALPHABETS[style]


def shapes_in(path):
    """Each one's text, shape and rarity."""
    font, held = ImageFont.truetype(path, 4 * EM, layout_engine=ImageFont.Layout.BASIC), TTFont(path).getBestCmap()
    rarities = {character: rarity for rarity, characters in RARITIES.items() for character in characters}
    wanted = [(character, LIGATURES.get(character, character), rarity) for character, rarity in rarities.items()]
    if path.name in MATHS_FONTS:
        wanted += [(character, text, rarity + rarities[text]) for character, text, rarity in maths_letters()]
    for character, text, rarity in wanted:
        if ord(character) in held and (shape := drawn(font, character)):
            yield text, shape, rarity
            if character in string.ascii_uppercase + "012":
                yield text.lower(), shape._replace(place=shape.place * np.float32([0.74, 0.74, 0.85, 1])), RARE_FORM
            elif character == "○":  # TeX's degree sign is a large ring, set as a superscript
                yield "◦", shape._replace(place=np.float32([0.055, 0.445, 0.39, 0.055])), 0.0
            elif character == "′":  # TeX's is large and low, to be set as a superscript
                yield text, shape._replace(place=np.float32([0.04, 0.56, 0.23, 0.03])), rarity
            elif character in "34579":
                yield text, shape._replace(place=shape.place - np.float32([0.2, 0.2, 0, 0])), RARE_FORM


def main():
    installed = {path.name: path for folder in ("fonts", "texmf") for path in Path("/usr/share", folder).rglob("*.?tf")}
    kept = defaultdict(list)
    for name in (*FONTS, *MATHS_FONTS):
        for text, shape, rarity in shapes_in(installed[name]):
            distances = (
                1 - other.edges @ shape.edges + (other.place - shape.place) ** 2 @ PLACE_WEIGHTS
                for other, _ in kept[text]
            )
            if min(distances, default=1) > SAME_SHAPE * (1 + 2 * (rarity > RARE_FORM)):
                kept[text].append((shape, rarity))
    rows = [(text, shape, rarity) for text in sorted(kept) for shape, rarity in kept[text]]
    texts, found, rarities = zip(*rows, strict=True)
    np.savez_compressed(
        Path(shapes.__file__).with_suffix(".npz"),
        texts=np.array(texts),
        edges=np.array([np.round(shape.edges / shape.edges.max() * 31) for shape in found], np.uint8),
        places=np.array([shape.place for shape in found], np.float16),
        rarities=np.array(rarities, np.float16),
    )
    print(f"{len(rows):,} shapes of {len(kept)} characters")


if __name__ == "__main__":
    main()
