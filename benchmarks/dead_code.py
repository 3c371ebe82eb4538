"""Check `find_dead_code` against what a Python project's own test suite executes.

The suite runs under coverage, on a copy of the tree, in a scratch virtual environment.
The exit status is 1 if anything that it executed is graded surely dead.
"""

import argparse
import ast
import json
import shutil
import subprocess
import sys
import tempfile
import venv
from collections import Counter
from pathlib import Path

import symscout
from benchmarks.markdown import table
from benchmarks.trees import Tree, TreeCache, add_cache_arguments
from symscout.graph.dead_code import Grade
from symscout.operations.unused import DeadSymbol, FindDeadCode

CLICK = Tree("pallets/click", "2c8cd3ac958a7eb316d67f2d316c27086c4c0369")
# Pytest's statuses for a suite that ran to its end, with or without failures.
_FINISHED = (0, 1)


def executed_lines(folder: Path) -> dict[str, set[int]]:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch, "tree"), symlinks=True)
        venv.create(Path(scratch, "venv"), with_pip=True)
        python = [str(Path(scratch, "venv", "bin", "python")), "-E", "-m"]
        install = ["pip", "install", "-q", "-e", ".", "coverage", "pytest"]
        subprocess.run([*python, *install], cwd=copy, check=True)
        suite = ["coverage", "run", "--source=.", "-m", "pytest", "-q", "--tb=no"]
        ran = subprocess.run([*python, *suite], cwd=copy, stdin=subprocess.DEVNULL, check=False)
        if ran.returncode not in _FINISHED:
            sys.exit(f"The suite did not run (status {ran.returncode}).")
        subprocess.run([*python, "coverage", "json", "-q", "-i"], cwd=copy, check=True)
        files = json.loads((copy / "coverage.json").read_bytes())["files"]
    return {path: set(file["executed_lines"]) for path, file in files.items()}


def body_lines(source: str) -> dict[int, set[int]]:
    """By the line of each `def`, the lines that run only when it is called."""
    return {
        node.lineno: set(range(max(node.body[0].lineno, node.lineno + 1), node.end_lineno + 1))
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    }


def has_run(symbol: DeadSymbol, source: str, executed: set[int]) -> bool | None:
    """None if it holds no function: an import executes every definition, used or not."""
    span = range(symbol.start_line, symbol.end_line + 1)
    bodies = [lines for start, lines in body_lines(source).items() if start in span]
    return any(lines & executed for lines in bodies) if bodies else None


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.dead_code", description=__doc__)
    parser.add_argument("--github", default=CLICK.github, help="owner/name (default: %(default)s)")
    parser.add_argument("--commit", default=CLICK.commit, help="default: %(default)s")
    add_cache_arguments(parser)
    args = parser.parse_args()

    tree, cache = Tree(args.github, args.commit), TreeCache(args.clones, args.work)
    request = FindDeadCode(language=["python"], min_grade=Grade.POSSIBLY, limit=10_000)
    counts: Counter[tuple[Grade, bool | None]] = Counter()
    with (
        cache.checkout(tree) as folder,
        symscout.open(folder, home=cache.home(tree), embeddings_backend="none") as repo,
    ):
        executed = executed_lines(folder)
        for symbol in repo.run(request).symbols:
            source = (folder / symbol.path).read_text(encoding="utf-8")
            outcome = has_run(symbol, source, executed.get(symbol.path, set()))
            counts[symbol.grade, outcome] += 1
            if outcome and symbol.grade is not Grade.POSSIBLY:
                print(f"executed, yet {symbol.grade} dead: {symbol.id}")
    rows = [[grade, *(str(counts[grade, ran]) for ran in (True, False, None))] for grade in Grade]
    print(table(["grade", "executed", "not executed", "holds no function"], rows))
    sys.exit(bool(counts[Grade.SURELY, True]))


if __name__ == "__main__":
    main()
