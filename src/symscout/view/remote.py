"""Calls that cross from one process to another, which are worked out when they are asked for."""

import re
from collections.abc import Collection
from typing import Protocol

from symscout.core.edges import Edge
from symscout.core.http import VERBS
from symscout.core.symbols import PASSAGES, Symbol

_ROUTE = re.compile(rf"({VERBS}|any) +(/\S*)", re.IGNORECASE)


class RemoteCalls(Protocol):
    """One protocol's edges, which edits and `unused` do not see.

    They are of the kind `request`, or `override` from a handler to its method in a schema.
    """

    def edges_into(self, symbols: Collection[Symbol]) -> list[Edge]: ...

    def edges_out_of(self, keys: Collection[int]) -> list[Edge]: ...

    def handlers_of(self, method: str, path: str) -> list[Symbol]: ...


def is_inline_handler(symbol: Symbol) -> bool:
    """A handler without a name is some lines of a file, and has that file's key."""
    return symbol.kind in PASSAGES and bool(symbol.key) and symbol.id != symbol.path


def read_route(text: str) -> tuple[str, str] | None:
    """The method and the path of `POST /orders`."""
    found = _ROUTE.fullmatch(text)
    return (found[1].upper(), found[2]) if found else None
