"""Names for a record's files, that any file system takes and tells apart."""

import re
import unicodedata

from tbcap_tui.curation.hashes import digest

_UNSAFE = re.compile(
    r'(?i)[\x00-\x1f\x7f-\x9f<>:"/\\|?*\ud800-\udfff]|^[.\s-]|[.\s]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))'
)
_LONGEST = 200  # bytes


class FileNames:
    def __init__(self) -> None:
        self._taken: set[str] = set()

    def stem(self, record_id: str) -> str:
        """One that had to change, or that a folder blind to case would take for another, ends in a hash of the id."""
        stem = _UNSAFE.sub("_", record_id).encode()[:_LONGEST].decode(errors="ignore")
        if stem != record_id or _folded(stem) in self._taken:
            stem = f"{stem}-{digest(record_id)[:10]}"
        self._taken.add(_folded(stem))
        return stem


def _folded(stem: str) -> str:
    return unicodedata.normalize("NFC", stem).casefold()
