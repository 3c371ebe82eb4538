"""What a signal is. Each gives values from 0 to about 1, which its fitted weight multiplies."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import numpy as np
from numpy.typing import NDArray

from symscout.search.candidates import Candidates, Scores
from symscout.search.query import Query
from symscout.search.static_features import StaticFeatures

Values = NDArray[Any]
Measure = Callable[[Query, Candidates], Values]
# It needs no query, so it is measured once, for every unit.
PriorMeasure = Callable[[StaticFeatures], Values]


class Evidence(Enum):
    """What a signal rests on, which decides how `hybrid_alpha` scales it."""

    WORDS = auto()
    VECTORS = auto()
    MODEL = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Signal:
    name: str
    reason: str
    evidence: Evidence
    # It can only lower a score; any other signal can only raise one.
    penalty: bool
    # For behaviour that users rely on but the labels hardly show: the least weight that the fit
    # may give it, as a log of odds.
    least: float


MATCHES: dict[Signal, Measure] = {}
PRIORS: dict[Signal, PriorMeasure] = {}


def signal(
    reason: str, evidence: Evidence = Evidence.OTHER, *, penalty: bool = False, least: float = 0
) -> Callable[[Measure], Measure]:
    def register(measure: Measure) -> Measure:
        MATCHES[Signal(measure.__name__, reason, evidence, penalty, least)] = measure
        return measure

    return register


def prior(
    reason: str, *, penalty: bool = False, least: float = 0
) -> Callable[[PriorMeasure], PriorMeasure]:
    def register(measure: PriorMeasure) -> PriorMeasure:
        PRIORS[Signal(measure.__name__, reason, Evidence.OTHER, penalty, least)] = measure
        return measure

    return register


def relative(scores: Scores, among: Scores) -> Scores:
    return scores / (among.max(initial=0) or 1)


def diminishing(amounts: Values, full: float) -> Scores:
    """1 from `full` on, and below that the logarithm's curve."""
    return np.asarray(np.log1p(np.minimum(amounts, full)) / np.log1p(full))
