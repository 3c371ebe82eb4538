"""Say whose each occurrence of the word in one file of code is."""

import re
from collections import defaultdict
from collections.abc import Iterable
from posixpath import splitext

from symscout.core.edges import Edge, EdgeKind, Reason
from symscout.core.occurrences import Position
from symscout.core.spellings import Form, Spelling
from symscout.core.symbols import CALLABLES, TYPES, VALUES, Kind, Symbol
from symscout.editing.renaming.family import Family, is_member
from symscout.editing.renaming.naming import NAMING
from symscout.editing.renaming.sites import (
    OTHER,
    OURS,
    Standing,
    Verdict,
    mention,
    uncertain,
)
from symscout.workspace.context import Context

# Weaker reasons rest on the name alone.
_WEAKEST = Reason.ONE_OF_SEVERAL
# What goes before a name that repeats one of the file's own definitions.
_ECHO = re.compile(r"(?:@spec |@EXPORT\w*\s*=\s*qw\W[\w\s]*|typedef (?:struct|enum|union) \w+ )$")
_MODIFIER = r"\b(?:private|protected|public|readonly) "
# In Elixir these pass a call on to a function of the same name.
_FORWARDING = ("defdelegate ", "defimpl ", "defprotocol ")
_UNKNOWN = "it is not known what this refers to"


