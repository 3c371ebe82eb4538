"""Follow a value from variable to variable: through assignments, arguments and returns.

The order of statements is ignored: any write of a variable may reach any read of it.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from symscout.core.edges import Edge, EdgeKind, Reason
from symscout.core.facts import Parameter
from symscout.core.occurrences import (
    Access,
    Argument,
    Assignment,
    Occurrence,
    Occurrences,
    Position,
    Return,
)
from symscout.core.symbols import CALLABLES, TYPES, VALUES, Symbol
from symscout.languages.registry import SEMANTICS, spec_of
from symscout.view.graph import Graph

# Tracing stops growing here, and says so.
_MOST_VISITS = 500
_FIRST_PARAMETER = re.compile(r"\([\s&]*(?:mut )?(\w+)")


class Holder(NamedTuple):
    """What holds a value: a field or variable, a local of a symbol, or a function's result."""

    path: str
    key: int
    name: str
    local: int | None = None
    is_result: bool = False


class Call(NamedTuple):
    path: str
    position: Position


class Visit(NamedTuple):
    holder: Holder
    depth: int
    # The weakest reason on the way here.
    reason: Reason = Reason.SAME_FILE
    # Whether it holds something computed from the value, rather than the value.
    is_derived: bool = False
    # The call that passed the value in, and so the only one that a `return` gives it back to.
    entry: "tuple[Call, Visit] | None" = None


class Step(NamedTuple):
    visit: Visit
    path: str
    position: Position
    # The key of the symbol or file that contains it.
    source: int
    kind: str
    reason: Reason
    onward: tuple[Visit, ...] = ()


