"""Compare `search-all` over a store of published repositories with searching clones of them all."""

import argparse
import json
import os
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path
from statistics import fmean, median, stdev
from typing import Any, NamedTuple
from unittest.mock import patch

import symscout
from benchmarks.across import Found, only_from
from benchmarks.markdown import table
from benchmarks.metrics import TOP_HITS, ndcg_at_10
from benchmarks.published_fit import fit
from benchmarks.ranking_report import Hit
from benchmarks.suites import Corpus, load
from symscout.core.deadline import Deadline
from symscout.core.filters import Filter
from symscout.core.preferences import Preferences
from symscout.multirepo.published.choosing import Wanted, likeliest_first
from symscout.multirepo.published.listing import published_repositories
from symscout.multirepo.published.summary import Summary
from symscout.search.pipeline import read_query
from symscout.sharing.object_store import ObjectStore

_MANY_REPOSITORIES = 3000
Options = Mapping[str, Any]


class Answer(NamedTuple):
    found: Found
    published_searched: int
    cpu_seconds: float


def cpu_seconds() -> float:
    """With that of the child processes that have ended."""
    return time.process_time() + sum(os.times()[2:4])


def ask(repo: symscout.Repository, query: str, **arguments: Any) -> Answer:
    start = cpu_seconds()
    result = repo.run(symscout.SearchAcrossRepos(query=query, limit=TOP_HITS, **arguments))
    if failures := [each for each in result.warnings if "Left out" in each or "Only what" in each]:
        sys.exit("\n".join(failures))
    found = [
        (hit.repo.partition("@")[0], Hit(hit.path, hit.start_line, hit.end_line, hit.score))
        for hit in result.hits
    ]
    return Answer(found, sum("@" in label for label in result.searched), cpu_seconds() - start)


def answers_of(
    queries: Sequence[str], answer: Callable[[str], Answer], file: Path
) -> dict[str, Answer]:
    """They are kept in a file as they come, so a run can be resumed and a fit costs no search."""
    known = {}
    for line in file.read_text("utf-8").splitlines() if file.exists() else ():
        query, found, *rest = json.loads(line)
        known[query] = Answer([(name, Hit(*hit)) for name, hit in found], *rest)
    with file.open("a", encoding="utf-8") as kept:
        for query in queries:
            if query not in known:
                known[query] = answer(query)
                found, *rest = known[query]
                hits = [(name, astuple(hit)) for name, hit in found]
                print(json.dumps([query, hits, *rest]), file=kept, flush=True)
    return known


def from_clones(
    queries: Sequence[str], roots: list[Path], work: Path, settings: Options
) -> dict[str, Answer]:
    """Their indexes start from the store, so nothing is embedded twice."""
    with symscout.open(roots[0], home=work / "clones", repo_roots=roots, **settings) as repo:
        return answers_of(queries, lambda q: ask(repo, q, published=0), work / "clones.jsonl")


@contextmanager
def without_clones(home: Path, settings: Options) -> Iterator[symscout.Repository]:
    with (
        tempfile.TemporaryDirectory() as empty,
        symscout.open(empty, home=home, **settings) as repo,
    ):
        yield repo


def from_store(queries: Sequence[str], work: Path, settings: Options) -> dict[str, Answer]:
    with without_clones(work / "store", settings) as repo:
        return answers_of(queries, lambda query: ask(repo, query), work / "store.jsonl")


def quality(
    corpora: Sequence[Corpus], every: int, clones: Mapping[str, Answer], store: Mapping[str, Answer]
) -> str:
    ways = clones, store

    def row(title: str, some: Sequence[Corpus]) -> list[str]:
        def score(corpus: Corpus, way: Mapping[str, Answer]) -> float:
            return fmean(
                ndcg_at_10(only_from(corpus.name, way[case.query].found), case.targets)
                for case in corpus.cases[::every]
            )

        queries = [case.query for corpus in some for case in corpus.cases[::every]]
        whole, chosen = ([score(corpus, way) for corpus in some] for way in ways)
        gaps = [ours - theirs for ours, theirs in zip(chosen, whole, strict=True)]
        same = fmean(_best(store[query]) == _best(clones[query]) for query in queries)
        return [
            title,
            str(len(queries)),
            f"{fmean(whole):.3f}",
            f"{fmean(chosen):.3f}",
            f"{fmean(gaps):+.3f} ± {stdev(gaps) / len(gaps) ** 0.5:.3f}",
            f"{fmean(store[query].published_searched for query in queries):.1f}",
            f"{same:.0%}",
        ]

    heading = ["", "Queries", "Clones", "Store", "Difference", "Fetched", "Same first hit"]
    rows = [row("Fitted half", corpora[::2]), row("Other half", corpora[1::2]), row("All", corpora)]
    costs = [1000 * median(answer.cpu_seconds for answer in way.values()) for way in ways]
    return "{}\n\nMedian CPU ms: {:.0f} for the clones, {:.0f} for the store.".format(
        table(heading, rows), *costs
    )


