"""Find a method as Rust does: in any `impl` block, through `Deref`, or in a trait in scope.

A standard type has dozens of blocks in as many files, so the search starts from the method's name.
"""

from collections.abc import Iterator

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.symbols import CALLABLES, Kind
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.resolver import Resolver
from symscout.indexer.resolution.type_hierarchy import substitute
from symscout.indexer.resolution.values import Shape, Value, symbols
from symscout.languages.semantics import words
from symscout.multirepo.libraries.environments.cargo.contents import Block
from symscout.multirepo.libraries.environments.cargo.crate import Crate, Crates

_PRELUDE_TRAITS = words(
    "AsMut AsRef Clone Default DoubleEndedIterator ExactSizeIterator Extend From FromIterator Into "
    "IntoIterator Iterator Ord PartialEq PartialOrd ToOwned ToString TryFrom TryInto"
)
_PRELUDE_TYPES = words("[T] char str Option Result String Vec")
_POINTERS = words("Arc Box Cow ManuallyDrop Pin Rc Ref RefMut")
# Nearly all that a pointer has besides are associated functions, or are passed on to its target.
_OF_POINTERS = words("as_mut as_ref clone get_mut into_owned to_mut")
PRIMITIVES = words("bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize")
ITERATOR = "Iterator"
_DERIVED = words("clone cmp eq hash ne partial_cmp")
_SLICE = "[T]"
_MOST_DEREFS = 4

_Found = tuple[Crate, Block]


