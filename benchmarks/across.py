"""Compare a search over several registered repositories with one index built over them all."""

import argparse
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean, median, quantiles, stdev

import symscout
from benchmarks.markdown import table
from benchmarks.metrics import TOP_HITS, ndcg_at_10
from benchmarks.ranking_report import Hit
from benchmarks.suites import Corpus, load
from benchmarks.trees import TreeCache, add_cache_arguments

# Small and mid-sized, in ten languages.
REPOSITORIES = "axios,chi,flask,gson,guzzle,libuv,plug,serde,sinatra,trpc"
POOLED, ONE_INDEX = "search-all", "one index"

# Each hit, with the name of its repository.
Found = list[tuple[str, Hit]]
Search = Callable[[str], Found]


def lay_out(corpora: Sequence[Corpus], cache: TreeCache) -> Path:
    """Copy the trees side by side, so that every way of searching sees the very same files."""
    parent = cache.work.resolve() / "across" / "+".join(corpus.name for corpus in corpora)
    for corpus in corpora:
        if not (parent / corpus.name).exists():
            with cache.checkout(corpus.tree) as folder:
                draft = parent.with_name("draft")
                shutil.rmtree(draft, ignore_errors=True)
                shutil.copytree(folder, draft, symlinks=True)
                parent.mkdir(exist_ok=True)
                draft.rename(parent / corpus.name)
    return parent


def searches(repo: symscout.Repository, names: Sequence[str]) -> dict[str, Search]:
    """`repo` is the folder that holds the others, each of which is registered."""

    def pooled(query: str, repos: Sequence[str] = names) -> Found:
        result = repo.run(symscout.SearchAcrossRepos(query=query, repos=repos, limit=TOP_HITS))
        if len(result.searched) < len(repos):
            sys.exit("\n".join(result.warnings))
        return [(h.repo, Hit(h.path, h.start_line, h.end_line, h.score)) for h in result.hits]

    def one_index(query: str) -> Found:
        hits = repo.run(symscout.SearchCode(query=query, limit=TOP_HITS)).hits
        split = ((hit, *hit.path.split("/", 1)) for hit in hits)
        return [(name, Hit(path, h.start_line, h.end_line, h.score)) for h, name, path in split]

    def merged(query: str) -> Found:
        found = [hit for name in names for hit in pooled(query, [name])]
        return sorted(found, key=lambda each: -each[1].score)[:TOP_HITS]

    return {POOLED: pooled, ONE_INDEX: one_index, "separate, merged by score": merged}


def only_from(name: str, found: Found) -> list[Hit]:
    """A hit from another repository keeps its rank, and matches no target."""
    return [hit if repo == name else Hit("\0", 0, 0, hit.score) for repo, hit in found]


def compare(corpora: Sequence[Corpus], ways: dict[str, Search]) -> str:
    scores: dict[tuple[str, str], list[float]] = defaultdict(list)
    times: dict[str, list[float]] = defaultdict(list)
    for search in ways.values():
        search("warm up")
    # The ways take turns, so that they share whatever else the machine is doing.
    for corpus in corpora:
        for case in corpus.cases:
            for way, search in ways.items():
                start = time.perf_counter()
                found = search(case.query)
                times[way].append(1000 * (time.perf_counter() - start))
                hits = only_from(corpus.name, found)
                scores[way, corpus.name].append(ndcg_at_10(hits, case.targets))

    names = [corpus.name for corpus in corpora]
    means = {way: [fmean(scores[way, name]) for name in names] for way in ways}
    rows = [[name, *(f"{means[way][n]:.3f}" for way in ways)] for n, name in enumerate(names)]
    rows += [
        ["mean NDCG@10", *(f"{fmean(means[way]):.3f}" for way in ways)],
        ["median ms", *(f"{median(times[way]):.1f}" for way in ways)],
        ["95th percentile ms", *(f"{quantiles(times[way], n=20)[-1]:.1f}" for way in ways)],
    ]
    gaps = [ours - theirs for ours, theirs in zip(means[POOLED], means[ONE_INDEX], strict=True)]
    return (
        f"{table(['', *ways], rows)}\n\n{len(times[POOLED])} queries. {POOLED} less {ONE_INDEX}: "
        f"{fmean(gaps):+.3f}, standard error {stdev(gaps) / len(gaps) ** 0.5:.3f} by repository."
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.across", description=__doc__)
    parser.add_argument("--labels", type=Path, required=True, help="folder of labelled suites")
    parser.add_argument("--repo", default=REPOSITORIES, help="of Semble's (default: %(default)s)")
    parser.add_argument("--backend", default="static", help="auto adds the transformer")
    add_cache_arguments(parser)
    args = parser.parse_args()

    names = sorted(set(args.repo.split(",")))
    corpora = sorted(load(args.labels, ["semble"], names=names), key=lambda corpus: corpus.name)
    if len(corpora) < max(len(names), 2):
        parser.error("--repo must name two or more repositories of the semble suite")
    cache = TreeCache(args.clones, args.work)
    parent = lay_out(corpora, cache)
    roots = [parent / name for name in names]
    settings = {
        "repo_roots": roots,
        "embeddings_backend": args.backend,
        "default_model_folder": cache.model,
    }
    with symscout.open(parent, home=parent.with_name("home"), **settings) as repo:
        print(compare(corpora, searches(repo, names)))


if __name__ == "__main__":
    main()
