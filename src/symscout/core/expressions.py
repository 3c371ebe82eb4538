"""A language-neutral form of what a name or value refers to.

Extraction replaces each local variable with what was bound to it, so an expression mentions only
what other files can affect. Expressions are plain tuples, which hash and compare quickly:

    (NAME, name, want, context)        a name that no function around it binds
    (MEMBER, receiver, name, want)     `receiver.name`
    (CALL, callee, arguments)          `arguments` is None where the language has no overloads
    (APPLIED, named, types)            a name with written type arguments, as in `get<T>`
    (SYMBOL, slot)                     a definition of this file
    (MODULE, text)                     what an import names
    (INSTANCE, type, arguments)        a value declared to be of a type
    (OUTSIDE, name, arguments)         a value of a built-in type
    (GENERIC, name, bound)             a value whose type is a type parameter
    (SELF, type)  (SUPER, type)
    (ELEMENT, collection)  (ITEM, tuple, position)  (EITHER, options)
    (HOLDER, value)                    a value of a transparent type, and not what is in it
    (EXPECTED, call, position)         a value of the type that a call expects there
    (LABELLED, label, value)           an argument that is passed by name
    (FRAMEWORK, reason, expression)    what it means only by a framework's convention
    (UNKNOWN, name)                    `name` is the variable that holds it, if one does
    (INHERITS, type, base)  (OVERRIDES, slot)     questions that only a use asks
    (IMPLIED, receiver, name, arguments)          another: a call that the language makes unasked
    (ONLY, expression, kinds, otherwise)          another: a use only of a symbol of these kinds

`context` lists the types and modules around a name, innermost first.
"""

import re
from collections.abc import Iterator
from typing import Any, Final

Expr = tuple[Any, ...]

NAME: Final = "name"
MEMBER: Final = "member"
CALL: Final = "call"
APPLIED: Final = "applied"
SYMBOL: Final = "symbol"
MODULE: Final = "module"
INSTANCE: Final = "instance"
OUTSIDE: Final = "outside"
GENERIC: Final = "generic"
SELF: Final = "self"
SUPER: Final = "super"
ELEMENT: Final = "element"
ITEM: Final = "item"
EITHER: Final = "either"
HOLDER: Final = "holder"
EXPECTED: Final = "expected"
LABELLED: Final = "labelled"
FRAMEWORK: Final = "framework"
UNKNOWN: Final = "unknown"
INHERITS: Final = "inherits"
OVERRIDES: Final = "overrides"
IMPLIED: Final = "implied"
ONLY: Final = "only"

_STEP: Final = re.compile(r"::|[.\\]")

NOTHING: Final[Expr] = (UNKNOWN, "")

# What a name should denote, where a field, a method and a type may share it.
WANT_ANY: Final = 0
WANT_CALLABLE: Final = 1
WANT_TYPE: Final = 2
# An extension method, though the receiver has a member of that name.
WANT_EXTENSION: Final = 3
# The names of built-in types that every language shares.
NULL: Final = "null"
LIST: Final = "list"
TUPLE: Final = "tuple"
FUNCTION: Final = "function"
# The type of an argument that stands for any number of them.
SPREAD: Final = "..."
# The labels of a last argument that stands for the receiver, and says whether it is `const`.
READONLY: Final = "(readonly)"
WRITABLE: Final = "(writable)"
# The transparent type of a field or an alias that is a pointer or a reference.
POINTER: Final = "(pointer)"
# The members that a type defines to behave as a pointer or an array does.
ARROW_OPERATOR: Final = "operator->"
INDEX_OPERATOR: Final = "operator[]"
# The name under which a module offers itself to be called.
DEFAULT_EXPORT: Final = "default"


def wanting(expr: Expr, want: int) -> Expr:
    """An imported name, as used in one place."""
    if expr[0] == APPLIED:
        return (APPLIED, wanting(expr[1], want), expr[2])
    if expr[0] == MEMBER:
        return (MEMBER, expr[1], expr[2], want)
    return (NAME, expr[1], want, expr[3]) if expr[0] == NAME else expr


def unapplied(expr: Expr) -> Expr:
    """A name less its type arguments."""
    named: Expr = expr[1] if expr[0] == APPLIED else expr
    return named


def parts(tree: tuple[Any, ...]) -> Iterator[Expr]:
    """Every expression in an expression, or in a nest of tuples that holds some."""
    pending = [tree]
    while pending:
        node = pending.pop()
        if node and type(node[0]) is str:
            yield node
        pending += [child for child in node if type(child) is tuple]


def names_in(tree: tuple[Any, ...]) -> set[str]:
    """The names whose meanings an expression rests on."""
    found = list(parts(tree))
    names = {part[1 if part[0] == NAME else 2] for part in found if part[0] in (NAME, MEMBER)}
    # A module's address may end in a type, as a static import's does.
    ends = (_STEP.split(part[1])[-1] for part in found if part[0] == MODULE)
    return steps_of(names) | {end for end in ends if end[:1].isupper()}


def steps_of(names: set[str]) -> set[str]:
    """Some grammars give a whole path, such as `A::B`, as one name."""
    paths = [name for name in names if not name.isidentifier()]
    return names.union(*map(_STEP.split, paths))
