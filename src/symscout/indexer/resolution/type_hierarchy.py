"""A type's bases and extensions: the places where its members are to be sought."""

from functools import partial
from typing import Final, final

from symscout.core import expressions as x
from symscout.core.facts import Extension
from symscout.core.symbols import TYPES, VALUES, Kind
from symscout.indexer.resolution.evaluator import FUEL, Evaluator
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.values import UNKNOWN, Shape, Value, alternatives
from symscout.indexer.resolution.visibility import Visibility

_MOST_ANCESTORS: Final = 100
# Bases that give a class no members of interest.
EMPTY_BASES: Final = frozenset({"object", "Object", "Generic", "ABC"})
_ALIASES: Final = (Kind.TYPE, Kind.MODULE)
_OWNERS: Final = TYPES | VALUES | {Kind.MODULE, Kind.FUNCTION}


@final
class Ancestor:
    __slots__ = ("arguments", "containers", "entity", "is_extended")

    def __init__(
        self,
        entity: Entity,
        arguments: tuple[Value, ...],
        containers: list[str],
        is_extended: bool = False,
    ) -> None:
        self.entity = entity
        # Its type arguments, in terms of the first type's own parameters.
        self.arguments = arguments
        # The full names that its members extend: its own, and those of its extensions.
        self.containers = containers
        # It is an ancestor of the class as an object, and not of its instances.
        self.is_extended = is_extended

    def given(self, arguments: tuple[Value, ...]) -> "Ancestor":
        is_same = not (arguments or self.arguments)
        return (
            self if is_same else Ancestor(self.entity, arguments, self.containers, self.is_extended)
        )


@final
class TypeHierarchy:
    __slots__ = ("ancestors", "outside_bases")

    def __init__(self, ancestors: list[Ancestor], outside_bases: list[Value]) -> None:
        # The type itself comes first.
        self.ancestors = ancestors
        self.outside_bases = outside_bases

    def includes(self, entity: Entity) -> bool:
        return any(
            each.entity.full_name == entity.full_name and each.entity.arity == entity.arity
            for each in self.ancestors
        )


