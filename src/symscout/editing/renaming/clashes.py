"""Check that a symbol can be renamed, and that its new name is legal and free."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter

from symscout.core import hints
from symscout.core.errors import invalid_argument, unsafe_edit
from symscout.core.spellings import Form, Spelling
from symscout.core.symbols import CALLABLES, LABELS, PASSAGES, Kind, Symbol
from symscout.editing.renaming.family import Family, is_member
from symscout.editing.renaming.naming import NAMING, NOT_RENAMED
from symscout.editing.renaming.occurrence_finder import OccurrenceFinder
from symscout.editing.renaming.sites import Site
from symscout.languages.registry import spec_of
from symscout.languages.spec import Visibility
from symscout.view.context import Context

_MAGIC = re.compile(r"__\w+__")
_OPERATOR = re.compile(r"\boperator\s+(?:[a-z]+\s+)*fun\b")
_BINDING_FORMS = frozenset({Form.LOCAL, Form.PARAMETER, Form.TAKEN, Form.UNKNOWN, Form.DEFINITION})
_MOST_LISTED = 20
_LINE = attrgetter("line")


def check_renamable(symbol: Symbol) -> None:
    name = symbol.qualified_name
    if symbol.kind in LABELS | PASSAGES or symbol.kind is Kind.TEST:
        raise invalid_argument(f"{name} is a {symbol.kind}, which has no references.", _by_hand())
    if why := NOT_RENAMED.get(symbol.language):
        raise unsafe_edit(f"Nothing is renamed in {symbol.language}: {why}.", _by_hand())
    if symbol.language not in NAMING:
        raise invalid_argument(f"References are not followed in {symbol.language}.", _by_hand())
    if symbol.kind is Kind.CONSTRUCTOR and symbol.language != "dart":
        raise invalid_argument(f"{name} is a constructor.", "Rename its type instead.")
    naming = NAMING[symbol.language]
    if naming.members_are_kept and symbol.kind in (Kind.METHOD, Kind.FIELD):
        raise unsafe_edit(f"{name} is not renamed: {naming.members_are_kept}.", _by_hand())
    word = naming.bare(symbol.name)
    is_magic = _MAGIC.fullmatch(word) or (word[:2] == "__" and symbol.language in ("lua", "php"))
    if is_magic or word == "default" or not re.fullmatch(naming.pattern, word):
        raise unsafe_edit(f"The language gives the name {symbol.name!r} its meaning.", _by_hand())
    is_bodiless = symbol.kind is Kind.MODULE and symbol.start_line == symbol.end_line
    if is_bodiless and symbol.language == "rust":
        hint = (
            "Move the file, "
            f"and change the paths that name it with {hints.call('edit_within_symbol')}."
        )
        raise unsafe_edit(f"{name} is named by its file, which is not moved.", hint)


def check_legal(family: Family, new: str) -> None:
    symbol, naming, old = family.symbol, family.naming, family.word
    if new == old:
        raise invalid_argument(f"{symbol.qualified_name} has that name already.")
    if any(_OPERATOR.search(member.signature) for member in family.members.values()):
        raise unsafe_edit(f"The language gives the name {old!r} its meaning.", _by_hand())
    is_variable = symbol.language == "bash" and symbol.kind not in CALLABLES
    if not re.fullmatch(r"[A-Za-z_]\w*" if is_variable else naming.pattern, new):
        hint = "Give the new name alone, without its module or type."
        raise invalid_argument(f"{new[:100]!r} is not a name in {symbol.language}.", hint)
    if new in naming.keywords and not (family.is_member and naming.has_keyword_members):
        raise invalid_argument(f"{new!r} is a keyword in {symbol.language}.")
    spec = spec_of(symbol)
    if _MAGIC.fullmatch(new) or (family.is_member and spec and new in spec.constructors):
        raise invalid_argument(f"The language gives the name {new!r} a meaning of its own.")
    if naming.is_case_bound and new[0].isupper() != old[0].isupper():
        raise invalid_argument(
            f"In {symbol.language}, a capital first letter changes what a name is."
        )


def check_free(
    context: Context, family: Family, finder: OccurrenceFinder, sites: Sequence[Site], new: str
) -> None:
    """Fail if the new name is taken. `sites` are the sites that change."""
    sites = [site for site in sites if not site.spell]
    clashes = [
        *_defined(family, new),
        *_in_scope(context, family, finder, sites, new),
        *_hidden(context, family, sites, new),
    ]
    if listed := list(dict.fromkeys(clashes)):
        message = f"{family.symbol.qualified_name} cannot be called {new!r}."
        raise unsafe_edit(message, "Choose another name.", listed[:_MOST_LISTED])


def _defined(family: Family, new: str) -> Iterator[str]:
    homes = {*map(family.home, family.members.values()), *map(family.inside, family.types.values())}
    is_apart = family.semantics.separate_calls and not family.semantics.bare_calls
    for other in family.called(new):
        is_alike = (other.kind in CALLABLES) == (family.symbol.kind in CALLABLES)
        if family.home(other) in homes and (is_alike or not (is_apart and family.is_member)):
            yield f"{other.path}:{other.name_line} defines {other.qualified_name}"


def _in_scope(
    context: Context, family: Family, finder: OccurrenceFinder, sites: Sequence[Site], new: str
) -> Iterator[str]:
    """Where the old name is used unqualified, the new one must not mean anything yet."""
    bare: defaultdict[str, list[Spelling]] = defaultdict(list)
    for site in sites:
        if site.spelling and _is_bare(site.spelling) and not site.verdict.is_key:
            bare[site.path].append(site.spelling)
    reach = _reach(context, family, bare)
    for path in sorted(bare.keys() | reach.keys()):
        uses = sorted(bare[path], key=_LINE)
        for found in finder.spellings(path, new):
            context.deadline.check()
            if found.scope and (found.form in _BINDING_FORMS or found.binds):
                first, last = (
                    bisect_left(uses, line, key=_LINE)
                    for line in (found.scope.start, found.scope.stop)
                )
                captured = (
                    uses[n] for n in range(first, last) if _is_captured(uses[n], found.scope)
                )
                if use := next(captured, None):
                    yield f"{path}:{use.line} would mean the local {new} of line {found.line}"
            elif any(found.line in lines for lines in reach.get(path, ())):
                yield from _conflicts(context, family, path, found, new)


def _conflicts(
    context: Context, family: Family, path: str, found: Spelling, new: str
) -> Iterator[str]:
    where = f"{path}:{found.line}"
    if found.form is Form.REFERENCE and not found.scope and _is_taken(family, found):
        yield f"{where} uses {new} for something else"
    if family.is_member:
        return
    if found.binds or found.form is Form.LOCAL:
        yield f"{where} binds {new}"
    if found.form is Form.DEFINITION:
        defined = context.index.symbol_by_key(context.index.file_key(path) + found.slot)
        if defined and not is_member(defined):
            yield f"{where} defines {new}"


def _is_bare(spelling: Spelling) -> bool:
    if spelling.form in (Form.IMPORT, Form.ALIAS):
        return spelling.binds
    return not spelling.qualifier and spelling.form is not Form.QUOTED


def _is_captured(use: Spelling, scope: range) -> bool:
    """A function's own parameter does not hide the name in its head."""
    is_head = use.form is Form.DEFINITION and use.scope != scope
    return use.line in scope and not is_head


