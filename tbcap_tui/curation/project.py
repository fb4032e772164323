"""An open project, and who is working in it."""

import getpass
import itertools
import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from tbcap_tui.errors import TbcapError
from tbcap_tui.plain import one_line
from tbcap_tui.sources.registry import PICTURED_KINDS
from tbcap_tui.store import documents, settings
from tbcap_tui.store.database import Database, Journal, StoreError
from tbcap_tui.store.opening import open_database
from tbcap_tui.store.outputs import Outputs

RULE_PREFIX = "rule:"


class Project:
    def __init__(self, database: Database, curator: str) -> None:
        self.db = database
        self.curator = curator
        self.outputs = Outputs(database)

    @classmethod
    def open(
        cls, path: Path, curator: str | None = None, *, create: bool = False, journal: Journal | None = None
    ) -> Self:
        curator = (curator or _default_curator()).strip()
        if not curator or is_rule(curator) or curator != one_line(curator):
            raise TbcapError(f"A curator's name is plain text that does not start with {RULE_PREFIX!r}.")
        return cls(open_database(path, create=create, journal=journal), curator)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.db.close()

    @property
    def path(self) -> Path:
        return self.db.path

    def setting(self, key: str) -> str | None:
        with self.db.reading() as tx:
            return settings.get(tx, self.curator, key)

    def remember(self, key: str, value: str) -> None:
        """A convenience such as the last page seen is worth neither a wait nor an error."""
        with suppress(StoreError), self.db.writing(wait=False) as tx:
            settings.put(tx, self.curator, key, value)

    def pictures_path(self) -> Path | None:
        with self.db.reading() as tx:
            stored = settings.get(tx, settings.EVERYONE, "pictures")
        return Path(stored) if stored else None

    def has_pictures(self) -> bool:
        with self.db.reading() as tx:
            return bool(
                settings.get(tx, settings.EVERYONE, "pictures")
                or any(documents.where(tx, kind=kind) for kind in PICTURED_KINDS)
            )

    def refuse_as_target(self, target: Path) -> None:
        if self.db.is_at(target):
            raise TbcapError(f"{target} is the project itself. Choose another file.")

    def back_up(self, target: Path | None = None) -> Path:
        stamp = datetime.now(UTC).strftime("%Y%m%d-%H%M%S")
        names = (f"{self.path.stem}-{stamp}{f'-{n}' * (n > 1)}{self.path.suffix}" for n in itertools.count(1))
        target = target or next(path for path in map(self.path.with_name, names) if not path.exists())
        self.refuse_as_target(target)
        if target.exists():
            raise TbcapError(f"{target} exists already, and a backup never replaces a file.")
        self.db.back_up(target)
        return target


def is_rule(author: str | None) -> bool:
    return author is not None and author.startswith(RULE_PREFIX)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def _default_curator() -> str:
    try:
        return os.environ.get("TBCAP_CURATOR") or getpass.getuser()
    except (KeyError, OSError):
        raise TbcapError("This account has no login name. Give yours with --curator.") from None
