"""What BM25 knows of some terms, in a form that adds up over several indexes."""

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
    # Tantivy goes on counting deleted documents, here and in `holders`.
    written: int
    holders: Mapping[Key, int]

    @classmethod
    def pooled(cls, parts: Sequence[Self]) -> Self:
        holders = Counter[Key]()
        for part in parts:
            holders.update(part.holders)
        return cls(sum(part.size for part in parts), sum(part.written for part in parts), holders)

    def document_frequencies(self, terms: Iterable[str]) -> dict[str, int]:
        """As `KeywordReader` gives them."""
        return {term: self.holders["body", term] or self.holders["path", term] for term in terms}

    def reweighted(self, weights: Mapping[Key, float], pooled: Self) -> dict[Key, float]:
        """The weights under which this index scores terms as if they were as rare as in a pool."""
        return {
            key: weight * (pooled._rarity(key) / self._rarity(key))
            for key, weight in weights.items()
            if self.holders[key]
        }

    def _rarity(self, key: Key) -> float:
        """Tantivy's inverse document frequency."""
        holders = self.holders[key]
        return math.log1p((max(self.written - holders, 0) + 0.5) / (holders + 0.5))
