"""Who a paper is."""

import re
from typing import NamedTuple

_CREATIVE_COMMONS = re.compile(r"(?:creativecommons\.org/licenses/|\bCC[ -])(by(?:-(?:nc|sa|nd))*)[/ -](\d\.\d)", re.I)


class Description(NamedTuple):
    title: str | None = None
    authors: tuple[str, ...] = ()  # given names first
    year: int | None = None
    doi: str | None = None
    url: str | None = None  # where the source states one. Else `link` derives it
    licence: str | None = None  # as `licence_in` names it
    arxiv: str | None = None  # as DocBank spells it: with no version and no slash


def licence_in(text: str) -> str | None:
    """The short name, such as "CC BY-NC 4.0", of the licence that a notice or an address states. Never a freer one."""
    found = _CREATIVE_COMMONS.search(text)
    return f"CC {found[1].upper()} {found[2]}" if found else None
