"""The loss that the fit minimises: how unlikely the labels are, if scores are logs of odds.

Each labelled file is set against the unlabelled files, a file scoring about as its best unit does.
Where lines are labelled, half of a query's weight goes to finding a unit that holds one, and
where whole definitions are, nearly all of it.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from benchmarks.examples import Example

# A label that no weights could find must not pull on them.
_HOPELESS = 0.003
_LOWEST_SCORE = -25


def importance(examples: Sequence[Example]) -> np.ndarray:
    """Each suite counts by the root of its size, so that neither a small nor a large one rules."""
    sizes = Counter(example.corpus.suite for example in examples)
    return np.array([sizes[example.corpus.suite] ** -0.5 for example in examples])


def _line_share(example: Example) -> float:
    if example.case.category == "question":
        return 0.9
    return 0.5 * any(target.lines for target in example.case.targets)


class Likelihood:
    """The candidates of all queries lie end to end, and a file's are neighbours."""

    def __init__(self, examples: Sequence[Example], importances: np.ndarray) -> None:
        signals = np.concatenate([example.measured.signals for example in examples], dtype="f4")
        self._signals = signals - signals.mean(axis=0)
        self._sizes = np.array([len(example.hits) for example in examples])
        self._starts = np.cumsum(self._sizes) - self._sizes
        queries = np.repeat(np.arange(len(examples)), self._sizes)

        files = np.concatenate([example.measured.files for example in examples])
        self._file_starts = np.flatnonzero(np.diff(queries << 32 | files, prepend=-1))
        self._file_sizes = np.diff(self._file_starts, append=len(files))
        self._file_queries = queries[self._file_starts]
        labelled = np.concatenate([example.in_labelled_file for example in examples])
        self._is_labelled = labelled[self._file_starts]
        self._holders = np.flatnonzero(np.concatenate([e.holds_labelled_line for e in examples]))
        self._holder_queries = queries[self._holders]

        line_shares = np.array([_line_share(example) for example in examples])
        per_file = importances * (1 - line_shares) / [len(e.case.targets) for e in examples]
        for_files = per_file[self._file_queries[self._is_labelled]]
        for_lines = importances * line_shares * [e.holds_labelled_line.any() for e in examples]
        total = for_files.sum() + for_lines.sum() or 1
        self._for_files, self._for_lines = for_files / total, for_lines / total

    def loss(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        """The loss, and its gradient."""
        scores = self._signals @ weights.astype("f4")
        scores -= np.repeat(np.maximum.reduceat(scores, self._starts), self._sizes)
        odds = np.exp(scores.clip(min=_LOWEST_SCORE))
        (by_file, file_slopes), (by_line, line_slopes) = self._files(odds), self._lines(odds)
        gradient = (file_slopes + line_slopes).astype("f4") @ self._signals
        return by_file + by_line, gradient.astype(float)

    def _files(self, odds: np.ndarray) -> tuple[float, np.ndarray]:
        # The cube root of the sum of cubes is a maximum with a gradient.
        cubes = odds * odds * odds
        sums = np.add.reduceat(cubes, self._file_starts)
        own, count = np.cbrt(sums), len(self._sizes)
        wrong, queries = own * ~self._is_labelled, self._file_queries[self._is_labelled]
        field = own[self._is_labelled] + np.bincount(self._file_queries, wrong, count)[queries]
        chances = own[self._is_labelled] / field
        pulls = self._for_files * chances / (chances + _HOPELESS)
        slopes = wrong * np.bincount(queries, pulls / field, count)[self._file_queries]
        slopes[self._is_labelled] = -pulls * (1 - chances)
        loss = -self._for_files @ np.log(chances + _HOPELESS)
        return float(loss), cubes * np.repeat(slopes / sums, self._file_sizes)

    def _lines(self, odds: np.ndarray) -> tuple[float, np.ndarray]:
        sums = np.add.reduceat(odds, self._starts)
        chances = np.bincount(self._holder_queries, odds[self._holders], len(sums)) / sums
        pulls = self._for_lines / (chances + _HOPELESS) / sums
        slopes = odds * np.repeat(pulls * chances, self._sizes)
        slopes[self._holders] -= odds[self._holders] * pulls[self._holder_queries]
        return float(-self._for_lines @ np.log(chances + _HOPELESS)), slopes
