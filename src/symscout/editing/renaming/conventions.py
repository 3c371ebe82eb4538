"""Why something that the repository does not show may rely on a definition's name."""

import re
from collections.abc import Iterator

from symscout.analysis.liveness.roots import ENTRY_POINTS, INERT_DECORATORS, decorators_of
from symscout.core.edges import EdgeKind, Reason
from symscout.core.expressions import IMPLIED
from symscout.core.packed_uses import unpack_sites
from symscout.core.spellings import Spelling
from symscout.core.symbols import CALLABLES, TYPES, Kind, Symbol
from symscout.editing.renaming.anonymous import anonymous_doubts
from symscout.editing.renaming.derived import ASSOCIATION
from symscout.editing.renaming.family import Family, is_member
from symscout.editing.renaming.name_forms import property_of
from symscout.indexer.resolution.type_hierarchy import EMPTY_BASES
from symscout.languages.semantics import words
from symscout.view.context import Context

# These neither register a symbol under its name nor pass the name on.
_INDIFFERENT = INERT_DECORATORS | words(
    """FunctionalInterface Nullable Override SafeVarargs abstractmethod allow asynccontextmanager
    cfg cold deleter deprecated discardableResult doc getter inlinable must_use nodiscard overload
    override setter spec total_ordering track_caller wraps"""
)
_HOOKS = words(
    "Dispose equals finalize hashCode method_missing readObject readResolve serialVersionUID then "
    "toJSON toString to_s valueOf writeObject writeReplace"
)
_PREFIXED = re.compile(r"@Accessors\([^)]*\bprefix\b")
_OVERRIDES = re.compile(r"(?i)\boverride\b")
_OWN_ALONE = re.compile(r"\b(?:private|static)\b")
_MEMBERLESS_BASES = EMPTY_BASES | {"Protocol", "NamedTuple", "TypedDict"}
_RUN_BY_NAME = re.compile(r"(?i)test|bench|fuzz|example|set_?up|tear_?down|pytest_")
_PACKAGE = re.compile(r"\w+\.$")
_SERIALISED = re.compile(r"Serializ|Deserializ|Codable|[@\[]Json")
_NATIVE = re.compile(r"\b(?:native [\w<>\[\], ]+|external fun \w+)\(")
_NAMES_RESOURCES = re.compile(
    r"< *(?:::)?(?:Application(?:Controller|Mailer|Record)|Acti(?:on|ve)\w+::(?:Base|API))\b"
    r"|\bmodels\.Model\b|^(?:final )?class \w+ extends (?:Model|Authenticatable)\b"
)


def doubts(context: Context, family: Family, symbol: Symbol, spelling: Spelling) -> Iterator[str]:
    yield from _second_meanings(family, symbol)
    word, decorators = family.word, decorators_of(symbol, context.lines(symbol.path))
    if is_member(symbol) and not symbol.is_implicit:
        yield from _outside_callers(context, family, symbol, decorators)
        yield from _implied_calls(context, family, symbol)
    elif symbol.language == "rust" and _is_asked_for_outside(family, symbol):
        yield "it implements a trait from outside the repository"
    if word in ENTRY_POINTS and symbol.kind in CALLABLES:
        yield "the language or a tool may call it by this name"
    if symbol.is_test and symbol.kind in CALLABLES | TYPES and _RUN_BY_NAME.match(word):
        yield "a test runner finds it by its name"
    if "fixture" in decorators:
        yield "pytest passes it to the parameters that have its name"
    elif others := decorators - _INDIFFERENT:
        yield f"its decorator {min(others)} may use its name"
    if symbol.language == "java":
        yield from _lombok(context, family, symbol)
    if symbol.kind in TYPES and symbol.path.endswith(".razor.cs"):
        yield "it is one class with the component that is named after its file"
    if _is_linked(context, symbol):
        yield "native code is linked to it by its name"
    if symbol.kind in TYPES and _NAMES_RESOURCES.search(symbol.signature):
        yield "a framework may name a table, route or view after it"
    if symbol.kind is Kind.FIELD and _is_serialised(context, family, symbol):
        yield "its type may be serialised under its fields' names"
    yield from anonymous_doubts(context, family, symbol, spelling)


def _lombok(context: Context, family: Family, symbol: Symbol) -> Iterator[str]:
    if field := _generated_from(context, family):
        yield f"Lombok may implement it for {field.qualified_name}"
    if symbol.kind is Kind.FIELD and _PREFIXED.search(context.text(symbol.path)):
        yield "Lombok names its accessors after a part of its name"


def _implied_calls(context: Context, family: Family, method: Symbol) -> Iterator[str]:
    """The places that call it under a name which the language or a framework supplies."""
    index, places = context.index, set[tuple[str, int, int]]()
    for edge in index.graph.into([method.key]):
        # A bare `super` passes on the name of the method around it, whatever that becomes.
        if edge.kind is EdgeKind.CALL and edge.source not in family.members:
            places.update((edge.path, *site) for site in edge.sites)
    return (
        f"{path}:{line} calls it without writing its name"
        for path in sorted({path for path, _, _ in places})
        for _, expr, name, sites in index.graph.uses(index.file_ids[path])
        if expr[0] == IMPLIED and name == method.name
        for _, line, column in unpack_sites(sites)
        if (path, line, column) in places
    )


