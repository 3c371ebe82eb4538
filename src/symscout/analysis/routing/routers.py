"""Join the routers of all files: which is mounted on which, and so under what prefixes."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from symscout.analysis.routing.constants import Constants
from symscout.analysis.routing.sites import Sites
from symscout.core.routing import Entry, Pointer, PointerKind, Router, RouterRole
from symscout.core.strings import PartialString
from symscout.core.symbols import Kind
from symscout.languages.frameworks.route_registry import ROUTE_QUERIES
from symscout.storage.snapshot import Snapshot

# A file's path, and a position in its list of routers.
RouterId = tuple[str, int]
_DEEPEST = 32
# Each level of mounting may multiply the ways to reach a router.
MOST_PREFIXES = 64


class Prefix(NamedTuple):
    framework: str
    parts: tuple[PartialString, ...] = ()
    # False if it starts at a router that is meant to be mounted, and nothing is known to do so.
    is_rooted: bool = True

    @property
    def is_complete(self) -> bool:
        return self.is_rooted and not any(part.holes for part in self.parts)


class Routers:
    def __init__(self, index: Snapshot, sites: Sites, constants: Constants) -> None:
        self._index, self._sites, self._constants = index, sites, constants
        self._files = index.findings.routing
        self._prefixes: dict[RouterId, list[Prefix]] = {}
        self._mounts: defaultdict[RouterId, list[tuple[str, Entry]]] = defaultdict(list)
        for path, routing in self._files.items():
            for entry in routing.entries:
                for child in self.children(path, entry):
                    self._mounts[child].append((path, entry))

    def children(self, path: str, entry: Entry) -> list[RouterId]:
        """The routers that an entry mounts. To mount a group is to mount what it was made from."""
        found = dict.fromkeys(map(self._origin, self._find(path, entry.child)))
        return [child for child in found if not entry.passes or self._router(child).is_parameter]

    def prefixes_of(self, path: str, entry: Entry, depth: int = 0) -> list[Prefix]:
        """Every way to reach the router that an entry is added to."""
        owners = self._find(path, entry.owner)[:1]
        found = [prefix for owner in owners for prefix in self._reach(owner, depth)]
        if not found and entry.framework:
            return [Prefix(entry.framework, is_rooted=entry.owner is None)]
        return found

    def _reach(self, router: RouterId, depth: int) -> list[Prefix]:
        if router not in self._prefixes:
            # Routers that mount each other end here.
            self._prefixes[router] = []
            if depth < _DEEPEST:
                ways = islice(self._ways(router, depth + 1), MOST_PREFIXES)
                self._prefixes[router] = list(dict.fromkeys(ways))
        return self._prefixes[router]

    def _ways(self, router_id: RouterId, depth: int) -> Iterator[Prefix]:
        router = self._router(router_id)
        above = [
            (prefix, (), False)
            for parent in self._find(router_id[0], router.parent)[:1]
            for prefix in self._reach(parent, depth)
        ] + [
            (prefix, (mounted_at,), entry.replaces)
            for path, entry in self._mounts.get(router_id, ())
            for prefix in self.prefixes_of(path, entry, depth)
            for mounted_at in self._constants.filled(path, entry.paths)
        ]
        if not above and router.role is not RouterRole.TENTATIVE:
            start = _file_prefix(router.framework, router_id[0])
            above = [(Prefix(router.framework, start, router.role is RouterRole.APP), (), False)]
        paths = self._constants.filled(router_id[0], router.paths)
        for prefix, between, replaces in above:
            for own in [PartialString()] if replaces else paths:
                parts = (*prefix.parts, *between, own)
                yield Prefix(router.framework or prefix.framework, parts, prefix.is_rooted)

    def _router(self, router: RouterId) -> Router:
        return self._files[router[0]].routers[router[1]]

    def _origin(self, router: RouterId) -> RouterId:
        for _ in range(_DEEPEST):
            parent = self._router(router).parent
            if parent is None or parent.kind is not PointerKind.LOCAL:
                break
            router = router[0], parent.position
        return router

    def _find(self, path: str, pointer: Pointer | None, depth: int = 0) -> list[RouterId]:
        if pointer is None or depth > _DEEPEST:
            return []
        if pointer.kind is PointerKind.LOCAL:
            return [(path, pointer.position)]
        if pointer.kind is PointerKind.MODULE:
            module = self._module(path, pointer.name)
            return self._held(module, 0, depth) if module else []
        if pointer.kind is PointerKind.FOLDER:
            folder = posixpath.join(posixpath.dirname(path), "")
            return [
                (other, position)
                for other, routing in self._files.items()
                if other.startswith(folder)
                for position, router in enumerate(routing.routers)
                if router.framework == pointer.name
            ]
        for site in pointer.sites:
            if (edge := self._sites.edge_at(path, site)) and edge.target:
                other = self._index.path_of(edge.target)
                return self._held(other, edge.target - self._index.file_key(other), depth)
        return []

    def _held(self, path: str, slot: int, depth: int) -> list[RouterId]:
        """What a variable holds; else the outermost routers that a definition or file makes."""
        routing = self._files.get(path)
        if routing is None:
            return []
        if found := self._find(path, routing.held.get(slot), depth + 1):
            return found
        first = self._index.file_key(path)
        holders = {slot} | {
            symbol.key - first
            for symbol in self._index.symbols_by_key(
                first + r.holder for r in routing.routers
            ).values()
            if symbol.parent == first + slot and symbol.kind is Kind.METHOD
        }
        inner = {entry.child for entry in routing.entries}
        return [
            (path, position)
            for position, router in enumerate(routing.routers)
            if router.holder in holders
            and router.parent is None
            and Pointer(PointerKind.LOCAL, position) not in inner
        ]

    def _module(self, path: str, name: str) -> str | None:
        """Of the files that a name fits, the nearest to the one that names it."""
        stem = f"/{name}"
        fitting = [
            other
            for other in self._files
            if other != path
            and f"/{posixpath.splitext(other)[0]}".removesuffix("/__init__").endswith(stem)
        ]
        return max(
            fitting, key=lambda o: (len(posixpath.commonpath([o, path])), -len(o)), default=None
        )


def _file_prefix(framework: str, path: str) -> tuple[PartialString, ...]:
    known = ROUTE_QUERIES[framework].file_prefixes if framework else ()
    return tuple(PartialString(prefix) for end, prefix in known if f"/{path}".endswith(f"/{end}"))