def _best(answer: Answer) -> list[tuple[str, str, int]]:
    return [(name, hit.path, hit.start_line) for name, hit in answer.found[:1]]


def timings(queries: Sequence[str], settings: Options) -> str:
    """Each query has a new data folder. The libraries and the model are loaded beforehand."""
    sizes: list[int] = []
    read_many = ObjectStore.read_many

    def counting(store: ObjectStore, most_bytes: Mapping[str, int]) -> list[bytes | None]:
        found = read_many(store, most_bytes)
        sizes.extend(len(data or b"") for data in found)
        return found

    def measured(repo: symscout.Repository, query: str) -> tuple[float, ...]:
        sizes.clear()
        start, answer = time.perf_counter(), ask(repo, query)
        seconds = time.perf_counter() - start
        return seconds, answer.cpu_seconds, sum(sizes) / 1e6, answer.published_searched

    runs = []
    with patch.object(ObjectStore, "read_many", counting):
        for query in (queries[0], *queries):
            with (
                tempfile.TemporaryDirectory() as home,
                without_clones(Path(home), settings) as repo,
            ):
                runs.append((measured(repo, query), measured(repo, query)))
    rows = [
        [
            title,
            *(f"{median(v):.2f} ({min(v):.2f} to {max(v):.2f})" for v in zip(*own, strict=True)),
        ]
        for title, own in zip(("Empty cache", "Warm"), zip(*runs[1:], strict=True), strict=True)
    ]
    return table([f"Median of {len(queries)}", "Seconds", "CPU seconds", "MB", "Searched"], rows)


def choosing_among_many(summaries: Mapping[str, bytes], query: str, work: Path) -> str:
    """The same summaries, each read many times over."""
    with tempfile.TemporaryDirectory(dir=work) as folder:
        files = [Path(folder, str(number)) for number in range(len(summaries))]
        for file, data in zip(files, summaries.values(), strict=True):
            file.write_bytes(data)

        def choose() -> None:
            read = (files[n % len(files)].read_bytes() for n in range(_MANY_REPOSITORIES))
            wanted = Wanted(read_query(query), Filter())
            likeliest_first(wanted, enumerate(map(Summary.decode, read)), Deadline())

        choose()
        start = cpu_seconds()
        choose()
        seconds = cpu_seconds() - start
        tracemalloc.start()
        choose()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    sizes = [len(data) / 1e3 for data in summaries.values()]
    return (
        f"A summary has {fmean(sizes):.0f} kB on average, and {max(sizes):.0f} at most. Choosing "
        f"among {_MANY_REPOSITORIES:,} takes {seconds:.2f} CPU seconds and {peak / 1e6:.0f} MB."
    )


def summaries_in(url: str) -> dict[str, bytes]:
    with ObjectStore(url, Preferences({}).settings(None), Deadline()) as store:
        listed = published_repositories(store)
        return {each.name: store.read(each.summary_name, each.summary_size) for each in listed}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.published", description=__doc__)
    parser.add_argument("--labels", type=Path, required=True, help="folder of labelled suites")
    parser.add_argument("--repositories", type=Path, required=True, help="of team_repositories")
    parser.add_argument("--store", required=True, help="where they are published")
    parser.add_argument("--work", type=Path, required=True, help="empty it after a change")
    parser.add_argument("--model", type=Path, help="the default transformer; else none is used")
    parser.add_argument("--every", type=int, default=1, help="ask only every nth query")
    parser.add_argument("--timed", type=int, default=7, help="queries to time from an empty cache")
    parser.add_argument("--fit", action="store_true", help="only print weights for the choice")
    args = parser.parse_args()

    corpora = sorted(load(args.labels, ["semble"]), key=lambda corpus: corpus.name)
    queries = [case.query for corpus in corpora for case in corpus.cases[:: args.every]]
    model = (
        {"default_model_folder": args.model.resolve()}
        if args.model
        else {"embeddings_backend": "static"}
    )
    settings, summaries = {"shared_index": args.store, **model}, summaries_in(args.store)
    (work := args.work.resolve()).mkdir(parents=True, exist_ok=True)
    roots = [args.repositories.resolve() / corpus.name for corpus in corpora]
    clones = from_clones(queries, roots, work, settings)
    if args.fit:
        fitted = (case.query for corpus in corpora[::2] for case in corpus.cases[:: args.every])
        leaders = {query: [name for name, _ in clones[query].found] for query in fitted}
        print(fit({name: Summary.decode(data) for name, data in summaries.items()}, leaders))
        return
    print(quality(corpora, args.every, clones, from_store(queries, work, settings)), end="\n\n")
    print(timings(queries[:: len(queries) // args.timed][: args.timed], settings), end="\n\n")
    print(choosing_among_many(summaries, queries[0], work))


if __name__ == "__main__":
    main()
