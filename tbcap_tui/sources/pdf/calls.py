"""The PDFium functions that run once for each character or object.

They take and give plain addresses, which is twice as quick as pypdfium2's pointer objects.
"""

import ctypes
from ctypes import c_int, c_uint, c_void_p
from typing import Any

from pypdfium2 import raw


def _plain(function: Any, result: Any, *arguments: Any) -> Any:
    return ctypes.cast(function, ctypes.CFUNCTYPE(result, *arguments))


def address(handle: Any) -> int:
    return ctypes.cast(handle, c_void_p).value or 0


unicode_at = _plain(raw.FPDFText_GetUnicode, c_uint, c_void_p, c_int)
object_at = _plain(raw.FPDFText_GetTextObject, c_void_p, c_void_p, c_int)
is_unmapped_at = _plain(raw.FPDFText_HasUnicodeMapError, c_int, c_void_p, c_int)
is_invented_at = _plain(raw.FPDFText_IsGenerated, c_int, c_void_p, c_int)
loose_box_at = _plain(raw.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)
origin_at = _plain(raw.FPDFText_GetCharOrigin, c_int, c_void_p, c_int, c_void_p, c_void_p)
matrix_at = _plain(raw.FPDFText_GetMatrix, c_int, c_void_p, c_int, c_void_p)
size_at = _plain(raw.FPDFText_GetFontSize, ctypes.c_double, c_void_p, c_int)
font_of = _plain(raw.FPDFTextObj_GetFont, c_void_p, c_void_p)
render_mode_of = _plain(raw.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
page_object = _plain(raw.FPDFPage_GetObject, c_void_p, c_void_p, c_int)
form_object = _plain(raw.FPDFFormObj_GetObject, c_void_p, c_void_p, ctypes.c_ulong)
form_size = _plain(raw.FPDFFormObj_CountObjects, c_int, c_void_p)
type_of = _plain(raw.FPDFPageObj_GetType, c_int, c_void_p)
_bounds = _plain(raw.FPDFPageObj_GetBounds, c_int, *[c_void_p] * 5)
_fill = _plain(raw.FPDFPageObj_GetFillColor, c_int, *[c_void_p] * 5)
_stroke = _plain(raw.FPDFPageObj_GetStrokeColor, c_int, *[c_void_p] * 5)

_floats, _channels = (ctypes.c_float * 4)(), (c_uint * 4)()
_FLOATS, _CHANNELS = ([ctypes.addressof(array) + 4 * index for index in range(4)] for array in (_floats, _channels))
_WHITE = 250


def bounds_of(item: int) -> list[float]:
    _bounds(item, *_FLOATS)
    return _floats[:]


def is_white(item: int, *, stroked: bool = False) -> bool:
    """Or transparent."""
    return bool((_stroke if stroked else _fill)(item, *_CHANNELS)) and (
        min(_channels[:3]) >= _WHITE or not _channels[3]
    )
