"""The units that answer a search for one particular thing, such as the callers of a name."""

import re
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from symscout.analysis.routing.routes import routes_of
from symscout.core.edges import CONFIDENT, EdgeKind
from symscout.core.files import Role
from symscout.core.symbols import CALLABLES, LABELS, TYPES, VALUES, Kind, Symbol
from symscout.core.units import KEPT_IN_PARENT
from symscout.core.words import fold, identifiers, word_hash
from symscout.search.questions import Question, QuestionKind
from symscout.storage.snapshot import Snapshot
from symscout.view.graph import graph_of

_SEPARATOR = re.compile(r"[.:#]+")
_MODEL_SUFFIXES = ("", "schema", "model", "entity", "table")
# A name that more symbols share points at none of them.
_MOST_ALIKE = 20


def answering_rows(
    index: Snapshot, intent: Question, text_of: Callable[[str], str]
) -> NDArray[np.intp]:
    """The catalog rows of the symbols that are just what was asked for."""
    catalog = index.catalog
    answers = list(_answers(index, intent, text_of))
    is_answer = np.isin(catalog.symbols, answers) & (catalog.symbols > 0)
    if intent.kind is QuestionKind.TESTS:
        is_answer &= catalog.roles & Role.TEST.value > 0
    return np.flatnonzero(is_answer)


def is_about_a_name(index: Snapshot, intent: Question) -> bool:
    """As "who calls login" is. "Where is throttling implemented" only has that form."""
    if intent.kind in (QuestionKind.MODEL, QuestionKind.ROUTE):
        return False
    return not (intent.subject.isalpha() and intent.subject.islower()) or bool(
        _named(index, intent.subject)
    )


def _answers(index: Snapshot, intent: Question, text_of: Callable[[str], str]) -> Iterable[int]:
    kind, subject, _, method = intent
    if kind is QuestionKind.ROUTE:
        return [
            route.handler
            for route in routes_of(index, text_of)
            if route.handler and method in ("", route.method) and route.serves(subject)
        ]
    if kind is QuestionKind.EXACT_NAME:
        return _exactly_named(index, subject)
    if kind is QuestionKind.MODEL:
        named = [s for end in _MODEL_SUFFIXES for s in _named(index, subject + end)]
        return [s.key for s in named if s.kind in TYPES | VALUES and not s.is_test]
    named = _named(index, subject)
    if kind in (QuestionKind.CALLERS, QuestionKind.TESTS):
        edges = graph_of(index).edges_into(named)
        return {edge.source for edge in edges if edge.confidence >= CONFIDENT}
    if kind is QuestionKind.CALLEES:
        edges = graph_of(index).edges_out_of(symbol.key for symbol in named)
        return {
            e.target or 0 for e in edges if e.kind is EdgeKind.CALL and e.confidence >= CONFIDENT
        }
    kinds = {QuestionKind.TYPE: TYPES, QuestionKind.FUNCTION: CALLABLES}.get(kind, frozenset(Kind))
    return [symbol.key for symbol in named if symbol.kind in kinds and not symbol.is_stub]


def _named(index: Snapshot, subject: str) -> list[Symbol]:
    *path, name = _SEPARATOR.split(subject)
    rows = np.flatnonzero(index.catalog.names == word_hash(fold(name)))
    found = [s for s in index.symbols_of_units(rows.tolist()) if s.kind is not Kind.TEST]
    owner = fold(path[-1]) if path else ""
    found = [s for s in found if owner in fold(f"{s.path} {s.qualified_name}")]
    return [symbol for symbol in found if symbol.name == name] or found


def _exactly_named(index: Snapshot, subject: str) -> list[int]:
    """A field has no unit of its own, so its type stands for it if nothing else has the name."""
    *path, name = subject.split(".")
    if not path and np.count_nonzero(index.catalog.spellings == word_hash(name)) > _MOST_ALIKE:
        return []
    found = [s for s in index.symbols_named([name]) if s.kind not in LABELS and not s.is_implicit]
    if path:
        found = [s for s in found if path[-1] in identifiers(s.id.removesuffix(name))]
    keys = [s.key for s in found if s.kind not in KEPT_IN_PARENT] or [
        s.parent for s in found if s.parent and not (s.is_test or index.files[s.path].role)
    ]
    return keys if len(keys) <= _MOST_ALIKE else []
