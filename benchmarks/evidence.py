"""How often `ask` quotes a line that the commit went on to change, and how long its replies are."""

import argparse
import sys
import time
from collections.abc import Iterator
from statistics import fmean, median
from typing import NamedTuple

import symscout
from benchmarks.markdown import table
from benchmarks.suites import Corpus, add_label_arguments, in_commit_order, load
from benchmarks.trees import TreeCache, add_cache_arguments
from symscout.operations.framework.text import to_text


class Outcome(NamedTuple):
    quotes_a_change: bool
    characters: int
    seconds: float


def ask(corpus: Corpus, cache: TreeCache, budget: int) -> Iterator[Outcome]:
    with (
        cache.checkout(corpus.tree) as folder,
        cache.open(folder, corpus.tree) as repo,
    ):
        repo.run(symscout.RefreshIndex(wait=True))
        for case in corpus.cases:
            started = time.perf_counter()
            answer = repo.run(symscout.AskCode(question=case.query, budget=budget))
            seconds = time.perf_counter() - started
            changed = {(target.path, line) for target in case.targets for line in target.lines}
            quoted = {
                (e.path, n) for e in answer.evidence for n in range(e.start_line, e.end_line + 1)
            }
            yield Outcome(bool(changed & quoted), len(to_text(answer.lines())), seconds)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.evidence", description=__doc__)
    add_label_arguments(parser)
    add_cache_arguments(parser)
    parser.add_argument("--budget", type=int, default=2000, help="tokens (default: %(default)s)")
    parser.set_defaults(suite=["history"])
    args = parser.parse_args()

    cache, by_name = TreeCache(args.clones, args.work), dict[str, list[Outcome]]()
    for corpus in in_commit_order(load(args.labels, args.suite, args.language, args.repo), cache):
        print(corpus.suite, corpus.name, file=sys.stderr)
        by_name.setdefault(corpus.name, []).extend(ask(corpus, cache, args.budget))
    figures = {}
    for name, outcomes in by_name.items():
        hits, lengths, seconds = zip(*outcomes, strict=True)
        figures[name] = fmean(hits), median(lengths), 1000 * median(seconds)
    figures["mean"] = tuple(map(fmean, zip(*figures.values(), strict=True)))
    rows = [[name, f"{a:.3f}", f"{b:.0f}", f"{c:.1f}"] for name, (a, b, c) in figures.items()]
    print(table(["repository", "quotes a changed line", "median characters", "median ms"], rows))


if __name__ == "__main__":
    main()
