"""How a list of hits is scored against its targets, and how each suite averages the scores."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Protocol

from benchmarks.suites import EXTRA, HELD_OUT, Target

TOP_HITS = 10
TOP_FILES = 5
FILE_SEARCH_HITS = 50
# A longer hit holds a changed line by its size alone.
LONGEST_HIT_LINES = 200


class Located(Protocol):
    """A hit, or anything else that covers some lines of a file."""

    @property
    def path(self) -> str: ...
    @property
    def start_line(self) -> int: ...
    @property
    def end_line(self) -> int: ...


def same_file(one: str, other: str) -> bool:
    """Compare paths that may start from different folders: one may be a suffix of the other."""
    return f"/{one}".endswith(f"/{other}") or f"/{other}".endswith(f"/{one}")


def matches(hit: Located, target: Target) -> bool:
    """Tell whether a hit is in the target's file, and overlaps its span if it has one."""
    if not same_file(hit.path, target.path):
        return False
    if target.span is None:
        return True
    first, last = target.span
    return hit.start_line <= last and first <= hit.end_line


def target_rank(hits: Sequence[Located], target: Target) -> int | None:
    """Return the rank, from 1, of the first hit that matches the target."""
    return next((rank for rank, hit in enumerate(hits, 1) if matches(hit, target)), None)


def ndcg_at_10(hits: Sequence[Located], targets: Sequence[Target]) -> float:
    """Give each target a gain of 1 at its rank; two targets at one rank count once."""
    ranks = {rank for target in targets if (rank := target_rank(hits[:TOP_HITS], target))}
    ideal_ranks = range(1, min(len(targets), TOP_HITS) + 1)
    return _discounted_gain(ranks) / _discounted_gain(ideal_ranks)


def line_at_10(hits: Sequence[Located], targets: Sequence[Target]) -> float:
    """Score 1 if one of the top hits, of a readable length, holds a labelled line."""
    return float(
        any(
            hit.path == target.path and hit.start_line <= line <= hit.end_line
            for hit in hits[:TOP_HITS]
            if hit.end_line - hit.start_line + 1 <= LONGEST_HIT_LINES
            for target in targets
            for line in target.lines
        )
    )


def file_at_5(hits: Sequence[Located], targets: Sequence[Target]) -> float:
    """Score 1 if a labelled file is among the first distinct files."""
    files = list(dict.fromkeys(hit.path for hit in hits[:FILE_SEARCH_HITS]))
    return float(any(target.path in files[:TOP_FILES] for target in targets))


def is_answer(hit: Located, targets: Sequence[Target]) -> bool:
    """Tell whether a hit of a readable length overlaps a labelled definition."""
    is_readable = hit.end_line - hit.start_line + 1 <= LONGEST_HIT_LINES
    return is_readable and any(hit.path == t.path and matches(hit, t) for t in targets)


def mrr_at_10(hits: Sequence[Located], targets: Sequence[Target]) -> float:
    """Score one over the rank of the first of the top hits that is an answer."""
    ranks = (rank for rank, hit in enumerate(hits[:TOP_HITS], 1) if is_answer(hit, targets))
    return 1 / next(ranks, math.inf)


METRICS = {"NDCG@10": ndcg_at_10, "line@10": line_at_10, "file@5": file_at_5, "MRR@10": mrr_at_10}


@dataclass(frozen=True)
class Scoring:
    """A suite's rules: its metrics, the hits to ask for, and whether repositories weigh alike."""

    metrics: tuple[str, ...]
    limit: int = TOP_HITS
    by_repository: bool = True

    def score(self, hits: Sequence[Located], targets: Sequence[Target]) -> dict[str, float]:
        return {name: METRICS[name](hits, targets) for name in self.metrics}

    def average(self, scores: Iterable[tuple[str, float]]) -> float:
        """Average one metric, given as a (repository, score) pair for each query."""
        if not self.by_repository:
            return fmean(score for _, score in scores)
        groups = defaultdict(list)
        for repository, score in scores:
            groups[repository].append(score)
        return fmean(map(fmean, groups.values()))


SCORING = {
    "semble": Scoring(("NDCG@10",)),
    "history": Scoring(("NDCG@10", "line@10")),
    EXTRA: Scoring(("NDCG@10", "line@10")),
    **dict.fromkeys(("questions", "reworded", HELD_OUT), Scoring(("MRR@10",))),
    "issues": Scoring(("line@10", "file@5"), limit=FILE_SEARCH_HITS, by_repository=False),
}


def _discounted_gain(ranks: Iterable[int]) -> float:
    return math.fsum(1 / math.log2(rank + 1) for rank in ranks)
