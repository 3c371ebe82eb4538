"""Which lines a Python project's own test suite executes, and in which test files.

The suite runs under coverage, on a copy of the tree, in a scratch virtual environment.
"""

import argparse
import ast
import json
import shutil
import subprocess
import sys
import tempfile
import venv
from collections.abc import Sequence
from pathlib import Path

from benchmarks.trees import Tree, add_cache_arguments

CLICK = Tree("pallets/click", "2c8cd3ac958a7eb316d67f2d316c27086c4c0369")
# Pytest's statuses for a suite that ran to its end, with or without failures.
_FINISHED = (0, 1)

# For each line that ran, the files of the tests that ran it: none if only an import did.
Executed = dict[int, set[str]]


def add_project_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--github", default=CLICK.github, help="owner/name (default: %(default)s)")
    parser.add_argument("--commit", default=CLICK.commit, help="default: %(default)s")
    parser.add_argument("--needs", nargs="*", default=[], help="more packages that its tests need")
    add_cache_arguments(parser)


def executed_lines(folder: Path, needs: Sequence[str]) -> dict[str, Executed]:
    """The report is kept beside the tree; delete it to run the suite again."""
    report = Path(f"{folder}.coverage.json")
    if not report.exists():
        report.write_bytes(_run_suite(folder, needs))
    return {
        path: {
            # A context is `tests/test_a.py::test_b|run`, or `setup` or `teardown`.
            int(line): {context.partition("::")[0] for context in contexts if context}
            for line, contexts in file["contexts"].items()
        }
        for path, file in json.loads(report.read_bytes())["files"].items()
    }


def _run_suite(folder: Path, needs: Sequence[str]) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch, "tree"), symlinks=True)
        venv.create(Path(scratch, "venv"), with_pip=True)
        python = [str(Path(scratch, "venv", "bin", "python")), "-E", "-m"]
        install = ["pip", "install", "-q", "-e", ".", "pytest", "pytest-cov", *needs]
        subprocess.run([*python, *install], cwd=copy, check=True)
        # The default core of newer Pythons sees a line only the first time that it runs.
        (settings := Path(scratch, "coveragerc")).write_text("[run]\ncore = ctrace\n")
        measure = ["--cov=.", "--cov-context=test", "--cov-report=", f"--cov-config={settings}"]
        suite = [*python, "pytest", "-q", "--tb=no", *measure]
        ran = subprocess.run(suite, cwd=copy, stdin=subprocess.DEVNULL, check=False)
        if ran.returncode not in _FINISHED:
            sys.exit(f"The suite did not run (status {ran.returncode}).")
        export = ["coverage", "json", "-q", "-i", "--show-contexts", f"--rcfile={settings}"]
        subprocess.run([*python, *export], cwd=copy, check=True)
        return (copy / "coverage.json").read_bytes()


def body_lines(source: str) -> dict[int, set[int]]:
    """By the line of each `def`, the lines that run only when it is called."""
    return {
        node.lineno: set(range(max(node.body[0].lineno, node.lineno + 1), node.end_lineno + 1))
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    }
