"""Time a warm `symscout search`, through the daemon, beside the start of a bare interpreter."""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.markdown import table
from benchmarks.probe import WARM_QUERIES


def seconds(command: list[str], folder: Path, environment: dict[str, str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.startup", description=__doc__)
    parser.add_argument("tree", type=Path, help="a repository to search")
    parser.add_argument(
        "--bin", type=Path, required=True, help="the bin folder of a regular, not editable, install"
    )
    parser.add_argument("--backend", default="auto", help="static is the bundled table alone")
    args = parser.parse_args()
    python, symscout = (str(args.bin.absolute() / name) for name in ("python", "symscout"))

    with tempfile.TemporaryDirectory() as home:
        environment = {
            k: v for k, v in os.environ.items() if not k.startswith(("SYMSCOUT", "PYTHON"))
        }
        environment |= {"SYMSCOUT_HOME": home, "SYMSCOUT_PORT": "0"}
        environment["SYMSCOUT_EMBEDDINGS_BACKEND"] = args.backend

        def timed(*command: str) -> float:
            return seconds(list(command), args.tree, environment)

        try:
            timed(symscout, "index", "--wait")
            timed(symscout, "search", "warm up")
            # Without -P, it would import the tree's own `json`.
            baseline = python, "-P", "-c", "import json, socket"
            pairs = [(timed(symscout, "search", query), timed(*baseline)) for query in WARM_QUERIES]
        finally:
            timed(symscout, "stop")
    ours, bare = (1000 * median(times) for times in zip(*pairs, strict=True))
    header = ["`symscout search`, ms", '`python -c "import json, socket"`, ms', "ratio"]
    print(table(header, [[f"{ours:.1f}", f"{bare:.1f}", f"{ours / bare:.2f}"]]))


if __name__ == "__main__":
    main()
