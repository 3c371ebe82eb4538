"""Check `find_dead_code` against what a Python project's own test suite executes.

The exit status is 1 if anything that it executed is graded surely dead.
"""

import argparse
import sys
from collections import Counter

import symscout
from benchmarks.executed import add_project_arguments, body_lines, executed_lines
from benchmarks.markdown import table
from benchmarks.trees import Tree, TreeCache
from symscout.analysis.liveness.doubts import Grade
from symscout.operations.graph.unused import DeadSymbol, FindDeadCode


def has_run(symbol: DeadSymbol, source: str, executed: set[int]) -> bool | None:
    """None if it holds no function: an import executes every definition, used or not."""
    span = range(symbol.start_line, symbol.end_line + 1)
    bodies = [lines for start, lines in body_lines(source).items() if start in span]
    return any(lines & executed for lines in bodies) if bodies else None


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.dead_code", description=__doc__)
    add_project_arguments(parser)
    args = parser.parse_args()

    tree, cache = Tree(args.github, args.commit), TreeCache(args.clones, args.work)
    request = FindDeadCode(language=["python"], min_grade=Grade.POSSIBLY, limit=10_000)
    counts: Counter[tuple[Grade, bool | None]] = Counter()
    with (
        cache.checkout(tree) as folder,
        symscout.open(folder, home=cache.home(tree), embeddings_backend="none") as repo,
    ):
        executed = executed_lines(folder, args.needs)
        for symbol in repo.run(request).symbols:
            source = (folder / symbol.path).read_text(encoding="utf-8")
            outcome = has_run(symbol, source, set(executed.get(symbol.path, ())))
            counts[symbol.grade, outcome] += 1
            if outcome and symbol.grade is not Grade.POSSIBLY:
                print(f"executed, yet {symbol.grade} dead: {symbol.id}")
    rows = [[grade, *(str(counts[grade, ran]) for ran in (True, False, None))] for grade in Grade]
    print(table(["grade", "executed", "not executed", "holds no function"], rows))
    sys.exit(bool(counts[Grade.SURELY, True]))


if __name__ == "__main__":
    main()
