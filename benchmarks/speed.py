"""Time symscout beside its peers, in turns, each from a fresh process and an empty index."""

import argparse
import os
import platform
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from benchmarks.contestants import Figures, run_codegraph, run_semble, run_symscout
from benchmarks.markdown import table
from benchmarks.trees import Tree, TreeCache, add_cache_arguments

TREES = {
    "scrapy": Tree("scrapy/scrapy", "11079cb1c85b9e75a39a7269943c69d1a975d485"),
    "sympy": Tree("sympy/sympy", "e950d313a932bc6cccbc95376b3821cd2f8b5af4"),
    "symfony": Tree("symfony/symfony", "5feb7493c372384d78b4931bb76f73c83f49f50e"),
}

Contestant = Callable[[Path], Figures]


def compare(tools: Mapping[str, Contestant], tree: Path, rounds: int) -> dict[str, list[Figures]]:
    # Whichever tool went first would otherwise pay for bringing the tree into the page cache.
    for file in tree.rglob("*"):
        if file.is_file():
            file.read_bytes()
    runs: dict[str, list[Figures]] = {name: [] for name in tools}
    for number in range(1, rounds + 1):
        for name in tools if number % 2 else reversed(list(tools)):
            print(f"[{number}/{rounds}] {tree.name} {name}", file=sys.stderr)
            runs[name].append(tools[name](tree))
    return runs


def comparison_table(runs: Mapping[str, Sequence[Figures]]) -> str:
    """The first tool's figures, then each other's with the ratio of the first's to them."""
    (name, ours), *peers = runs.items()
    rows = []
    for figure in ours[0]:
        mine = [run[figure] for run in ours]
        rows.append(row := [figure, _spread(mine)])
        for _, theirs in peers:
            values = [run[figure] for run in theirs if figure in run]
            row += [_spread(values), f"{median(mine) / median(values):.2f}"] if values else ["", ""]
    header = [title for peer, _ in peers for title in (peer, "ratio")]
    return table(["median (least-most)", name, *header], rows)


def hardware() -> str:
    processor = platform.processor() or platform.machine()
    if (cpuinfo := Path("/proc/cpuinfo")).exists():
        models = (line for line in cpuinfo.read_text().splitlines() if "model name" in line)
        processor = next((line.partition(":")[2].strip() for line in models), processor)
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"{processor}, {os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}, "
        f"Python {platform.python_version()}; load average {os.getloadavg()[0]:.1f} at the start"
    )


def _spread(values: Sequence[float]) -> str:
    places = 2 if median(values) < 10 else 1
    return f"{median(values):.{places}f} ({min(values):.{places}f}-{max(values):.{places}f})"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    add_cache_arguments(parser)
    parser.add_argument("--semble-python", type=Path, help="an interpreter that has Semble")
    parser.add_argument("--codegraph", type=Path, help="CodeGraph's command")
    parser.add_argument(
        "--semble-workers",
        type=int,
        default=0,
        help="its SEMBLE_INDEX_WORKERS: 0, as in its library, is one process; its CLI uses 4",
    )
    parser.add_argument("--tree", default=",".join(TREES), help="any of %(default)s")
    parser.add_argument(
        "--settle",
        default="sympy",
        help="the trees that the transformer reads whole, once, before the warm requests",
    )
    parser.add_argument("--rounds", type=int, default=3, help="runs of each tool on each tree")
    args = parser.parse_args()
    names = args.tree.split(",")
    if not TREES.keys() >= set(names):
        parser.error(f"--tree: choose from {', '.join(TREES)}")
    if args.rounds < 1:
        parser.error("--rounds: at least 1")

    peers: dict[str, Contestant] = {}
    if args.semble_python:
        peers["Semble"] = partial(run_semble, args.semble_python.absolute(), args.semble_workers)
    if args.codegraph:
        peers["CodeGraph"] = partial(run_codegraph, args.codegraph.absolute())
    cache = TreeCache(args.clones, args.work)
    # A first answer is timed with the model already downloaded.
    os.environ["SYMSCOUT_DEFAULT_MODEL_FOLDER"] = str(cache.model)
    print(f"{hardware()}. Rounds: {args.rounds}. Semble's workers: {args.semble_workers}.")
    for name in names:
        with cache.checkout(TREES[name]) as tree:
            settled = cache.home(TREES[name]) if name in args.settle.split(",") else None
            ours = {"symscout": partial(run_symscout, settled=settled)}
            runs = compare(ours | peers, tree, args.rounds)
        print(f"\n## {name} at {TREES[name].commit[:12]}\n")
        print(comparison_table(runs), flush=True)


if __name__ == "__main__":
    main()
