"""Score symscout's search on the labelled ranking suites."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import symscout
from benchmarks.metrics import SCORING
from benchmarks.ranking_report import Hit, Outcome, report, summary
from benchmarks.suites import Corpus, add_label_arguments, in_commit_order, load
from benchmarks.trees import TreeCache, add_cache_arguments


def search(
    corpus: Corpus, cache: TreeCache, mode: str = "hybrid", **settings: str
) -> Iterator[Outcome]:
    """Bring the corpus's index up to date, then ask each of its queries."""
    limit = SCORING[corpus.suite].limit
    with (
        cache.checkout(corpus.tree) as folder,
        cache.open(folder, corpus.tree, **settings) as repo,
    ):
        repo.run(symscout.RefreshIndex(wait=True))
        for case in corpus.cases:
            found = repo.run(symscout.SearchCode(query=case.query, mode=mode, limit=limit)).hits
            hits = tuple(Hit(hit.path, hit.start_line, hit.end_line, hit.score) for hit in found)
            yield Outcome(corpus, case, hits)


def write_json(outcomes: Sequence[Outcome], file: Path) -> None:
    queries = [
        {
            "suite": outcome.corpus.suite,
            "repository": outcome.corpus.name,
            "language": outcome.corpus.language,
            "commit": outcome.corpus.tree.commit,
            **asdict(outcome.case),
            "scores": outcome.scores,
            "hits": [asdict(hit) for hit in outcome.hits],
        }
        for outcome in outcomes
    ]
    file.write_text(json.dumps({"summary": summary(outcomes), "queries": queries}, indent=1))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ranking", description=__doc__)
    add_label_arguments(parser)
    add_cache_arguments(parser)
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write every query's hits")
    parser.add_argument(
        "--misses", type=int, default=0, metavar="N", help="show each suite's N worst queries"
    )
    parser.add_argument("--mode", default="hybrid", help="hybrid, keyword or vector")
    parser.add_argument("--backend", default="auto", help="static is the bundled table alone")
    args = parser.parse_args()

    corpora = load(args.labels, args.suite, args.language, args.repo)
    if not corpora:
        parser.error("no repository matches --suite, --language and --repo")
    cache = TreeCache(args.clones, args.work)
    outcomes: list[Outcome] = []
    for number, corpus in enumerate(in_commit_order(corpora, cache), 1):
        print(f"[{number}/{len(corpora)}] {corpus.suite} {corpus.name}", file=sys.stderr)
        outcomes += search(corpus, cache, args.mode, embeddings_backend=args.backend)
    print(report(outcomes, args.misses))
    if args.json:
        write_json(outcomes, args.json)


if __name__ == "__main__":
    main()
