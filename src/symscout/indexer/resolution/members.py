"""Look a member up on a receiver."""

from typing import Final

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.facts import Side
from symscout.core.symbols import CALLABLES, VALUES, Kind
from symscout.indexer.resolution.added_members import added_member
from symscout.indexer.resolution.computed_types import by_index_signature, struct_field
from symscout.indexer.resolution.extension_methods import ExtensionMethods
from symscout.indexer.resolution.guesses import Guesses
from symscout.indexer.resolution.indirection import (
    after_operator,
    is_indirect,
    pair_member,
    pointee,
)
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.names import Names
from symscout.indexer.resolution.namespaces import Namespaces
from symscout.indexer.resolution.overloads import same_signature
from symscout.indexer.resolution.receivers import with_extensions
from symscout.indexer.resolution.sides import has_static_of_instance, is_class, on_side, side_of
from symscout.indexer.resolution.type_hierarchy import Ancestor, TypeEvaluator, substitute
from symscout.indexer.resolution.values import (
    UNKNOWN,
    Shape,
    Value,
    candidates,
    choose,
    guessed,
    is_choice,
    is_known,
    one_of,
    symbols,
)
from symscout.indexer.resolution.visibility import Visibility

_HOLDERS: Final = frozenset({Kind.VARIABLE, Kind.CONSTANT, Kind.FUNCTION})


def _of_specialisation(owner: Entity, members: list[Entity]) -> list[Entity]:
    """A template and its specialisations share a name, but each has only its own members."""
    slot, home = owner.declaration.slot, owner.module
    own = [each for each in members if each.module is home and each.declaration.owner_slot == slot]
    if owner.kind is Kind.MODULE or not own:
        return members
    around = [(each, each.module.entity(each.declaration.owner_slot)) for each in members]
    return [
        each
        for each, outer in around
        if outer is None or outer is owner or outer.full_name != owner.full_name
    ]


