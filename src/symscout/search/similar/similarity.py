"""Rank symbols by how like a piece of code they are, in meaning and in tokens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from symscout.core.files import Role
from symscout.core.symbols import PASSAGES, Symbol
from symscout.languages.lexing import lex
from symscout.search.similar.neighbours import Rows, SymbolSpace, Vectors, overlap
from symscout.search.similar.tokens import (
    LEAST_TOKEN_SIMILARITY,
    Code,
    Vocabulary,
    token_similarity,
)
from symscout.storage.snapshot import Snapshot

# How many of the nearest by meaning are ranked.
DEPTH = 200
# A renamed copy can be far off in meaning, so this many more, of about the right size, are read.
_COPY_DEPTH = 1000
_COPY_SIZE_RATIO = 2
_TOKEN_WEIGHT = 0.3
# Tests repeat the words of what they exercise, and would crowd out its real peers.
_SECONDARY_FACTOR = 0.85
_SECONDARY_ROLES = Role.TEST | Role.GENERATED | Role.VENDORED


@dataclass(frozen=True)
class Example:
    """What to find the like of."""

    text: str
    # Where it stands, unless it was pasted.
    symbol: Symbol | None = None
    # None unless it is a whole symbol with units of its own.
    vector: Vectors | None = None


class Neighbour(NamedTuple):
    symbol: Symbol
    score: float
    meaning: float
    tokens: float
    is_copy: bool


def rank_similar(
    index: Snapshot,
    space: SymbolSpace,
    example: Example,
    rows: Rows,
    cosines: Vectors,
    lines_of: Callable[[str], Sequence[str]],
    depth: int = DEPTH,
) -> list[Neighbour]:
    """Rank the symbols of these units, given each unit's cosine with the example."""
    rows, cosines = space.nearest_first(rows, cosines)
    ratios = index.catalog.sizes[rows[depth:]] / max(len(example.text), 1)
    fits = (ratios < _COPY_SIZE_RATIO) & (ratios > 1 / _COPY_SIZE_RATIO)
    chosen = np.r_[: min(depth, len(rows)), depth + np.flatnonzero(fits)[:_COPY_DEPTH]]
    symbols = index.symbols_of_units(rows[chosen].tolist())
    meanings = cosines[chosen]
    if example.vector is not None:
        meanings = space.vectors_of(symbols) @ example.vector

    vocabulary, origin = Vocabulary(), example.symbol
    # Where the signature of loose lines ends is not known, so then both sides keep theirs.
    is_loose = origin is None or origin.kind in PASSAGES
    read = vocabulary.read_whole if is_loose else vocabulary.read_body

    @cache
    def wanted(language: str) -> tuple[Code, bool]:
        """Pasted code is of no known language, so it is read as each candidate's."""
        if origin:
            code = read(origin, lines_of(origin.path))
        else:
            code = vocabulary.read(lex(example.text, language))
        return code, code.is_boilerplate

    ranked = []
    for position, (symbol, meaning) in enumerate(zip(symbols, meanings.tolist(), strict=True)):
        if origin and overlap(origin, symbol):
            continue
        code, is_boilerplate = wanted(symbol.language)
        least = 0 if position < depth else LEAST_TOKEN_SIMILARITY
        tokens = token_similarity(code, read(symbol, lines_of(symbol.path)), least)
        is_copy = tokens >= LEAST_TOKEN_SIMILARITY and not is_boilerplate
        if position >= depth and not is_copy:
            continue
        score = (1 - _TOKEN_WEIGHT) * meaning + _TOKEN_WEIGHT * tokens
        if is_copy:
            score = max(score, tokens)
        elif is_test_or_generated(index, symbol) and not (
            origin and is_test_or_generated(index, origin)
        ):
            score *= _SECONDARY_FACTOR
        ranked.append(Neighbour(symbol, round(score, 3), meaning, tokens, is_copy))
    return sorted(ranked, key=lambda neighbour: -neighbour.score)


def grow_cluster(
    seed: Vectors, ranked: Sequence[Neighbour], space: SymbolSpace, least: float
) -> tuple[list[Neighbour], float]:
    """Best first, admit the copies, and whatever is close on average to the members so far.

    Gives the members, and the mean cosine over all pairs of them and the seed.
    """
    near = [neighbour for neighbour in ranked if neighbour.score >= least]
    members: list[Neighbour] = []
    total, pair_sum = seed.copy(), 0.0
    for neighbour, vector in zip(near, space.vectors_of([n.symbol for n in near]), strict=True):
        to_members = float(vector @ total)
        if neighbour.is_copy or to_members / (len(members) + 1) >= least:
            members.append(neighbour)
            total += vector
            pair_sum += to_members
    pairs = len(members) * (len(members) + 1) / 2
    return members, pair_sum / pairs if pairs else 0.0


def is_test_or_generated(index: Snapshot, symbol: Symbol) -> bool:
    return symbol.is_test or bool(index.files[symbol.path].role & _SECONDARY_ROLES)