class Methods:
    def __init__(self, resolver: Resolver, environment: Crates) -> None:
        self._resolver, self._program, self._environment = resolver, resolver.program, environment

    def lookup(self, asker: Module, receiver: Value, name: str) -> Value | None:
        if not _is_known(receiver):
            return self._guess(asker, name)
        chain = list(self._dereferenced(asker, receiver))
        if name in _DERIVED and not is_pointer(receiver):
            # If none of the type's blocks has it, it is derived, and not that of a target.
            chain = chain[:1]
        if is_pointer(receiver) and name not in _OF_POINTERS:
            chain = chain[1:]
        for is_written in (True, False):
            for each in chain:
                found = (
                    self.written(asker, each, name) if is_written else self._provided(each, name)
                )
                if found:
                    return found.because(receiver.reason)
        return self._in_scope(asker, receiver, name)

    def written(self, asker: Module, receiver: Value, name: str) -> Value | None:
        """A member of one of a type's blocks. Its own come before those of traits."""
        want = x.WANT_TYPE if name[:1].isupper() else x.WANT_CALLABLE
        owner = receiver.entities[0] if receiver.entities else None
        near = self._resolver.member_of_type(asker, receiver, name, want) if owner else None
        if near and near.entities and not near.entities[0].declaration.implements:
            return near if want == x.WANT_TYPE or near.entities[0].kind in CALLABLES else None
        written = _name_of(receiver)
        blocks = [
            each for each in self._blocks(self._crates(owner), name) if each[1].type == written
        ]
        for crate, block in sorted(dict.fromkeys(blocks), key=lambda each: bool(each[1].trait)):
            if near and block.trait:
                break
            members = self._members(crate, block, name)
            if members and (not owner or self._is_for(members[0], owner)):
                bound = receiver if receiver.shape is Shape.INSTANCE else None
                return symbols(members, Reason.DECLARED_TYPE, bound)
        return near

    def _dereferenced(self, asker: Module, receiver: Value) -> Iterator[Value]:
        for _ in range(_MOST_DEREFS):
            if receiver.shape is Shape.GENERIC:
                receiver = receiver.parts[0]
            yield receiver
            if receiver.shape is not Shape.INSTANCE:
                return
            if (target := self.associated(asker, receiver, "Target")) is None:
                return
            receiver = target

    def associated(self, asker: Module, receiver: Value, name: str) -> Value | None:
        """A value of one of a type's associated types."""
        if name == "Target" and is_pointer(receiver):
            return receiver.parts[0] if receiver.parts else None
        found = self.written(asker, receiver, name)
        entity = found.entities[0] if found and found.entities else None
        if entity is None or entity.declaration.type is None:
            return None
        return substitute(self._resolver.value(entity.module, entity.declaration.type), receiver)

    def _provided(self, receiver: Value, name: str) -> Value | None:
        """A method with a default, in a trait that a library's type implements."""
        crates = self._crates(receiver.entities[0] if receiver.entities else None)
        traits = {t for crate in crates for t in crate.contents.traits.get(_name_of(receiver), ())}
        blocks = self._blocks([*crates, *self._environment.standard_crates()], name)
        fitting = [each for each in blocks if not each[1].type and each[1].trait in traits]
        return self._only(fitting, receiver, name, Reason.DECLARED_TYPE)

    def _in_scope(self, asker: Module, receiver: Value, name: str) -> Value | None:
        """A trait may be derived, or implemented by a macro or for any type at all."""
        standard = self._blocks(self._environment.standard_crates(), name)
        found = [each for each in standard if not each[1].type and each[1].trait in _PRELUDE_TRAITS]
        # Others share a name with one of `Iterator`, as `Ord` does `cmp` and `max`.
        if _is_known(receiver):
            is_iterator = receiver.name == ITERATOR
            found = [each for each in found if (each[1].trait == ITERATOR) == is_iterator] or found
        imported = list(self._imported(asker, name))
        return self._only(imported or found, receiver, name, Reason.EXTENSION_IN_SCOPE)

    def _imported(self, asker: Module, name: str) -> Iterator[_Found]:
        for alias in asker.links.in_order:
            steps = _steps(alias.target)
            is_prelude = not alias.name and steps[1:][-1:] in ([], ["prelude"])
            if not steps or steps[0] == "crate" or not (is_prelude or steps[-1][:1].isupper()):
                continue
            crate = self._environment.crate_named(steps[0], asker.path)
            for each in self._blocks(self._with_siblings(crate), name):
                # A standard prelude holds the traits of its own module.
                is_held = is_prelude and (len(steps) < 3 or f"/{steps[-2]}/" in each[1].path)
                if not each[1].type and (is_held or each[1].trait == steps[-1]):
                    yield each

    def _guess(self, asker: Module, name: str) -> Value | None:
        """On an unknown receiver, a name that only one trait in scope or one common type has."""
        own = self._program.namesakes(asker.semantics.family, name)
        if any(each.kind is Kind.METHOD and not each.declaration.implements for each in own):
            return None
        blocks = self._blocks(self._environment.standard_crates(), name)
        inherent = [each for each in blocks if not each[1].trait]
        if not inherent or name == "into_iter":
            return self._in_scope(asker, Value(Shape.UNKNOWN), name)
        types = {block.type for _, block in blocks if not block.trait or not block.type}
        is_alone = len(types) == 1 and types <= _PRELUDE_TYPES
        is_alone = is_alone and not self._blocks(self._third_party(asker), name)
        members = self._members(*inherent[0], name) if is_alone else []
        return symbols(members, Reason.ONLY_NAME) if members else None

    def _third_party(self, asker: Module) -> list[Crate]:
        """The crates that a file imports from."""
        names = {step for alias in asker.links.in_order for step in _steps(alias.target)[:1]}
        crates = (self._environment.crate_named(name, asker.path) for name in sorted(names))
        return [crate for crate in crates if crate and not crate.library.is_standard]

    def _only(self, found: list[_Found], on: Value, name: str, reason: Reason) -> Value | None:
        members = self._members(*found[0], name) if len(set(found)) == 1 else []
        return symbols(members, reason, on if on.entities else None) if members else None

    def _crates(self, owner: Entity | None) -> list[Crate]:
        """Those that may have blocks for a type. A primitive one has no definition."""
        if owner is None:
            return self._environment.standard_crates()
        return self._with_siblings(self._environment.crate_of(owner.module.path))

    def _with_siblings(self, crate: Crate | None) -> list[Crate]:
        standard = self._environment.standard_crates()
        return standard if crate in standard else [crate] if crate else []

    def _blocks(self, crates: list[Crate], name: str) -> list[_Found]:
        return [(crate, block) for crate in crates for block in crate.contents.blocks.get(name, ())]

    def _members(self, crate: Crate, block: Block, name: str) -> list[Entity]:
        module = self._program.module(crate.library.cite(block.path))
        owner = block.type or block.trait
        return [
            each
            for each in (module.entities() if module else ())
            if each.name == name
            and each.kind is not Kind.FIELD
            and each.declaration.qualified_name.split(".")[-2:-1] == [owner]
            and (block.trait or not each.declaration.implements)
        ]

    def _is_for(self, member: Entity, owner: Entity) -> bool:
        """A crate may have several types of one name."""
        found = self._resolver.hierarchies.owner(member)
        return found is not None and found.full_name == owner.full_name

    def declaration_of(self, asker: Module, several: Value) -> Value | None:
        """The trait's own method, if all of these implement one trait's."""
        written = ((e.module, e.declaration.implements or x.NOTHING) for e in several.entities)
        traits = {self._resolver.value(*each).entities for each in written}
        if len(traits) > 1 or not (trait := traits.pop()):
            return None
        owner, name = Value(Shape.SYMBOLS, entities=trait), several.entities[0].name
        found = self._resolver.member_of_type(asker, owner, name, x.WANT_CALLABLE)
        return several.with_entities(found.entities) if found else None

    def field(self, asker: Module, receiver: Value, name: str) -> Value | None:
        """A field of what a pointer points to."""
        targets = (each for each in self._dereferenced(asker, receiver) if each.entities)
        found = (self._resolver.member_of_type(asker, each, name, x.WANT_ANY) for each in targets)
        return next((f for f in found if f and f.entities[0].kind is Kind.FIELD), None)


def is_pointer(value: Value) -> bool:
    return value.shape is Shape.INSTANCE and value.entities[0].name in _POINTERS


def _is_known(value: Value) -> bool:
    if value.shape is Shape.GENERIC:
        return _is_known(value.parts[0])
    is_named = value.name in PRIMITIVES or value.name in (x.LIST, x.TUPLE, ITERATOR)
    return bool(value.entities) or (is_named and value.shape in (Shape.OUTSIDE, Shape.NAMESPACE))


def _name_of(receiver: Value) -> str:
    """As an `impl` block writes it."""
    if receiver.entities:
        return receiver.entities[0].name
    return _SLICE if receiver.name == x.LIST else receiver.name or "?!"


def _steps(path: x.Expr) -> list[str]:
    steps = []
    while path[0] == x.MEMBER:
        steps.append(path[2])
        path = path[1]
    return [path[1], *steps[::-1]] if path[0] == x.NAME else []