def _is_taken(family: Family, use: Spelling) -> bool:
    """Whether a use of the new name would come to mean the renamed symbol."""
    if not family.is_member:
        return not use.qualifier
    semantics = family.semantics
    return use.qualifier in semantics.self_names or (semantics.implicit_self and not use.qualifier)


def _reach(
    context: Context, family: Family, bare: dict[str, list[Spelling]]
) -> dict[str, list[range]]:
    """The lines on which the symbol is in scope without a qualifier, or through `self`."""
    reach: defaultdict[str, list[range]] = defaultdict(list)
    files = context.index.files
    if family.is_member:
        for owner in family.types.values():
            reach[owner.path].append(range(owner.start_line, owner.end_line + 1))
        return reach
    for path, spellings in bare.items():
        whole = range(1, files[path].lines + 1)
        reach[path] = list({spelling.scope or whole for spelling in spellings})
    home, owner_name = family.home(family.symbol)
    if family.semantics.global_names and not owner_name:
        for file in context.index.indexed_files:
            if family.is_usable_from(file.language) and family.namespace(file.path) == home:
                reach[file.path].append(range(1, file.lines + 1))
    return reach


def _hidden(context: Context, family: Family, sites: Sequence[Site], new: str) -> Iterator[str]:
    """The uses that a name of narrower visibility, or of another case, would cut off."""
    symbol, old = family.symbol, family.word
    spec = spec_of(symbol)
    visibility = spec.visibility if spec else Visibility.PUBLIC
    is_hidden = visibility.admits(old) and not visibility.admits(new)
    homes = {family.namespace(symbol.path)}
    importers = {s.path for s in sites if s.spelling and s.spelling.binds}
    for site in sites:
        where, spelling = f"{site.path}:{site.line}", site.spelling
        before = context.lines(site.path)[site.line - 1][max(site.column - 2, 0) : site.column]
        if is_hidden and spelling and family.namespace(site.path) not in homes:
            if not family.naming.is_duck_typed:
                yield f"{where} uses it from outside, where {new} is not visible"
            elif _is_bare(spelling) and not family.is_member and site.path not in importers:
                yield f"{where} has it through a wildcard import, which passes over {new}"
        if family.semantics.class_scope and new.startswith("__"):
            owner = family.owner(symbol)
            if not (
                owner
                and site.path == owner.path
                and owner.start_line <= site.line <= owner.end_line
            ):
                yield f"{where} is outside its class, which would mangle {new}"
        is_tag = family.semantics.family == "javascript" and before.endswith(("</", "<"))
        if is_tag and old[0].isupper() and new[0].islower() and not site.path.endswith(".ts"):
            yield f"{where} would be an HTML tag"


def _by_hand() -> str:
    return f"Change the text with {hints.call('edit_within_symbol')}."
