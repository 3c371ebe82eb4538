"""Check `find_tests_for_symbol` against the per-test coverage of a Python project's own suite.

A function of the project's source is covered by a test file if a line of its body ran in one of
that file's tests, fixtures included. Each covered function is asked about with default arguments.
"""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import symscout
from benchmarks.executed import Executed, add_project_arguments, body_lines, executed_lines
from benchmarks.markdown import table
from benchmarks.trees import Tree, TreeCache
from symscout.operations.graph.impact import FindTestsForSymbol

_TOP = 3


class Outcome(NamedTuple):
    first_test: bool
    top_tests: bool
    top_files: bool
    answered: bool


def judge(returned: Sequence[str], covering: set[str]) -> Outcome:
    """`returned` has the file of each test, in order."""
    readings = returned[:1], returned[:_TOP], list(dict.fromkeys(returned))[:_TOP]
    return Outcome(*(not covering.isdisjoint(files) for files in readings), bool(returned))


def covered_functions(
    folder: Path, executed: Mapping[str, Executed]
) -> Iterator[tuple[str, set[str]]]:
    """Each as `path:line`, with the test files that cover it."""
    tests = {test for lines in executed.values() for files in lines.values() for test in files}
    test_folders = {Path(test).parts[0] for test in tests}
    for path, lines in sorted(executed.items()):
        if Path(path).parts[0] not in test_folders:
            for start, body in sorted(body_lines((folder / path).read_text("utf-8")).items()):
                if covering := {test for line in body for test in lines.get(line, ())}:
                    yield f"{path}:{start}", covering


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.covering_tests", description=__doc__)
    add_project_arguments(parser)
    parser.add_argument("--misses", action="store_true", help="list the functions that are missed")
    args = parser.parse_args()

    tree, cache = Tree(args.github, args.commit), TreeCache(args.clones, args.work)
    outcomes = []
    with (
        cache.checkout(tree) as folder,
        symscout.open(folder, home=cache.home(tree), embeddings_backend="none") as repo,
    ):
        for place, covering in covered_functions(folder, executed_lines(folder, args.needs)):
            found = repo.run(FindTestsForSymbol(symbol=place))
            outcomes.append(judge([test.path for test in found.tests], covering))
            if args.misses and not outcomes[-1].top_tests:
                print(f"{found.symbol.id}, covered by {', '.join(sorted(covering))}")
                for test in found.tests[:_TOP]:
                    print(f"  {test.id}: {test.why} ({test.confidence})")
    shares = [f"{fmean(column):.1%}" for column in zip(*outcomes, strict=True)]
    columns = ["covered functions", "first test", "first 3 tests", "first 3 files", "any answer"]
    print(table(columns, [[str(len(outcomes)), *shares]]))


if __name__ == "__main__":
    main()
