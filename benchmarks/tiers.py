"""What a tier of models buys and costs, beside the default, on some repositories of a suite."""

import argparse
import sys
import time
from statistics import fmean, median, stdev
from typing import NamedTuple

import symscout
from benchmarks.markdown import table
from benchmarks.metrics import ndcg_at_10
from benchmarks.suites import Corpus, add_label_arguments, load
from benchmarks.trees import TreeCache, add_cache_arguments


class Run(NamedTuple):
    # For each query.
    scores: list[float]
    seconds: list[float]
    # Of the work that `index --wait` had to do for the models, once they had loaded.
    items: int
    fill_seconds: float


def run(corpus: Corpus, cache: TreeCache, settings: dict[str, str]) -> Run:
    """All tiers share one data folder, so what a model has done is not done again."""
    with (
        cache.checkout(corpus.tree) as folder,
        symscout.open(folder, home=cache.work / "tiers", **settings) as repo,
    ):
        symbols = repo.run(symscout.GetIndexStats()).symbols
        if settings.get("descriptions_enabled"):
            symbols = repo.run(symscout.FindUndocumentedSymbols()).total
        started = time.perf_counter()
        warnings = repo.run(symscout.RefreshIndex(wait=True)).warnings
        measured = Run([], [], symbols, time.perf_counter() - started)
        warnings += repo.run(symscout.SearchCode(query="load every model")).warnings
        for case in corpus.cases:
            started = time.perf_counter()
            found = repo.run(symscout.SearchCode(query=case.query, limit=10))
            measured.seconds.append(time.perf_counter() - started)
            measured.scores.append(ndcg_at_10(found.hits, case.targets))
    if failures := [warning for warning in warnings if "model" in warning or "without" in warning]:
        sys.exit(f"the tier did not run as asked: {failures[0]}")
    return measured


def row(name: str, runs: list[Run], defaults: list[Run]) -> list[str]:
    pairs = zip(runs, defaults, strict=True)
    gains = [a - b for own, base in pairs for a, b in zip(own.scores, base.scores, strict=True)]
    return [
        name,
        f"{fmean(score for each in runs for score in each.scores):.3f}",
        f"{fmean(gains):+.3f} ({stdev(gains) / len(gains) ** 0.5:.3f})",
        f"{sum(each.items for each in runs) / sum(each.fill_seconds for each in runs):.1f}",
        f"{1000 * median(seconds for each in runs for seconds in each.seconds):.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tiers", description=__doc__)
    add_label_arguments(parser)
    add_cache_arguments(parser)
    parser.add_argument("tiers", nargs="+", metavar="SETTING=VALUE[,SETTING=VALUE]")
    parser.set_defaults(suite=["semble"])
    args = parser.parse_args()

    cache = TreeCache(args.clones, args.work)
    corpora = load(args.labels, args.suite, args.language, args.repo)
    defaults = [run(corpus, cache, {}) for corpus in corpora]
    rows = [row("default", defaults, defaults)]
    for tier in args.tiers:
        settings = dict(pair.split("=", 1) for pair in tier.split(","))
        rows.append(row(tier, [run(corpus, cache, settings) for corpus in corpora], defaults))
        print(*rows[-1], file=sys.stderr)
    header = ["tier", "NDCG@10", "change (standard error)", "symbols a second", "median query, ms"]
    print(f"{sum(len(corpus.cases) for corpus in corpora)} queries\n\n{table(header, rows)}")


if __name__ == "__main__":
    main()