class Members:
    def __init__(
        self,
        evaluator: TypeEvaluator,
        visibility: Visibility,
        names: Names,
        namespaces: Namespaces,
        extension_methods: ExtensionMethods,
        guesses: Guesses,
    ) -> None:
        self._evaluator = evaluator
        self._program = evaluator.program
        self._hierarchies = evaluator.hierarchies
        self._visibility = visibility
        self._names = names
        self._namespaces = namespaces
        self._extension_methods = extension_methods
        self._guesses = guesses

    def lookup(self, asker: Module, receiver: Value, name: str, want: int, fuel: int) -> Value:
        """`receiver.name`, by the receiver's type if that is known, else by the name alone."""
        if want == x.WANT_EXTENSION:
            held = self._evaluator.held(receiver, fuel)
            return self._extension_methods.lookup(asker, held, name) or UNKNOWN
        if is_choice(receiver):
            return self._of_candidates(asker, receiver.parts, name, want, fuel)
        # A variable may have members of its own, as a table of functions does.
        if receiver.shape is Shape.SYMBOLS and (found := self.of_type(asker, receiver, name, want)):
            return found
        held = self._evaluator.held(receiver, fuel)
        if held.shape is Shape.GENERIC:
            held = held.parts[0].because(held.reason)
        if held.shape is Shape.EITHER:
            options = [
                self.lookup(asker, part.because(held.reason), name, want, fuel)
                for part in held.parts
            ]
            found = one_of([option for option in options if option.shape is not Shape.MISSING])
            if found.shape is Shape.EITHER:
                return found.with_parts(
                    tuple(p.because(Reason.ONE_OF_SEVERAL) for p in found.parts)
                )
            return options[0] if found.shape is Shape.UNKNOWN else found
        found = struct_field(held, name) or self._with_extensions(asker, held, name, want, fuel)
        found = found or self._property(receiver, name, want) or self._property(held, name, want)
        found = found or by_index_signature(self._hierarchies, asker, held)
        if found:
            return found
        if asker.semantics.iterator_methods and (found := self._indirect(asker, held, name, want)):
            return found
        may_be_method = want == x.WANT_CALLABLE or held.shape is Shape.INSTANCE
        if may_be_method and (added := self._extension_methods.lookup(asker, held, name)):
            return added
        if held.entities and held.entities[0].kind in CALLABLES:
            # A decorator may have made anything of it, and what it returns may have more members.
            held = UNKNOWN
        if held.shape is Shape.UNKNOWN and not held.name:
            held = held.with_name(receiver.entities[0].name if receiver.entities else receiver.name)
        return self._guesses.member(asker, held, name, want)

    def _indirect(self, asker: Module, held: Value, name: str, want: int) -> Value | None:
        if result := after_operator(asker, held, name):
            return result
        target = pointee(self._evaluator, asker, held)
        return (target and self.of_type(asker, target, name, want)) or pair_member(held, name)

    def _property(self, receiver: Value, name: str, want: int) -> Value | None:
        """As in `Card.Header = Header`. The owner is kept, since the key is no use of the name."""
        if not receiver.entities or receiver.entities[0].kind not in _HOLDERS:
            return None
        found = self._names.property_of(receiver.entities[0], name, want)
        if found is None or found.shape is not Shape.SYMBOLS:
            return None
        owner = Value(Shape.INSTANCE, entities=receiver.entities[:1])
        reason = max(found.reason, receiver.reason, Reason.DECLARED_TYPE)
        return symbols(list(found.entities), reason, owner)

    def _with_extensions(
        self, asker: Module, held: Value, name: str, want: int, fuel: int
    ) -> Value | None:
        found = self._of_known(asker, held, name, want, fuel)
        if not asker.semantics.static_extensions or want == x.WANT_TYPE:
            return found
        return with_extensions(self._evaluator, asker, held, name, found)

    def _of_candidates(
        self, asker: Module, receivers: tuple[Value, ...], name: str, want: int, fuel: int
    ) -> Value:
        """Modules that an import may name can all lead to one definition, which is then sure."""
        is_module = all(each.shape is Shape.MODULE for each in receivers)
        if is_module:
            receivers = tuple(each.with_reason(Reason.IMPORTED) for each in receivers)
        options = [self.lookup(asker, each, name, want, fuel) for each in receivers]
        found = [each for each in options if each.shape not in (Shape.MISSING, Shape.NAMESPACE)]
        if is_module and len(found) == len(options):
            return candidates(found)
        return guessed(found) if found else options[0]

    def _of_known(
        self, asker: Module, held: Value, name: str, want: int, fuel: int
    ) -> Value | None:
        names = self._names
        found = None
        if held.shape in (Shape.INSTANCE, Shape.SYMBOLS):
            found = self.of_type(asker, held, name, want)
            if not found and is_class(held) and held.entities[0].kind is Kind.MODULE:
                # A call that works has been given the method, as by `module_function`.
                itself = Value(Shape.INSTANCE, held.reason, held.entities)
                return self.of_type(asker, itself, name, want)
            return found
        if held.shape is Shape.MODULE:
            found = names.member(asker, held, name, want)
            # `module.exports = thing`: the module's members are the thing's, and the reverse.
            if name == x.DEFAULT_EXPORT:
                return found.because(held.reason) if found else held
            is_offered = found and all(entity.declaration.exported for entity in found.entities)
            whole = None if is_offered else names.member(asker, held, x.DEFAULT_EXPORT, x.WANT_ANY)
            if whole and fuel:
                found = self.lookup(asker, whole, name, want, fuel - 1)
        elif held.shape is Shape.NAMESPACE and held.parts:
            found = self._namespaces.member(asker, held, name, want)
        elif held.shape is Shape.NAMESPACE:
            found = names.in_namespace(asker, held.name, name, want)
            # A path that no import explains may start in the file's own namespace.
            if not found and held.module:
                own = held.module.package_prefix
                found = names.in_namespace(asker, own + held.name, name, want)
        elif held.shape is Shape.OUTSIDE and asker.semantics.extends_outside_types:
            found = added_member(self._evaluator, asker, held.name, name, want)
        return found.because(held.reason) if found else None

    def in_context(self, asker: Module, around: Value, name: str, want: int) -> Value | None:
        """A bare name, as a member of a type or module that stands around it."""
        if around.shape is Shape.NAMESPACE and asker.semantics.extends_outside_types:
            return added_member(self._evaluator, asker, around.name.rpartition(".")[2], name, want)
        if around.shape is Shape.GENERIC:
            around = around.parts[0].because(around.reason)
        if is_known(around):
            # The receiver of a lambda, or `self`.
            return self._with_extensions(asker, around, name, want, 0)
        if around.shape is not Shape.SYMBOLS:
            return None
        found = self.of_type(asker, around.with_reason(Reason.OWN_MEMBER), name, want)
        if not asker.semantics.static_extensions or want == x.WANT_TYPE:
            return found
        own = Value(Shape.INSTANCE, Reason.OWN_MEMBER, around.entities[:1])
        return with_extensions(self._evaluator, asker, own, name, found)

    def of_type(self, asker: Module, receiver: Value, name: str, want: int) -> Value | None:
        """A member of a type, of an instance of it, or of a module declared inside a file."""
        owner = receiver.entities[0]
        if owner.kind is Kind.MODULE and not owner.module.semantics.implicit_self:
            scope = owner.declaration.qualified_name
            inside = self._names.in_module(asker, owner.module, scope, name, want)
            return inside.because(receiver.reason) if inside else None
        hierarchy = self._hierarchies.of(owner)
        ancestors = hierarchy.ancestors[1:] if receiver.name == x.SUPER else hierarchy.ancestors
        side = side_of(receiver)
        found, holder = self._inherited(asker, ancestors, name, want, side)
        if side is Side.BOTH and has_static_of_instance(receiver, found):
            found, holder = self._inherited(asker, ancestors, name, want, Side.INSTANCE)
        if receiver.reason is Reason.OWN_MEMBER and len(found) > 1:
            found = _of_specialisation(owner, found)
        if holder is None:
            if side is not Side.BOTH:
                return None
            if owner.kind is not Kind.MODULE:
                for base in (
                    hierarchy.outside_bases if asker.semantics.extends_outside_types else []
                ):
                    if added := added_member(self._evaluator, asker, base.name, name, want):
                        return added.because(receiver.reason)
                return None
            scope = owner.declaration.qualified_name
            return (
                self._names.in_module(asker, owner.module, scope, name, want)
                if owner.module is asker
                else None
            )
        is_bound = receiver.shape is Shape.INSTANCE or found[0].declaration.side is not Side.BOTH
        reason, bound = receiver.reason, receiver if is_bound else None
        if holder.entity is not owner:
            reason = max(reason, Reason.INHERITED)
            if bound:
                arguments = tuple(substitute(argument, bound) for argument in holder.arguments)
                seen_as = Value(Shape.INSTANCE, entities=(holder.entity,), parts=arguments)
                return Value(Shape.SYMBOLS, reason, tuple(found), "", (bound, seen_as))
        return symbols(found, reason, bound)

    def _inherited(
        self, asker: Module, ancestors: list[Ancestor], name: str, want: int, side: Side
    ) -> tuple[list[Entity], Ancestor | None]:
        """The nearest members of this name, and the first ancestor that has one."""
        found: list[Entity] = []
        holder = None
        second_best: tuple[list[Entity], Ancestor | None] = [], None
        for ancestor in ancestors:
            named = on_side(self._hierarchies.members(ancestor, name), side, ancestor.is_extended)
            if named and not ancestor.entity.declaration.is_local:
                named = [entity for entity in named if not entity.declaration.is_local]
            if not named or not (chosen := self._visible(asker, ancestor, named, want)):
                continue
            first = chosen[0]
            is_wrong_kind = (
                want == x.WANT_CALLABLE and first.kind in VALUES and asker.semantics.separate_calls
            )
            if first.declaration.is_implicit or is_wrong_kind:
                second_best = second_best if second_best[1] else (chosen, ancestor)
            elif asker.semantics.overloads and first.kind in CALLABLES:
                # A base's overloads are inherited, except those that have been overridden.
                found += [e for e in chosen if not any(same_signature(e, near) for near in found)]
                holder = holder or ancestor
            elif not holder:
                return chosen, ancestor
        return (found, holder) if holder else second_best

    def _visible(
        self, asker: Module, ancestor: Ancestor, named: list[Entity], want: int
    ) -> list[Entity]:
        chosen = self._visibility.choose(named, want, asker)
        if chosen or not asker.semantics.unit_suffixes or ancestor.entity.kind is Kind.MODULE:
            return chosen
        # A header may announce a nested class that only its source file defines.
        return self._visibility.choose(named, want, named[0].module)

    def constructors(self, asker: Module, made: Entity) -> list[Entity]:
        """The nearest constructors in a type's hierarchy."""
        if made.kind is Kind.TYPE and is_indirect(
            self._evaluator, symbols([made], Reason.SAME_FILE)
        ):
            return []
        for ancestor in self._hierarchies.of(made).ancestors:
            found = [e for c in ancestor.containers for e in self._program.constructors(c)]
            found = self._visibility.belonging_to(ancestor.entity, found)
            # A type with parameters in its head is a constructor itself.
            primary = [ancestor.entity] if ancestor.entity.declaration.parameters else []
            if found or primary:
                return primary + choose(found, x.WANT_CALLABLE, asker)
        return []
