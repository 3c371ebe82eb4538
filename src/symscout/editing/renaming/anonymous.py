"""Doubt a member of an anonymous class or an object literal.

The graph has no bases for such a type, so it cannot show which names the type must have.
"""

import re
from collections.abc import Iterator

from symscout.core.edges import Reason
from symscout.core.spellings import Spelling
from symscout.core.symbols import CALLABLES, TYPES, Kind, Symbol
from symscout.editing.renaming.family import Family
from symscout.editing.renaming.site_edges import is_looked_up
from symscout.view.context import Context

_PRIVATE = re.compile(r"\b(?:private|static)\b|#$")
_OVERRIDE = re.compile(r"\boverride\b")
# `const plugin: Plugin` and `function make(): Plugin`, then `} satisfies Plugin`.
_ANNOTATED = re.compile(r"^[\w$ ]+:|\)\s*:")
_ASSERTED = re.compile(r"\}\s*(?:satisfies|as(?! const\b))\s")


def anonymous_doubts(
    context: Context, family: Family, symbol: Symbol, spelling: Spelling
) -> Iterator[str]:
    head = symbol.signature.partition(family.word)[0]
    if _PRIVATE.search(head) or not (spelling.is_in_anonymous_class or _is_held(family, symbol)):
        return
    # Kotlin overrides nothing without saying so.
    if family.semantics.static_extensions and not _OVERRIDE.search(head):
        return
    if not family.naming.is_duck_typed:
        yield "its anonymous class may have to offer it under this name"
    elif (holder := family.owner(symbol)) and _declares_type(context, holder):
        yield f"the type that {holder.name} declares may ask for it"
    elif not _is_used_from_outside(context, family):
        yield "code that is given its object may call it by this name"


def _is_held(family: Family, symbol: Symbol) -> bool:
    """Whether it is a method of a value, where others have a named type or a module."""
    if symbol.kind is not Kind.METHOD or symbol.is_implicit or family.semantics.lexical_imports:
        return False
    owner = family.owner(symbol)
    if owner is None:
        # Elsewhere, a qualified method with no owner extends a type from outside.
        return family.naming.is_duck_typed or "." not in symbol.qualified_name
    if owner.kind in CALLABLES:
        # One that is not local is on the prototype of a constructor function.
        declaration = family.declaration(symbol)
        return bool(declaration and declaration.is_local)
    # Lua's `function M.run()` makes a module or a class of the file's own table.
    return owner.kind not in (*TYPES, Kind.MODULE) and not symbol.signature.startswith("function ")


def _declares_type(context: Context, holder: Symbol) -> bool:
    last_line = context.lines(holder.path)[holder.end_line - 1]
    return bool(_ANNOTATED.search(holder.signature) or _ASSERTED.search(last_line))


def _is_used_from_outside(context: Context, family: Family) -> bool:
    """Whether the repository surely uses it, other than through `this`."""
    edges = context.index.graph.into(family.members)
    return any(is_looked_up(edge) and edge.reason is not Reason.OWN_MEMBER for edge in edges)
