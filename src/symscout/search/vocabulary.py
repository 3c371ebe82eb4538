"""A query's terms as the code has them: which occur, in which forms, and how rarely."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from symscout.core.words import terms as terms_of
from symscout.core.words import word_hash
from symscout.search.forms import other_forms
from symscout.search.query import Query
from symscout.storage.keywords import KeywordReader
from symscout.storage.term_counts import TermCounts

_MOST_TERMS = 40
# One bit each.
_MOST_WORDS = 32
_OTHER_FORM = 0.5
_JOINED = 0.7
# A word that occurs nowhere is as rare as one that is in this many units.
_ABSENT_COUNT = 0.5


@dataclass(frozen=True)
class Vocabulary:
    # What to look up, with weights.
    terms: dict[str, float]
    # Every form of the query's words, with its word's share of their total rarity.
    rarity: dict[str, float]
    # The words and compound names that occur in no form.
    absent: frozenset[str]
    # The same forms as sorted word codes, each with the bit that stands for its word.
    hashes: NDArray[np.uint32]
    bits: NDArray[np.uint32]
    # Each word's share, in the order of the bits.
    shares: NDArray[np.float64]
    # The total rarity of the query's words, absent ones too, and the share that those have.
    worth: float
    absent_share: float

    def mentions(self, names: NDArray[np.uint32]) -> NDArray[np.uint32]:
        """For each word code of each name, the bit of the query's word that it is, or 0."""
        if not len(self.hashes):
            return np.zeros_like(names)
        places = np.minimum(self.hashes.searchsorted(names), len(self.hashes) - 1)
        return np.asarray(self.bits[places] * (self.hashes[places] == names))

    def share_in(self, text: str) -> float:
        """How much of the query a text mentions."""
        return self.share_among(terms_of(text).split())

    def share_among(self, terms: Iterable[str]) -> float:
        hashes = [word_hash(word) for word in self.rarity.keys() & terms]
        return float(self.share_of(self.mentions(np.array([hashes], np.uint32)))[0])

    def share_of(self, mentions: NDArray[np.uint32]) -> NDArray[np.float64]:
        """How much of the query each row mentions, rare words counting most."""
        together = np.bitwise_or.reduce(mentions, axis=1)
        return np.asarray((together[:, None] >> np.arange(len(self.shares)) & 1) @ self.shares)


def words_in(text: str, rarity: Mapping[str, float]) -> set[str]:
    """Those of the query's words that a text holds. `rarity` is a vocabulary's, or made from it."""
    return rarity.keys() & terms_of(text).split()


def rarity_in(text: str, rarity: Mapping[str, float]) -> float:
    # In order, so that the sum is the same in every process.
    return sum(rarity[word] for word in sorted(words_in(text, rarity)))


def is_among(hashes: NDArray[np.uint32], words: Iterable[str]) -> NDArray[np.bool_]:
    """For a query's few words, this is several times as quick as `np.isin`."""
    found = np.zeros(hashes.shape, bool)
    for word in words:
        found |= hashes == word_hash(word)
    return found


def possible_terms(query: Query) -> list[str]:
    """All that a vocabulary may be made of."""
    return list(chain(query.terms, query.joined, *map(other_forms, _asked(query))))


def _asked(query: Query) -> list[str]:
    return sorted(query.words)[:_MOST_WORDS]


def vocabulary_of(query: Query, words: KeywordReader | TermCounts) -> Vocabulary:
    counts = words.document_frequencies(possible_terms(query))
    rarity = {term: math.log(1 + words.size / count) for term, count in counts.items() if count}

    known = {term: rarity[term] for term in query.terms if term in rarity}
    most_significant = sorted(known, key=lambda term: -query.terms[term] * known[term])[
        :_MOST_TERMS
    ]
    terms = {term: _JOINED for term in sorted(query.joined) if term in rarity}

    forms: dict[str, int] = {}
    worths: list[float] = []
    lacking = 0.0
    for word in _asked(query):
        others = {form: rarity[form] for form in other_forms(word) if form in rarity}
        if own := known.get(word) or min(others.values(), default=0):
            weight = query.terms.get(word, 1.0)
            # A rare form must not count for more than the word that was typed.
            terms |= {f: weight * _OTHER_FORM * min(1, own / worth) for f, worth in others.items()}
            forms = dict.fromkeys(others, len(worths)) | forms | {word: len(worths)}
            worths.append(own * weight)
        else:
            lacking += math.log(1 + words.size / _ABSENT_COUNT) * query.terms.get(word, 1.0)
    terms |= {term: query.terms[term] for term in most_significant}

    shares = np.array(worths) / (sum(worths) or 1)
    coded = sorted((word_hash(form), position) for form, position in forms.items())
    return Vocabulary(
        terms,
        rarity={form: float(shares[position]) for form, position in forms.items()},
        absent=frozenset(query.terms.keys() - known.keys() - forms.keys()),
        hashes=np.array([code for code, _ in coded], np.uint32),
        bits=np.array([1 << position for _, position in coded], np.uint32),
        shares=shares,
        worth=sum(worths) + lacking,
        absent_share=lacking / (sum(worths) + lacking or 1),
    )
