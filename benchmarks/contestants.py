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
from typing import NamedTuple

from benchmarks.saving import seconds_from_saving
from benchmarks.usage import Usage, measure

PROJECT = Path(__file__).resolve().parent.parent

Figures = dict[str, float]


def run_symscout(tree: Path, settled: Path | None = None) -> Figures:
    """With `settled`, warm requests and saves go to that home, once the transformer has read it."""
    with scratch_beside(tree) as home:
        figures = probe_symscout(tree, home, settled)
        first, *later = seconds_from_saving(tree, settled or home)
    return figures | {
        "first save to answer, ms": first * 1e3,
        "later save to answer, median ms": median(later) * 1e3,
        "that, % of the first answer": 100 * median(later) / figures["first answer, wall s"],
    }


def probe_symscout(tree: Path, home: Path, settled: Path | None = None) -> Figures:
    # A daemon's work would fall outside the measured processes.
    probe = _Probe("symscout", Path(sys.executable), {"SYMSCOUT_DAEMON": "0"}, tree)
    figures = probe.cold(home)
    if settled:
        probe.run("settle", settled)
    return figures | probe.warm(settled or home)


def run_semble(python: Path, workers: int, tree: Path) -> Figures:
    environment = {"SEMBLE_INDEX_WORKERS": str(workers), "HF_HUB_OFFLINE": "1"}
    probe = _Probe("semble", python, environment, tree)
    with scratch_beside(tree) as store:
        return probe.cold(store) | probe.warm(store)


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


class _Probe(NamedTuple):
    """Each phase has a process of its own, so that queries add nothing to the first index."""

    tool: str
    python: Path
    variables: dict[str, str]
    tree: Path

    def cold(self, store: Path) -> Figures:
        usage = measure(self._command("cold", store), PROJECT, os.environ | self.variables)
        return _cost(usage, store)

    def warm(self, store: Path) -> Figures:
        figures = {}
        for name, seconds in json.loads(self.run("warm", store)).items():
            slowest = quantiles(seconds, n=20, method="inclusive")[-1]
            figures[f"warm {name} median, ms"] = median(seconds) * 1e3
            figures[f"warm {name} p95, ms"] = slowest * 1e3
        return figures

    def run(self, phase: str, store: Path) -> bytes:
        command = self._command(phase, store)
        return subprocess.check_output(command, cwd=PROJECT, env=os.environ | self.variables)

    def _command(self, phase: str, store: Path) -> list[str]:
        places = self.tree, store, files("symscout") / "models" / "bundled"
        return [str(self.python), "-m", "benchmarks.probe", self.tool, phase, *map(str, places)]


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
