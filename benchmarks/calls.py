"""Score `find_references` against the call sites that compilers found."""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import symscout
from benchmarks.markdown import table
from benchmarks.trees import Tree, TreeCache, add_cache_arguments

Site = tuple[str, int]


@dataclass(frozen=True)
class Outcome:
    """One function's callers: those that the compiler gave, and ours with their reasons."""

    target: str
    wanted: frozenset[Site]
    found: dict[Site, str]

    @property
    def right(self) -> int:
        return len(self.wanted & self.found.keys())


def ask(labels: dict[str, Any], cache: TreeCache) -> Iterator[Outcome]:
    tree, root = Tree(labels["github"], labels["commit"]), labels["root"]
    judged = set(labels["files"])
    with (
        cache.checkout(tree) as folder,
        symscout.open(folder, home=cache.home(tree), embeddings_backend="none") as repo,
    ):
        for target in labels["targets"]:
            place = f"{target['path']}:{target['line']}"
            unknown = {(path, line) for path, line in target["unknown"]}
            request = symscout.FindReferences(symbol=place, kinds=["call"], limit=10_000)
            try:
                references = repo.run(request).references
            except symscout.SymscoutError:
                references = []
            found = {
                site: reference.reason
                for reference in references
                if (site := (reference.path, reference.line)) not in unknown and site[0] in judged
            }
            wanted = frozenset((path, line) for path, line in target["callers"])
            yield Outcome(f"{place.removeprefix(root)} {target['name']}", wanted, found)


def figures(outcomes: Sequence[Outcome]) -> list[float]:
    """Macro precision (over targets with an answer) and recall, then the micro figures."""
    right = sum(outcome.right for outcome in outcomes)
    return [
        fmean([outcome.right / len(outcome.found) for outcome in outcomes if outcome.found] or [0]),
        fmean(outcome.right / len(outcome.wanted) for outcome in outcomes),
        right / max(sum(len(outcome.found) for outcome in outcomes), 1),
        right / sum(len(outcome.wanted) for outcome in outcomes),
    ]


def misses(outcomes: Sequence[Outcome], count: int) -> Iterator[str]:
    def loss(outcome: Outcome) -> float:
        return outcome.right / len(outcome.wanted) + (
            outcome.right / len(outcome.found) if outcome.found else 1
        )

    for outcome in sorted((o for o in outcomes if loss(o) < 2), key=loss)[:count]:
        yield f"{outcome.target}: {outcome.right} of {len(outcome.wanted)}"
        for path, line in sorted(outcome.wanted - outcome.found.keys())[:2]:
            yield f"  missed {path}:{line}"
        for path, line in sorted(outcome.found.keys() - outcome.wanted)[:2]:
            yield f"  wrong {path}:{line} ({outcome.found[path, line]})"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.calls", description=__doc__)
    parser.add_argument("--labels", type=Path, required=True, help="folder of labelled suites")
    parser.add_argument("--repo", default="", help="only these, comma-separated")
    parser.add_argument("--misses", type=int, default=0, metavar="N", help="show the N worst")
    add_cache_arguments(parser)
    args = parser.parse_args()

    cache, scored = TreeCache(args.clones, args.work), {}
    for file in sorted((args.labels / "calls").glob("*.json")):
        if not args.repo or file.stem in args.repo.split(","):
            labels = json.loads(file.read_bytes())
            outcomes = list(ask(labels, cache))
            scored[f"{file.stem} ({labels['language']})"] = figures(outcomes)
            for line in misses(outcomes, args.misses):
                print(line)
    if not scored:
        parser.error("no labels match --labels and --repo")
    scored["mean"] = [fmean(column) for column in zip(*scored.values(), strict=True)]
    header = ["repository", "macro precision", "macro recall", "micro precision", "micro recall"]
    print(
        table(header, [[name, *(f"{value:.3f}" for value in row)] for name, row in scored.items()])
    )


if __name__ == "__main__":
    main()
