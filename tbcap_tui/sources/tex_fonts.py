"""The characters behind the codes of TeX's fonts, where a PDF does not name them."""


def numbered(first: int, characters: str) -> dict[int, str]:
    return dict(enumerate(characters, first))


# Only the glyphs whose names PDF readers do not know come as (cid:N), so these tables have holes.
ITALIC = {15: "ϵ", 63: "⋆", 96: "ℓ", 123: "ı", 124: "ȷ", 125: "℘", 126: "\u20d7", 127: "⁀"}
ITALIC |= numbered(34, "εϑϖϱςφ↼↽⇀⇁") | {44: "", 45: "", 46: "▷", 47: "◁"} | numbered(91, "♭♮♯⌣⌢")
SYMBOLS = numbered(0, "−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u0338")
SYMBOLS |= {55: "↦"} | numbered(56, "∀∃¬∅ℜℑ⊤⊥ℵ") | numbered(91, "∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠")
EXTENSION = numbered(0, "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪⏐⎝⎠⎜⎟⟨⟩")
EXTENSION |= numbered(70, "⨆⨆∮∮⨀⨀⨁⨁⨂⨂∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√√√√‖↑↓") | dict.fromkeys(range(122, 126), "")
AMS_A = numbered(0, "⊡⊞⊠□■▪◊⧫↻↺⇌⇋⊟⊩⊪⊨↠↞⇇⇉⇈⇊↾⇂↿⇃↣↢⇆⇄↰↱⇝↭↫↬≗≿≳⪆⊸∴∵≑≜≾≲⪅⪕⪖⋞⋟≼≦⩽≶‵")
AMS_A |= numbered(58, "≓≒≽≧⩾≷⊏⊐⊳⊲⊵⊴★≬▼▶◀") | numbered(77, "△▲▽") | {88: "✓", 92: "∠", 114: "®", 122: "✠", 124: "⊺"}
AMS_B = {63: "∅", 64: "∄", 110: "⋉", 111: "⋊", 114: "∖", 123: "ϰ", 125: "ℏ", 126: "ℏ"}
TEXT_T1 = numbered(16, "“”„«»–—") | {27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl"}

LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\xad": "-"})
# Adobe's private-use codes for the pieces of tall brackets.
BRACKET_PIECES = str.maketrans(numbered(0xF8EB, "⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭"))
ACCENTS = dict(
    zip("´¨ˆ˜ˇ˘˚˙¯˝¸`", "\u0301\u0308\u0302\u0303\u030c\u0306\u030a\u0307\u0304\u030b\u0327\u0300", strict=True)
)
