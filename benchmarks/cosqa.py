"""Score search on the test set of CoSQA, web queries about Python. It is never fitted on."""

import argparse
import json
from pathlib import Path
from statistics import fmean

import symscout
from benchmarks.markdown import table
from benchmarks.metrics import mrr_at_10
from benchmarks.suites import Target
from benchmarks.trees import Tree, TreeCache, add_cache_arguments

DATA = Tree("Jun-jie-Huang/CoCLR", "14ebcacf9e9bc3e7109102632bc63047876f27d2", "data/search")


def write_functions(functions: dict[str, int], folder: Path) -> None:
    """Each in a file of its own, whose name says nothing."""
    folder.mkdir(exist_ok=True)
    for code, number in functions.items():
        if not (file := folder / f"{number}.py").exists():
            file.write_text(f"{code}\n", "utf-8")


def score(repo: symscout.Repository, cases: list[dict], mode: str) -> str:
    def reciprocal_rank(case: dict) -> float:
        hits = repo.run(symscout.SearchCode(query=case["doc"], mode=mode, limit=10)).hits
        return mrr_at_10(hits, [Target(f"{case['retrieval_idx']}.py")])

    return f"{fmean(map(reciprocal_rank, cases)):.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cosqa", description=__doc__)
    add_cache_arguments(parser)
    args = parser.parse_args()
    cache = TreeCache(args.clones, args.work)
    with cache.checkout(DATA) as data:
        cases = json.loads((data / "cosqa-retrieval-test-500.json").read_bytes())
        folder = args.work / "cosqa"
        write_functions(json.loads((data / "code_idx_map.txt").read_bytes()), folder)
    with cache.open(folder, DATA, embeddings_backend="static") as repo:
        rows = [["keyword", score(repo, cases, "keyword")], ["table", score(repo, cases, "hybrid")]]
    with cache.open(folder, DATA) as repo:
        repo.run(symscout.RefreshIndex(wait=True))
        rows.append(["settled", score(repo, cases, "hybrid")])
    print(table(["search", "MRR@10"], rows))


if __name__ == "__main__":
    main()
