"""Decide whether a definition of the word is renamed with the symbol."""

from symscout.core.spellings import Spelling
from symscout.core.symbols import CALLABLES, TYPES, Kind, Symbol
from symscout.editing.renaming.family import Family, is_member
from symscout.editing.renaming.sites import (
    OTHER,
    OURS,
    UNKNOWN,
    Verdict,
    uncertain,
)

# In these languages, code in a base class can read a constant that a subclass redefines.
_LATE_BOUND = ("php", "python", "ruby")
# In Elixir these pass a call on to a function of the same name.
_FORWARDING = ("defdelegate ", "defimpl ", "defprotocol ")


def of_definition(family: Family, symbol: Symbol | None, spelling: Spelling) -> Verdict:
    if symbol is None:
        return UNKNOWN
    if symbol.key in family.members:
        return OURS
    if family.semantics.flat_modules and symbol.key in family.namesakes:
        heads = symbol, family.owner(symbol), family.owner(family.symbol)
        if any(head and head.signature.startswith(_FORWARDING) for head in heads):
            return uncertain("a call of one may be passed on to the other", symbol)
    if not family.is_member and symbol.language in _LATE_BOUND and family.may_override(symbol):
        return uncertain("one may override the other", symbol)
    if not (family.is_member and symbol.key in family.namesakes):
        return OTHER
    return _of_namesake(family, symbol, spelling)


def _of_namesake(family: Family, symbol: Symbol, spelling: Spelling) -> Verdict:
    """The verdict on another definition of a member's name."""
    if (declaration := family.declaration(symbol)) and declaration.is_delegate:
        return uncertain("it passes calls on to a method of this name", symbol)
    owner = family.owner(symbol)
    is_callable = symbol.kind in CALLABLES
    is_anonymous = owner is None or owner.kind not in (*TYPES, Kind.MODULE)
    if is_anonymous and "." in symbol.qualified_name and (is_member(symbol) or spelling.scope):
        is_local_function = symbol.kind is Kind.FUNCTION and family.semantics.hoists
        if not is_local_function and is_callable == (family.symbol.kind in CALLABLES):
            return uncertain("a member of an unnamed type, which may implement it", symbol)
    if is_member(symbol):
        if family.may_stand_for(symbol):
            return uncertain("one may stand for the other, through an interface", symbol)
        if family.naming.is_duck_typed and symbol.is_test and not family.symbol.is_test:
            return uncertain("a test's type, which may stand in for this one", symbol)
    return OTHER


def of_owner(family: Family, member: Symbol | None) -> Verdict:
    """The verdict on a name that is written before a member's, as its owner."""
    if member is None:
        return UNKNOWN
    namespace, path = family.home(member)[0], f"{member.qualified_name}."
    for owner in family.members.values():
        if family.home(owner)[0] == namespace and path.startswith(f"{owner.qualified_name}."):
            return OURS
    return UNKNOWN if family.symbol.kind in TYPES and not member.parent else OTHER
