"""Decide which symbol each occurrence of the word in one file of code means."""

import re
from collections import defaultdict
from functools import cached_property

from symscout.core.files import Role
from symscout.core.occurrences import Position
from symscout.core.spellings import Form, Spelling
from symscout.core.symbols import CALLABLES, TYPES, VALUES, Kind
from symscout.editing.renaming.definitions import of_definition, of_owner
from symscout.editing.renaming.embedded import Expressions, doc_test_lines, is_run
from symscout.editing.renaming.family import Family, is_member
from symscout.editing.renaming.keys import of_key, of_label
from symscout.editing.renaming.naming import NAMING
from symscout.editing.renaming.outside import of_outside
from symscout.editing.renaming.site_edges import SiteEdges
from symscout.editing.renaming.sites import (
    NEARBY,
    OTHER,
    OURS,
    UNKNOWN,
    SiteStatus,
    Verdict,
    mention,
    uncertain,
)
from symscout.view.context import Context

# What goes before a name that repeats one of the file's own definitions.
_RESTATES = re.compile(
    r"(?:@spec |@EXPORT\w*\s*=\s*qw\W[\w\s]*|typedef (?:struct|enum|union) \w+ )$"
)
_TEST_TITLE = re.compile(r"""(?:^\s*(?:describe|context|it|test)|\bt\.Run)[( ]["'`][\w.#]*$""")
_IN_HEEX_BRACES = re.compile(r"(?:^\s*|[=>]\s*)\{[^{}]*$")
# The last name in the path that Jest or Vitest is told to replace.
_MOCKED = re.compile(r"""\.(?:doMock|mock|\w*mockModule)\(\s*["'](?:[^"']*/)?([\w-]+)""")


def _as_key(verdict: Verdict) -> Verdict:
    return verdict if verdict is OTHER else verdict._replace(is_key=True)


