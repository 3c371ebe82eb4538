"""Order the tests that reach a change by how likely each is to run it.

In a library most tests reach most code, through one entry point, and distance cannot tell them
apart. A test that is named after the code, or after what leads to it, probably takes that branch.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import PurePosixPath
from posixpath import basename, commonpath, dirname

from symscout.analysis.impact.reach import Reach, Read, spread
from symscout.analysis.impact.suites import Suites
from symscout.core.edges import TRUSTED
from symscout.core.files import FileRecord, Role
from symscout.core.symbols import Symbol
from symscout.core.words import terms
from symscout.view.walk import Walker

# In steps of distance. A word that every test has counts for nothing, and the rarest for this.
_SHARED_WORD = 3.0
_DOUBT = 2.0
_EXAMPLE = 2.0
# For a test in the changed code's own file. One in its package gains half, or less further off.
_NEARBY = 2.0
# Folders that only part a package's tests from its source.
_LAYOUT = frozenset({"", "src", "main", "lib", "test", "tests", "spec", "__tests__"})
# The tests of a file tend to hit or miss together, so each further one is worth less.
_SAME_FILE = 1.0


def likeliest_first(tests: Sequence[Reach], files: Mapping[str, FileRecord]) -> list[Reach]:
    """Order the tests. Sure routes come before guesses, and of each the direct uses first."""
    names = [_words(test.symbol) for test in tests]
    counts = Counter(word for name in names for word in name)
    rarity = {word: 1 - math.log(count, len(tests) + 1) for word, count in counts.items()}
    costs = [
        test.distance
        + _DOUBT * (1 - test.confidence)
        + _EXAMPLE * (Role.EXAMPLE in files[test.symbol.path].role)
        - _NEARBY * _nearness(test)
        - _SHARED_WORD * sum(rarity[w] * weight for w, weight in _weighted_words(test) if w in name)
        for test, name in zip(tests, names, strict=True)
    ]
    seen: Counter[str] = Counter()
    for number in sorted(range(len(tests)), key=costs.__getitem__):
        path = tests[number].symbol.path
        seen[path] += 1
        costs[number] += _SAME_FILE * math.log2(seen[path])
    tiers = [(test.confidence < TRUSTED, min(test.distance, 2)) for test in tests]
    order = sorted(range(len(tests)), key=lambda n: (tiers[n], costs[n]))
    return [tests[number] for number in order]


def nearest_test(walker: Walker, read: Read, changed: list[Symbol], depth: int) -> Reach | None:
    """The likeliest of the nearest tests."""
    is_test = Suites(walker, read).is_test_of_change
    reached, _ = spread(walker, read, changed, depth, 0, until=is_test)
    tests = likeliest_first(list(filter(is_test, reached)), walker.graph.index.files)
    return tests[0] if tests else None


def _nearness(test: Reach) -> float:
    """1 in the changed code's file; else up to a half, by how much of its package is shared."""
    path = [test.symbol, *(symbol for _, symbol in test.steps())][-1].path
    if path == test.symbol.path:
        return 1
    own, other = _package(path), _package(test.symbol.path)
    shared = PurePosixPath(commonpath([own, other])).parts
    return len(shared) / max(len(own.parts), len(other.parts), 1) / 2


@lru_cache(maxsize=4096)
def _package(path: str) -> PurePosixPath:
    return PurePosixPath(*(part for part in dirname(path).split("/") if part not in _LAYOUT))


def _weighted_words(test: Reach) -> list[tuple[str, float]]:
    """The words of the changed code and of the chain to it, at half the weight for each step."""
    weights: dict[str, float] = {}
    for back, (_, symbol) in enumerate(reversed(list(test.steps()))):
        weights = dict.fromkeys(_words(symbol), 0.5**back) | weights
    return sorted(weights.items())


def _words(symbol: Symbol) -> frozenset[str]:
    return _words_of(symbol.qualified_name, symbol.path)


@lru_cache(maxsize=4096)
def _words_of(name: str, path: str) -> frozenset[str]:
    """A name's words. They are cached, since many tests are reached through the same symbols."""
    return frozenset(terms(f"{name} {basename(path).partition('.')[0]}").split())
