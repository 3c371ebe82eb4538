"""What `ask` replies by default to questions that are labelled with definitions."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple
from unittest.mock import patch

import symscout
from benchmarks.markdown import share, table
from benchmarks.suites import EVERYDAY, Corpus
from benchmarks.trees import TreeCache
from benchmarks.verdicts import OWN, cases_for, holds_label
from symscout.operations.framework.text import CHARS_PER_TOKEN, to_text
from symscout.search import confidence
from symscout.search.confidence import Fitted, Strength

SUITES = ("questions", EVERYDAY, "reworded")


class Reply(NamedTuple):
    suite: str
    origin: str
    is_complete: bool
    is_weak: bool
    shows_label: bool
    # The first thing quoted is labelled.
    leads_with_label: bool
    source_tokens: float
    tokens: float


def replies(corpus: Corpus, corpora: Sequence[Corpus], cache: TreeCache) -> Iterator[Reply]:
    with cache.checkout(corpus.tree) as folder, cache.open(folder, corpus.tree) as repo:
        repo.run(symscout.RefreshIndex(wait=True))
        for origin, case in cases_for(corpus, corpora):
            answer = repo.run(symscout.AskCode(question=case.query))
            first = [item for item in answer.evidence if item.symbol == answer.evidence[0].symbol]
            yield Reply(
                corpus.suite,
                origin,
                is_complete=answer.coverage.status == "complete",
                is_weak=answer.match is Strength.WEAK,
                shows_label=holds_label(answer.evidence, case),
                leads_with_label=holds_label(first, case),
                source_tokens=sum(len(item.source) for item in answer.evidence) / CHARS_PER_TOKEN,
                tokens=len(to_text(answer.lines())) / CHARS_PER_TOKEN,
            )


def report(corpora: Sequence[Corpus], cache: TreeCache, weights: Mapping[str, Fitted]) -> str:
    """`weights` gives those to use for each repository."""
    groups: dict[tuple[str, str], list[Reply]] = {}
    for corpus in (corpus for corpus in corpora if corpus.suite in SUITES):
        with patch.object(confidence, "shipped_weights", return_value=weights[corpus.repository]):
            for reply in replies(corpus, corpora, cache):
                groups.setdefault((reply.suite, reply.origin), []).append(reply)
    heading = ["ask", "asked", "complete", "weak", "shown", "shown if complete"]
    heading += ["first if complete", "shown if not", "source tokens", "tokens"]
    rows = [[f"{suite}, {origin}", *_figures(group)] for (suite, origin), group in groups.items()]
    return table(heading, rows)


def _figures(group: Sequence[Reply]) -> list[str]:
    own = [reply for reply in group if reply.origin == OWN]
    return [
        str(len(group)),
        share([reply.is_complete for reply in group]),
        share([reply.is_weak for reply in group]),
        share([reply.shows_label for reply in own]),
        share([reply.shows_label for reply in own if reply.is_complete]),
        share([reply.leads_with_label for reply in own if reply.is_complete]),
        share([reply.shows_label for reply in own if not reply.is_complete]),
        f"{fmean(reply.source_tokens for reply in group):.0f}",
        f"{fmean(reply.tokens for reply in group):.0f}",
    ]
