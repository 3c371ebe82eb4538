"""Check that an edit leaves the other definitions of its file as they were."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from symscout.core import hints
from symscout.core.errors import SymscoutError, unsafe_edit
from symscout.core.symbols import CALLABLES, LABELS, Kind
from symscout.editing.claims import Action, Claim
from symscout.editing.document import Revision
from symscout.languages.inspection.extents import Located
from symscout.view.context import Context

# Here an enum's members are plain numbers, even if none is written.
_NUMBERED = frozenset({"c", "cpp", "csharp", "typescript"})


def check_no_unintended_changes(
    context: Context,
    revision: Revision,
    claims: Sequence[Claim],
    located: Callable[[str, str], list[Located]],
) -> None:
    document = revision.document
    before, after = located(document.path, document.text), located(document.path, revision.text)
    released = set(_released(before, claims))
    kept = [each for each in before if id(each) not in released]
    _check_present(revision, kept, after)
    _check_texts(revision, kept, after, claims)
    # Literal text is the way to renumber on purpose.
    if not any(claim.action is Action.EDIT for claim in claims):
        _check_values(context, revision, kept, after)
    _check_duplicates(context, revision, before, after)


def _name(place: Located) -> str:
    return place.definition.qualified_name


def _released(places: list[Located], claims: Sequence[Claim]) -> Iterator[int]:
    ordered = sorted(places, key=lambda each: each.start)
    starts = [each.start for each in ordered]
    for claim in claims:
        first, last = bisect_left(starts, claim.place.start), bisect_right(starts, claim.place.end)
        yield from (id(each) for each in ordered[first:last] if claim.releases(each))


def _refusal(revision: Revision, what: str, place: Located, hint: str) -> SymscoutError:
    message = f"The edit would also {what} {revision.document.path}::{_name(place)}."
    return unsafe_edit(message, f"Nothing is changed. {hint}")


def _check_present(revision: Revision, kept: list[Located], after: list[Located]) -> None:
    missing = Counter(map(_name, kept)) - Counter(map(_name, after))
    if lost := next((each for each in kept if _name(each) in missing), None):
        hint = (
            "If it shares a declaration with the symbol, give all of that, "
            f"or use {hints.call('edit_within_symbol')}."
        )
        raise _refusal(revision, "remove or move", lost, hint)


def _check_texts(
    revision: Revision, kept: list[Located], after: list[Located], claims: Sequence[Claim]
) -> None:
    """Compare the definitions that lie apart from the edit. A section of prose may grow by it."""
    texts: dict[str, set[str]] = {}
    for each in after:
        texts.setdefault(_name(each), set()).add(_code(revision.text, each))
    edited = sorted((claim.place.start, claim.place.end) for claim in claims)
    starts = [start for start, _ in edited]
    for each in kept:
        index = bisect_left(starts, each.end) - 1
        is_touched = index >= 0 and edited[index][1] > each.start
        if is_touched or each.definition.kind in LABELS or each.layout.sharing:
            continue
        old, candidates = _code(revision.document.text, each), texts[_name(each)]
        # A function may gain a clause, and the last of a group takes in its keyword.
        may_grow = each.definition.kind in CALLABLES or each.layout.group
        if old not in candidates and not (may_grow and any(old in new for new in candidates)):
            hint = (
                "The two would be read as one statement, "
                f"or share a declaration: use {hints.call('edit_within_symbol')}."
            )
            raise _refusal(revision, "change", each, hint)


def _code(text: str, place: Located) -> str:
    return text[place.start : place.end].rstrip(",; \t\n")


def _check_values(
    context: Context, revision: Revision, kept: list[Located], after: list[Located]
) -> None:
    values = {(_name(each), each.layout.implied) for each in after}
    renumbered = []
    for each in kept:
        if (value := each.layout.implied) and (_name(each), value) not in values:
            if value.basis:
                hint = (
                    f"It follows from `{value.basis}` above it. If that is meant, "
                    f"use {hints.call('edit_within_symbol')}."
                )
                raise _refusal(revision, "change the value of", each, hint)
            renumbered.append(each)
    if renumbered and revision.document.language in _NUMBERED:
        first = f"{revision.document.path}::{_name(renumbered[0])}"
        context.warn(f"The members from {first} on get other numbers.")


def _check_duplicates(
    context: Context, revision: Revision, before: list[Located], after: list[Located]
) -> None:
    path, had, has = revision.document.path, Counter(map(_name, before)), Counter(map(_name, after))
    for name, kind in {_name(each): each.definition.kind for each in after}.items():
        if has[name] > had[name] and had[name] == 1:
            if kind is Kind.KEY and revision.document.language != "toml":
                raise unsafe_edit(f"{path} has the key {name} already.", "Nothing is changed.")
            context.warn(f"{path} would define {name} more than once.")
