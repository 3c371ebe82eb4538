"""The routes of controllers: classes that serve their own methods and those that they inherit."""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from symscout.analysis.routing.constants import Constants
from symscout.analysis.routing.conventions import Conventions, Tokens
from symscout.analysis.routing.hierarchy import Hierarchy
from symscout.analysis.routing.route import Route, full_path
from symscout.analysis.routing.routers import MOST_PREFIXES, Prefix, Routers
from symscout.analysis.routing.sites import Sites
from symscout.core.relations import grouped
from symscout.core.routing import Action, Controller, Pointer, RouteKind
from symscout.core.strings import PartialString
from symscout.core.symbols import TYPES, Kind, Symbol
from symscout.languages.frameworks.route_registry import ROUTE_QUERIES
from symscout.storage.snapshot import Snapshot


class _Served(NamedTuple):
    """An action as one class serves it."""

    action: Action
    declared_on: Symbol
    handler: Symbol


class Controllers:
    """Those of one framework."""

    def __init__(
        self, index: Snapshot, framework: str, sites: Sites, constants: Constants, routers: Routers
    ) -> None:
        self._index, self._framework = index, framework
        self._sites, self._constants = sites, constants
        self._style = ROUTE_QUERIES[framework].controllers
        self._hierarchy, self._conventions = Hierarchy(index), Conventions(index, constants)
        self._controllers: dict[int, Controller] = {}
        self._actions: dict[int, list[Action]] = {}
        self._tokens: dict[int, dict[str, PartialString]] = {}
        mounts: list[tuple[int | None, Prefix]] = []
        for path, routing in index.findings.routing.items():
            first = index.file_key(path)
            self._controllers |= {
                first + each.slot: each
                for each in routing.controllers
                if each.framework == framework
            }
            self._actions |= grouped(
                (first + each.slot, each) for each in routing.actions if each.framework == framework
            )
            for slot, name, value in routing.tokens:
                self._tokens.setdefault(first + slot, {})[name] = constants.filled(path, [value])[0]
            mounts += [
                (self._class_at(path, entry.child), prefix._replace(parts=(*prefix.parts, part)))
                for entry in routing.entries
                if entry.mounts_controller
                for prefix in routers.prefixes_of(path, entry)
                for part in constants.filled(path, entry.paths)
            ]
        self._mounts = grouped(mounts)
        self._served = {server.key: (server, self._served_by(server)) for server in self._servers()}
        self._locators = grouped(
            (self._class_at(each.declared_on.path, each.action.child), (server, each))
            for server, served in self._served.values()
            for each in served
            if each.action.child
        )
        self._prefixes: dict[int, list[Prefix]] = {}

    def routes(self) -> Iterator[Route]:
        for server, served in self._served.values():
            seen = set()
            for each in served:
                ways = [] if each.action.child else self._ways(server, each)
                for way, method in product(ways, each.action.methods):
                    path = full_path(self._framework, way.parts)
                    # A method may be an action both as it is written and through a base.
                    if (method, path, each.handler.key) not in seen:
                        seen.add((method, path, each.handler.key))
                        yield Route(
                            self._framework,
                            RouteKind.ROUTE,
                            method,
                            path,
                            each.declared_on.path,
                            each.action.line,
                            each.handler.key,
                            each.action.line,
                            is_complete=way.is_complete,
                        )

    def _class_at(self, path: str, pointer: Pointer | None) -> int | None:
        symbols = (self._sites.symbol_at(path, site) for site in (pointer.sites if pointer else ()))
        return next((symbol.key for symbol in symbols if symbol and symbol.kind in TYPES), None)

    def _servers(self) -> Iterator[Symbol]:
        """The classes that can be made, and have actions of their own or from a base."""
        declared = self._index.symbols_by_key(self._actions).values()
        keys = {symbol.key if symbol.kind in TYPES else symbol.parent or 0 for symbol in declared}
        for _, owner in sorted(self._index.symbols_by_key(keys).items()):
            family = [
                each
                for each in self._hierarchy.family(owner)
                if each.kind is not Kind.INTERFACE
                and "abstract" not in each.signature.split()
                and (owner.is_test or not each.is_test)
            ]
            if self._style.needs_mark:
                marked = [each for each in family if self._is_marked([each])]
                family = marked or [each for each in family if each == owner]
            yield from family

    def _is_marked(self, classes: list[Symbol]) -> bool:
        controllers = (self._controllers.get(each.key) for each in classes)
        return any(controller and controller.is_marked for controller in controllers)

    def _served_by(self, server: Symbol) -> list[_Served]:
        lineage, found = self._hierarchy.lineage(server), []
        is_marked = self._is_marked(lineage)
        for method in (m for owner in lineage for m in self._hierarchy.methods_of(owner)):
            if actions := self._actions.get(method.key):
                *overrides, _ = versions = self._hierarchy.overrides(method, lineage)
                if not any(a.is_declared for m in overrides for a in self._actions.get(m.key, ())):
                    wanted = [action for action in actions if action.is_declared or is_marked]
                    found += [_Served(action, method, versions[0]) for action in wanted]
        # An override without attributes has those of the method that it overrides.
        declared = {each.handler.key for each in found if each.action.is_declared}
        found = [
            each for each in found if each.action.is_declared or each.handler.key not in declared
        ]
        for owner in lineage:
            for action in self._actions.get(owner.key, ()):
                found.append(
                    _Served(action, owner, self._hierarchy.method(server, action.name) or server)
                )
        return found

    def _ways(self, server: Symbol, served: _Served) -> list[Prefix]:
        """Every full path of an action."""
        framework, tokens = self._framework, self._tokens_of(server, served)
        paths = self._constants.filled(served.declared_on.path, served.action.paths)
        prefixes = self._prefixes_of(server)
        if self._style.has_patterns and not paths and not self._paths_of(server):
            patterns = self._conventions.patterns(framework, server.path, tokens)
            return [Prefix(framework, (pattern,)) for pattern in patterns]
        ways = [
            Prefix(framework, (path._replace(text=path.text.lstrip("~")),))
            if path.text.startswith(self._style.absolute)
            else prefix._replace(parts=(*prefix.parts, path))
            for prefix, path in product(prefixes, paths or [PartialString()])
        ]
        fill = self._conventions.with_tokens
        return [
            way._replace(parts=tuple(fill(framework, server.path, p, tokens) for p in way.parts))
            for way in ways
        ]

    def _tokens_of(self, server: Symbol, served: _Served) -> Tokens:
        if not (self._style.tokens or self._style.has_patterns):
            return {}
        of_class, of_method = self._style.suffixes
        tokens = {name: PartialString(value) for name, value in self._style.tokens}
        tokens["controller"] = PartialString(server.name.removesuffix(of_class))
        tokens["action"] = PartialString(served.handler.name.removesuffix(of_method))
        for each in (
            *reversed(self._hierarchy.lineage(server)),
            served.declared_on,
            served.handler,
        ):
            tokens |= self._tokens.get(each.key, {})
        return tokens

    def _paths_of(self, server: Symbol) -> list[PartialString]:
        """Its own; else those of the nearest base that has any."""
        for each in self._hierarchy.lineage(server):
            if (controller := self._controllers.get(each.key)) and controller.paths:
                return self._constants.filled(each.path, controller.paths)
        return []

    def _prefixes_of(self, server: Symbol) -> list[Prefix]:
        if server.key not in self._prefixes:
            # Controllers that hand paths to each other end here.
            self._prefixes[server.key] = []
            self._prefixes[server.key] = list(islice(self._ways_to(server), MOST_PREFIXES))
        return self._prefixes[server.key]

    def _ways_to(self, server: Symbol) -> Iterator[Prefix]:
        paths = self._paths_of(server)
        if paths or not self._style.needs_mount:
            starts = self._conventions.prefixes(self._framework, server.path)
            yield from (
                Prefix(self._framework, p) for p in product(starts, paths or [PartialString()])
            )
        yield from self._mounts.get(server.key, ())
        for each in self._hierarchy.lineage(server):
            for owner, locator in self._locators.get(each.key, ()):
                yield from self._ways(owner, locator)
