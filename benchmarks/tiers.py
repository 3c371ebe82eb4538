"""What a tier of models buys and costs, beside the default, on some repositories of a suite."""

import argparse
import re
import sys
import tempfile
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

import psutil

import symscout
from benchmarks.markdown import table
from benchmarks.metrics import mrr_at_10
from benchmarks.suites import Corpus, add_label_arguments, load
from benchmarks.trees import TreeCache, add_cache_arguments

_FAILURE = re.compile("This is without|No new descriptions")


class Run(NamedTuple):
    scores: list[float]
    # CPU seconds, of all the queries together.
    query_seconds: float
    # The symbols that `index --wait` had to embed or describe, and the CPU seconds that it took.
    filled: float
    fill_seconds: float


def cpu_seconds() -> float:
    """Of this process and its children, which other work on the machine hardly changes."""
    own = psutil.Process()
    return sum(sum(each.cpu_times()[:4]) for each in (own, *own.children()))


def symbols_to_fill(repo: symscout.Repository, settings: dict[str, str]) -> float:
    if settings.get("descriptions_enabled"):
        return repo.run(symscout.FindUndocumentedSymbols()).total
    stats = repo.run(symscout.GetIndexStats())
    return stats.symbols * (1 - stats.embedded)


def fill(repo: symscout.Repository, settings: dict[str, str]) -> tuple[float, float]:
    """A tier is charged for what it adds to an index, and the default for the whole index."""
    left = symbols_to_fill(repo, settings) if settings else None
    started = cpu_seconds()
    repo.run(symscout.RefreshIndex(wait=True))
    seconds = cpu_seconds() - started
    return repo.run(symscout.GetIndexStats()).symbols if left is None else left, seconds


def run(corpus: Corpus, cache: TreeCache, home: Path, settings: dict[str, str]) -> Run:
    with (
        cache.checkout(corpus.tree) as folder,
        symscout.open(folder, home=home, default_model_folder=cache.model, **settings) as repo,
    ):
        filled, fill_seconds = fill(repo, settings)
        repo.run(symscout.SearchCode(query="load every model"))
        started = cpu_seconds()
        pages = [repo.run(symscout.SearchCode(query=case.query, limit=10)) for case in corpus.cases]
        query_seconds = cpu_seconds() - started
    warnings = [warning for page in pages for warning in page.warnings]
    if failures := [warning for warning in warnings if _FAILURE.search(warning)]:
        sys.exit(f"the tier did not run as asked: {failures[0]}")
    pairs = zip(pages, corpus.cases, strict=True)
    scores = [mrr_at_10(page.hits, case.targets) for page, case in pairs]
    return Run(scores, query_seconds, filled, fill_seconds)


def row(name: str, runs: list[Run], defaults: list[Run]) -> list[str]:
    pairs = zip(runs, defaults, strict=True)
    gains = [a - b for own, base in pairs for a, b in zip(own.scores, base.scores, strict=True)]
    fills = [each for each in runs if each.filled]
    fill_seconds = sum(each.fill_seconds for each in fills)
    return [
        name,
        f"{fmean(score for each in runs for score in each.scores):.3f}",
        f"{fmean(gains):+.3f} ({stdev(gains) / len(gains) ** 0.5:.3f})",
        f"{sum(each.filled for each in fills) / fill_seconds:.1f}" if fills else "",
        f"{1000 * sum(each.query_seconds for each in runs) / len(gains):.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tiers", description=__doc__)
    add_label_arguments(parser)
    add_cache_arguments(parser)
    parser.add_argument("tiers", nargs="+", metavar="SETTING=VALUE[,SETTING=VALUE]")
    parser.set_defaults(suite=["questions"])
    args = parser.parse_args()

    cache = TreeCache(args.clones, args.work)
    corpora = load(args.labels, args.suite, args.language, args.repo)
    with tempfile.TemporaryDirectory() as empty:
        defaults = [run(corpus, cache, Path(empty), {}) for corpus in corpora]
    rows = [row("default", defaults, defaults)]
    for tier in args.tiers:
        settings = dict(pair.split("=", 1) for pair in tier.split(","))
        # The tiers share one data folder, so what a model has done is not done again.
        runs = [run(corpus, cache, cache.work / "tiers", settings) for corpus in corpora]
        rows.append(row(tier, runs, defaults))
        print(*rows[-1], file=sys.stderr)
    header = ["tier", "MRR@10", "change (standard error)", "symbols a CPU s", "CPU ms a query"]
    print(f"{sum(len(corpus.cases) for corpus in corpora)} queries\n\n{table(header, rows)}")


if __name__ == "__main__":
    main()
