"""Compare a clone that starts from a published index with one that builds its own."""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from benchmarks.markdown import table
from benchmarks.speed import hardware
from benchmarks.usage import waited_for_cpu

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
        before = waited_for_cpu()
        result = json.loads(self.output(*words, "--json"))["result"]
        return {**result, "cpu": waited_for_cpu() - before}

    def answers(self, requests: list[tuple[str, dict[str, Any]]]) -> list[Any]:
        lines = "\n".join(json.dumps({"op": op, "args": args}) for op, args in requests)
        return [
            json.loads(line)["result"] for line in self.output("batch", stdin=lines).splitlines()
        ]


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


def _later_publish(clone: Clone, store: Path, merges: int) -> dict[str, Any]:
    """Of a new commit that undoes the last few, so that its changes are real ones."""
    head = clone.git("rev-parse", "HEAD").strip()
    author = "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"
    later = clone.git(*author, "commit-tree", f"{head}~{merges}^{{tree}}", "-p", head, "-m", "Undo")
    clone.git("checkout", "-q", later.strip())
    changed = clone.git("diff", "--name-only", head).splitlines()
    return {**clone.timed("publish", "--to", str(store)), "changed": len(changed)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.shared_index", description=__doc__)
    parser.add_argument("clone", type=Path, help="a git repository with its history")
    parser.add_argument("--work", type=Path, required=True, help="keeps the builds and the store")
    parser.add_argument("--merges", type=int, default=3, help="that a later commit changes")
    options = parser.parse_args()
    source, work, machine = options.clone.resolve(), options.work.resolve(), hardware()
    shutil.rmtree(runs := work / "runs", ignore_errors=True)

    local, store = Clone(source, work / "local"), work / "store"
    builds = {"local": _built_once(local)}
    # It has the local build's data folder, and so takes that one's vectors.
    size = local.timed("publish", "--to", str(store))["size_bytes"]
    fresh = Clone(source, runs / "fresh", shared_index=str(store))
    builds["from the store"] = fresh.timed("index", "--wait")
    static = Clone(source, work / "static", embeddings_backend="static")
    builds["local, without the transformer"] = _built_once(static)
    whole = builds["local"]["cpu"]
    rows = [
        [name, f"{each['parsed']:,}", f"{each['cpu']:.1f}", f"{each['cpu'] / whole:.1%}"]
        for name, each in builds.items()
    ]
    print(machine, table(["index --wait", "files parsed", "CPU s", "share"], rows), sep="\n\n")

    publisher = Clone(source, runs / "publisher")
    later = _later_publish(publisher, shutil.copytree(store, runs / "store"), options.merges)
    print(
        f"\nThe commit takes {size / 1e6:.1f} MB. A later one that changes {later['changed']} "
        f"files embeds {later['embedded']} units, and uploads "
        f"{later['uploaded_bytes'] / 1e6:.2f} MB in {later['cpu']:.1f} CPU seconds."
    )
    asked, different = _differences(local, fresh)
    print(f"\n{asked - len(different)} of {asked} replies are equal.", *different, sep="\n\n")


if __name__ == "__main__":
    main()
