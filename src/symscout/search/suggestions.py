"""The repository's own words to try, when a query's words match little."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import islice

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from symscout.core.memory import once_for_each
from symscout.core.symbols import PASSAGES
from symscout.core.words import identifiers, split_identifier, stem
from symscout.models.interface import Vectors
from symscout.models.static import bundled_embedder
from symscout.search.confidence import absent_words
from symscout.search.query import STOP_WORDS, Query
from symscout.search.ranking import Ranking
from symscout.storage.snapshot import Snapshot

_MOST_SUGGESTIONS, _MOST_LOOKED_UP, _MOST_FOR_WORD, _HITS_READ = 5, 5, 2, 10
_SHORTEST_WORD = 3
# The share of its letters that a misspelt word has right.
_LEAST_LIKENESS = 0.8
# For a word that stands in for an absent one, and for a word in the name of a hit.
_LEAST_COSINE, _LEAST_COSINE_IN_HIT = 0.5, 0.15


class _Words:
    """The words that some names are made of, and how many of the names have each."""

    def __init__(self, names: Iterable[str]) -> None:
        found = (
            word for name in set(identifiers(" ".join(names))) for word in split_identifier(name)
        )
        self.counts = Counter(
            word
            for word in sorted(found)
            if len(word) >= _SHORTEST_WORD and word.isalpha() and word not in STOP_WORDS
        )

    @cached_property
    def _vectors(self) -> Vectors:
        return bundled_embedder().embed(list(self.counts))

    def related_to(self, text: str, least: float) -> list[str]:
        cosines, words = self._vectors @ bundled_embedder().embed([text])[0], list(self.counts)
        order = np.argsort(-cosines, kind="stable")
        return [words[place] for place in order[cosines[order] >= least].tolist()]


@once_for_each
def _words_of(index: Snapshot) -> _Words:
    return _Words(index.code_names)


def nearest_words(query: Query, ranking: Ranking) -> list[str]:
    """Right spellings first, then related words, then those in the names of the best hits."""
    index, found = ranking.candidates.index, list[str]()
    for word in absent_words(query, ranking)[:_MOST_LOOKED_UP]:
        if len(split_identifier(word)) > 1:
            found += _spelt_like(word, index.names)
            continue
        known = _words_of(index)
        # A word that only one name has is more often an accident than the project's term.
        related = (w for w in known.related_to(word, _LEAST_COSINE) if known.counts[w] > 1)
        found += _spelt_like(word, list(known.counts)) or islice(related, _MOST_FOR_WORD)
    hits = index.symbols_of_units(ranking.rows[:_HITS_READ].tolist())
    in_hits = _Words(hit.qualified_name for hit in hits if hit.kind not in PASSAGES)
    found += in_hits.related_to(query.text_to_embed, _LEAST_COSINE_IN_HIT)
    by_stem = {stem(word): word for word in reversed(found) if stem(word) not in query.terms}
    return sorted(by_stem.values(), key=found.index)[:_MOST_SUGGESTIONS]


def _spelt_like(word: str, known: list[str]) -> list[str]:
    best = process.extractOne(
        word,
        known,
        scorer=OSA.normalized_similarity,
        processor=str.casefold,
        score_cutoff=_LEAST_LIKENESS,
    )
    return [best[0]] if best else []
