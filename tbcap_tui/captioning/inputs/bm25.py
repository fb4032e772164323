"""The words of a text that carry its subject, and BM25 over a page's or a paper's sentences."""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

_WORD = re.compile(r"[^\W_]+")


def words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).lower())


FUNCTION_WORDS = frozenset(
    words("""
    a about above after all also an and any are as at be been being below between both but by can could did do does
    each for from had has have here how however if in into is it its may more most no not of on one only or other our
    over same should since so some such than that the their them then there these they this those through thus to
    under us use used using very was we well were what when where whether which while who will with would table
    """)
)


class Bm25:
    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        self._size = len(documents)
        # rank-bm25 divides by the number of documents and by their mean length.
        self._index = _lucene_bm25()(documents) if any(documents) else None

    def scores(self, query: Sequence[str]) -> list[float]:
        if self._index is None:
            return [0.0] * self._size
        scores: list[float] = self._index.get_scores([word for word in query if word in self._index.idf]).tolist()
        return scores


def rank(sentences: Sequence[str], query: str) -> list[str]:
    """The sentences that share a word with the query, best first. Of equals, the earlier comes first."""
    scores = Bm25([words(sentence) for sentence in sentences]).scores(words(query))
    matches = [position for position, score in enumerate(scores) if score > 0]
    return [sentences[position] for position in sorted(matches, key=lambda position: -scores[position])]


@cache
def _lucene_bm25() -> Any:
    from rank_bm25 import BM25Okapi

    class LuceneBm25(BM25Okapi):  # type: ignore[misc]
        """Okapi's own IDF is zero or less for a word in half of a page's few sentences. Lucene's is always positive."""

        def _calc_idf(self, holders: dict[str, int]) -> None:
            for word, count in holders.items():
                self.idf[word] = math.log(1 + (self.corpus_size - count + 0.5) / (count + 0.5))

    return LuceneBm25


def terms(text: str) -> list[str]:
    """Without function words, and with plurals as singulars."""
    return [*filter(None, map(_term, words(text)))]


@lru_cache(maxsize=50_000)
def _term(word: str) -> str:
    if word in FUNCTION_WORDS:
        return ""
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word
