"""Guess a member by its name, when the receiver's type is unknown or lacks that member."""

from functools import partial
from typing import Final

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.facts import Side
from symscout.core.symbols import CALLABLES, TYPES, Kind
from symscout.core.words import fold, split_identifier
from symscout.indexer.resolution.implicit_classes import may_wrap, wraps
from symscout.indexer.resolution.modules import MEMBERS, Entity, Module
from symscout.indexer.resolution.overloads import labelled_values, refuses
from symscout.indexer.resolution.overrides import overridden
from symscout.indexer.resolution.sides import on_side
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator
from symscout.indexer.resolution.values import MOST_CANDIDATES, Shape, Value, guessed, symbols

# With more declarations of one name than this, no guess is made.
_MOST_NAMESAKES: Final = 60
_SHORTEST_HINT: Final = 3

# A type, if it is known, and its members of one name.
_Root = tuple[Entity | None, list[Entity]]


class Guesses:
    def __init__(self, evaluator: TypeEvaluator) -> None:
        self._evaluator = evaluator
        self._program = evaluator.program

    def member(self, asker: Module, receiver: Value, name: str, want: int) -> Value:
        semantics = asker.semantics
        written = receiver
        if receiver.shape is Shape.NAMESPACE:
            root = receiver.name.partition(".")[0]
            # A lower-case name that nothing defines is a variable that we did not see made.
            if receiver.module is None or not root[:1].islower():
                return receiver.with_name(f"{receiver.name}.{name}")
            if not self._program.count_namesakes(semantics.family, name) or want == x.WANT_TYPE:
                return receiver.with_name(f"{receiver.name}.{name}")
            receiver = Value(Shape.UNKNOWN, name=receiver.name.rpartition(".")[2])
        count = self._program.count_namesakes(semantics.family, name)
        is_outside = receiver.shape in (Shape.OUTSIDE, Shape.MODULE)
        if 0 < count <= _MOST_NAMESAKES and (semantics.extends_outside_types or not is_outside):
            roots = self._roots(semantics.family, name, want)
            visible = [root for root in roots if _is_visible(root[1][0], asker)]
            if want == x.WANT_ANY and semantics.bare_calls and semantics.overloads:
                visible = _without_arguments(visible)
            if found := self._pick(asker, receiver, name, visible):
                return found
        reason = Reason.SAME_NAME if count and not is_outside else Reason.OUTSIDE
        return Value(Shape.MISSING, reason, name=name, parts=(written,))

    def _pick(self, asker: Module, receiver: Value, name: str, roots: list[_Root]) -> Value | None:
        semantics, hierarchies = asker.semantics, self._evaluator.hierarchies
        if name in semantics.universal_members:
            return None
        if receiver.shape is Shape.INSTANCE:
            # The code has tested for a subtype, or is a mixin that counts on one.
            own = receiver.entities[0]
            below = [
                members for owner, members in roots if owner and hierarchies.of(owner).includes(own)
            ]
            if own.kind is Kind.CLASS:
                below = [each for each in below if each[0].declaration.side is not Side.CLASS]
            elif (
                own.kind is Kind.MODULE
                and 1 < len(below) <= MOST_CANDIDATES
                and receiver.name != x.SUPER
            ):
                return guessed([symbols(each, Reason.NARROWED_TYPE) for each in below])
            if (
                len(below) == 1
                and not hierarchies.of(own).outside_bases
                and receiver.name != x.SUPER
            ):
                return symbols(below[0], max(receiver.reason, Reason.NARROWED_TYPE))
        wrapped = [
            member
            for owner, members in roots
            if wraps(self._evaluator, asker, owner, receiver)
            for member in members
        ]
        if wrapped:
            return symbols(wrapped, max(receiver.reason, Reason.DECLARED_TYPE))
        if name in semantics.common_members or name in semantics.standard_calls:
            return None
        if receiver.shape is not Shape.UNKNOWN:
            # Only a trait or an extension can have given a known type a member that it lacks.
            can_add = semantics.extends_outside_types and receiver.shape is not Shape.MODULE
            takes_traits = not (semantics.fixed_bases and receiver.shape is Shape.OUTSIDE)
            roots = [
                (owner, members)
                for owner, members in (roots if can_add else [])
                if (_is_addable(owner, members[0]) and (takes_traits or owner is None))
                or may_wrap(self._evaluator, owner, receiver)
            ]
        if len(roots) == 1:
            # A field, or a member of what a library returned, needs a more distinctive name.
            is_doubtful = receiver.reason is Reason.SAME_NAME or roots[0][1][0].kind is Kind.FIELD
            if not is_doubtful or len(split_identifier(name)) > 1:
                return symbols(roots[0][1], Reason.ONLY_NAME)
        hint = fold(receiver.name.lstrip("#$@"))
        if receiver.shape is not Shape.UNKNOWN or len(hint) < _SHORTEST_HINT:
            return None
        hinted = [members for owner, members in roots if owner and _suggests(hint, owner)]
        return symbols(hinted[0], Reason.RECEIVER_NAME) if len(hinted) == 1 else None

    def _roots(self, family: str, name: str, want: int) -> list[_Root]:
        """The members of this name that override none of the others, by the type that has them."""
        if want == x.WANT_TYPE:
            return []
        memo, key = self._evaluator.memo, (family, name, want)
        known: list[_Root] | None = memo.known(key)
        if known is not None:
            return known
        return memo.answer(key, partial(self._find_roots, *key), [])

    def _find_roots(self, family: str, name: str, want: int) -> list[_Root]:
        namesakes = self._program.namesakes(family, name)
        # A call of a delegate ends at one of the others.
        members = [e for e in namesakes if e.kind in MEMBERS and not e.declaration.is_delegate]
        if want == x.WANT_CALLABLE and namesakes[0].module.semantics.separate_calls:
            members = [entity for entity in members if entity.kind in CALLABLES]
        groups: dict[str, list[Entity]] = {}
        for entity in members:
            if entity.kind not in CALLABLES or not overridden(self._evaluator, entity):
                groups.setdefault(entity.container, []).append(entity)
        # An unknown receiver is more often an instance than its class.
        likeliest = [on_side(group, Side.INSTANCE, False) or group for group in groups.values()]
        return [(self._evaluator.hierarchies.owner(group[0]), group) for group in likeliest]


