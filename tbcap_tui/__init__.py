"""Curate table-caption datasets from papers. The names in `__all__` are public, and the rest is internal."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tbcap_tui.errors import TbcapError

if TYPE_CHECKING:
    from tbcap_tui.api import analyse_page, generate, iter_tables, open_project, read_pages, score

__all__ = ["TbcapError", "analyse_page", "generate", "iter_tables", "open_project", "read_pages", "score"]


def __getattr__(name: str) -> Any:
    """Loads the API on first use, so that the command and its worker processes start without it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("tbcap_tui.api"), name)
