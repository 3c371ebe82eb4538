"""The references that registered repositories make to the packages of the request's own."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from weakref import WeakKeyDictionary

from symscout.core.edges import Edge, EdgeKind, Reason
from symscout.core.memory import Memo
from symscout.core.relations import breadth_first, grouped
from symscout.core.symbols import Symbol
from symscout.languages.registry import family_of
from symscout.multirepo.dependencies.checkouts import linked_other, linked_repository
from symscout.multirepo.dependencies.cross_repo_resolver import GUESSES, CrossRepoResolver, Subject
from symscout.multirepo.dependencies.likely_packages import likely_packages
from symscout.multirepo.dependencies.linked_repository import LinkedRepository
from symscout.multirepo.dependencies.package_index import PackageIndex
from symscout.multirepo.other_repositories import OtherRepositories, OtherRepository
from symscout.storage.registrations import Registration
from symscout.storage.snapshot import Snapshot
from symscout.view.context import Context
from symscout.view.graph import Graph

# By the id of their target in its own repository, without any suffix.
_EdgesById = dict[str, list[Edge]]
# For a dependent's index and a publisher: the generations that were resolved, and the result.
_known: WeakKeyDictionary[Snapshot, dict[Registration, tuple[object, _EdgesById]]] = (
    WeakKeyDictionary()
)


def likely_dependents(publisher: LinkedRepository, others: OtherRepositories) -> list[Registration]:
    """Those whose manifests require its packages, at any remove. It opens none."""
    found: list[Registration] = []
    for ecosystem in dict.fromkeys(package.ecosystem for package in publisher.packages):
        left = {
            known: likely_packages(known.root, others.paths_of(known), ecosystem)
            for known in others.registered
        }
        # Another checkout of the publisher uses its own copy.
        left = {
            k: likely for k, likely in left.items() if publisher.own.isdisjoint(likely.published)
        }
        wanted = set(publisher.own)
        while users := [known for known, likely in left.items() if likely.required & wanted]:
            wanted.update(*(left.pop(known).published for known in users))
            found += users
    return sorted(set(found), key=lambda known: known.root)


class Dependents:
    """It serves a walker as `RemoteCalls` do."""

    def __init__(self, context: Context, others: OtherRepositories, graph: Graph) -> None:
        self._context, self._others, self._graph = context, others, graph
        self._own = linked_repository(context)
        self._edges = Memo[LinkedRepository, _EdgesById](self._edges_into)

    @cached_property
    def likely(self) -> list[Registration]:
        return likely_dependents(self._own, self._others)

    @cached_property
    def repositories(self) -> list[OtherRepository]:
        return self._others.open(self.likely)

    def ships(self, symbol: Symbol) -> bool:
        """Whether it is in a package that the request's repository publishes."""
        is_own = symbol.path in self._own.layout.paths and not symbol.is_test
        return is_own and self._own.package_of(symbol.path, family_of(symbol.language)) is not None

    def handlers_of(self, method: str, path: str) -> list[Symbol]:
        return []

    def edges_out_of(self, keys: Collection[int]) -> list[Edge]:
        return []

    def edges_into(self, symbols: Collection[Symbol]) -> list[Edge]:
        graph = self._graph
        edges = [replace(e, target=symbol.key) for symbol in symbols for e in self._naming(symbol)]
        for symbol in symbols:
            bases = graph.index.symbols_by_key(graph.closure(graph.overridden, [symbol.key]))
            edges += [
                replace(edge, target=symbol.key, reason=max(edge.reason, Reason.DISPATCH))
                for base in bases.values()
                for edge in self._naming(base)
                if edge.kind is EdgeKind.CALL
            ]
        return edges

    def _naming(self, symbol: Symbol) -> list[Edge]:
        other = self._others.with_key(symbol.key)
        path = other.own_path(symbol.path) if other else symbol.path
        name = path if symbol.id == symbol.path else f"{path}::{symbol.qualified_name}"
        return self._edges[linked_other(other) if other else self._own].get(name, [])

    def _edges_into(self, publisher: LinkedRepository) -> _EdgesById:
        found: _EdgesById = {}
        for user in self.repositories:
            required = self._required_by(linked_other(user))
            if publisher in required[1:]:
                between = [each for each in required[1:] if each is not publisher]
                members = [required[0], publisher, *between]
                for name, edges in self._resolved(user, members).items():
                    found.setdefault(name, []).extend(map(user.cite_edge, edges))
        return found

    def _required_by(self, start: LinkedRepository) -> list[LinkedRepository]:
        """At any remove, itself first."""
        members = [self._own, *map(linked_other, self.repositories)]

        def required(user: LinkedRepository) -> Iterator[LinkedRepository]:
            wanted = {declared.identity for declared in user.declared} - user.own
            return (each for each in members if each.own & wanted)

        return breadth_first(start, required)

    def _resolved(self, user: OtherRepository, members: list[LinkedRepository]) -> _EdgesById:
        known, publisher = _known.setdefault(user.index, {}), members[1]
        generations = [(each.registration, each.version) for each in members]
        if known.get(publisher.registration, (None,))[0] != generations:
            known[publisher.registration] = generations, grouped(self._uses(user, members))
        return known[publisher.registration][1]

    def _uses(
        self, user: OtherRepository, members: list[LinkedRepository]
    ) -> Iterator[tuple[str, Edge]]:
        packages, package_index = members[1].packages, PackageIndex(members)
        for family in sorted({package.ecosystem.family for package in packages}):
            if not members[0].packed_interfaces(family):
                continue
            resolver = CrossRepoResolver(members, family, package_index)
            for use in resolver.uses(user.index, Subject(packages), self._context.deadline):
                reason = Reason.SAME_NAME if use.reason in GUESSES else use.reason
                sites = [(use.line, use.column)]
                if use.target:
                    yield (
                        use.target,
                        Edge(use.source, None, use.kind, reason, None, "", use.path, sites),
                    )
