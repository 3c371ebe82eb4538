"""The process that the speed benchmark times, run by each tool's own interpreter.

`cold` indexes a tree, prints a line at its first answer, and leaves the index on disk.
`settle` has the transformer read all of an index.
`warm` opens that index and prints, for each operation, the seconds that each request takes.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Operation = Callable[[str], Sized]
Operations = dict[str, Operation]

HITS = 10
FIRST_QUERY = "how are errors reported to the user"
# Each is asked once in a process, so that a cache of answers cannot help.
WARM_QUERIES = (
    "parse a string into tokens",
    "read configuration from a file",
    "cache the result of a function",
    "retry after a failure",
    "validate input arguments",
    "convert an object to a dictionary",
    "sort items by key",
    "format a number for printing",
    "raise a deprecation warning",
    "load a module by name",
    "compare two values for equality",
    "walk a tree recursively",
    "write output to a temporary file",
    "remove duplicates from a list",
    "escape special characters",
    "set up logging",
    "command line options",
    "timeout",
    "iterator",
    "version",
    "Parser",
    "BaseHandler",
    "get_value",
    "toString",
    "is_valid",
    "where are default settings defined",
    "how are plugins registered and discovered",
    "what happens when a key is missing",
    "how does the test runner find tests",
    "a nested structure is copied shallowly, so changing the copy also changes the original",
)


@contextmanager
def open_symscout(tree: str, store: str, _model: str) -> Iterator[Operations]:
    import symscout as s

    with s.open(Path(tree), home=Path(store)) as repo:
        # As an agent would, the others ask about the symbol that a search has found.
        found: dict[str, Any] = {}

        def search(query: str) -> Sized:
            hits = found[query] = repo.run(s.SearchCode(query=query, limit=HITS)).hits
            return hits

        def subject(query: str) -> Any:
            return next(hit for hit in found[query] if "::" in hit.id)

        yield {
            "search": search,
            "references": lambda query: [repo.run(s.FindReferences(symbol=subject(query).id))],
            "card": lambda query: repo.run(s.GetSymbolCard(symbol=[subject(query).id])).cards,
            "outline": lambda query: repo.run(s.GetFileSymbols(path=subject(query).path)).symbols,
            "ask": lambda query: [repo.run(s.AskCode(question=query))],
            "settle": lambda _: [repo.run(s.RefreshIndex(wait=True))],
        }


@contextmanager
def open_semble(tree: str, store: str, model: str) -> Iterator[Operations]:
    os.environ["SEMBLE_CACHE_LOCATION"] = store
    from semble import SembleIndex
    from semble.cache import save_index_to_cache

    index = SembleIndex.from_path(tree, model_path=model)
    yield {"search": lambda query: index.search(query, top_k=HITS)}
    # The library only reads its cache; saving is left to callers, such as Semble's own CLI.
    save_index_to_cache(index, tree)


TOOLS = {"symscout": open_symscout, "semble": open_semble}


def timed(operation: Operation, query: str) -> float:
    start = time.perf_counter()
    answer = operation(query)
    seconds = time.perf_counter() - start
    if not len(answer):
        sys.exit(f"no answer for {query!r}, so its time means nothing")
    return seconds


def main(tool: str, phase: str, tree: str, store: str, model: str) -> None:
    with TOOLS[tool](tree, store, model) as operations:
        if phase == "cold":
            timed(operations["search"], FIRST_QUERY)
            print("answered", flush=True)
            return
        settle = operations.pop("settle", None)
        if settle and phase == "settle":
            settle("")
            return
        seconds = {}
        for name, operation in operations.items():
            timed(operation, FIRST_QUERY)
            seconds[name] = [timed(operation, query) for query in WARM_QUERIES]
        times = dict(zip(WARM_QUERIES, seconds.pop("search"), strict=True))
        seconds["search for a name"] = [times[query] for query in times if " " not in query]
        seconds["search in prose"] = [times[query] for query in times if " " in query]
        print(json.dumps(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
