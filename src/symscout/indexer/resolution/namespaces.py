"""Look names up through nested namespaces, each of which may have imports of its own.

From the innermost namespace outwards, a name is a member of it, then an alias, then a member of
something that it imports. What a project imports for all its files counts as the outermost's.
"""

from collections.abc import Iterator
from typing import final

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.symbols import CALLABLES, qualified
from symscout.indexer.resolution.modules import Entity, Module, RuleOf
from symscout.indexer.resolution.names import Names
from symscout.indexer.resolution.program import Program
from symscout.indexer.resolution.values import Shape, Value, alternatives


@final
class _Level:
    """One of the namespaces around a place, with the imports that are written in it."""

    def __init__(self, namespace: str) -> None:
        self.namespace = namespace
        # An address may be relative to any namespace around it, so each has several readings.
        self.aliases: dict[str, list[str]] = {}
        self.imported: dict[str, None] = {}

    def add(self, alias: str, address: str) -> None:
        readings = [qualified(outer, address) for outer in _enclosing(self.namespace)]
        if alias:
            self.aliases.setdefault(alias, readings)
        else:
            self.imported.update(dict.fromkeys(readings))


class Namespaces:
    def __init__(self, program: Program, names: Names, rule_of: RuleOf) -> None:
        self._program = program
        self._names = names
        self._rule_of = rule_of
        self._levels: dict[tuple[Module, str], list[_Level]] = {}
        self._open: dict[Module, set[str]] = {}

    def clear(self) -> None:
        self._levels, self._open = {}, {}

    def lookup(self, module: Module, inner: str, name: str, want: int) -> Value:
        """`inner` is what the namespace around the name adds to its file's package."""
        namespace = qualified(_package(module), inner)
        # A project may be linked in ways that its manifest does not show.
        unlinked = None
        for found in self._meanings(module, namespace, name, want):
            if self._can_reach(module, found):
                return found
            unlinked = unlinked or found
        start = Value(Shape.NAMESPACE, name=namespace)
        return unlinked or Value(Shape.NAMESPACE, Reason.SAME_PACKAGE, (), name, (start,), module)

    def member(self, asker: Module, path: Value, name: str, want: int) -> Value | None:
        """A member of a path that no import explains, which may start in any outer namespace."""
        for outer in _enclosing(path.parts[0].name):
            if found := self._names.in_namespace(asker, qualified(outer, path.name), name, want):
                return found
        return None

    def is_in_scope(self, asker: Module, method: Entity) -> bool:
        """Whether a file is in or imports the namespace of a method's type, or imports the type."""
        opened = self._open.get(asker)
        if opened is None:
            opened = self._open[asker] = set()
            for inner in {"", *[entity.declaration.namespace for entity in asker.entities()]}:
                for level in self._levels_at(asker, qualified(_package(asker), inner)):
                    opened.update((level.namespace, *level.imported))
        owner = method.container.partition(":")[2]
        return owner in opened or owner.rpartition(".")[0] in opened

    def _meanings(self, module: Module, namespace: str, name: str, want: int) -> Iterator[Value]:
        """The nearest first."""
        names = self._names
        for level in self._levels_at(module, namespace):
            if own := names.in_namespace(module, level.namespace, name, want):
                is_here = bool(own.entities) and own.entities[0].module is module
                yield own.with_reason(Reason.SAME_FILE) if is_here else own
            if name in level.aliases:
                yield self._aliased(module, level.aliases[name], want)
            imported = [
                found.because(Reason.IMPORTED)
                for address in level.imported
                if (found := names.in_namespace(module, address, name, want))
            ]
            functions = [e for found in imported for e in found.entities if e.kind in CALLABLES]
            if functions:
                yield Value(Shape.SYMBOLS, Reason.IMPORTED, tuple(functions))
            yield from imported

    def _aliased(self, module: Module, readings: list[str], want: int) -> Value:
        for address in readings:
            outer, _, last = address.rpartition(".")
            if found := self._names.in_namespace(module, outer, last, want):
                return found.because(Reason.IMPORTED)
        return Value(Shape.NAMESPACE, Reason.IMPORTED, name=readings[-1])

    def _can_reach(self, module: Module, found: Value) -> bool:
        rule = self._rule_of(module)
        homes = [entity.module.path for each in alternatives(found) for entity in each.entities]
        return not homes or any(rule.can_reach(module.path, home) for home in homes)

    def _levels_at(self, module: Module, namespace: str) -> list[_Level]:
        known = self._levels.get((module, namespace))
        if known is None:
            levels = {outer: _Level(outer) for outer in _enclosing(namespace)}
            self._add_imports(module, levels)
            for each in self._rule_of(module).project_imports(module.path):
                levels[""].add(each.alias, each.address)
            known = self._levels[module, namespace] = list(levels.values())
        return known

    def _add_imports(self, module: Module, levels: dict[str, _Level]) -> None:
        """An import of a file brings that file's imports."""
        files = [module]
        # The list grows as it is walked.
        for file in files:
            for alias in file.links.in_order:
                named = alias.target
                whole, last = (named[1], named[2]) if named[0] == x.MEMBER else (named, "")
                target = self._names.locate(file, whole[1]) if alias.scope in levels else None
                if target is None:
                    continue
                if target.namespace is not None:
                    levels[alias.scope].add(alias.name, qualified(target.namespace, last))
                elif (other := self._program.modules.get(target.path)) and other not in files:
                    files.append(other)


def _package(module: Module) -> str:
    return module.package_prefix.removesuffix(".")


def _enclosing(namespace: str) -> list[str]:
    """A namespace itself, then those around it, down to the global one, which has no name."""
    found = [namespace]
    while found[-1]:
        found.append(found[-1].rpartition(".")[0])
    return found
