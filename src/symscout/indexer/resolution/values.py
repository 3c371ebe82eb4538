"""What an expression turns out to be, and the weakest reason used in finding that out."""

from enum import IntEnum, auto
from typing import Final, final

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.symbols import CALLABLES, TYPES, VALUES, Kind
from symscout.core.words import fold
from symscout.indexer.resolution.modules import Entity, Module

_SCOPES: Final = TYPES | {Kind.MODULE}
# A use that fits more declarations than this says nothing of any.
MOST_CANDIDATES: Final = 3
_UNLINKED: Final = TYPES | {Kind.MACRO, Kind.VARIANT}
# The kinds that a name may be of, in order of preference.
_ONLY_SCOPES: Final = [_SCOPES]
_SCOPES_OR_VALUES: Final = [_SCOPES, VALUES]
_VALUES_FIRST: Final = [VALUES, _SCOPES, CALLABLES]
_CALLABLES_FIRST: Final = [CALLABLES, VALUES, _SCOPES]


class Shape(IntEnum):
    # `name` is the variable that held it, if any. An anonymous struct has its fields as `parts`.
    UNKNOWN = auto()
    # Declarations themselves, several if overloaded. If they are members, `parts` is the receiver.
    SYMBOLS = auto()
    # A value of a type of the repository; `parts` are its type arguments.
    INSTANCE = auto()
    # A value of the outside type `name`; `parts` are its type arguments.
    OUTSIDE = auto()
    # The member `name` of the receiver in `parts`, which the repository does not define.
    MISSING = auto()
    # A value whose type is the type parameter `name`; `parts` is its bound.
    GENERIC = auto()
    # One of `parts`.
    EITHER = auto()
    # The file `module` (or the module `name` inside it), or the folder `name`.
    MODULE = auto()
    NAMESPACE = auto()


@final
class Value:
    """It is never changed. It is no `NamedTuple`, which takes several times as long to make."""

    __slots__ = ("entities", "module", "name", "parts", "reason", "shape")

    def __init__(
        self,
        shape: Shape,
        reason: Reason = Reason.SAME_FILE,
        entities: tuple[Entity, ...] = (),
        name: str = "",
        parts: "tuple[Value, ...]" = (),
        module: Module | None = None,
    ) -> None:
        self.shape = shape
        self.reason = reason
        self.entities = entities
        self.name = name
        self.parts = parts
        self.module = module

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def _fields(self) -> tuple[object, ...]:
        return self.shape, self.reason, self.entities, self.name, self.parts, self.module

    def because(self, reason: Reason) -> "Value":
        """With the weaker of its own reason and this one."""
        return self if reason <= self.reason else self.with_reason(reason)

    def with_reason(self, reason: Reason) -> "Value":
        return Value(self.shape, reason, self.entities, self.name, self.parts, self.module)

    def with_entities(self, entities: tuple[Entity, ...]) -> "Value":
        return Value(self.shape, self.reason, entities, self.name, self.parts, self.module)

    def with_name(self, name: str) -> "Value":
        return Value(self.shape, self.reason, self.entities, name, self.parts, self.module)

    def with_parts(self, parts: "tuple[Value, ...]") -> "Value":
        return Value(self.shape, self.reason, self.entities, self.name, parts, self.module)


UNKNOWN: Final = Value(Shape.UNKNOWN)
# It came from outside the repository, though what it is cannot be said.
FOREIGN: Final = Value(Shape.UNKNOWN, Reason.SAME_NAME)


def symbols(entities: list[Entity], reason: Reason, receiver: Value | None = None) -> Value:
    return Value(Shape.SYMBOLS, reason, tuple(entities), "", (receiver,) if receiver else ())


def outside(name: str, parts: tuple[Value, ...] = ()) -> Value:
    return Value(Shape.OUTSIDE, Reason.SAME_FILE, (), name, parts)


def unnamed_outside(source: str, parts: tuple[Value, ...] = ()) -> Value:
    """A value of some outside type, known only by the member or function that gave it."""
    return outside(f".{source}", parts)


def is_known(value: Value) -> bool:
    """Whether it is a value of a definite type, in the repository or outside it."""
    return value.shape is Shape.INSTANCE or value.shape is Shape.OUTSIDE


def says_nothing(value: Value) -> bool:
    return value.shape is Shape.UNKNOWN and not value.parts


def is_unnamed(value: Value) -> bool:
    return value.shape is Shape.OUTSIDE and value.name.startswith(".")


def candidates(options: list[Value]) -> Value:
    """What a name is where the rules leave a choice. It is sure only if all choices agree."""
    if len(set(map(_identity, options))) == 1:
        return options[0]
    return guessed(options)


def guessed(options: list[Value]) -> Value:
    """A guess at any of these. All are kept, since a dropped one would seem to be ruled out."""
    flat = [part for o in options for part in alternatives(o)]
    distinct = {_identity(o): o.because(Reason.ONE_OF_SEVERAL) for o in flat}
    if len(distinct) == 1:
        return distinct.popitem()[1]
    return Value(Shape.EITHER, Reason.ONE_OF_SEVERAL, parts=tuple(distinct.values()))


