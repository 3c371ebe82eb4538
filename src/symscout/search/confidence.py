"""Say how well a ranking answers its query: strongly, likely or weakly.

Two logistic models read the same few measures. One says whether the repository has code on the
subject at all, and the other whether the answer is among the first three hits.
`python -m benchmarks.confidence` fits them, and reports how often each verdict is right.
"""

import math
import tomllib
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from symscout.core.words import fold, identifiers, stem
from symscout.search.candidates import Candidates
from symscout.search.gathering import cover_of
from symscout.search.query import Query, QueryKind
from symscout.search.ranking import Ranking

WEIGHTS_FILE = Path(__file__).with_name("confidence.toml")
# A strong match has its answer among this many hits.
LEADING_HITS = 3
LEAST_RELEVANCE, LEAST_CERTAINTY = 0.55, 0.72
_TAIL_RANK, _CLOSEST = 10, 5
# A hit that holds every word of the query is never called weak.
_EVERY_WORD = 0.99
# The leading hits of a strong match are together likelier than all the others.
_LEAST_LEADING_CHANCE = 0.5
# In fewer units than this no word is rare, and many an ordinary word is absent.
_FEW_UNITS = 100

Weights = Mapping[str, float]
# By regime, and then by model.
Fitted = Mapping[str, Mapping[str, Weights]]


class Strength(StrEnum):
    STRONG = "strong"
    LIKELY = "likely"
    WEAK = "weak"


class Confidence(NamedTuple):
    match: Strength
    # The chance that the repository has code on the subject.
    relevance: float


class Measures(NamedTuple):
    """What is known of a whole ranking. Each field has a weight in each model."""

    best_score: float
    # Of the best hit over the tenth, or over nothing if there are fewer.
    lead: float
    # The best BM25 score of a unit, in words as rare as can be.
    keywords: float
    # The best BM25 score of a file, as a share of what the query's words are worth.
    file_keywords: float
    # The shares of that worth which the best hit holds, and which occur nowhere.
    cover: float
    absent: float
    # The logarithm of the number of units, and how far it falls short of a small repository's.
    size: float
    smallness: float
    is_report: float
    wants_tests: float
    # The best among the first hits, and the mean of the closest candidates. Each model has its
    # own scale of cosines, so these are zero for all but the one that the fit used.
    cosine: float = 0
    closest_cosines: float = 0
    constant: float = 1

    @property
    def regime(self) -> str:
        """Which set of weights applies."""
        return "transformer" if self.cosine else "words"

    def chance(self, weights: Weights) -> float:
        log_odds = sum(value * weights[name] for name, value in self._asdict().items())
        return (1 + math.tanh(log_odds / 2)) / 2


class Findings(NamedTuple):
    measures: Measures
    # A question in another language shares no word with the code, so only its model can judge it.
    is_close_by_other_model: bool
    # Something that the models do not see speaks against a strong match.
    has_doubt: bool

    def confidence(self, weights: Fitted) -> Confidence:
        models = weights[self.measures.regime]
        relevance = self.measures.chance(models["relevance"])
        if self.is_close_by_other_model or self.measures.cover >= _EVERY_WORD:
            relevance = max(relevance, LEAST_RELEVANCE)
        if relevance < LEAST_RELEVANCE:
            return Confidence(Strength.WEAK, relevance)
        is_certain = self.measures.chance(models["certainty"]) >= LEAST_CERTAINTY
        is_strong = is_certain and not self.has_doubt
        return Confidence(Strength.STRONG if is_strong else Strength.LIKELY, relevance)


@cache
def shipped_weights() -> Fitted:
    return tomllib.loads(WEIGHTS_FILE.read_text("utf-8"))


def assess(query: Query, ranking: Ranking) -> Confidence:
    """The ranking must have used keywords."""
    found = examine(query, ranking)
    return found if isinstance(found, Confidence) else found.confidence(shipped_weights())


