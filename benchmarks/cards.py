"""Measure the size and cost of the card of every function, method and type in some folders."""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import symscout
from benchmarks.markdown import table
from symscout.core.symbols import CALLABLES, TYPES
from symscout.operations.framework.base import MOST_ROWS
from symscout.operations.framework.text import CHARS_PER_TOKEN, to_text


class Measure(NamedTuple):
    tokens: float
    milliseconds: float
    is_test: bool


def definitions(repo: symscout.Repository) -> Iterator[symscout.SymbolRow]:
    for file in repo.run(symscout.SearchFiles(limit=MOST_ROWS)).files:
        outline = repo.run(symscout.GetFileSymbols(path=file.path, limit=MOST_ROWS))
        yield from (row for row in outline.symbols if row.kind in CALLABLES | TYPES)


def measure(repo: symscout.Repository) -> list[Measure]:
    """Each card is asked for once, in a request of its own."""
    measures = []
    for row in list(definitions(repo)):
        started = time.perf_counter()
        result = repo.run(symscout.GetSymbolCard(symbol=[row.id]))
        milliseconds = 1000 * (time.perf_counter() - started)
        tokens = len(to_text(result.lines())) / CHARS_PER_TOKEN
        measures.append(Measure(tokens, milliseconds, row.is_test))
    return measures


def figures(measures: list[Measure]) -> list[str]:
    tokens, times = [m.tokens for m in measures], [m.milliseconds for m in measures]
    return [
        f"{len(measures):,}",
        *(f"{figure:.0f}" for figure in (median(tokens), quantiles(tokens, n=10)[-1], max(tokens))),
        *(f"{figure:.1f}" for figure in (median(times), quantiles(times, n=10)[-1])),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    rows = []
    for folder in parser.parse_args().folders:
        with symscout.open(folder) as repo:
            measures = measure(repo)
        rows.append([folder.name, *figures(measures)])
        rows.append(["without tests", *figures([m for m in measures if not m.is_test])])
    header = ["Repository", "Cards", "Median tokens", "p90", "Most", "Median ms", "p90 ms"]
    print(table(header, rows))


if __name__ == "__main__":
    main()
