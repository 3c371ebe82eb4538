"""Score and time `get_definition` on calls into libraries that a language's own tool has labelled.

Each line of the labels is one call, with lines and columns counted from 1:

    {"path": "app.py", "line": 9, "column": 12, "name": "get", "group": "third party",
     "wanted": [["/app/.venv/lib/python3.12/site-packages/httpx/_api.py", 174]]}

`wanted` has the line of the name in each declaration that counts as right, such as every overload.
A file in an archive is written as if the archive were a folder. `group` is optional.
"""

import argparse
import json
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

import symscout
from benchmarks.markdown import share, table
from symscout.core.relations import grouped
from symscout.multirepo.libraries.library import read_citation
from symscout.operations.read.symbols import SymbolSource

_PAGE = 1000


@dataclass(frozen=True)
class Site:
    path: str
    line: int
    column: int
    name: str
    wanted: list[tuple[str, int]]
    group: str = "libraries"


@dataclass(frozen=True)
class Outcome:
    site: Site
    # The symbol, or else the error's message.
    answer: SymbolSource | str
    cpu_seconds: float


def _workers_cpu_seconds() -> float:
    """Worker processes parse a library's files."""
    return sum(sum(each.cpu_times()[:2]) for each in psutil.Process().children(recursive=True))


def ask(repo: symscout.Repository, site: Site) -> Outcome:
    request = symscout.GetDefinition(symbol=f"{site.path}:{site.line}", column=site.column)
    # Listing the workers takes time too, so it comes first here and last below.
    start = _workers_cpu_seconds() + time.process_time()
    try:
        answer: SymbolSource | str = repo.run(request).symbol
    except symscout.SymscoutError as error:
        answer = error.message
    return Outcome(site, answer, time.process_time() + _workers_cpu_seconds() - start)


def library_places(repo: symscout.Repository) -> Iterator[tuple[str, str]]:
    """Each library's name and version, with the place that it is read from."""
    offset = 0
    while rows := repo.run(symscout.ListLibraries(limit=_PAGE, offset=offset)).libraries:
        yield from ((f"{row.name}@{row.version}", row.place) for row in rows)
        offset += len(rows)


def is_right(outcome: Outcome, places: dict[str, list[str]]) -> bool:
    """A wanted line must name the symbol, so that the type around a method does not count."""
    symbol = outcome.answer
    if isinstance(symbol, str) or not (cited := read_citation(symbol.path)):
        return False
    files = {Path(place, cited.path) for place in places.get(f"{cited.name}@{cited.version}", [])}
    lines = dict(enumerate(symbol.source.split("\n"), symbol.start_line))
    return any(
        Path(file).resolve() in files and symbol.name in lines.get(line, "")
        for file, line in outcome.site.wanted
    )


def described(miss: Outcome) -> str:
    site, answer = miss.site, miss.answer
    got = answer if isinstance(answer, str) else f"{answer.id}, line {answer.start_line}"
    file, line = site.wanted[0]
    return f"{site.path}:{site.line}:{site.column} {site.name}\n  want {file}:{line}\n  got  {got}"


def row(group: str, outcomes: Sequence[Outcome], places: dict[str, list[str]]) -> list[str]:
    right = [is_right(outcome, places) for outcome in outcomes]
    unanswered = sum(isinstance(outcome.answer, str) for outcome in outcomes)
    counts = len(outcomes), sum(right), len(outcomes) - sum(right) - unanswered, unanswered
    return [group, *map(str, counts), share(right)]


def timing(label: str, outcomes: Sequence[Outcome]) -> str:
    seconds = [outcome.cpu_seconds for outcome in outcomes]
    return (
        f"{label}, in CPU time: first {seconds[0]:.3f} s, median {median(seconds):.3f} s, "
        f"slowest {max(seconds):.3f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.libraries",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--repo", type=Path, required=True, help="with its libraries installed")
    parser.add_argument("--labels", type=Path, required=True, help="all of its calls into them")
    parser.add_argument("--sample", type=int, default=100, help="calls to draw from each group")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true", help="show each miss")
    args = parser.parse_args()

    sites = [Site(**json.loads(line)) for line in args.labels.read_bytes().splitlines()]
    if not sites:
        parser.error("--labels holds no calls")
    sample = [
        site
        for group in grouped((site.group, site) for site in sites).values()
        for site in random.Random(args.seed).sample(group, min(args.sample, len(group)))
    ]
    with (
        TemporaryDirectory() as home,
        symscout.open(args.repo, home=home, embeddings_backend="none") as repo,
    ):
        # This builds the repository's own index, and parses no library.
        places = grouped(library_places(repo))
        cold = [ask(repo, site) for site in sample]
        warm = [ask(repo, site) for site in sample]
    if args.misses:
        print("\n".join(described(each) for each in cold if not is_right(each, places)))
    groups = grouped((outcome.site.group, outcome) for outcome in cold)
    header = ["calls into", "sampled", "right", "wrong", "no answer", "share right"]
    print(table(header, [row(group, outcomes, places) for group, outcomes in groups.items()]))
    print(timing("Starting with no library parsed", cold))
    print(timing("Asked again", warm))


if __name__ == "__main__":
    main()
