"""Call chains: what runs from each place where control enters the project's own code."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from symscout.analysis.routing.routes import route_handlers
from symscout.core.edges import EdgeKind, Reason
from symscout.core.symbols import CALLABLES
from symscout.storage.snapshot import Snapshot

_KINDS = (EdgeKind.CALL, EdgeKind.VALUE, EdgeKind.READ)
_SURE = [reason for reason in Reason if reason <= Reason.INFERRED_TYPE]
# Entries are ranked by what lies within this many calls: further off, most reach the same code.
_NEAR = 3


class ChainRole(StrEnum):
    ENTRY = "entry"
    INTERMEDIATE = "intermediate"
    EXIT = "exit"

    @classmethod
    def at(cls, depth: int, calls_on: bool) -> "ChainRole":
        return cls.ENTRY if not depth else cls.INTERMEDIATE if calls_on else cls.EXIT


class Origin(StrEnum):
    """Why a function is taken for an entry point."""

    MAIN = "main"
    ROUTE = "route"
    UNCALLED = "uncalled"


_WEIGHTS = {Origin.MAIN: 3, Origin.ROUTE: 3, Origin.UNCALLED: 1}


class ChainPlace(NamedTuple):
    # The key and the qualified name of the chain's entry point.
    entry: int
    name: str
    role: ChainRole
    depth: int


class Chain(NamedTuple):
    origin: Origin
    # How many functions its entry leads to, by this line of calls or any other.
    reach: int
    steps: list[int]


class CallGraph:
    """The sure calls among the project's own functions. Passing one as a value counts."""

    def __init__(self, index: Snapshot) -> None:
        self._index = index
        catalog = index.catalog
        rows = np.flatnonzero(catalog.is_head & catalog.is_of(CALLABLES) & (catalog.roles == 0))
        # By place, as keys depend on the order in which files were indexed.
        rows = rows[np.argsort(catalog.file_order[catalog.file_rows[rows]], kind="stable")]
        functions = catalog.symbols[rows]
        self._order = {key: place for place, key in enumerate(functions.tolist())}
        pairs = index.graph.pairs(catalog.file_ids[catalog.file_roles == 0].tolist(), _KINDS, _SURE)
        callees = defaultdict(set)
        for source, target in pairs[np.isin(pairs, functions).all(axis=1)].tolist():
            callees[source].add(target)
        self.callees = {key: self._sorted(callees[key]) for key in self._sorted(callees)}

    def _sorted(self, keys: Iterable[int]) -> list[int]:
        return sorted(keys, key=self._order.__getitem__)

    def entries(self) -> dict[int, Origin]:
        """The entry points that call something, those that call most first."""
        mains = {symbol.key for symbol in self._index.symbols_named(["main", "Main"])}
        handlers = route_handlers(self._index)
        called = {key for keys in self.callees.values() for key in keys}
        found = {}
        for key in sorted(self.callees, key=lambda key: -len(self.callees[key])):
            if key in handlers:
                found[key] = Origin.ROUTE
            elif key not in called:
                found[key] = Origin.MAIN if key in mains else Origin.UNCALLED
        return found

    def tree(self, entries: Iterable[int]) -> dict[int, int]:
        """Every function that these reach, nearest first, with its caller, or 0 for an entry."""
        callers = dict.fromkeys(entries, 0)
        pending = list(callers)
        for caller in pending:
            fresh = [key for key in self.callees.get(caller, ()) if key not in callers]
            callers |= dict.fromkeys(fresh, caller)
            pending += fresh
        return callers

    def chains(self, entries: Mapping[int, Origin]) -> Iterator[Chain]:
        """One chain for each entry, the widest first."""
        ranked = sorted(entries, key=lambda key: -self._breadth(key) * _WEIGHTS[entries[key]])
        shown: set[int] = set()
        for entry in ranked:
            callers = self.tree([entry])
            steps = self._main_line(callers, shown)
            shown.update(steps)
            yield Chain(entries[entry], len(callers) - 1, steps)

    def _breadth(self, entry: int) -> int:
        reached = {entry}
        for _ in range(_NEAR):
            reached.update(*[self.callees.get(key, ()) for key in reached])
        return len(reached)

    def _main_line(self, callers: dict[int, int], shown: set[int]) -> list[int]:
        """At each step, the callee with most exits behind it; if it can be, one not yet shown."""
        exits = Counter(key for key in callers if key not in self.callees)
        children = defaultdict(list)
        for key, caller in reversed(callers.items()):
            exits[caller] += exits[key]
            children[caller].append(key)
        steps = children[0][:]
        while below := children[steps[-1]][::-1]:
            steps.append(max(below, key=lambda k: (exits[k] > 0, k not in shown, exits[k])))
        return steps

    def places(self) -> tuple[list[tuple[int, str]], list[tuple[int, int, int, bool]]]:
        """The entries, and for each function: its key, entry, depth, and whether it calls on."""
        entries = self.entries()
        numbers = {key: number for number, key in enumerate(entries)}
        places: dict[int, tuple[int, int]] = {}
        for key, caller in self.tree(entries).items():
            entry, depth = places[caller] if caller else (numbers[key], -1)
            places[key] = entry, depth + 1
        symbols = self._index.symbols_by_key(entries)
        return (
            [(key, symbols[key].qualified_name) for key in entries],
            [(key, *place, key in self.callees) for key, place in places.items()],
        )