class Flow:
    def __init__(self, graph: Graph, text_of: Callable[[str], str], min_confidence: float) -> None:
        self._graph, self._index = graph, graph.index
        self._text_of = text_of
        self._min_confidence = min_confidence
        self._occurrences: dict[str, Occurrences] = {}
        self._edges: dict[str, defaultdict[Position, list[Edge]]] = {}
        self._signatures: dict[int, list[tuple[Parameter, Occurrence]]] = {}
        self.unfollowed: set[Holder] = set()
        # The sites that were left out as too unsure.
        self.possible: set[Call] = set()

    def occurrences(self, path: str) -> Occurrences:
        # Imported late: few requests need the grammars.
        from symscout.languages.inspection.occurrences import read_occurrences

        if path not in self._occurrences:
            text = self._text_of(path)
            spec = (
                spec_of(self._index.files[path], text)
                if self._index.is_safe_to_parse(path)
                else None
            )
            self._occurrences[path] = read_occurrences(text, spec) if spec else Occurrences()
        return self._occurrences[path]

    def holders_at(self, path: str, found: Occurrence) -> list[tuple[Holder, Reason]]:
        """The variables or fields that an occurrence may name."""
        if found.local is not None:
            names = self.occurrences(path).names.values()
            first = next(other for other in names if other.local == found.local)
            key = self._index.file_key(path) + first.slot
            return [(Holder(path, key, found.name, found.local), Reason.SAME_FILE)]
        targets = self._targets(path, found.position) or [
            (symbol, Reason.SAME_FILE)
            for symbol in self._index.symbols_named([found.name])
            if (symbol.path, symbol.name_line) == (path, found.position[0])
        ]
        return [(holder_of(symbol), reason) for symbol, reason in targets if symbol.kind in VALUES]

    def _targets(self, path: str, position: Position) -> list[tuple[Symbol, Reason]]:
        if path not in self._edges:
            self._edges[path] = defaultdict(list)
            for edge in self._index.edges_in(path):
                for site in edge.sites if edge.kind is not EdgeKind.OVERRIDE else ():
                    self._edges[path][site].append(edge)
        edges = [edge for edge in self._edges[path][position] if self._is_sure(edge, position)]
        symbols = self._index.symbols_by_key(edge.target for edge in edges if edge.target)
        return [(symbols[edge.target], edge.reason) for edge in edges if edge.target in symbols]

    def _is_sure(self, edge: Edge, position: Position) -> bool:
        if edge.confidence < self._min_confidence and edge.reason is not Reason.OUTSIDE:
            self.possible.add(Call(edge.path, position))
        return edge.confidence >= self._min_confidence

    def trace(self, start: Holder, depth: int) -> list[Step]:
        """Follow a value, nearest first. A step to another local of a function costs no depth."""
        steps: dict[tuple[Holder, str, Position, str], Step] = {}
        pending = deque([Visit(start, 0)])
        seen: set[tuple[Holder, Call | None]] = {(start, None)}
        while pending:
            visit = pending.popleft()
            for step in self._steps(visit, is_start=not steps):
                steps.setdefault((visit.holder, step.path, step.position, step.kind), step)
                for onward in step.onward:
                    # A function is entered once for each call, so that each gets its result.
                    if (way := (onward.holder, onward.entry and onward.entry[0])) in seen:
                        continue
                    if onward.depth > depth or len(seen) >= _MOST_VISITS:
                        self.unfollowed.add(onward.holder)
                    else:
                        seen.add(way)
                        pending.append(onward)
        self.unfollowed -= {holder for holder, _ in seen}
        return sorted(steps.values(), key=lambda step: step.visit.depth)

    def _steps(self, visit: Visit, is_start: bool) -> Iterator[Step]:
        """The steps at one holder.

        Where the value was passed on to it, its other writes are left out.
        """
        # A result goes back to the call that was entered, and on in the caller's own context.
        here = visit
        if visit.holder.is_result and visit.entry:
            here = visit._replace(entry=visit.entry[1].entry)
        for path, found, reason in self._sites(visit):
            source, reason = self._index.file_key(path) + found.slot, max(visit.reason, reason)
            if found.access in (Access.READ, Access.CALL):
                kind, onward = self._onward(path, found, here._replace(reason=reason))
                yield Step(visit, path, found.position, source, kind, reason, onward)
            elif is_start:
                yield Step(visit, path, found.position, source, found.access, reason)
        if is_start and visit.holder.local is not None:
            yield from self._arguments_for(visit)

    def _sites(self, visit: Visit) -> list[tuple[str, Occurrence, Reason]]:
        holder = visit.holder
        if holder.local is not None:
            names = self.occurrences(holder.path).names.values()
            return [(holder.path, o, Reason.SAME_FILE) for o in names if o.local == holder.local]
        symbol = self._index.symbols_by_key([holder.key])[holder.key]
        places = {visit.entry[0]: visit.reason} if visit.entry else self._references(symbol)
        if not holder.is_result:
            for found in self.occurrences(symbol.path).names.values():
                if (found.position[0], found.name) == (symbol.name_line, symbol.name):
                    places.setdefault(Call(symbol.path, found.position), Reason.SAME_FILE)
                    break
        return [
            (path, at, reason)
            for (path, position), reason in sorted(places.items(), key=self._source_first)
            if (at := self.occurrences(path).names.get(position))
        ]

    def _source_first(self, item: tuple[Call, Reason]) -> tuple[bool, Call]:
        return bool(self._index.files[item[0].path].role), item[0]

    def _references(self, symbol: Symbol) -> dict[Call, Reason]:
        places: dict[Call, Reason] = {}
        for edge in sorted(self._graph.references_to(symbol), key=lambda edge: edge.reason):
            if edge.kind in (EdgeKind.READ, EdgeKind.WRITE, EdgeKind.CALL):
                for site in edge.sites:
                    if self._is_sure(edge, site):
                        places.setdefault(Call(edge.path, site), edge.reason)
        return places

    def _arguments_for(self, visit: Visit) -> Iterator[Step]:
        """What callers pass for a parameter: its writes."""
        holder = visit.holder
        function = self._index.symbol_by_key(holder.key)
        if function and any(found.local == holder.local for _, found in self._parameters(function)):
            for call, reason in sorted(self._references(function).items(), key=self._source_first):
                found = self.occurrences(call.path)
                for argument, position in found.arguments.get(call.position, ()):
                    receiving_parameter = self._parameter_for(function, call.path, argument)
                    if receiving_parameter and receiving_parameter.local == holder.local:
                        source = self._index.file_key(call.path) + found.names[call.position].slot
                        yield Step(visit, call.path, position, source, "passed", reason)

    def _onward(self, path: str, found: Occurrence, visit: Visit) -> tuple[str, tuple[Visit, ...]]:
        """Where a value that is read goes. A call that cannot be entered is passed through."""
        kind = "read"
        for into, is_whole in found.sinks:
            here = visit._replace(is_derived=visit.is_derived or not is_whole)
            if isinstance(into, Assignment):
                return "assigned", tuple(self._assigned(path, into, here))
            if isinstance(into, Return):
                return "returned", tuple(self._returned(path, into, here))
            kind = "argument"
            if entered := tuple(self._entered(path, into, here)):
                return kind, entered
        return kind, ()

    def _assigned(self, path: str, into: Assignment, visit: Visit) -> Iterator[Visit]:
        names = self.occurrences(path).names
        for position in into.targets:
            for holder, reason in self.holders_at(path, names[position]):
                is_near = holder.local is not None
                yield Visit(
                    holder,
                    visit.depth + (not is_near),
                    max(visit.reason, reason),
                    visit.is_derived,
                    visit.entry if is_near else None,
                )

    def _returned(self, path: str, into: Return, visit: Visit) -> Iterator[Visit]:
        key = self._index.file_key(path) + into.slot
        if function := self._index.symbol_by_key(key):
            holder = Holder(path, key, function.name, is_result=True)
            yield visit._replace(holder=holder, depth=visit.depth + (visit.entry is None))

    def _entered(self, path: str, argument: Argument, visit: Visit) -> Iterator[Visit]:
        for callee, reason in self._targets(path, argument.call):
            receiving_parameter = (
                self._parameter_for(callee, path, argument) if callee.kind in CALLABLES else None
            )
            if receiving_parameter and receiving_parameter.local is not None:
                holder = Holder(
                    callee.path, callee.key, receiving_parameter.name, receiving_parameter.local
                )
                entry, weakest = (Call(path, argument.call), visit), max(visit.reason, reason)
                yield Visit(holder, visit.depth + 1, weakest, visit.is_derived, entry)

    def _parameters(self, function: Symbol) -> list[tuple[Parameter, Occurrence]]:
        if function.key not in self._signatures:
            path, slot = function.path, function.key - self._index.file_key(function.path)
            written: dict[str, Occurrence] = {}
            for found in self.occurrences(path).names.values():
                if (found.slot, found.access) == (slot, Access.PARAMETER):
                    written.setdefault(found.name, found)
            self._signatures[function.key] = [
                (parameter, written[parameter.name])
                for declaration in self._index.interface_of(path).declarations
                if declaration.slot == slot
                for parameter in declaration.parameters
                if parameter.name in written
            ]
        return self._signatures[function.key]

    def _passes_receiver(self, method: Symbol, path: str, call: Position) -> bool:
        """As in `Base.close(self)`, where the first argument is for no listed parameter."""
        first = _FIRST_PARAMETER.search(method.signature)
        if not (first and first[1] in SEMANTICS[method.language].self_names):
            return False
        return any(
            symbol.kind in TYPES
            for (line, column), found in self.occurrences(path).names.items()
            if line == call[0] and 0 < call[1] - column - len(found.name.encode()) <= len("::")
            for symbol, _ in self._targets(path, found.position)
            if found.access is Access.READ
        )

    def _parameter_for(self, function: Symbol, path: str, argument: Argument) -> Occurrence | None:
        """The parameter that takes an argument."""
        parameters = self._parameters(function)
        if argument.keyword:
            named = [found for p, found in parameters if p.name == argument.keyword]
            return next(iter(named + [found for p, found in parameters[-1:] if p.is_rest]), None)
        first = int(self._passes_receiver(function, path, argument.call))
        for count, (parameter, found) in enumerate(parameters, first):
            place = count + found.patterns_before
            if argument.place == place or (parameter.is_rest and (argument.place or 0) > place):
                return found
        return None


def holder_of(symbol: Symbol) -> Holder:
    return Holder(symbol.path, symbol.key, symbol.name)
