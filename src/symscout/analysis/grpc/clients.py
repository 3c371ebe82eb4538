"""Find the calls that one repository makes on gRPC stubs."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from symscout.analysis.grpc.names import is_generated, services_in, written_name
from symscout.core import expressions as x
from symscout.core.edges import EdgeKind, Reason
from symscout.core.packed_uses import Use, unpack_sites
from symscout.core.symbols import CALLABLES, VALUES, Kind
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.resolver import Resolver
from symscout.indexer.resolution.values import Shape
from symscout.languages.frameworks.grpc import NAMINGS, Naming
from symscout.languages.registry import family_of
from symscout.storage.snapshot import Snapshot

_MOST_STEPS = 8
# A name that nothing declares is read as a namespace.
_UNEXPLAINED = (Shape.UNKNOWN, Shape.NAMESPACE)
_STUB_VARIABLE = re.compile(r"(?i)stub|client")


class StubCall(NamedTuple):
    path: str
    # The key of the symbol or file that makes it.
    source: int
    site: tuple[int, int]
    method: str
    # All that the name of the stub's type may stand for.
    services: set[str]
    # The receiver's type is unknown, so they are the services whose stubs the file names.
    is_guess: bool


class Clients:
    def __init__(self, index: Snapshot, make_resolver: Callable[[], Resolver]) -> None:
        self._index, self._make_resolver = index, make_resolver

    @cached_property
    def _resolver(self) -> Resolver:
        return self._make_resolver()

    def calls_named(self, names: set[str]) -> Iterator[StubCall]:
        for file_id in self._index.graph.files_mentioning(names):
            yield from self._calls(file_id, lambda use: use[2] in names)

    def calls_from(self, file_id: int, slots: set[int]) -> Iterator[StubCall]:
        def is_inside(use: Use) -> bool:
            return any(slot in slots for slot, _, _ in unpack_sites(use[3]))

        first = self._index.file_key(self._index.files_by_id[file_id].path)
        return (call for call in self._calls(file_id, is_inside) if call.source - first in slots)

    def _calls(self, file_id: int, is_wanted: Callable[[Use], bool]) -> Iterator[StubCall]:
        file = self._index.files_by_id[file_id]
        if family_of(file.language) not in NAMINGS or is_generated(file):
            return
        uses = self._index.graph.uses(file_id)
        named: set[str] = set()
        for _, expr, _, sites in filter(is_wanted, uses):
            # A method may be passed on, or called through one of its own, as `future` is.
            member = x.unapplied(expr[1] if expr[0] == x.CALL else expr)
            if member[0] != x.MEMBER or not (module := self._resolver.program.module(file.path)):
                continue
            services = self._held(module, member[1], _MOST_STEPS)
            if is_guess := not services and self._seems_a_stub(module, member[1]):
                named = named or _stubs_named(uses, NAMINGS[module.semantics.family])
                services = named
            for slot, line, column in unpack_sites(sites) if services else ():
                source = module.key + slot
                yield StubCall(file.path, source, (line, column), member[2], services, is_guess)

    def _seems_a_stub(self, module: Module, receiver: x.Expr) -> bool:
        name = receiver[1] if receiver[0] in (x.UNKNOWN, x.NAME) else ""
        name = receiver[2] if receiver[0] in (x.MEMBER, x.VARIABLE) else name
        is_named = bool(_STUB_VARIABLE.search(name))
        return is_named and self._resolver.value(module, receiver).shape in _UNEXPLAINED

    def _held(self, module: Module, expr: x.Expr, steps: int) -> set[str]:
        """The services whose stub an expression's value may be."""
        tag = expr[0]
        if not steps:
            return set()
        if tag in (x.VARIABLE, x.HOLDER, x.CONTENT):
            return self._held(module, expr[1], steps - 1)
        if tag == x.EITHER:
            return {each for option in expr[1] for each in self._held(module, option, steps - 1)}
        if tag == x.INSTANCE:
            found = self._made_by(module, expr[1], steps, is_type=True)
        elif tag in (x.CALL, x.RESULT):
            found = self._returned(module, expr[1], steps)
        elif (entity := self._entity(module, expr)) and entity.declaration.type:
            is_value = entity.kind in VALUES or entity.declaration.is_property
            declared = entity.declaration.type
            found = self._held(entity.module, declared, steps - 1) if is_value else set()
        else:
            found = set()
        return found or self._by_inference(module, expr)

    def _returned(self, module: Module, callee: x.Expr, steps: int) -> set[str]:
        named, options = x.unapplied(callee), NAMINGS[module.semantics.family].options
        if named[0] == x.MEMBER and options and re.fullmatch(options, named[2]):
            return self._held(module, named[1], steps - 1)
        # A container's `get<Stub>()`.
        if callee[0] == x.APPLIED and len(callee[2]) == 1 and not self._entity(module, named):
            return self._held(module, callee[2][0], steps - 1)
        return self._made_by(module, named, steps, is_type=False)

    def _made_by(self, module: Module, maker: x.Expr, steps: int, *, is_type: bool) -> set[str]:
        """The services whose stub a type is, or a function returns."""
        naming, entity = NAMINGS[module.semantics.family], self._entity(module, maker)
        if entity is None:
            # An import may have renamed it.
            names = {written_name(maker), self._resolver.denote(module, maker).name}
            own = {name.rpartition(".")[2] for name in names if is_type and naming.loads_schemas}
            return own.union(*(services_in(name, naming.stubs) for name in names)) - {""}
        if self._is_generated(entity):
            return services_in(entity.declaration.qualified_name, naming.stubs)
        if naming.loads_schemas and entity.kind is Kind.INTERFACE:
            # It describes a stub that is made at run time.
            return {entity.name, *services_in(entity.name, naming.stubs)}
        if not (declared := entity.declaration.type) or steps < 2:
            return set()
        if entity.kind in CALLABLES:
            return self._held(entity.module, declared, steps - 1)
        # Another name for a type.
        aliased = declared[1] if declared[0] == x.INSTANCE else declared
        return self._made_by(entity.module, aliased, steps - 1, is_type=is_type)

    def _by_inference(self, module: Module, expr: x.Expr) -> set[str]:
        value, patterns = self._resolver.value(module, expr), NAMINGS[module.semantics.family].stubs
        if value.shape is Shape.INSTANCE and self._is_generated(value.entities[0]):
            return services_in(value.entities[0].name, patterns)
        is_named = value.shape is Shape.OUTSIDE and not value.name.startswith(".")
        return services_in(value.name, patterns) if is_named else set()

    def _entity(self, module: Module, expr: x.Expr) -> Entity | None:
        value = self._resolver.denote(module, expr)
        is_sure = value.shape is Shape.SYMBOLS and value.reason <= Reason.ONE_OF_SEVERAL
        return value.entities[0] if is_sure else None

    def _is_generated(self, entity: Entity) -> bool:
        return is_generated(self._index.files[entity.module.path])


def _stubs_named(uses: list[Use], naming: Naming) -> set[str]:
    """The services whose stubs a file may name."""
    found = {each for _, _, name, _ in uses for each in services_in(name, naming.stubs)}
    made = (name for kind, _, name, _ in uses if kind == EdgeKind.CALL and name[:1].isupper())
    return found.union(made) if naming.loads_schemas else found
