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
    (CLASS_OF, value)                  a value's class, as an object with members of its own
    (RESULT, member, gives)            a method's result; if it is outside, the receiver or ELEMENT
    (ELEMENT, collection)  (ITEM, tuple, position)  (EITHER, options)
    (HOLDER, value)                    a value of a transparent type, and not what is in it
    (CONTENT, value)                   what is in it, which differs once the type is a library's
    (EXPECTED, call, position)         a value of the type that a call expects there
    (PARAMETER, function, place, otherwise)       a value of one of a function type's parts
    (LAMBDA, result)                   an anonymous function that is an argument
    (VARIABLE, value, name)            what a variable holds; if that is unknown, its name is a hint
    (LABELLED, label, value)           an argument that is passed by name
    (FRAMEWORK, reason, expression)    what it means only by a framework's convention
    (UNKNOWN, name)                    `name` is the variable that holds it, if one does
    (INHERITS, type, base)  (OVERRIDES, slot)     questions that only a use asks
    (IMPLIED, receiver, name, arguments)          another: a call that the language makes unasked
    (ONLY, expression, kinds, otherwise)          another: a use only of a symbol of these kinds

`context` lists the types and modules around a name, innermost first. A `PARAMETER` in it is the
receiver that a lambda may have. A function type is the built-in type `function`, whose arguments
are its result, its receiver and its parameters.
Where classes have a side of their own, a method's name has what `self` may be as its context.
"""

import re
from collections.abc import Iterator
from itertools import islice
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
CLASS_OF: Final = "class-of"
RESULT: Final = "result"
ELEMENT: Final = "element"
ITEM: Final = "item"
EITHER: Final = "either"
HOLDER: Final = "holder"
CONTENT: Final = "content"
EXPECTED: Final = "expected"
PARAMETER: Final = "parameter"
LAMBDA: Final = "lambda"
VARIABLE: Final = "variable"
LABELLED: Final = "labelled"
FRAMEWORK: Final = "framework"
UNKNOWN: Final = "unknown"
INHERITS: Final = "inherits"
OVERRIDES: Final = "overrides"
IMPLIED: Final = "implied"
ONLY: Final = "only"

_STEP: Final = re.compile(r"::|[.\\]")

NOTHING: Final[Expr] = (UNKNOWN, "")
# In a lambda's result: the type that is expected of that lambda. `given` fills it in.
OWN_TYPE: Final[Expr] = (UNKNOWN, "<own type>")
# In an entry of a context: the entries after it. `in_context` fills it in.
OUTER_CONTEXT: Final[tuple[Expr, ...]] = ((UNKNOWN, "<outer context>"),)
# The tags of a type that is written, where others are inferred.
DECLARED: Final = frozenset({INSTANCE, OUTSIDE, GENERIC, FRAMEWORK})
# Stands before the name of an alias that keeps its target out of a wildcard import.
EXCLUDED: Final = "-"
# The places of a function type's parts.
RETURNED: Final = 0
THIS: Final = 1
FIRST_PARAMETER: Final = 2

# What a name should denote, where a field, a method and a type may share it.
WANT_ANY: Final = 0
WANT_CALLABLE: Final = 1
WANT_TYPE: Final = 2
# An extension method, though the receiver has a member of that name.
WANT_EXTENSION: Final = 3
# What is assigned to, where a read of the same name would call a method.
WANT_FIELD: Final = 4
# The names of built-in types that every language shares.
NULL: Final = "null"
LIST: Final = "list"
TUPLE: Final = "tuple"
# An anonymous struct. Each argument has a field's name, and its type as the only argument.
STRUCT: Final = "(struct)"
FUNCTION: Final = "function"
ENTRY: Final = "Entry"
# The type of an argument that stands for any number of them, or of a parameter that takes them.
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


def is_constant(name: str, want: int) -> bool:
    """Whether a bare name is a constant's, in a language that tells so by its capital."""
    return want != WANT_CALLABLE and name[:1].isupper()


def unapplied(expr: Expr) -> Expr:
    """A name less its type arguments."""
    named: Expr = expr[1] if expr[0] == APPLIED else expr
    return named


def is_lambda(argument: Expr) -> bool:
    return argument[0] == LAMBDA or argument[:2] == (OUTSIDE, FUNCTION)


def given(call: Expr, position: int) -> Expr:
    """An argument without its label. A lambda's result is complete, so it can be evaluated."""
    argument: Expr = call[2][position]
    if argument[0] == LABELLED:
        argument = argument[2]
    if argument[0] != LAMBDA:
        return argument
    result = replaced(argument[1], OWN_TYPE, (EXPECTED, call, position))
    return (OUTSIDE, FUNCTION, (result, NOTHING))


def in_context(context: tuple[Expr, ...], position: int) -> Expr:
    """An entry of a context, made complete."""
    entry = context[position]
    is_short = entry[0] == PARAMETER
    return replaced(entry, OUTER_CONTEXT, context[position + 1 :]) if is_short else entry


def replaced(tree: tuple[Any, ...], old: tuple[Any, ...], new: tuple[Any, ...]) -> tuple[Any, ...]:
    """It does not look inside lambdas and contexts, which have placeholders of their own."""
    if tree == old:
        return new
    if not tree or tree[0] == LAMBDA:
        return tree
    if tree[0] == NAME:
        return (*tree[:3], new) if tree[3] == old else tree
    return tuple([replaced(each, old, new) if type(each) is tuple else each for each in tree])


def is_within(tree: tuple[Any, ...], most: int) -> bool:
    """Whether it has at most so many parts. It stops counting there."""
    return next(islice(parts(tree), most, None), None) is None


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
    """Some grammars give a whole path, such as `A::B`, as one name. A setter goes by its getter."""
    paths = [name for name in names if not name.isidentifier()]
    return names.union(*[_STEP.split(path.removesuffix("=")) for path in paths])