def plausible(
    evaluator: TypeEvaluator,
    asker: Module,
    guesses: tuple[Entity, ...],
    arguments: tuple[x.Expr, ...] | None,
    fuel: int,
) -> tuple[Entity, ...]:
    """Those that take a call's arguments. One that takes none may give something that does."""
    if arguments is None:
        return guesses
    given = labelled_values(evaluator, asker, arguments, fuel)
    return tuple(
        [e for e in guesses if not (e.declaration.parameters and refuses(evaluator, e, given))]
    )


def _without_arguments(roots: list[_Root]) -> list[_Root]:
    """Where a bare member is a call, it is none of a method that needs arguments."""
    narrowed = [
        (owner, [each for each in members if not _needs_arguments(each)])
        for owner, members in roots
    ]
    return [root for root in narrowed if root[1]]


def _needs_arguments(member: Entity) -> bool:
    parameters = member.declaration.parameters
    return member.kind in CALLABLES and not all(p.is_optional or p.is_rest for p in parameters)


def _is_visible(member: Entity, asker: Module) -> bool:
    home = member.module
    if home is asker:
        return True
    # Tests define doubles of real types, and use them in the same file.
    return not home.is_test or (asker.is_test and not member.declaration.is_local)


def _is_addable(owner: Entity | None, member: Entity) -> bool:
    if owner is None:
        return member.declaration.implements is None
    return owner.kind in (Kind.TRAIT, Kind.INTERFACE, Kind.MODULE)


def _suggests(hint: str, owner: Entity) -> bool:
    name = fold(owner.name)
    is_alike = name.endswith(hint) or hint.endswith(name)
    return is_alike and owner.kind in TYPES and len(name) >= _SHORTEST_HINT
