"""METEOR's synonyms: from NLTK's data, else from the system's WordNet, else from NLTK's download."""

import io
import os
import threading
import time
import warnings
import zipfile
import zlib
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, Progress

WORDNET_VARIABLE = "TBCAP_WORDNET"
SYSTEM_FOLDERS = (Path("/usr/share/wordnet"), Path("/usr/share/wordnet-3.0/dict"), Path("/usr/local/WordNet-3.0/dict"))
_DOWNLOAD_SECONDS = 30
_LEXICOGRAPHER_FILES = 45


class EnglishWordNet(WordNetCorpusReader):  # type: ignore[misc]
    """Reads a plain WordNet folder too, which lacks two files that NLTK wants and METEOR never uses."""

    def __init__(self, root: Any) -> None:
        with warnings.catch_warnings(action="ignore"):  # that other languages are not loaded
            super().__init__(root, omw_reader=None)

    def open(self, file: str) -> Any:
        if file == "lexnames":
            return io.StringIO("".join(f"{number} unnamed 0\n" for number in range(_LEXICOGRAPHER_FILES)))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        """The map to other versions needs `index.sense`."""


def load_wordnet(progress: Progress, cancelled: IsCancelled) -> EnglishWordNet | None:
    """None where there is none to be had, or TBCAP_WORDNET is `off`. That variable may also name a folder."""
    chosen = os.environ.get(WORDNET_VARIABLE)
    if chosen == "off":
        return None
    if chosen:
        if (wordnet := _from_folder(Path(chosen))) is None:
            raise TbcapError(
                f"{WORDNET_VARIABLE} names {chosen}, which is no WordNet folder. Correct it, or set it to off."
            )
        return wordnet
    progress("Loading WordNet", 0, None)
    wordnet = _from_nltk_data() or next(filter(None, map(_from_folder, SYSTEM_FOLDERS)), None)
    if wordnet is None:
        progress("Downloading WordNet", 0, None)
        wordnet = _from_nltk_data() if _download(cancelled) else None
    return wordnet


def _from_nltk_data() -> EnglishWordNet | None:
    for resource in ("corpora/wordnet", "corpora/wordnet.zip/wordnet/"):
        try:
            return EnglishWordNet(nltk.data.find(resource))
        except (LookupError, OSError, WordNetError):
            continue
        except (zipfile.BadZipFile, zlib.error, EOFError):
            files = (Path(folder, "corpora", "wordnet.zip") for folder in nltk.data.path)
            raise TbcapError(
                f"{next(filter(Path.is_file, files), 'wordnet.zip')} is cut short or damaged. Delete it, and it is "
                f"downloaded again. Or set {WORDNET_VARIABLE} to off, to score without synonyms."
            ) from None
    return None


def _from_folder(folder: Path) -> EnglishWordNet | None:
    if not (folder / "data.noun").is_file():
        return None
    root = str(folder.resolve())
    nltk.data.path.append(root)  # NLTK refuses to read anywhere else.
    try:
        return EnglishWordNet(root)
    except (OSError, ValueError, WordNetError):
        return None


def _download(cancelled: IsCancelled) -> bool:
    """NLTK's download has no time-out and cannot be stopped, so it runs in a thread that we can walk away from."""
    succeeded = threading.Event()

    def download() -> None:
        try:
            if nltk.download("wordnet", quiet=True, print_error_to=io.StringIO()):
                succeeded.set()
        except Exception:  # Whatever went wrong, METEOR goes on without synonyms, and says so.
            return

    thread = threading.Thread(target=download, daemon=True)
    thread.start()
    deadline = time.monotonic() + _DOWNLOAD_SECONDS
    while thread.is_alive() and time.monotonic() < deadline:
        if cancelled():
            raise Cancelled
        thread.join(0.05)
    return succeeded.is_set()