def is_choice(value: Value) -> bool:
    """Whether it is one of several definitions, as opposed to a value of one of several types."""
    return value.shape is Shape.EITHER and value.reason is Reason.ONE_OF_SEVERAL


def alternatives(value: Value) -> tuple[Value, ...]:
    return value.parts if value.shape is Shape.EITHER else (value,)


def _identity(value: Value) -> object:
    parts = tuple(map(_identity, value.parts)) if value.shape is Shape.EITHER else ()
    return value.shape, value.entities, value.name, value.module, parts


def one_of(options: list[Value]) -> Value:
    flat = [part for o in options for part in alternatives(o)]
    known = [
        o
        for o in flat
        if o.shape is not Shape.UNKNOWN and not (o.shape is Shape.OUTSIDE and o.name == x.NULL)
    ]
    if len(known) < 2:
        return known[0] if known else UNKNOWN
    distinct = list({(o.shape, o.entities, o.name): o for o in reversed(known)}.values())[::-1]
    if len(distinct) > 1:
        return Value(Shape.EITHER, parts=tuple(distinct[:4]))
    return distinct[0]


def choose(entities: list[Entity], want: int, asker: Module) -> list[Entity]:
    """Of the declarations of one name, those of the right kind that lie nearest to a use."""
    found = of_wanted_kind(entities, want, asker)
    return nearest(found, asker) if found else []


def of_wanted_kind(entities: list[Entity], want: int, asker: Module) -> list[Entity]:
    if not entities:
        return []
    if asker.semantics.unit_suffixes:
        entities = _linked(entities, asker)
    semantics = asker.semantics
    if want == x.WANT_TYPE:
        order = _SCOPES_OR_VALUES if semantics.hoists else _ONLY_SCOPES
    elif want == x.WANT_ANY and semantics.class_side and entities[0].name[:1].islower():
        # A method replaces the reader of an attribute.
        order = _CALLABLES_FIRST
    elif want != x.WANT_CALLABLE and (semantics.separate_calls or semantics.strict_arguments):
        order = _VALUES_FIRST
    else:
        order = _CALLABLES_FIRST
    for kinds in order:
        if found := [entity for entity in entities if entity.kind in kinds]:
            return found
    return []


def _linked(entities: list[Entity], asker: Module) -> list[Entity]:
    """Leave out what is private to another translation unit."""
    return [
        entity
        for entity in entities
        if entity.module is asker
        or not entity.module.path.endswith(asker.semantics.unit_suffixes)
        or (entity.declaration.exported and entity.kind not in _UNLINKED)
    ]


def nearest(entities: list[Entity], asker: Module) -> list[Entity]:
    if len(entities) == 1:
        return entities
    defined = [entity for entity in entities if not entity.declaration.is_stub]
    if not asker.semantics.overloads or len({e.module for e in entities}) > 1:
        entities = defined or entities
    if asker.semantics.overloads and entities[0].kind in CALLABLES:
        return entities
    found = closest(entities, asker)
    if asker.semantics.merges_declarations:
        # A namespace only adds to the type of its name.
        return [entity for entity in found if entity.kind is not Kind.MODULE] or found
    if asker.semantics.global_names and found[0].kind in TYPES:
        # The parts of a partial class, or a class and its companion, are one type.
        if found[0].declaration.exported:
            folder = found[0].module.folder
            found = [e for e in entities if e.declaration.exported and e.module.folder == folder]
        return [min(found, key=_shortest_path)]
    return found


def closest(entities: list[Entity], asker: Module) -> list[Entity]:
    """The asker's own, else the exported, then those it can use, then types in nearby folders."""
    own = found = [entity for entity in entities if entity.module is asker]
    if not (own and asker.semantics.unit_suffixes):
        found = own or entities
        found = [entity for entity in found if entity.declaration.exported] or found
    if not asker.is_test:
        found = [entity for entity in found if not entity.module.is_test] or found
    # Of two functions or values, the build or the loader picks one, wherever they lie.
    folder = asker.path if entities[0].kind in _SCOPES else ""
    while len(found) > 1 and (folder := folder.rpartition("/")[0]):
        prefix = f"{folder}/"
        if inside := [entity for entity in found if entity.module.path.startswith(prefix)]:
            found = inside
            break
    if entities[0].kind in _SCOPES and asker.semantics.global_names:
        # These are parts of one type. The part in the file named after it stands for the rest.
        return [min(found, key=_main_part)]
    return found


def _shortest_path(entity: Entity) -> tuple[int, str]:
    return len(entity.module.path), entity.module.path


def _main_part(entity: Entity) -> tuple[bool, str, int]:
    path = entity.module.path
    return fold(path.rpartition("/")[2].partition(".")[0]) != fold(entity.name), path, entity.key
