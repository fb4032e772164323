"""The PDFium functions that run once for each character or object.

They take and give plain addresses, and keep the interpreter's lock: twice as quick as pypdfium2's own.
"""

import ctypes
from ctypes import c_int, c_uint, c_void_p
from typing import Any

from pypdfium2 import PdfMatrix, raw


def _plain(function: Any, result: Any, *arguments: Any) -> Any:
    return ctypes.cast(function, ctypes.PYFUNCTYPE(result, *arguments))


def address(handle: Any) -> int:
    return ctypes.cast(handle, c_void_p).value or 0


def pointer(at: int, kind: Any) -> Any:
    return ctypes.cast(c_void_p(at), kind)


unicode_at = _plain(raw.FPDFText_GetUnicode, c_uint, c_void_p, c_int)
object_at = _plain(raw.FPDFText_GetTextObject, c_void_p, c_void_p, c_int)
is_unmapped_at = _plain(raw.FPDFText_HasUnicodeMapError, c_int, c_void_p, c_int)
is_invented_at = _plain(raw.FPDFText_IsGenerated, c_int, c_void_p, c_int)
loose_box_at = _plain(raw.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)
tight_box_at = _plain(raw.FPDFText_GetCharBox, c_int, c_void_p, c_int, *[c_void_p] * 4)
origin_at = _plain(raw.FPDFText_GetCharOrigin, c_int, c_void_p, c_int, c_void_p, c_void_p)
matrix_at = _plain(raw.FPDFText_GetMatrix, c_int, c_void_p, c_int, c_void_p)
size_at = _plain(raw.FPDFText_GetFontSize, ctypes.c_double, c_void_p, c_int)
font_of = _plain(raw.FPDFTextObj_GetFont, c_void_p, c_void_p)
render_mode_of = _plain(raw.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
page_object = _plain(raw.FPDFPage_GetObject, c_void_p, c_void_p, c_int)
form_object = _plain(raw.FPDFFormObj_GetObject, c_void_p, c_void_p, ctypes.c_ulong)
form_size = _plain(raw.FPDFFormObj_CountObjects, c_int, c_void_p)
type_of = _plain(raw.FPDFPageObj_GetType, c_int, c_void_p)
mark_count = _plain(raw.FPDFPageObj_CountMarks, c_int, c_void_p)
mark_of = _plain(raw.FPDFPageObj_GetMark, c_void_p, c_void_p, ctypes.c_ulong)
clip_of = _plain(raw.FPDFPageObj_GetClipPath, c_void_p, c_void_p)
clip_size = _plain(raw.FPDFClipPath_CountPaths, c_int, c_void_p)
clip_segments = _plain(raw.FPDFClipPath_CountPathSegments, c_int, c_void_p, c_int)
clip_segment = _plain(raw.FPDFClipPath_GetPathSegment, c_void_p, c_void_p, c_int, c_int)
path_segments = _plain(raw.FPDFPath_CountSegments, c_int, c_void_p)
path_segment = _plain(raw.FPDFPath_GetPathSegment, c_void_p, c_void_p, c_int)
segment_type = _plain(raw.FPDFPathSegment_GetType, c_int, c_void_p)
set_active = _plain(raw.FPDFPageObj_SetIsActive, c_int, c_void_p, c_int)
set_text = _plain(raw.FPDFText_SetText, c_int, c_void_p, c_void_p)
set_codes = _plain(raw.FPDFText_SetCharcodes, c_int, c_void_p, c_void_p, ctypes.c_size_t)
move = _plain(raw.FPDFPageObj_Transform, None, c_void_p, *[ctypes.c_double] * 6)
_point = _plain(raw.FPDFPathSegment_GetPoint, c_int, *[c_void_p] * 3)
_draw_mode = _plain(raw.FPDFPath_GetDrawMode, c_int, *[c_void_p] * 3)
_font_size = _plain(raw.FPDFTextObj_GetFontSize, c_int, c_void_p, c_void_p)
_stroke_width = _plain(raw.FPDFPageObj_GetStrokeWidth, c_int, c_void_p, c_void_p)
_matrix = _plain(raw.FPDFPageObj_GetMatrix, c_int, c_void_p, c_void_p)
_bounds = _plain(raw.FPDFPageObj_GetBounds, c_int, *[c_void_p] * 5)
_fill = _plain(raw.FPDFPageObj_GetFillColor, c_int, *[c_void_p] * 5)
_stroke = _plain(raw.FPDFPageObj_GetStrokeColor, c_int, *[c_void_p] * 5)

_floats, _channels = (ctypes.c_float * 6)(), (c_uint * 4)()
_FLOATS, _CHANNELS = ([ctypes.addressof(array) + 4 * index for index in range(4)] for array in (_floats, _channels))
_WHITE = 250

Colour = tuple[int, ...]  # red, green, blue and opacity. Empty for a pattern


def bounds_of(item: int) -> list[float]:
    _bounds(item, *_FLOATS)
    return _floats[:4]


def matrix_of(item: int) -> PdfMatrix:
    _matrix(item, _FLOATS[0])
    return PdfMatrix(*_floats[:])


def font_size_of(text: int) -> float:
    _font_size(text, _FLOATS[0])
    return abs(float(_floats[0]))


def stroke_width_of(path: int) -> float:
    _stroke_width(path, _FLOATS[0])
    return float(_floats[0])


def point_of(segment: int) -> list[float]:
    _point(segment, _FLOATS[0], _FLOATS[1])
    return _floats[:2]


def draw_mode_of(path: int) -> tuple[bool, bool]:
    """Whether it is filled, and whether it is stroked."""
    _draw_mode(path, _CHANNELS[0], _CHANNELS[1])
    return bool(_channels[0]), bool(_channels[1])


def colour_of(item: int, *, stroked: bool = False) -> Colour:
    return tuple(_channels[:]) if (_stroke if stroked else _fill)(item, *_CHANNELS) else ()


def is_white(colour: Colour) -> bool:
    """Or transparent."""
    return bool(colour) and (min(colour[:3]) >= _WHITE or not colour[3])
