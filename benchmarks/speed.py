"""Time symscout beside Semble, in turns, each from a fresh process and an empty index."""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from statistics import median, quantiles

import psutil

from benchmarks.markdown import table
from benchmarks.trees import Tree, TreeCache, add_cache_arguments
from benchmarks.usage import measure

TREES = {
    "scrapy": Tree("scrapy/scrapy", "11079cb1c85b9e75a39a7269943c69d1a975d485"),
    "sympy": Tree("sympy/sympy", "e950d313a932bc6cccbc95376b3821cd2f8b5af4"),
    "symfony": Tree("symfony/symfony", "5feb7493c372384d78b4931bb76f73c83f49f50e"),
}
PROJECT = Path(__file__).resolve().parent.parent

Figures = dict[str, float]


@dataclass(frozen=True)
class Tool:
    name: str
    python: Path
    environment: dict[str, str]


def run_once(tool: Tool, tree: Path) -> Figures:
    """Index in one process and query in a second, so that queries add nothing to the first."""
    model = str(files("symscout") / "models" / "bundled")
    env = os.environ | tool.environment
    probe = [str(tool.python), "-m", "benchmarks.probe", tool.name]
    # Beside the tree, because the system's temporary folder may be held in memory.
    with tempfile.TemporaryDirectory(dir=tree.parent) as store:
        places = [str(tree), store, model]
        usage = measure([*probe, "cold", *places], PROJECT, env)
        size = sum(file.stat().st_size for file in Path(store).rglob("*") if file.is_file())
        warm = json.loads(subprocess.check_output([*probe, "warm", *places], cwd=PROJECT, env=env))
    return {
        "first answer, wall s": usage.output_wall,
        "first answer, CPU s": usage.output_cpu,
        "exit, wall s": usage.exit_wall,
        "exit, CPU s": usage.exit_cpu,
        "peak memory, MB": usage.peak_memory / 1e6,
        "index size, MB": size / 1e6,
        "warm query median, ms": median(warm) * 1e3,
        "warm query p95, ms": quantiles(warm, n=20, method="inclusive")[-1] * 1e3,
    }


def compare(tools: Sequence[Tool], tree: Path, rounds: int) -> dict[str, list[Figures]]:
    # Whichever tool went first would otherwise pay for bringing the tree into the page cache.
    for file in tree.rglob("*"):
        if file.is_file():
            file.read_bytes()
    runs: dict[str, list[Figures]] = {tool.name: [] for tool in tools}
    for number in range(1, rounds + 1):
        for tool in tools if number % 2 else reversed(tools):
            print(f"[{number}/{rounds}] {tree.name} {tool.name}", file=sys.stderr)
            runs[tool.name].append(run_once(tool, tree))
    return runs


def comparison_table(ours: Sequence[Figures], theirs: Sequence[Figures]) -> str:
    rows = []
    for figure in ours[0]:
        mine, peers = ([run[figure] for run in runs] for runs in (ours, theirs))
        rows.append([figure, _spread(mine), _spread(peers), f"{median(mine) / median(peers):.2f}"])
    return table(["median (least-most)", "symscout", "Semble", "symscout / Semble"], rows)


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
    return f"{median(values):.1f} ({min(values):.1f}-{max(values):.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    add_cache_arguments(parser)
    parser.add_argument(
        "--semble-python", type=Path, required=True, help="an interpreter that has Semble"
    )
    parser.add_argument(
        "--semble-workers",
        type=int,
        default=0,
        help="its SEMBLE_INDEX_WORKERS: 0, as in its library, is one process; its CLI uses 4",
    )
    parser.add_argument("--tree", default=",".join(TREES), help="any of %(default)s")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each tool on each tree")
    args = parser.parse_args()
    names = args.tree.split(",")
    if not TREES.keys() >= set(names):
        parser.error(f"--tree: choose from {', '.join(TREES)}")
    if args.rounds < 1:
        parser.error("--rounds: at least 1")

    semble_environment = {"SEMBLE_INDEX_WORKERS": str(args.semble_workers), "HF_HUB_OFFLINE": "1"}
    tools = [
        # A daemon's work would fall outside the measured processes.
        Tool("symscout", Path(sys.executable), {"SYMSCOUT_DAEMON": "0"}),
        Tool("semble", args.semble_python.absolute(), semble_environment),
    ]
    cache = TreeCache(args.clones, args.work)
    print(f"{hardware()}. Rounds: {args.rounds}. Semble's workers: {args.semble_workers}.")
    for name in names:
        with cache.checkout(TREES[name]) as tree:
            runs = compare(tools, tree, args.rounds)
        print(f"\n## {name} at {TREES[name].commit[:12]}\n")
        print(comparison_table(runs["symscout"], runs["semble"]), flush=True)


if __name__ == "__main__":
    main()