class TypeHierarchies:
    def __init__(self, evaluator: Evaluator, visibility: Visibility) -> None:
        self._evaluator = evaluator
        self._program = evaluator.program
        self._visibility = visibility

    def of(self, entity: Entity) -> TypeHierarchy:
        memo = self._evaluator.memo
        known: TypeHierarchy | None = memo.known(entity)
        found = known or memo.answer(entity, partial(self._linearize, entity), None)
        return found or TypeHierarchy([Ancestor(entity, (), [entity.full_name])], [])

    def _linearize(self, entity: Entity) -> TypeHierarchy:
        extensions = self._extensions(entity)
        containers = [entity.full_name]
        for module, extension in extensions:
            if (container := module.prefix + extension.prefix) not in containers:
                containers.append(container)
        if entity.kind is Kind.MODULE and entity.module.semantics.leaks_names:
            containers += self._as_indexed(entity)
        ancestors: list[Ancestor] = []
        outside_bases: list[Value] = []
        for base in self._bases(entity, extensions):
            if base.shape is Shape.INSTANCE:
                inherited = self.of(base.entities[0])
                outside_bases += inherited.outside_bases
                ancestors.append(inherited.ancestors[0].given(base.parts))
                ancestors += [
                    above.given(tuple(substitute(a, base) for a in above.arguments))
                    for above in inherited.ancestors[1:]
                ]
            elif base.shape is Shape.SYMBOLS and entity.module.semantics.class_side:
                ancestors += self._as_extended(base.entities[0])
            elif base.name not in EMPTY_BASES:
                outside_bases.append(base)
        if nested := entity.module.semantics.class_side_module:
            for holder in self._program.named(f"{entity.full_name}.{nested}")[:1]:
                ancestors = self._as_extended(holder) + ancestors
        # A base that is shared comes after all that derive from it, as in Python's order.
        distinct = {
            (a.entity, a.is_extended): a for a in reversed(ancestors) if a.entity is not entity
        }
        in_order = [Ancestor(entity, (), containers), *reversed(distinct.values())]
        return TypeHierarchy(in_order[:_MOST_ANCESTORS], outside_bases[:8])

    def _as_indexed(self, namespace: Entity) -> list[str]:
        """The members of a namespace that a macro opens are indexed in the one around it."""
        root, declaration = namespace.module.prefix, namespace.declaration
        path = namespace.name if declaration.is_stub else declaration.qualified_name
        written = [
            step
            for step in path.split(".")
            if not any(
                each.kind is Kind.MODULE and each.declaration.is_stub
                for each in self._program.named(root + step)
            )
        ]
        names = dict.fromkeys([root + path, root + ".".join(written)])
        return [name for name in names if name != namespace.full_name]

    def _as_extended(self, mixin: Entity) -> list[Ancestor]:
        included = [each for each in self.of(mixin).ancestors if not each.is_extended]
        return [Ancestor(each.entity, (), each.containers, True) for each in included]

    def _bases(self, entity: Entity, extensions: list[tuple[Module, Extension]]) -> list[Value]:
        # A type may be declared in parts, each naming some of its bases.
        kinds = TYPES if entity.kind in TYPES else {entity.kind}
        parts = [e for e in self._program.named(entity.full_name) if e.kind in kinds]
        semantics = entity.module.semantics
        is_merged = semantics.merges_declarations and not entity.declaration.is_local
        if not (semantics.global_names or is_merged) or len(parts) > _MOST_ANCESTORS:
            parts = [entity]
        parts = self._visibility.belonging_to(entity, parts)
        written = [(part.module, base) for part in parts for base in part.declaration.bases]
        written += [(module, base) for module, found in extensions for base in found.bases]
        if entity.kind in _ALIASES and entity.declaration.type:
            written.append((entity.module, entity.declaration.type))
        values = [(self._evaluator.value(module, base), base[0]) for module, base in written]
        # An outside module that the class extends gives its instances nothing.
        known = [value for value, tag in values if tag != x.CLASS_OF or value.entities]
        augmented = self._augmented(entity) if is_merged else []
        return [part for value in known for part in alternatives(value)] + augmented

    def _augmented(self, part: Entity) -> list[Value]:
        """An interface that adds to another module's has that one's members too."""
        addition = self._program.extension_at(part.full_name)
        whole = self._extended(addition.module, addition.extension) if addition else None
        if whole is None or whole.full_name == part.full_name:
            return []
        return [Value(Shape.INSTANCE, entities=(whole,))]

    def _extensions(self, entity: Entity) -> list[tuple[Module, Extension]]:
        family = entity.module.semantics.family
        return [
            (module, extension)
            for module, extension in self._program.extensions_of(family, entity.name)
            if (extended := self._extended(module, extension))
            and extended.full_name == entity.full_name
        ]

    def _extended(self, module: Module, extension: Extension) -> Entity | None:
        for want in (x.WANT_TYPE, x.WANT_ANY):
            target = self._evaluator.denote(module, x.wanting(extension.target, want))
            if target.shape is Shape.SYMBOLS:
                return target.entities[0]
        return None

    def conforms(self, asker: Module, outside_type: str, wanted: Entity) -> bool:
        """Whether an extension gives a type from outside one of the repository's interfaces."""
        if not asker.semantics.extends_outside_types:
            return False
        added = self._program.extensions_of(asker.semantics.family, outside_type)
        bases = [self._evaluator.value(module, b) for module, found in added for b in found.bases]
        return any(wanted in base.entities for base in bases)

    def members(self, ancestor: Ancestor, name: str) -> list[Entity]:
        """Those of this name that one ancestor, or an extension of it, declares."""
        named: list[Entity] = []
        for container in ancestor.containers:
            named += self._program.named(
                container + name if container.endswith(":") else f"{container}.{name}"
            )
        return self._visibility.belonging_to(ancestor.entity, named)

    def owner(self, member: Entity) -> Entity | None:
        """The type that a member belongs to, wherever the member is written."""
        declared = [e for e in self._program.named(member.container) if e.kind in _OWNERS]
        if declared:
            types = [e for e in declared if e.kind in TYPES] or declared
            if len(types) > 1 and member.module.semantics.reified_generics:
                types = [e for e in types if e.arity == member.declaration.owner_arity] or types
            return next((e for e in types if e.module is member.module), types[0])
        addition = self._program.extension_at(member.container)
        return self._extended(addition.module, addition.extension) if addition else None


class TypeEvaluator(Evaluator):
    """An evaluator that also knows what each type inherits."""

    hierarchies: TypeHierarchies


def expanded(evaluator: TypeEvaluator, value: Value) -> Value:
    """A value of the type that an alias stands for."""
    for _ in range(FUEL):
        if value.shape is not Shape.INSTANCE or value.entities[0].kind is not Kind.TYPE:
            return value
        alias = value.entities[0]
        written = alias.declaration.type or x.NOTHING
        value = substitute(evaluator.value(alias.module, written), value)
    return UNKNOWN


def substitute(value: Value, instance: Value) -> Value:
    """Put an instance's type arguments in place of its type's parameters."""
    if not (instance.parts and value.parts):
        return value
    names = instance.entities[0].declaration.generics
    return with_types(value, dict(zip(names, instance.parts, strict=False)))


def with_types(value: Value, given: dict[str, Value]) -> Value:
    """Put types in place of the type parameters that they are given for."""
    if value.shape is Shape.GENERIC:
        argument = given.get(value.name, UNKNOWN)
        if argument.shape is not Shape.UNKNOWN:
            return argument
        # A bound may name other parameters, as in `F: Fn(&T)`.
        bound = value.parts[0]
        return value.with_parts((with_types(bound, given),)) if bound.parts else value
    if value.parts and value.shape in (Shape.INSTANCE, Shape.OUTSIDE, Shape.EITHER):
        return value.with_parts(tuple([with_types(part, given) for part in value.parts]))
    return value
