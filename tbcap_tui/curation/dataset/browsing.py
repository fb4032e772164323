"""One page for browsing a published dataset. It holds its own data, and needs no server."""

import base64
import hashlib
import json
import re
import shutil
import struct
from importlib import resources
from pathlib import Path
from string import Template
from typing import IO, Any

from tbcap_tui.curation.dataset.browse_introduction import introduction
from tbcap_tui.curation.dataset.card import Published
from tbcap_tui.curation.dataset.formats import html_table
from tbcap_tui.curation.dataset.formats.captioned import Captioned

_SCRIPTS = ("browse_search.js", "browse_table.js", "browse.js")
_BESIDE_PLUS_MINUS = re.compile(r" (?=(?:<su[bp]>)?\(?±)|(?<=±) ")
_TASKS = {"continue": "meant to follow its first sentence", "whole": "written as a whole caption"}
_RATINGS = {"keep": "rated fit to keep", "edit": "rated as needing edits", "discard": "rated to be discarded"}


class BrowsingPage:
    """The tables wait in `spool`, since the introduction before them needs their totals."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self._drafted = 0

    def add(self, record: dict[str, Any], captioned: Captioned, split: str, png: bytes | None) -> None:
        drafts = [_draft(each) for each in record["generated"] if each["kept"] or each["text"]]
        self._drafted += bool(drafts)
        entry = {
            "id": record["id"],
            "split": split,
            "licence": record["licence"],
            "url": record["url"] if re.match("(?i)https?://", record["url"] or "") else None,
            # With its size from the PNG's header, the page does not jump as pictures load.
            "crop": [record["crop"], *struct.unpack(">II", png[16:24])] if png else None,
            "captioned": bool(captioned.caption),
            # Only the rest, and a draft's text, are shown as markup. They are escaped here.
            "name": html_table.text(record["id"]),
            "title": _shown(record["title"] or ""),
            "authors": _shown(_authors(record)),
            "caption": _caption(captioned),
            "cells": _unbroken(html_table.element(captioned.table)),
            "notes": [_shown(note) for note in captioned.table.notes],
            "drafts": drafts,
        }
        # Only these two can end a script element, or keep it from ending.
        line = re.sub("(?i)<(?=/script|!--)", r"\\u003c", json.dumps(entry, ensure_ascii=False, separators=(",", ":")))
        self._spool.write(f"{line}\n".encode())

    def write(self, path: Path, published: Published) -> None:
        style, script = _source("browse.css"), "\n".join(['"use strict";', *map(_source, _SCRIPTS)])
        parts = {
            "style": style,
            "style_hash": _allowed(style),
            "script": script,
            "script_hash": _allowed(script),
            "introduction": introduction(published, self._drafted),
            "splits": "".join(
                f'<option value="{split}">{split} ({tables:,})</option>'
                for split, (tables, _, _) in published.splits.items()
            ),
        }
        before, after = (Template(half).substitute(parts) for half in _source("browse.html").split("$tables"))
        self._spool.seek(0)
        with path.open("wb") as file:
            file.write(before.encode())
            shutil.copyfileobj(self._spool, file)
            file.write(after.encode())


def _authors(record: dict[str, Any]) -> str:
    authors = record["authors"] or []
    names = f"{authors[0]} et al." if len(authors) > 2 else " and ".join(authors)
    return ", ".join(str(part) for part in (names, record["year"]) if part)


def _caption(captioned: Captioned) -> str:
    label = f"<b>{_shown(captioned.label)}:</b> " if captioned.label else ""
    return label + _shown(captioned.caption)


def _draft(draft: dict[str, Any]) -> dict[str, Any]:
    kept, unsupported = draft["kept"], ", ".join(draft["unsupported_numbers"] or ())
    facts = (
        f"recipe “{draft['recipe']}”",
        draft["model"] and f"model {draft['model']}",
        _TASKS.get(draft["task"]),
        kept and ("kept by a curator" if kept == draft["text"] else "edited by a curator"),
        _RATINGS.get(draft["rating"]),
        unsupported and not kept and f"in neither the table nor the paper: {unsupported}",
    )
    return {"text": _shown(kept or draft["text"]), "facts": list(filter(None, facts))}


def _shown(text: str) -> str:
    return _unbroken(html_table.text(text))


def _unbroken(markup: str) -> str:
    return _BESIDE_PLUS_MINUS.sub("\N{NO-BREAK SPACE}", markup) if "±" in markup else markup


def _source(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text("utf-8")


def _allowed(source: str) -> str:
    """How a Content-Security-Policy names this script or style, and no other."""
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"