def _is_asked_for_outside(family: Family, item: Symbol) -> bool:
    """Of a type or constant in an `impl` block: no trait of the repository declares it."""
    declaration = family.declaration(item)
    return bool(declaration and declaration.implements) and not family.is_associated


def _generated_from(context: Context, family: Family) -> Symbol | None:
    """A field of a related type, from which an accessor of the family's name is made."""
    written = {member.parent for member in family.members.values() if not member.is_implicit}
    for field in family.called(name) if (name := property_of(family.word)) else ():
        is_related = field.parent in family.types and field.parent not in written
        if is_related and field.kind is Kind.FIELD and "lombok" in context.text(field.path):
            return field
    return None


def _is_linked(context: Context, symbol: Symbol) -> bool:
    if symbol.language in ("java", "kotlin"):
        last = symbol.end_line if symbol.kind in TYPES else symbol.name_line
        return bool(_NATIVE.search(context.source(symbol.path, symbol.start_line, last)))
    if symbol.kind is not Kind.FUNCTION:
        return False
    if symbol.language == "rust":
        return context.lines(symbol.path)[symbol.end_line - 1].rstrip().endswith(";")
    return symbol.name.startswith(("Java_", "PyInit_", "luaopen_", "Init_"))


def _second_meanings(family: Family, symbol: Symbol) -> Iterator[str]:
    """The word that defines a method may also name the method that it calls, or its result."""
    if (declared := family.declaration(symbol)) and declared.is_delegate:
        yield "it passes calls on to a method of this name"
    if symbol.language == "ruby" and ASSOCIATION.match(symbol.signature):
        yield "Rails may find the class and the column by this name"


def _outside_callers(
    context: Context, family: Family, member: Symbol, decorators: set[str]
) -> Iterator[str]:
    semantics, word = family.semantics, family.word
    is_root = member.key not in context.graph.overridden
    if semantics.lexical_imports:
        # In Rust only a block that names a trait implements one.
        declaration = family.declaration(member)
        if is_root and declaration and declaration.implements:
            yield "it implements a trait from outside the repository"
        return
    head = member.signature.partition(word)[0]
    is_marked = any(map(_OVERRIDES.search, (head, *decorators)))
    if is_root and is_marked:
        yield "it overrides a member from outside the repository"
    if _OWN_ALONE.search(head) or (semantics.structural_interfaces and not word[0].isupper()):
        return
    bases = set(_open_bases(context, family))
    # Kotlin overrides nothing without saying so.
    if bases and not semantics.static_extensions:
        yield f"it may override a member of {min(bases)}, which is outside the repository"
    is_structural = semantics.structural_interfaces or family.naming.is_duck_typed
    standard = semantics.common_members if is_structural else frozenset()
    if member.kind is Kind.METHOD and word in standard | family.naming.protocols | _HOOKS:
        yield "it may fill a standard protocol or interface"
    if semantics.structural_interfaces and (asserted := _asserted(context, family, member)):
        yield f"its type is declared to satisfy {asserted}"


def _open_bases(context: Context, family: Family) -> Iterator[str]:
    """The bases from outside, as written, but for standard ones that are known to lack the name."""
    for edge in context.graph.inheritance:
        is_outside = edge.kind is EdgeKind.INHERIT and edge.reason is Reason.OUTSIDE
        if is_outside and (edge.via or edge.source) in family.types:
            line, column = edge.sites[0]
            before = context.lines(edge.path)[line - 1].encode()[:column].decode(errors="replace")
            written = "".join(_PACKAGE.findall(before)) + edge.name
            known = family.naming.standard_bases.get(written)
            if edge.name not in _MEMBERLESS_BASES and (known is None or family.word in known):
                yield written


def _asserted(context: Context, family: Family, method: Symbol) -> str | None:
    """In Go, `var _ io.Writer = (*T)(nil)` asserts that T implements an outside interface."""
    owner = family.owner(method)
    if owner is None or method.kind is not Kind.METHOD:
        return None
    assertion = re.compile(rf"\b_ +(\w+\.\w+) *= *[(&*]*(?:new\()?{re.escape(owner.name)}\b")
    found = (assertion.search(context.text(path)) for path in sorted({owner.path, method.path}))
    return next((match[1] for match in found if match), None)


def _is_serialised(context: Context, family: Family, field: Symbol) -> bool:
    if (owner := family.owner(field)) is None:
        return False
    head = context.source(owner.path, owner.start_line, owner.name_line)
    return bool(_SERIALISED.search(head.replace(f" {owner.name}", " ", 1)))
