"""What a change reaches: its users, their users, and so on."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from symscout.analysis.routing.route import Route
from symscout.core.edges import EdgeKind, Reason
from symscout.core.relations import grouped
from symscout.core.symbols import CALLABLES, PASSAGES, TYPES, VALUES, Kind, Symbol
from symscout.languages.semantics import words
from symscout.view.walk import Walker

Read = Callable[[str], Sequence[str]]


_VERBS = {
    EdgeKind.CALL: "calls",
    EdgeKind.IMPORT: "imports",
    EdgeKind.TYPE: "uses",
    EdgeKind.INHERIT: "extends",
    EdgeKind.READ: "reads",
    EdgeKind.WRITE: "writes",
    EdgeKind.VALUE: "refers to",
    EdgeKind.REQUEST: "requests",
    EdgeKind.OVERRIDE: "overrides",
}
# What a runner calls around every test of a class or file: by name, and by decorator.
_SET_UP = re.compile(r"(?i)(?:async)?(?:set_?up|tear_?down)\w*|before_?(?:each|all)|TestMain")
_SET_UP_MARK = re.compile(r"autouse\s*=\s*True|@(?:Before|After)\w*|\[\w*(?:SetUp|Initialize)\]")
_LITTLE = 5000
_IMPLICIT = 0.5, "a special method, which using its type may run"
_HOOK = 0.4, "no use of the method is seen, but a base from outside the repository may call it"
_INERT_BASES = words("ABC Cloneable Enum Generic NamedTuple Protocol Serializable object")
_UNSEEN = 0.3, "its type is used, but no use of the member is seen"


@dataclass(slots=True)
class Reach:
    symbol: Symbol
    distance: int = 0
    # The confidence of the weakest step on the way, with its reason.
    confidence: float = 1.0
    reason: str = ""
    # How it depends on the one before it, and on which of its own lines.
    verb: str = ""
    line: int = 0
    previous: "Reach | None" = None

    def then(self, symbol: Symbol, verb: str, line: int, confidence: float, reason: str) -> "Reach":
        if confidence > self.confidence:
            confidence, reason = self.confidence, self.reason
        return Reach(symbol, self.distance + 1, confidence, reason, verb, line, self)

    def steps(self) -> Iterator[tuple[str, Symbol]]:
        """The steps back to what was changed."""
        reach = self
        while reach.previous:
            yield reach.verb, reach.previous.symbol
            reach = reach.previous

    def in_words(self) -> str:
        """Those steps, as in "calls a, which reads b"."""
        return ", which ".join(f"{verb} {symbol.qualified_name}" for verb, symbol in self.steps())


def spread(
    walker: Walker,
    read: Read,
    changed: list[Symbol],
    depth: int,
    further: int,
    suspects: Sequence[Reach] = (),
    until: Callable[[Reach], bool] | None = None,
) -> tuple[list[Reach], bool]:
    """Nearest and then surest first, from the changed ones; and whether there is more to follow.

    Past `depth` it goes on to `further`, for as long as little has been reached. `suspects`
    are first steps that no edge shows. It ends early once it has found what `until` accepts.
    """
    level = {symbol.key: Reach(symbol) for symbol in changed}
    found = dict(level)
    importers: dict[int, Reach] = {}
    for distance in range(1, max(depth, further) + 1):
        steps = list(_users(walker, level))
        used = {r.previous.symbol.key for r in steps if r.previous and r.symbol.key not in level}
        steps += _holders(walker, read, level, used)
        steps += suspects if distance == 1 else ()
        level = {}
        for reach in sorted(steps, key=lambda r: -r.confidence):
            key = reach.symbol.key
            if key not in found and reach.confidence >= walker.min_confidence:
                # An import breaks if its target does, but runs none of it, so the search stops
                # there.
                (importers if reach.verb == "imports" else level).setdefault(key, reach)
        found |= level
        if not level or (distance >= depth and len(found) > _LITTLE):
            break
        if until and any(map(until, found.values())):
            break
    reached = sorted(
        (importers | found).values(),
        key=lambda r: (r.distance, -r.confidence, walker.rank(r.symbol)),
    )
    return reached, bool(level)


def possible_users(walker: Walker, reached: Sequence[Reach], depth: int) -> list[Reach]:
    """What is one step from the reached code, but by an edge too unsure for the walker."""
    unfiltered_walker = Walker(walker.graph, 0, walker.deadline, walker.remote)
    known = {reach.symbol.key for reach in reached}
    inner = {r.symbol.key: r for r in reached if r.distance < depth and r.verb != "imports"}
    found: dict[int, Reach] = {}
    for reach in sorted(
        _users(unfiltered_walker, inner), key=lambda r: (r.distance, -r.confidence)
    ):
        if reach.symbol.key not in known and reach.confidence < walker.min_confidence:
            found.setdefault(reach.symbol.key, reach)
    return sorted(found.values(), key=lambda r: (r.distance, walker.rank(r.symbol)))


def _users(walker: Walker, level: dict[int, Reach]) -> Iterator[Reach]:
    # Top-level code is the end of a chain, unless it is what changed.
    symbols = [r.symbol for r in level.values() if r.symbol.kind not in PASSAGES or not r.distance]
    links = walker.links(symbols, backward=True)
    for link in sorted(links, key=lambda link: not link.is_call):
        reach, reason = level[link.target.key], link.reason
        if link.kind is not EdgeKind.IMPORT or not reach.distance:
            yield reach.then(
                link.source, _VERBS[link.kind], link.line, reason.confidence, reason.text
            )
    for reach in level.values():
        if not reach.distance or reach.verb == "overrides":
            for method in walker.nodes(walker.graph.overrides.get(reach.symbol.key, ())):
                grade = Reason.INHERITED.confidence, Reason.INHERITED.text
                yield reach.then(method, "overrides", method.name_line, *grade)


def _holders(
    walker: Walker, read: Read, level: dict[int, Reach], used: set[int]
) -> Iterator[Reach]:
    """Steps that no reference shows, to an enclosing definition that runs a symbol implicitly."""
    index = walker.graph.index
    keys = [r.symbol.parent or index.file_key(r.symbol.path) for r in level.values()]
    for reach, holder in zip(level.values(), walker.nodes(keys), strict=True):
        symbol, line = reach.symbol, reach.symbol.name_line
        if symbol.kind is Kind.TEST or symbol.kind in PASSAGES:
            continue
        if holder.kind in CALLABLES:
            if symbol.key not in used:
                yield reach.then(holder, "defines", line, 1.0, "defined inside it")
        elif symbol.is_test and _sets_up(symbol, holder, read):
            yield reach.then(holder, "is set up by", line, 1.0, "runs around each test")
        elif holder.kind in TYPES and _is_special(symbol, is_used=symbol.key in used):
            yield reach.then(holder, "defines", line, *_IMPLICIT)
        elif holder.kind in TYPES and symbol.key not in used and _is_hook(walker, symbol, holder):
            yield reach.then(holder, "defines", line, *_HOOK)
        elif holder.kind in TYPES and not reach.distance:
            yield reach.then(holder, "defines", line, *_UNSEEN)


def _sets_up(symbol: Symbol, holder: Symbol, read: Read) -> bool:
    if symbol.kind in VALUES or symbol.kind is Kind.CONSTRUCTOR:
        return holder.kind in TYPES and not symbol.is_implicit
    return bool(_SET_UP.fullmatch(symbol.name) or _SET_UP_MARK.search(header(symbol, read)))


def _is_special(symbol: Symbol, *, is_used: bool) -> bool:
    if symbol.kind is Kind.CONSTRUCTOR:
        # Its type is then kept in a variable, or handed to a factory.
        return not is_used
    return (
        symbol.kind is Kind.METHOD and symbol.name.startswith("__") and symbol.name.endswith("__")
    )


def _is_hook(walker: Walker, symbol: Symbol, holder: Symbol) -> bool:
    """Whether it may override a method of a base that is not in the repository."""
    if symbol.kind is not Kind.METHOD or symbol.is_test:
        return False
    graph = walker.graph
    family = {holder.key, *graph.closure(graph.supertypes, [holder.key])}
    bases = (name for key in family for name in graph.outside_bases.get(key, ()))
    return any(name.rpartition(".")[2] not in _INERT_BASES for name in bases)


def header(symbol: Symbol, read: Read) -> str:
    """Its doc comment and decorators, and the line of its name."""
    return "\n".join(read(symbol.path)[symbol.comment_line - 1 : symbol.name_line])


def exposed_routes(
    walker: Walker, routes: list[Route], reached: list[Reach]
) -> list[tuple[Route, Reach]]:
    """The routes whose handlers are reached, nearest first."""
    by_key = {reach.symbol.key: reach for reach in reached if reach.verb != "imports"}
    found = [(route, by_key[route.handler]) for route in routes if route.handler in by_key]
    # An anonymous handler is no symbol: it is reached if a reference on its lines is.
    anonymous = grouped((route.file, route) for route in routes if not route.handler)
    holders = [reach.symbol for reach in by_key.values() if reach.symbol.path in anonymous]
    for link in walker.links(holders, backward=False):
        if used := by_key.get(link.target.key):
            grade = link.reason.confidence, link.reason.text
            found += [
                (route, used.then(link.source, _VERBS[link.kind], line, *grade))
                for route in anonymous.get(link.source.path, ())
                for line, _ in link.sites
                if route.line <= line <= route.end_line
            ]
    found += [
        (route, reach)
        for reach in reached
        if not reach.distance
        for route in anonymous.get(reach.symbol.path, ())
        if reach.symbol.start_line <= route.line <= reach.symbol.end_line
    ]
    nearest: dict[Route, Reach] = {}
    for route, reach in sorted(found, key=lambda pair: (pair[1].distance, -pair[1].confidence)):
        nearest.setdefault(route, reach)
    return list(nearest.items())
