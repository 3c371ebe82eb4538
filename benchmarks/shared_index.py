"""Compare a clone that starts from a published index with one that builds its own."""

import argparse
import json
import os
import random
import re
import resource
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.markdown import table
from benchmarks.speed import hardware

_SUBJECTS = 24
_OF_SYMBOLS = ("references", "callers", "callees", "impact", "card")
_OF_REPOSITORY = ("repo-map", "communities", "todos", "deps")


class Clone:
    """A clone with a data folder of its own."""

    def __init__(self, source: Path, folder: Path, **settings: str) -> None:
        self.root = folder / f"{folder.name}-clone"
        if not self.root.exists():
            subprocess.run(["git", "clone", "-q", source, self.root], check=True)
        own = {"home": str(folder / "home"), "daemon": "0", "shared_index": "", **settings}
        self._environment = os.environ | {f"SYMSCOUT_{k.upper()}": v for k, v in own.items()}

    def git(self, *arguments: str) -> str:
        return subprocess.check_output(["git", *arguments], cwd=self.root, text=True)

    def output(self, *words: str, stdin: str = "") -> str:
        command = [sys.executable, "-P", "-m", "symscout", *words]
        options: dict[str, Any] = {"cwd": self.root, "env": self._environment, "input": stdin}
        return subprocess.check_output(command, text=True, **options)

    def timed(self, *words: str) -> dict[str, Any]:
        """A command's result, with the CPU seconds of all its processes."""
        print(self.root.name, *words, file=sys.stderr)
        before = _cpu_seconds()
        result = json.loads(self.output(*words, "--json"))["result"]
        return {**result, "cpu": _cpu_seconds() - before}

    def answers(self, requests: list[tuple[str, dict[str, Any]]]) -> list[Any]:
        lines = "\n".join(json.dumps({"op": op, "args": args}) for op, args in requests)
        return [
            json.loads(line)["result"] for line in self.output("batch", stdin=lines).splitlines()
        ]


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _built_once(clone: Clone) -> dict[str, Any]:
    """It takes minutes, so a second run in the same folder uses the first one's figure."""
    if not (kept := clone.root.with_name("built.json")).exists():
        kept.write_text(json.dumps(clone.timed("index", "--wait")))
    return dict(json.loads(kept.read_text()))


def _requests(clone: Clone) -> list[tuple[str, dict[str, Any]]]:
    """Commit subjects as queries, and the graph around the best hits of some."""
    subjects = clone.git("log", "--no-merges", "--format=%s", "-2000").splitlines()
    prose = [text for text in dict.fromkeys(subjects) if len(re.findall(r"\w+", text)) > 4]
    queries = random.Random(0).sample(prose, min(_SUBJECTS, len(prose)))
    requests = [("search", {"query": query, "limit": 10}) for query in queries]
    hits = [hit for answer in clone.answers(requests) for hit in answer["hits"][:1]]
    symbols = [hit["id"] for hit in hits if hit["kind"] in ("function", "method", "class")][:6]
    requests += [("ask", {"question": query}) for query in queries[:6]]
    requests += [(op, {"symbol": symbol}) for symbol in symbols for op in _OF_SYMBOLS]
    return requests + [(op, {}) for op in _OF_REPOSITORY]


def _differences(local: Clone, seeded: Clone) -> tuple[int, list[str]]:
    requests = _requests(local)
    # The first time, a search also embeds the data files that it finds.
    seeded.answers(requests[:_SUBJECTS])
    answers = zip(requests, local.answers(requests), seeded.answers(requests), strict=True)
    return len(requests), [f"{request}\n{a}\n{b}" for request, a, b in answers if a != b]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.shared_index", description=__doc__)
    parser.add_argument("clone", type=Path, help="a git repository with its history")
    parser.add_argument("--work", type=Path, required=True, help="keeps the local builds")
    parser.add_argument("--later", type=int, default=3, help="commits published after the first")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    source, work, machine = options.clone.resolve(), options.work.resolve(), hardware()
    shutil.rmtree(runs := work / "runs", ignore_errors=True)
    store = str(runs / "store")

    def start(name: str) -> tuple[Clone, dict[str, Any]]:
        clone = Clone(source, runs / name, shared_index=store)
        return clone, clone.timed("index", "--wait")

    local = Clone(source, work / "local")
    built = _built_once(local)
    # It shares the data folder, and so starts from the local build's vectors.
    head, published, behind = local.git("rev-parse", "origin/HEAD").strip(), [], {}
    try:
        for distance in range(options.later, -1, -1):
            local.git("checkout", "-q", f"{head}~{distance}")
            published.append(local.timed("publish", "--to", store))
            behind = behind or start("behind")[1]
    finally:
        local.git("checkout", "-q", head)
    starts = [start(f"fresh{number}") for number in range(options.rounds)]
    asked, different = _differences(local, starts[0][0])
    static = _built_once(Clone(source, work / "static", embeddings_backend="static"))

    seeded = {**starts[0][1], "cpu": median(result["cpu"] for _, result in starts)}
    builds = {
        "local": built,
        "local, without the transformer": static,
        "from the same commit": seeded,
        f"from {options.later} commits before": behind,
    }
    rows = [
        [name, f"{each['parsed']:,}", f"{each['cpu']:.1f}", f"{each['cpu'] / built['cpu']:.1%}"]
        for name, each in builds.items()
    ]
    print(machine, table(["index --wait", "files parsed", "CPU s", "share"], rows), sep="\n\n")
    rows = [
        [
            each["commit"][:7],
            f"{each['embedded']:,}",
            f"{each['cpu']:.1f}",
            *(f"{each[size] / 1e6:.2f}" for size in ("uploaded_bytes", "size_bytes")),
        ]
        for each in published
    ]
    print("", table(["publish", "embedded", "CPU s", "uploaded MB", "whole MB"], rows), sep="\n")
    print(f"\n{asked - len(different)} of {asked} replies are equal.", *different, sep="\n\n")


if __name__ == "__main__":
    main()
