"""Say whether a literal's key or an argument's label names the symbol."""

from collections.abc import Sequence

from symscout.core.symbols import TYPES, VALUES, Kind, Symbol
from symscout.editing.renaming.family import Family
from symscout.editing.renaming.sites import OTHER, SiteStatus, Verdict, uncertain

_OURS = Verdict(SiteStatus.OURS, is_key=True)
_DOUBT = uncertain("a key or label that may name it", is_key=True)


def of_key(family: Family) -> Verdict:
    """The verdict on a key in a literal whose type is not written."""
    # A function cannot be a key in Go, but a constant can.
    is_any = family.semantics.structural_interfaces or family.is_member
    is_literal = family.naming.is_duck_typed and family.is_member
    return _DOUBT if is_literal or (_is_declared_value(family) and is_any) else OTHER


def of_label(family: Family, called: Sequence[Symbol]) -> Verdict:
    """The verdict on an argument's label. `called` is the type or function, as far as is known."""
    if not (family.promoting_constructors or (_is_declared_value(family) and family.is_member)):
        return OTHER
    if any(symbol in family.promoting_constructors for symbol in called):
        return _OURS
    whole = family.naming.whole(family.word)
    if not any(symbol.key in family.types for symbol in called):
        # A function that has no parameter of this name passes the argument on.
        is_taken = any(s.kind in TYPES or whole.search(s.signature) for s in called)
        return OTHER if is_taken else _DOUBT
    written = [symbol.signature for symbol in called if symbol.kind is Kind.CONSTRUCTOR]
    if not written or any(f"this.{family.word}" in signature for signature in written):
        return _OURS
    return OTHER if any(map(whole.search, written)) else _DOUBT


def _is_declared_value(family: Family) -> bool:
    return family.symbol.kind in VALUES and not family.symbol.is_implicit
