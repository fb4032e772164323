"""A paper's markup as a source: a page for each table, and no picture."""

import hashlib
from abc import abstractmethod
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import lru_cache, partial

import zstandard

from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, never_cancelled
from tbcap_tui.logs import log
from tbcap_tui.paper.labels import label_of, place_labelled
from tbcap_tui.paper.reading import Reading
from tbcap_tui.paper.sentences import split_sentences
from tbcap_tui.parallel import in_parallel, usable_cores
from tbcap_tui.sources.markup.article import Article
from tbcap_tui.sources.markup.limits import MOST_BYTES
from tbcap_tui.sources.protocol import Document, DocumentPage, DocumentSource, File, Known, Outcome, StoredPage, Wanted

MOST_WORKERS = 3  # the store keeps up with no more, and each takes memory


class Markup(DocumentSource):
    most_bytes, is_markup = MOST_BYTES, True

    @abstractmethod
    def article(self, data: bytes, where: str, stem: str) -> Article:
        """Raises `NotAPaper`, or another `TbcapError` that names the line."""

    def read_all(
        self,
        files: Sequence[File],
        wanted: Wanted,
        workers: int | None = None,
        is_known: Callable[[bytes], bool] = lambda sha256: False,
        cancelled: IsCancelled = never_cancelled,
    ) -> Generator[Outcome, None, None]:
        def calls() -> Iterator[tuple[Outcome | None, tuple[bytes, str, str]]]:
            """With the outcome of a file that needs no reading."""
            for file in files:
                if cancelled():
                    raise Cancelled("Stopped. The same command goes on from here.")
                try:
                    sha256 = hashlib.sha256(data := file.read()).digest()
                    yield (Known(sha256), (b"", "", "")) if is_known(sha256) else (None, (data, file.where, file.name))
                except TbcapError as error:
                    yield error, (b"", "", "")

        read = partial(self._document, packing=wanted == "tables")
        with closing(in_parallel(read, calls(), len(files), workers or min(usable_cores(), MOST_WORKERS))) as results:
            yield from (early or outcome for early, outcome in results)

    def reading(self, page: StoredPage) -> Reading:
        return next(iter(self._stored(page).pages[page.number :]), Reading())

    def text(self, page: StoredPage) -> str:
        return self._stored(page).text

    def body(self, page: StoredPage) -> tuple[str, ...]:
        return tuple(each for paragraph in self._stored(page).paragraphs for each in split_sentences(paragraph.text))

    def _stored(self, page: StoredPage) -> Article:
        return _unpacked(self, page.packed(), page.name)

    def _document(self, data: bytes, where: str, stem: str, *, packing: bool) -> Document | TbcapError:
        if not where:
            return TbcapError()  # its outcome was known before
        try:
            article = self.article(data, where, stem)
        except TbcapError as error:
            return error
        except Exception as error:
            log.exception("The reader failed on %s", where)
            return TbcapError(f"{where}: cannot be read ({type(error).__name__})")
        sections = {
            label_of(place): page.cited.section
            for page in reversed(article.pages)
            for caption in page.captions
            if page.cited and page.cited.section and (place := place_labelled(caption.label))
        }
        packed = zstandard.compress(data, 3) if packing else b""
        pages = [*map(DocumentPage, article.pages)]
        return Document(hashlib.sha256(data).digest(), packed, article.description, pages, sections=sections)


@lru_cache(maxsize=2)  # its pages are asked for one after the other
def _unpacked(source: Markup, packed: bytes, name: str) -> Article:
    return source.article(zstandard.decompress(packed), name, name)