def examine(query: Query, ranking: Ranking) -> Confidence | Findings:
    """The verdict itself, where it needs no model."""
    if not len(ranking.positions):
        return Confidence(Strength.WEAK, 0)
    if ranking.candidates.is_answer[ranking.positions[0]]:
        return Confidence(Strength.STRONG, 1)
    if query.kind is QueryKind.IDENTIFIER:
        return _of_identifier(query, ranking)
    if lacks_subject(query, ranking):
        return Confidence(Strength.WEAK, 0)
    measures = _measure(query, ranking)
    is_close = not measures.cosine and ranking.leads_by_meaning
    has_many_equals = np.sort(ranking.chances)[-LEADING_HITS:].sum() < _LEAST_LEADING_CHANCE
    return Findings(measures, is_close, has_many_equals or _lacks_a_key_word(query, ranking))


def _of_identifier(query: Query, ranking: Ranking) -> Confidence:
    """A name needs no model: a symbol has it, or only some text does, or nothing does."""
    if query.names & set(absent_words(query, ranking)):
        return Confidence(Strength.WEAK, 0)
    is_bare = len(identifiers(query.text)) == 1
    is_defined = is_bare and ranking.candidates.is_named[ranking.positions[0]]
    return Confidence(Strength.STRONG if is_defined else Strength.LIKELY, 1)


def _lacks_a_key_word(query: Query, ranking: Ranking) -> bool:
    """Every word of a short query matters, and so does a name in a long question."""
    absent = absent_words(query, ranking)
    if query.kind is QueryKind.PROSE:
        return bool(absent)
    return query.kind is QueryKind.QUESTION and not query.names.isdisjoint(absent)


def _measure(query: Query, ranking: Ranking) -> Measures:
    candidates, scores = ranking.candidates, ranking.scores
    vocabulary, units = candidates.vocabulary, candidates.index.unit_words.size
    in_unit, in_file = candidates.keyword.max(), candidates.file_keyword.max()
    return Measures(
        best_score=float(scores[0]),
        lead=float(scores[0] - scores[_TAIL_RANK - 1 : _TAIL_RANK].sum()),
        keywords=math.log(0.1 + in_unit / math.log(2 + units)),
        file_keywords=math.log(0.05 + in_file / (vocabulary.worth or 1)),
        cover=cover_of(candidates, ranking.positions[0]),
        absent=vocabulary.absent_share,
        size=math.log(max(units, _FEW_UNITS)),
        smallness=math.log(max(_FEW_UNITS / units, 1)),
        is_report=query.kind is QueryKind.REPORT,
        wants_tests=query.wants_tests,
        **_cosines(candidates, ranking),
    )


def _cosines(candidates: Candidates, ranking: Ranking) -> dict[str, float]:
    if candidates.model_cosines is None or not candidates.has_default_model:
        return {}
    return {
        "cosine": float(
            np.nan_to_num(candidates.model_cosines[ranking.positions[:_CLOSEST]]).max()
        ),
        "closest_cosines": float(np.sort(candidates.known_cosines)[-_CLOSEST:].mean()),
    }


def absent_words(query: Query, ranking: Ranking) -> list[str]:
    """The query's words that occur nowhere in the repository, as it spells them."""
    vocabulary = ranking.candidates.vocabulary
    return [word for word, term in _significant_words(query).items() if term in vocabulary.absent]


def lacks_subject(query: Query, ranking: Ranking) -> bool:
    """Whether half of the query's words occur nowhere, and nothing is close in meaning either."""
    if not len(ranking.positions):
        return True
    if query.kind is QueryKind.REPORT or ranking.leads_by_meaning:
        return False
    return 2 * len(absent_words(query, ranking)) >= max(len(_significant_words(query)), 1)


def _significant_words(query: Query) -> dict[str, str]:
    """The query's words with their terms. `GraphQL` is one word, so "graph" is no match."""
    terms = {word: stem(fold(word)) for word in identifiers(query.text_to_embed)}
    return {word: term for word, term in terms.items() if query.terms.get(term, 0) >= 1}
