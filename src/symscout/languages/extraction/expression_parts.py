"""Combine expressions, and keep them small."""

from typing import Any, Final

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.expressions import NOTHING, Expr

# Substituting variables can double an expression at each step, so its size is capped.
MOST_PARTS: Final = 60
_LINKS: Final = frozenset({x.MEMBER, x.RESULT, x.VARIABLE})
_LEAVES: Final = frozenset({x.NAME, x.UNKNOWN, x.SELF, x.SYMBOL})


def attributed(expr: Expr, reason: Reason | None) -> Expr:
    """An expression that a pattern gave, marked with its framework's reason if it has one."""
    # A result may turn out to be that of the repository's own method.
    is_plain = is_vague(expr) or expr[0] == x.RESULT
    return expr if reason is None or is_plain else (x.FRAMEWORK, reason.value, expr)


def inside(holder: str | None, value: Expr) -> Expr:
    """A value that a transparent type holds."""
    return (x.INSTANCE, (x.OUTSIDE, holder, ()), (value,)) if holder else value


def either(options: list[Expr]) -> Expr:
    known = tuple(dict.fromkeys([option for option in options if not is_vague(option)]))
    return (x.EITHER, known) if len(known) > 1 else known[0] if known else NOTHING


def is_vague(expr: Expr) -> bool:
    tag: str = expr[0]
    return tag == x.UNKNOWN or (tag == x.OUTSIDE and expr[1] == x.NULL)


def names_its_types(expr: Expr) -> bool:
    """False if a variable stands where a type should, so that a convention can say nothing."""
    types = [part[1] for part in x.parts(expr) if part[0] == x.INSTANCE]
    return all(each[0] in (x.NAME, x.MEMBER, x.SYMBOL) for each in types)


def small(expr: Expr, most: int = MOST_PARTS) -> Expr:
    inner, room = expr, most
    # Most expressions are plain chains, which need no general walk.
    while most and (inner[0] in _LINKS or (inner[0] == x.CALL and not inner[2])):
        inner, most = inner[1], most - 1
    if most and inner[0] in _LEAVES:
        return expr
    if _room_left(inner, most) >= 0:
        return expr
    bare = _without_arguments(expr, room)
    return NOTHING if _room_left(bare, room) < 0 else bare


def _without_arguments(expr: Expr, steps: int) -> Expr:
    """Most chains of calls can be followed without them."""
    if not steps or expr[0] not in (x.MEMBER, x.CALL, x.APPLIED):
        return expr
    inner = _without_arguments(expr[1], steps - 1)
    return (x.CALL, inner, None) if expr[0] == x.CALL else (expr[0], inner, *expr[2:])


def _room_left(tree: tuple[Any, ...], room: int) -> int:
    """Take one for each expression in a nest of tuples, and stop once there is no room."""
    if tree and isinstance(tree[0], str):
        room -= 1
        # A context has a limit of its own.
        if tree[0] == x.NAME:
            return room
    for child in tree:
        if room >= 0 and isinstance(child, tuple):
            room = _room_left(child, room)
    return room
