"""Follow the types of `java.lang`, which every Java file sees without an import.

Their values stay outside values, since the rules for literals and overloads know those by name.
Only their members are looked up in the JDK's source.
"""

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.expressions import Expr
from symscout.core.symbols import TYPES, Kind
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.resolver import Resolver
from symscout.indexer.resolution.values import Shape, Value, outside, symbols

_PREFIX = "jvm:java.lang."


class JavaLang:
    """The `Refiner` of the JVM's languages."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver

    def refined(self, module: Module, expr: Expr, plain: Value, fuel: int) -> Value | None:
        if plain.shape is Shape.INSTANCE and expr[0] in (x.INSTANCE, x.CALL):
            entity = plain.entities[0]
            is_ours = entity.full_name == _PREFIX + entity.name
            return outside(entity.name, plain.parts).because(plain.reason) if is_ours else None
        if not module.path.endswith(".java"):
            return None
        if expr[0] == x.NAME and plain.shape is Shape.NAMESPACE:
            named = self._type(module, expr[1])
            return symbols([named], Reason.IMPORTED) if named else None
        if expr[0] == x.MEMBER and (
            plain.shape is Shape.MISSING or plain.reason >= Reason.ONLY_NAME
        ):
            return self._member(module, self._resolver.value(module, expr[1], fuel), *expr[2:4])
        return None

    def _member(self, asker: Module, held: Value, name: str, want: int) -> Value | None:
        """A base that is unknown may override what `Object` has."""
        held = held.parts[0] if held.shape is Shape.GENERIC else held
        if held.shape not in (Shape.INSTANCE, Shape.OUTSIDE):
            return None
        pending = self._bases(held.entities[0]) if held.entities else [held]
        reason, is_known = max(held.reason, Reason.DECLARED_TYPE), True
        seen: set[str] = set()
        while pending or (is_known and "Object" not in seen):
            base = pending.pop(0) if pending else outside("Object")
            if base.name not in seen and (entity := self._type(asker, base.name)):
                owner = Value(Shape.INSTANCE, reason, (entity,), "", base.parts)
                if found := self._resolver.member_of_type(asker, owner, name, want):
                    return found
                pending += self._bases(entity)
            elif base.name not in seen:
                is_known = False
            seen.add(base.name)
        return None

    def _bases(self, entity: Entity) -> list[Value]:
        unnamed = [outside("Enum")] if entity.kind is Kind.ENUM else []
        return [*unnamed, *self._resolver.hierarchies.of(entity).outside_bases]

    def _type(self, asker: Module, name: str) -> Entity | None:
        """An import of the same name hides it."""
        if ("", name) in asker.links.aliases:
            return None
        named = self._resolver.program.named(_PREFIX + name)
        return next((entity for entity in named if entity.kind in TYPES), None)
