"""Call chains: what runs from each place where control enters the project's own code."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from symscout.core.edges import EdgeKind, Reason
from symscout.core.symbols import CALLABLES
from symscout.graph.routes import routes_of
from symscout.storage.snapshot import Snapshot

_KINDS = (EdgeKind.CALL, EdgeKind.VALUE, EdgeKind.READ)
_SURE = [reason for reason in Reason if reason <= Reason.INFERRED_TYPE]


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


class ChainPlace(NamedTuple):
    # The key and the qualified name of the chain's entry point.
    entry: int
    name: str
    role: ChainRole
    depth: int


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
        """Those that call something; of the uncalled, the ones that call most come first."""
        mains = {symbol.key for symbol in self._index.symbols_named(["main", "Main"])}
        handlers = {route.handler for route in routes_of(self._index)}
        called = {key for keys in self.callees.values() for key in keys}
        found = {}
        for key in sorted(self.callees, key=lambda key: -len(self.callees[key])):
            if key in handlers:
                found[key] = Origin.ROUTE
            elif key not in called:
                found[key] = Origin.MAIN if key in mains else Origin.UNCALLED
        return found

    def tree(self, entries: Iterable[int]) -> dict[int, int]:
        """All that these lead to, nearest first, each with its caller; an entry has 0."""
        callers = dict.fromkeys(entries, 0)
        pending = list(callers)
        for caller in pending:
            fresh = [key for key in self.callees.get(caller, ()) if key not in callers]
            callers |= dict.fromkeys(fresh, caller)
            pending += fresh
        return callers

    def places(self) -> tuple[list[tuple[int, str]], list[tuple[int, int, int, bool]]]:
        """The entries, and for each function: its key, entry, depth, and whether it calls on."""
        entries = self.entries()
        numbers = {key: number for number, key in enumerate(entries)}
        declared = [key for key, origin in entries.items() if origin is not Origin.UNCALLED]
        places: dict[int, tuple[int, int]] = {}
        # A program's own entry points come before nearer functions that merely have no caller.
        for starts in (entries, declared):
            for key, caller in self.tree(starts).items():
                entry, depth = places[caller] if caller else (numbers[key], -1)
                places[key] = entry, depth + 1
        symbols = self._index.symbols_by_key(entries)
        return (
            [(key, symbols[key].qualified_name) for key in entries],
            [(key, *place, key in self.callees) for key, place in places.items()],
        )
