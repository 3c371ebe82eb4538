"""The outcomes of a ranking run as Markdown: averages by group, and the worst queries."""

import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from benchmarks.markdown import table
from benchmarks.metrics import SCORING, target_rank
from benchmarks.suites import Case, Corpus

HITS_PER_MISS = 5
QUERY_WIDTH = 200
PUBLISHED = "Semble, published"


@dataclass(frozen=True)
class Hit:
    path: str
    start_line: int
    end_line: int
    score: float


@dataclass(frozen=True)
class Outcome:
    """What a search returned for one case."""

    corpus: Corpus
    case: Case
    hits: tuple[Hit, ...]

    @property
    def scores(self) -> dict[str, float]:
        return SCORING[self.corpus.suite].score(self.hits, self.case.targets)


_GROUPINGS: dict[str, Callable[[Outcome], str]] = {
    "repository": lambda outcome: outcome.corpus.name,
    "language": lambda outcome: outcome.corpus.language,
    "category": lambda outcome: outcome.case.category,
    "suite": lambda outcome: outcome.corpus.suite,
}


def report(outcomes: Sequence[Outcome], misses: int = 0) -> str:
    """Render a section for each suite, ending in its overall figures."""
    blocks = []
    for suite, members in grouped(outcomes, "suite").items():
        blocks.append(f"## {suite}")
        blocks += _worst(members, misses)
        for grouping in _GROUPINGS:
            groups = grouped(members, grouping)
            if len(groups) > 1 or grouping == "suite":
                blocks.append(_table(grouping, groups))
    return "\n\n".join(blocks)


def summary(outcomes: Sequence[Outcome]) -> dict[str, dict[str, float]]:
    """Return each suite's overall figures."""
    return {suite: averages(members) for suite, members in grouped(outcomes, "suite").items()}


def grouped(outcomes: Sequence[Outcome], grouping: str) -> dict[str, list[Outcome]]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[_GROUPINGS[grouping](outcome)].append(outcome)
    return dict(sorted(groups.items()))


def averages(outcomes: Sequence[Outcome], published: bool = True) -> dict[str, float]:
    """Average outcomes of one suite by that suite's rule."""
    scoring = SCORING[outcomes[0].corpus.suite]
    figures = {
        metric: scoring.average((o.corpus.name, o.scores[metric]) for o in outcomes)
        for metric in scoring.metrics
    }
    theirs = [(o.corpus.name, x) for o in outcomes if (x := o.corpus.published_ndcg10) is not None]
    if published and theirs:
        figures[PUBLISHED] = scoring.average(theirs)
    return figures


def _table(grouping: str, groups: dict[str, list[Outcome]]) -> str:
    rows = []
    for name, members in groups.items():
        # Semble's figures are for whole repositories, so they cannot be split by category.
        figures = averages(members, published=grouping != "category")
        rows.append([name, str(len(members)), *(f"{x:.3f}" for x in figures.values())])
    return table([grouping, "queries", *figures], rows)


def _worst(outcomes: Sequence[Outcome], count: int) -> list[str]:
    imperfect = [outcome for outcome in outcomes if min(outcome.scores.values()) < 1]
    imperfect.sort(key=lambda outcome: sum(outcome.scores.values()))
    return ["\n".join(_describe(outcome)) for outcome in imperfect[:count]]


def _describe(outcome: Outcome) -> Iterator[str]:
    case = outcome.case
    scores = ", ".join(f"{metric} {score:.2f}" for metric, score in outcome.scores.items())
    query = textwrap.shorten(case.query, QUERY_WIDTH)
    yield f"**{outcome.corpus.name}** ({case.category}; {scores}): {query}"
    for target in case.targets:
        lines = target.span or target.lines
        place = f"{target.path}:{min(lines)}-{max(lines)}" if lines else target.path
        rank = target_rank(outcome.hits, target)
        yield f"- wanted `{place}`: {f'rank {rank}' if rank else 'not found'}"
    for rank, hit in enumerate(outcome.hits[:HITS_PER_MISS], 1):
        yield f"- hit {rank}: `{hit.path}:{hit.start_line}-{hit.end_line}` ({hit.score:.3f})"
