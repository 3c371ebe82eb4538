"""One repository's schemas, clients and servers."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import PurePosixPath
from typing import NamedTuple
from weakref import WeakKeyDictionary

from symscout.analysis.grpc.clients import Clients
from symscout.analysis.grpc.registrations import Registered, registered_servers
from symscout.analysis.grpc.servers import Servers
from symscout.core.memory import once_for_each
from symscout.core.relations import grouped
from symscout.core.symbols import Kind, Symbol
from symscout.languages.frameworks.grpc import CLUES
from symscout.storage.snapshot import Snapshot
from symscout.view.resolving import resolver_of

_WORD = re.compile(r"[a-z0-9]+")
_registered: WeakKeyDictionary[Snapshot, list[Registered]] = WeakKeyDictionary()


class Rpc(NamedTuple):
    package: str
    symbol: Symbol

    @property
    def full_name(self) -> str:
        """It is the same in every copy of a schema."""
        return f"{self.package}.{self.symbol.qualified_name}"

    @property
    def words(self) -> set[str]:
        """Those that an import of its generated code is likely to have."""
        return words_in(f"{self.package} {PurePosixPath(self.symbol.path).stem}")


def words_in(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


@once_for_each
def uses_grpc(index: Snapshot) -> bool:
    return bool(index.graph.files_mentioning(CLUES))


@once_for_each
def rpcs_of(index: Snapshot) -> dict[str, list[Rpc]]:
    """By the name of their service."""
    rpcs = []
    for file in index.indexed_files:
        if file.language == "protobuf":
            methods = [each for each in index.symbols_in(file.path) if each.kind is Kind.METHOD]
            package = index.interface_of(file.path).package if methods else ""
            rpcs += [Rpc(package, method) for method in methods]
    return grouped((rpc.symbol.owner_name, rpc) for rpc in rpcs)


@dataclass(eq=False)
class Codebase:
    """What it gives has its own paths and keys. The request's add `folder` and `offset`."""

    name: str
    index: Snapshot
    text_of: Callable[[str], str]
    folder: str = ""
    offset: int = 0

    @cached_property
    def clients(self) -> Clients:
        return Clients(self.index, lambda: resolver_of(self.index, self.name, self.text_of))

    @cached_property
    def words_of(self) -> Callable[[str], set[str]]:
        """Gives the words of the names and modules that a file imports or looks up."""
        return cache(self._words_of)

    @cached_property
    def servers(self) -> Servers:
        if self.index not in _registered:
            _registered[self.index] = list(registered_servers(self.index, self.text_of))
        return Servers(self.index, _registered[self.index])

    def _words_of(self, path: str) -> set[str]:
        interface = self.index.interface_of(path)
        uses = self.index.graph.uses(self.index.file_ids[path])
        return words_in(" ".join([interface.package, *(repr(use[1]) for use in uses)]))