class FileVerdicts:
    def __init__(
        self, context: Context, family: Family, path: str, spellings: list[Spelling]
    ) -> None:
        self._context, self._family, self._path, self._spellings = context, family, path, spellings
        index = context.index
        self._first_key = index.file_key(path)
        self._edges: defaultdict[Position, list[Edge]] = defaultdict(list)
        wanted = {place for found in spellings for place in (found.site, found.lead) if place}
        for edge in index.graph.in_file(index.file_ids[path]):
            for site in (
                wanted.intersection(edge.sites) if edge.kind is not EdgeKind.OVERRIDE else ()
            ):
                self._edges[site].append(edge)
        keys = {edge.target for edges in self._edges.values() for edge in edges if edge.target}
        self._symbols = index.symbols_by_key(keys | set(map(self.key_of, spellings)))

    def key_of(self, spelling: Spelling) -> int:
        return self._first_key + spelling.slot

    def of(self, spelling: Spelling) -> Verdict:
        verdict = self._by_form(spelling)
        if verdict.standing is Standing.UNCERTAIN and self._is_out_of_reach(spelling):
            return mention("string") if spelling.form is Form.QUOTED else OTHER
        if verdict is OTHER and not spelling.qualifier and self._is_promoted(spelling):
            return uncertain("the constructor's parameter also declares the field")
        if verdict is OTHER and spelling.shorthand and not spelling.qualifier:
            return self._key(spelling)
        return self._rival(spelling) or verdict if verdict is OTHER else verdict

    def _is_out_of_reach(self, spelling: Spelling) -> bool:
        family = self._family
        if family.is_local:
            is_member_use = spelling.form is Form.REFERENCE and bool(spelling.qualifier)
            is_elsewhere = self._path != family.symbol.path or spelling.form is Form.QUOTED
            return is_elsewhere or (is_member_use and family.symbol.kind not in TYPES)
        # A variable's mark is part of its name, so `$name` is not the function `name`.
        before = self._before(spelling)
        is_marked = before.endswith(tuple(family.naming.sigils)) and not before.endswith("::$")
        is_plain = all(member.name == family.word for member in family.members.values())
        is_unread = spelling.form is Form.UNKNOWN and not self._is_promoted(spelling)
        return is_marked and is_plain and is_unread

    def _before(self, spelling: Spelling) -> str:
        return self._context.lines(self._path)[spelling.line - 1][: spelling.column]

    def _is_promoted(self, spelling: Spelling) -> bool:
        """In a constructor such as `constructor(private name)`."""
        if self._family.symbol.kind is not Kind.FIELD or self._path != self._family.symbol.path:
            return False
        promoted = re.compile(rf"{_MODIFIER}[^,()]*\b{re.escape(self._family.word)}\b[^(]*[,)]")
        return any(
            symbol.kind is Kind.CONSTRUCTOR
            and symbol.start_line <= spelling.line <= symbol.end_line
            and promoted.search(symbol.signature)
            for symbol in self._context.index.symbols_in(self._path)
        )

    def _by_form(self, spelling: Spelling) -> Verdict:
        match spelling.form:
            case Form.COMMENT:
                return mention("comment")
            case Form.DEFINITION:
                return self._definition(spelling)
            case Form.LOCAL | Form.PARAMETER:
                return OTHER
            case Form.KEY:
                return self._key(spelling)
            case Form.IGNORED:
                is_label = self._family.is_member or self._family.symbol.kind in CALLABLES
                return self._echo(spelling) or (
                    self._key(spelling) if is_label else uncertain(_UNKNOWN)
                )
            case Form.IMPORT if self._is_shared(spelling):
                return uncertain("it also imports another symbol of this name")
            case Form.TAKEN:
                return uncertain("destructured from a value of unknown type", is_key=True)
            case Form.ALIAS:
                return self._alias(spelling)
            case _:
                return self._resolved(spelling.site) or self._unresolved(spelling)

    def _is_shared(self, spelling: Spelling) -> bool:
        """A static import takes a field and a method of one name together."""
        family = self._family
        homes = {
            family.home(self._symbols[k])
            for k in self._targets(spelling.site)
            if k in self._symbols
        }
        taken = {s.key for s in family.namesakes.values() if homes and family.home(s) in homes}
        return bool(taken & family.members.keys() and taken - family.members.keys())

    def _resolved(self, site: Position | None) -> Verdict | None:
        """What the graph says, if it has anything there that may be in the repository."""
        edges = [e for e in self._edges.get(site or (0, 0), ()) if e.reason is not Reason.OUTSIDE]
        # A call of a type also leads to its constructor, which may be inherited.
        named = [edge for edge in edges if edge.target in self._family.namesakes]
        if not (edges := named or edges):
            return None
        ours = [edge for edge in edges if edge.target in self._family.members]
        weakest = max(edge.reason for edge in edges)
        if weakest > _WEAKEST:
            return uncertain("matched by name alone" if ours else _UNKNOWN)
        if ours and len(ours) < len(edges):
            other = self._symbols[next(e.target or 0 for e in edges if e not in ours)]
            return uncertain(f"it may also be {other.id}")
        return OURS if ours else OTHER

    def _unresolved(self, spelling: Spelling) -> Verdict:
        match spelling.form:
            case Form.STRING:
                return self._string(spelling)
            case Form.QUOTED:
                return self._echo(spelling) or uncertain("a string that may name it")
            case Form.OWNER:
                return self._owner(self._symbols.get(self.key_of(spelling)))
            case Form.STEP:
                return self._step(spelling)
            case Form.LISTED:
                return self._listed(spelling)
            case Form.TOP_LEVEL:
                return self._top_level()
            case Form.REFERENCE | Form.IMPORT:
                return self._outside(spelling)
            case _:
                return self._echo(spelling) or uncertain(_UNKNOWN)

    def _definition(self, spelling: Spelling) -> Verdict:
        family, symbol = self._family, self._symbols.get(self.key_of(spelling))
        if symbol is None:
            return uncertain(_UNKNOWN)
        if symbol.key in family.members:
            return OURS
        if family.semantics.flat_modules and symbol.key in family.namesakes:
            heads = symbol, family.owner(symbol), family.owner(family.symbol)
            if any(head and head.signature.startswith(_FORWARDING) for head in heads):
                return uncertain("a call of one may be passed on to the other", symbol)
        if not (family.is_member and symbol.key in family.namesakes):
            return OTHER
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

    def _rival(self, spelling: Spelling) -> Verdict | None:
        """One of two ways to bind a name, as in `try: import f / except: def f`."""
        if not self._family.semantics.class_scope or spelling not in self._bindings(spelling.scope):
            return None
        if OURS not in map(self._by_form, self._bindings(spelling.scope)):
            return None
        is_defined = spelling.form is Form.DEFINITION
        keys = [self.key_of(spelling)] if is_defined else self._targets(spelling.site)
        brings = next(filter(None, map(self._family.namesakes.get, keys)), None)
        return uncertain("the file binds the same name to this too", brings)

    def _targets(self, site: Position | None) -> list[int]:
        return [edge.target for edge in self._edges.get(site or (0, 0), ()) if edge.target]

    def _bindings(self, scope: range | None) -> Iterable[Spelling]:
        """What gives the word a meaning in a function, or else at the file's top level."""
        for found in self._spellings:
            symbol = (
                self._symbols.get(self.key_of(found)) if found.form is Form.DEFINITION else None
            )
            is_free = symbol and (symbol.parent is None or (scope and not is_member(symbol)))
            if found.scope == scope and (found.binds or is_free):
                yield found

    def _top_level(self) -> Verdict:
        standings = {self._by_form(found).standing for found in self._bindings(None)}
        if Standing.OURS in standings:
            return OURS
        return OTHER if standings == {Standing.OTHER} else uncertain(_UNKNOWN)

    def _echo(self, spelling: Spelling) -> Verdict | None:
        if not _ECHO.search(self._before(spelling)):
            return None
        defined = {self._by_form(s).standing for s in self._spellings if s.form is Form.DEFINITION}
        return {frozenset({Standing.OURS}): OURS, frozenset({Standing.OTHER}): OTHER}.get(
            frozenset(defined)
        )

    def _alias(self, spelling: Spelling) -> Verdict:
        """An alias keeps its name, unless that is the symbol's own, as in `import a as a`."""
        origin = next((s for s in self._spellings if s.site == spelling.lead), None)
        if origin and origin is not spelling:
            return self._by_form(origin)._replace(brings=None)
        return self._resolved(spelling.site) or self._resolved(spelling.lead) or OTHER

    def _outside(self, spelling: Spelling) -> Verdict:
        """The graph takes it for something from outside, which is wrong where it misread a path."""
        family, last = self._family, re.split(r"\W+", spelling.qualifier.strip("\"'`"))[-1]
        for member in family.members.values():
            holders = member.qualified_name.split(".")[-2:-1] or _module_names(member.path)
            if last in holders:
                return uncertain(f"{last} was not resolved, and may be the one that has it")
        if spelling.form is Form.IMPORT:
            return OTHER
        if not spelling.qualifier:
            return uncertain(_UNKNOWN) if self._before(spelling).endswith("$") else OTHER
        is_open = family.is_member and family.naming.is_duck_typed
        is_standard = family.word in family.semantics.common_members
        if is_open and not (spelling.is_through_import or is_standard):
            return uncertain("its receiver is declared as an outside type, but may hold ours")
        return OTHER

    def _string(self, spelling: Spelling) -> Verdict:
        language = self._context.index.files[self._path].language
        before = self._before(spelling)
        is_value = self._family.symbol.kind in VALUES or language == "svelte"
        if NAMING[language].interpolates and is_value and re.search(r"\{[^{}]*$", before):
            return uncertain("a string may interpolate it")
        return mention("string")

    def _owner(self, member: Symbol | None) -> Verdict:
        if member is None:
            return uncertain(_UNKNOWN)
        family = self._family
        namespace, path = family.home(member)[0], f"{member.qualified_name}."
        for owner in family.members.values():
            if family.home(owner)[0] == namespace and path.startswith(f"{owner.qualified_name}."):
                return OURS
        return uncertain(_UNKNOWN) if family.symbol.kind in TYPES and not member.parent else OTHER

    def _step(self, spelling: Spelling) -> Verdict:
        if self._family.symbol.kind not in (*TYPES, Kind.MODULE):
            return OTHER
        if not (targets := self._targets(spelling.lead)):
            return OTHER if self._edges.get(spelling.lead or (0, 0)) else uncertain(_UNKNOWN)
        return self._owner(self._symbols[targets[0]]) if targets[0] in self._symbols else OTHER

    def _listed(self, spelling: Spelling) -> Verdict:
        index, members = self._context.index, self._family.members.values()
        holders = {member.parent or index.file_key(member.path) for member in members}
        if holders.intersection(self._targets(spelling.lead)):
            return OURS
        return uncertain("an import lists it")

    def _key(self, spelling: Spelling) -> Verdict:
        """A key or an argument's label may name a member, if it is one of the member's type."""
        family = self._family
        doubt = uncertain("a key or label that may name it", is_key=True)
        is_field = family.symbol.kind in VALUES and not family.symbol.is_implicit
        if spelling.lead is None:
            # A function cannot be a key in Go, but a constant can.
            is_any = family.semantics.structural_interfaces or family.is_member
            is_literal = family.naming.is_duck_typed and family.is_member
            return doubt if is_literal or (is_field and is_any) else OTHER
        if not (is_field and family.is_member):
            return OTHER
        called = [
            self._symbols[key] for key in self._targets(spelling.lead) if key in self._symbols
        ]
        if not called:
            return doubt
        if not any(symbol.key in family.types for symbol in called):
            return OTHER
        written = [symbol.signature for symbol in called if symbol.kind is Kind.CONSTRUCTOR]
        if not written or any(f"this.{family.word}" in signature for signature in written):
            return Verdict(Standing.OURS, is_key=True)
        return OTHER if any(family.word in signature for signature in written) else doubt


def _module_names(path: str) -> list[str]:
    """The file's stem and its folder, either of which an import may end in."""
    return splitext(path)[0].split("/")[-2:]