class FileVerdicts:
    def __init__(
        self, context: Context, family: Family, path: str, spellings: list[Spelling]
    ) -> None:
        self._context, self._family, self._path, self._spellings = context, family, path, spellings
        file = context.index.files[path]
        self._language, self._is_test = file.language, Role.TEST in file.role
        self.graph = SiteEdges(context, family, path, spellings)

    def is_embedded(self, spelling: Spelling) -> bool:
        """Whether it is code after all, though it stands in a string or comment."""
        if spelling.form not in (Form.COMMENT, Form.STRING):
            return False
        before = self._before(spelling)
        if is_run(before) or spelling.line in self._doc_tests:
            return True
        word = self._family.word
        return spelling.form is Form.STRING and len(before) in Expressions(before + word)

    @cached_property
    def _doc_tests(self) -> set[int]:
        is_rust = self._language == "rust"
        return doc_test_lines(self._context.lines(self._path)) if is_rust else set()

    def of(self, spelling: Spelling) -> Verdict:
        if self.is_embedded(spelling) and not self._family.is_local:
            return uncertain("code in a string or comment may use it")
        verdict = self._by_form(spelling)
        if verdict is OURS and self._is_read_through_getter(spelling):
            return uncertain("Kotlin may read it as a property, through a getter")
        if verdict.status is SiteStatus.UNCERTAIN and self._is_out_of_reach(spelling):
            return mention("string") if spelling.form is Form.QUOTED else OTHER
        if verdict is OTHER and not spelling.qualifier and self._is_promoted(spelling):
            return uncertain("the constructor's parameter also declares the field")
        if verdict is OTHER and spelling.shorthand and not spelling.qualifier:
            return self._key(spelling)
        return self._conflict(spelling) or verdict if verdict is OTHER else verdict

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
        line = self._context.lines(self._path)[spelling.line - 1]
        return line[max(spelling.column - NEARBY, 0) : spelling.column]

    def _is_read_through_getter(self, spelling: Spelling) -> bool:
        symbol = self._family.symbol
        is_across = self._language == "kotlin" and symbol.language == "java"
        if not (is_across and spelling.form is Form.REFERENCE):
            return False
        line = self._context.lines(self._path)[spelling.line - 1]
        is_called = line.startswith("(", spelling.column + len(self._family.word))
        return self._family.has_getter or (symbol.kind is Kind.METHOD and not is_called)

    def _is_promoted(self, spelling: Spelling) -> bool:
        """Whether it is a parameter that declares the field, as in `constructor(private name)`."""
        return any(
            each.path == self._path and each.start_line <= spelling.line <= each.end_line
            for each in self._family.promoting_constructors
        )

    def _by_form(self, spelling: Spelling) -> Verdict:
        match spelling.form:
            case Form.COMMENT:
                return mention("comment")
            case Form.DEFINITION:
                return of_definition(self._family, self.graph.around(spelling), spelling)
            case Form.LOCAL | Form.PARAMETER:
                return OTHER
            case Form.KEY:
                return self._key(spelling)
            case Form.IGNORED:
                is_label = self._family.is_member or self._family.symbol.kind in CALLABLES
                return self._as_restated(spelling) or (self._key(spelling) if is_label else UNKNOWN)
            case Form.IMPORT if self.graph.is_shared(spelling):
                return uncertain("it also imports another symbol of this name")
            case Form.TAKEN:
                verdict = self.graph.verdict(spelling.site)
                return _as_key(verdict or uncertain("destructured from a value of unknown type"))
            case Form.ALIAS:
                return self._alias(spelling)
            case Form.UNKNOWN if (
                spelling.is_in_template and self.graph.verdict(spelling.site) != OTHER
            ):
                return uncertain("a template may use it")
            case Form.STRING | Form.QUOTED if self.graph.is_doubtful_text(spelling):
                return uncertain("a string that may name it")
            case _:
                return self.graph.verdict(spelling.site) or self._unresolved(spelling)

    def _unresolved(self, spelling: Spelling) -> Verdict:
        match spelling.form:
            case Form.STRING:
                return self._string(spelling)
            case Form.QUOTED if self._is_test and _TEST_TITLE.search(self._before(spelling)):
                return mention("string")
            case Form.QUOTED:
                return self._as_restated(spelling) or uncertain("a string that may name it")
            case Form.OWNER:
                return of_owner(self._family, self.graph.around(spelling))
            case Form.STEP:
                return self._step(spelling)
            case Form.LISTED:
                return self._listed(spelling)
            case Form.TOP_LEVEL:
                return self._top_level()
            case Form.REFERENCE if spelling.is_in_template:
                return uncertain("a template may use it")
            case Form.REFERENCE | Form.IMPORT:
                return of_outside(self._family, self._language, spelling, self._before(spelling))
            case _:
                return self._as_restated(spelling) or UNKNOWN

    def _conflict(self, spelling: Spelling) -> Verdict | None:
        """One of two ways to bind a name, as in `try: import f / except: def f`."""
        if not (self._family.semantics.class_scope and self._is_binding(spelling)):
            return None
        if SiteStatus.OURS not in self._bound_in.get(spelling.scope, ()):
            return None
        is_defined = spelling.form is Form.DEFINITION
        keys = [self.graph.key_of(spelling)] if is_defined else self.graph.targets(spelling.site)
        brings = next(filter(None, map(self._family.namesakes.get, keys)), None)
        return uncertain("the file binds the same name to this too", brings)

    def _is_binding(self, found: Spelling) -> bool:
        """Whether it gives the word a meaning in a function, or at the file's top level."""
        symbol = self.graph.around(found) if found.form is Form.DEFINITION else None
        is_free = symbol and (symbol.parent is None or (found.scope and not is_member(symbol)))
        return bool(found.binds or is_free)

    @cached_property
    def _bound_in(self) -> dict[range | None, set[SiteStatus]]:
        statuses = defaultdict(set)
        for found in filter(self._is_binding, self._spellings):
            statuses[found.scope].add(self._by_form(found).status)
        return statuses

    @cached_property
    def _defined(self) -> frozenset[SiteStatus]:
        names = (found for found in self._spellings if found.form is Form.DEFINITION)
        return frozenset(self._by_form(found).status for found in names)

    @cached_property
    def _by_site(self) -> dict[Position | None, Spelling]:
        return {found.site: found for found in reversed(self._spellings)}

    def _top_level(self) -> Verdict:
        statuses = self._bound_in.get(None, set())
        if SiteStatus.OURS in statuses:
            return OURS
        return OTHER if statuses == {SiteStatus.OTHER} else UNKNOWN

    def _as_restated(self, spelling: Spelling) -> Verdict | None:
        if not _RESTATES.search(self._before(spelling)):
            return None
        return {frozenset({SiteStatus.OURS}): OURS, frozenset({SiteStatus.OTHER}): OTHER}.get(
            self._defined
        )

    def _alias(self, spelling: Spelling) -> Verdict:
        """An alias keeps its name, unless that is the symbol's own, as in `import a as a`."""
        origin = self._by_site.get(spelling.lead)
        if origin and origin is not spelling:
            return self._by_form(origin)._replace(brings=None)
        return self.graph.verdict(spelling.site) or self.graph.verdict(spelling.lead) or OTHER

    def _string(self, spelling: Spelling) -> Verdict:
        language, before = self._language, self._before(spelling)
        line = self._context.lines(self._path)[spelling.line - 1]
        is_called = line.startswith("(", spelling.column + len(self._family.word))
        if language == "elixir" and is_called and _IN_HEEX_BRACES.search(before):
            return uncertain("a template may use it")
        is_value = self._family.symbol.kind in VALUES or language == "svelte"
        if NAMING[language].interpolates and is_value and re.search(r"\{[^{}]*$", before):
            return uncertain("a string may interpolate it")
        return mention("string")

    def _step(self, spelling: Spelling) -> Verdict:
        if self._family.symbol.kind not in (*TYPES, Kind.MODULE):
            return OTHER
        if not self.graph.targets(spelling.lead):
            return OTHER if self.graph.has_edges(spelling.lead) else UNKNOWN
        members = self.graph.symbols(spelling.lead)
        return of_owner(self._family, members[0]) if members else OTHER

    def _listed(self, spelling: Spelling) -> Verdict:
        index, members = self._context.index, self._family.members.values()
        holders = {member.parent or index.file_key(member.path) for member in members}
        if holders.intersection(self.graph.targets(spelling.lead)):
            return OURS
        return uncertain("an import lists it")

    @cached_property
    def _mocks_its_module(self) -> bool:
        mocked = _MOCKED.findall(self._context.text(self._path))
        return not (self._family.is_member or self._family.holders.isdisjoint(mocked))

    def _key(self, spelling: Spelling) -> Verdict:
        if spelling.lead is None and self._mocks_its_module:
            return uncertain("a mock of its module may stand in for it", is_key=True)
        if spelling.lead is None:
            return of_key(self._family)
        return of_label(self._family, self.graph.symbols(spelling.lead))
