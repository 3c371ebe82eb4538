"""BM25's statistics for some terms, in a form that can be summed over several indexes."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

# A field and a term.
Key = tuple[str, str]


@dataclass(frozen=True)
class TermCounts:
    size: int
    # Tantivy goes on counting deleted documents, here and in `frequencies`.
    written: int
    frequencies: Mapping[Key, int]

    @classmethod
    def pooled(cls, parts: Sequence[Self]) -> Self:
        frequencies = Counter[Key]()
        for part in parts:
            frequencies.update(part.frequencies)
        return cls(
            sum(part.size for part in parts), sum(part.written for part in parts), frequencies
        )

    def document_frequencies(self, terms: Iterable[str]) -> dict[str, int]:
        """The same counts as `KeywordReader.document_frequencies` gives."""
        return {
            term: self.frequencies["body", term] or self.frequencies["path", term] for term in terms
        }

    def reweighted(self, weights: Mapping[Key, float], pooled: Self) -> dict[Key, float]:
        """Weights that make this index score terms by their frequencies in the pooled indexes."""
        return {
            key: weight * (pooled._idf(key) / self._idf(key))
            for key, weight in weights.items()
            if self.frequencies[key]
        }

    def _idf(self, key: Key) -> float:
        """Tantivy's inverse document frequency."""
        frequency = self.frequencies[key]
        return math.log1p((max(self.written - frequency, 0) + 0.5) / (frequency + 0.5))
