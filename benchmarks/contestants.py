"""One timed run of each tool on a tree, from an empty index."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from statistics import median, quantiles

from benchmarks.saving import seconds_from_saving
from benchmarks.usage import Usage, measure

PROJECT = Path(__file__).resolve().parent.parent

Figures = dict[str, float]


def run_symscout(tree: Path) -> Figures:
    with scratch_beside(tree) as home:
        figures = probe_symscout(tree, home)
        first, *later = seconds_from_saving(tree, home)
    return figures | {
        "first save to answer, ms": first * 1e3,
        "later save to answer, median ms": median(later) * 1e3,
        "that, % of the first answer": 100 * median(later) / figures["first answer, wall s"],
    }


def probe_symscout(tree: Path, home: Path) -> Figures:
    # A daemon's work would fall outside the measured processes.
    return _probe("symscout", Path(sys.executable), {"SYMSCOUT_DAEMON": "0"}, tree, home)


def run_semble(python: Path, workers: int, tree: Path) -> Figures:
    environment = {"SEMBLE_INDEX_WORKERS": str(workers), "HF_HUB_OFFLINE": "1"}
    with scratch_beside(tree) as store:
        return _probe("semble", python, environment, tree, store)


def run_codegraph(command: Path, tree: Path) -> Figures:
    """It writes its index into the tree, so it gets a copy."""
    script = '"$0" init --yes >/dev/null && "$0" query parse | grep -qi parse && echo answered'
    with scratch_beside(tree) as home:
        copy = shutil.copytree(tree, home / "tree", symlinks=True)
        environment = os.environ | {"HOME": str(home), "CODEGRAPH_TELEMETRY": "0"}
        usage = measure(["sh", "-c", script, str(command)], copy, environment)
        return _cost(usage, copy / ".codegraph")


@contextmanager
def scratch_beside(tree: Path) -> Iterator[Path]:
    """The system's temporary folder may be held in memory."""
    with tempfile.TemporaryDirectory(dir=tree.parent) as folder:
        yield Path(folder)


def _probe(tool: str, python: Path, variables: dict[str, str], tree: Path, store: Path) -> Figures:
    """Index in one process and query in a second, so that queries add nothing to the first."""
    probe, environment = [str(python), "-m", "benchmarks.probe", tool], os.environ | variables
    places = [str(tree), str(store), str(files("symscout") / "models" / "bundled")]
    figures = _cost(measure([*probe, "cold", *places], PROJECT, environment), store)
    warm = subprocess.check_output([*probe, "warm", *places], cwd=PROJECT, env=environment)
    for name, seconds in json.loads(warm).items():
        figures[f"warm {name} median, ms"] = median(seconds) * 1e3
        figures[f"warm {name} p95, ms"] = quantiles(seconds, n=20, method="inclusive")[-1] * 1e3
    return figures


def _cost(usage: Usage, store: Path) -> Figures:
    size = sum(file.stat().st_size for file in store.rglob("*") if file.is_file())
    return {
        "first answer, wall s": usage.output_wall,
        "first answer, CPU s": usage.output_cpu,
        "exit, wall s": usage.exit_wall,
        "exit, CPU s": usage.exit_cpu,
        "peak memory, MB": usage.peak_memory / 1e6,
        "index size, MB": size / 1e6,
    }
