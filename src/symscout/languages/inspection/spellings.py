"""Say what each occurrence of a word in a file is: a definition, a use, a local, a key or text."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property

from tree_sitter import Node

from symscout.core import expressions as x
from symscout.core.occurrences import Position
from symscout.core.relations import grouped
from symscout.core.spellings import Form, Spelling
from symscout.core.symbols import Kind
from symscout.languages.frameworks.references import match_with_frameworks
from symscout.languages.inspection import leaves
from symscout.languages.inspection.template_spellings import in_template
from symscout.languages.parsing.bindings import Bindings
from symscout.languages.parsing.blocks import Block
from symscout.languages.parsing.definitions import Definitions
from symscout.languages.parsing.derived_names import is_derived
from symscout.languages.parsing.grammar import Captures, load_grammar
from symscout.languages.parsing.import_facts import Import
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.scopes import NAMING_FORMS, Binding, Scope, Scopes
from symscout.languages.parsing.source import Source
from symscout.languages.registry import spec_for
from symscout.languages.spec import LanguageSpec

_WANTS = {"reference.call": x.WANT_CALLABLE, "reference.type": x.WANT_TYPE}
_NAMING_FORMS = NAMING_FORMS | {"outer"}
_PLAIN_PATH = re.compile(r"(\w+)(?:\.\w+)*")
_LAST_WORD = re.compile(rb"\w+\W*$")
_LONGEST_QUALIFIER = 200


def spellings_in(word: str, whole: re.Pattern[str], path: str, text: str) -> list[Spelling]:
    """`whole` finds the word where it is no part of a longer name."""
    spec = spec_for(path, text)
    assert spec
    data = text.encode("utf-8", "replace")
    translation = spec.template.translate(data, path) if spec.template else None
    if translation := translation or load_grammar(spec).with_insertions(data):
        text = (data := translation.code).decode("utf-8", "replace")
    file = _File(Source(data, translation), spec)
    found: dict[int, Spelling] = {}
    offset = passed = 0
    starts = [match.start() for match in whole.finditer(text)]
    for start, (line, column) in zip(starts, columns_of(text, starts), strict=True):
        offset += len(text[passed:start].encode("utf-8", "replace"))
        passed = start
        found[offset] = Spelling(Form.UNKNOWN, line, column, file.position(offset))
    _Reader(file, word, found).read()
    return list(in_template(found, word, translation) if translation else found.values())


def columns_of(text: str, offsets: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The line, and the column in characters, of each of some rising offsets."""
    line, line_start, passed = 1, 0, 0
    for offset in offsets:
        if feeds := text.count("\n", passed, offset):
            line, line_start = line + feeds, text.rfind("\n", passed, offset) + 1
        passed = offset
        yield line, offset - line_start


class _File:
    def __init__(self, source: Source, spec: LanguageSpec) -> None:
        assert spec.semantics
        grammar, parsed = load_grammar(spec), spec.preprocess(source.data)
        self.semantics, self.source = spec.semantics, source
        self.position = self.source.position
        self.matches = match_with_frameworks(spec, grammar.parse(parsed), parsed)
        self.outline = Outline(self.source, self.matches)
        self.scopes = Scopes(self.outline, Definitions(self.outline, spec).of_block, spec.semantics)
        self.bindings = Bindings(self.outline, self.scopes, spec.semantics)

    def lines_of(self, scope: Scope) -> range | None:
        """None outside functions."""
        first, last = map(self.source.line_at, (scope.block.start, scope.block.end - 1))
        return range(first, last + 1) if scope.is_local else None


class _Reader:
    """Each pass claims the occurrences that it can explain, and the earliest wins."""

    def __init__(self, file: _File, word: str, found: dict[int, Spelling]) -> None:
        self._file, self._outline, self._word, self._found = file, file.outline, word, found
        self._offsets = list(found)
        self._open = set(found)
        self._size = len(word.encode())
        self._homes = {
            binding: scope
            for scope in file.scopes.of.values()
            for group in scope.bindings.values()
            for binding in group
        }
        self._imported = {found.name for found in file.bindings.imports if found.name}
        self._documenting, self._ignored = self._within("doc"), self._within("ignore")

    def read(self) -> None:
        for block in self._outline.blocks:
            self._read_definition(block)
        for found in self._file.bindings.imports:
            self._read_import(found)
        self._read_exports()
        self._read_bindings()
        for pattern, captures in self._outline.matching("reference."):
            # Where such a use is not resolved, its text must still be doubted as text.
            if not (is_derived(pattern) or "only" in pattern.settings):
                self._read_reference(pattern.subject, captures)
        for node in self._outline.nodes("export"):
            self._claim(node, Form.TOP_LEVEL)
        self._read_leaves()

    def _inside(self, start: int, end: int) -> list[int]:
        return self._offsets[bisect_left(self._offsets, start) : bisect_left(self._offsets, end)]

    def _claim(self, node: Node, form: Form, lead: Node | None = None) -> Spelling | None:
        """The word that a node ends in, but for marks such as a closing quote."""
        inside = self._inside(*node.byte_range)
        if not inside or inside[-1] not in self._open or not self._ends(inside[-1], node):
            return None
        self._open.remove(inside[-1])
        spelling = self._found[inside[-1]]
        spelling.form, spelling.site = form, self._file.position(node.start_byte)
        spelling.lead = self._file.position(lead.start_byte) if lead else None
        return spelling

    def _ends(self, offset: int, node: Node) -> bool:
        return not self._file.source.data[offset + self._size : node.end_byte].strip(b"\"'`= ")

    def _read_definition(self, block: Block) -> None:
        names = block.captures.get("name")
        if not (names and self._inside(block.head, names[-1].end_byte)):
            return
        scope = self._file.scopes.of[block]
        # A variable may be assigned again, and a function may have further clauses.
        same_name = (
            self._definitions_by_name.get((block.outer, block.name), []) if block.kind else []
        )
        others = [scope.outer] if block.arity is not None and scope.outer else same_name
        definition = scope.definition or next((s.definition for s in others if s.definition), None)
        if definition is None or scope.outer is None or definition.kind is Kind.TEST:
            return
        if spelling := self._claim(names[-1], Form.DEFINITION):
            spelling.slot, spelling.scope = definition.slot, self._file.lines_of(scope.outer)
            spelling.is_in_anonymous_class = leaves.is_in_anonymous_class(names[-1])

    @cached_property
    def _definitions_by_name(self) -> dict[tuple[Block | None, str], list[Scope]]:
        """The definitions of each name in each block."""
        scopes = (scope for scope in self._file.scopes.of.values() if scope.definition)
        return grouped(((scope.block.outer, scope.block.name), scope) for scope in scopes)

    def _read_import(self, found: Import) -> None:
        if not (found.sites and self._inside(*found.span)):
            return
        last, target = found.sites[-1]
        module = self._file.source.text_of(found.sites[0][0]) if len(found.sites) > 1 else ""
        is_address = target[0] == x.MODULE and leaves.is_text(last)
        if not is_address and (spelling := self._claim(last, Form.IMPORT)):
            spelling.binds, spelling.qualifier = found.name == self._word, module
            spelling.scope = self._file.lines_of(found.scope)
        for node, _ in found.sites:
            for offset in self._open.intersection(self._inside(*node.byte_range)):
                self._open.remove(offset)
                spelling = self._found[offset]
                spelling.form = Form.STEP
                spelling.lead = self._file.position(last.start_byte)

    def _read_exports(self) -> None:
        """Aliases of both kinds: the local name in an import, and the public one in an export."""
        for _, captures in self._outline.matching("import."):
            origin = captures.get("name") or captures.get("module")
            if origin and "alias" in captures:
                alias = captures["alias"][0]
                if spelling := self._claim(alias, Form.ALIAS, origin[-1]):
                    spelling.binds = True
                    spelling.scope = self._file.lines_of(self._file.scopes.at(alias.start_byte))
        for binding in self._file.bindings.exports:
            if "name" in binding.captures:
                name, value = binding.captures["name"][0], binding.captures["value"][0]
                if spelling := self._claim(name, Form.ALIAS):
                    spelling.lead = self._last_word(value)

    def _last_word(self, node: Node) -> Position:
        start = max(node.start_byte, node.end_byte - _LONGEST_QUALIFIER)
        word = _LAST_WORD.search(self._file.source.data, start, node.end_byte)
        return self._file.position(word.start() if word else node.start_byte)

    def _read_bindings(self) -> None:
        for binding in self._homes:
            for key in binding.captures.get("key", ()) if "value" in binding.captures else ():
                self._claim(key, Form.TAKEN)
            for name in binding.captures.get("name", ()):
                form = Form.TOP_LEVEL if binding.form == "outer" else Form.LOCAL
                if (spelling := self._claim(name, form)) and form is Form.LOCAL:
                    self._bind(spelling, binding)

    def _bind(self, spelling: Spelling, binding: Binding) -> None:
        scope = self._homes[binding]
        spelling.scope = self._file.lines_of(scope)
        if binding.form in _NAMING_FORMS:
            return
        group = scope.bindings[binding.name]
        spelling.form = Form.LOCAL
        if self._file.semantics.hoists and any(b.form in _NAMING_FORMS for b in group):
            # One variable holds a definition at one time, and something else at another.
            spelling.form = Form.UNKNOWN
        elif group[0].form in ("parameter", "injected") and "name" in group[0].captures:
            spelling.form = Form.PARAMETER
            spelling.lead = self._file.position(group[0].captures["name"][0].start_byte)

    def _read_reference(self, subject: str, captures: Captures) -> None:
        file, node = self._file, (captures.get("name") or captures[subject])[0]
        if node.start_byte in file.bindings.introduced or file.bindings.in_import.at(
            node.start_byte
        ):
            return
        if not (spelling := self._claim(node, Form.REFERENCE)):
            return
        if receiver := captures.get("receiver"):
            start, end = receiver[0].byte_range
            spelling.qualifier = file.source.text(max(start, end - _LONGEST_QUALIFIER), end) or "?"
            path = _PLAIN_PATH.fullmatch(spelling.qualifier)
            spelling.is_through_import = bool(path and path[1] in self._imported)
        elif leaves.is_bare_field(node):
            spelling.form = Form.KEY
        elif leaves.may_be_field_in_macro(node):
            spelling.form = Form.UNKNOWN
        else:
            name, want = file.source.name(*node.byte_range), _WANTS.get(subject, x.WANT_ANY)
            scope = file.scopes.at(node.start_byte)
            if binding := scope.lookup(name, node.start_byte, want, file.semantics):
                self._bind(spelling, binding)

    def _read_leaves(self) -> None:
        file = self._file
        roots = [*file.matches.roots, *file.matches.fragments]
        exported = {node.start_byte for node in self._outline.nodes("export")}
        for offset, spelling in self._found.items():
            leaf = leaves.leaf_at(roots, offset, offset + self._size)
            if offset not in exported and spelling.form not in (Form.IMPORT, Form.DEFINITION):
                spelling.shorthand = leaves.shorthand(leaf, roots[0], file.source)
            if offset in self._open:
                spelling.form = self._form_of(offset, leaf)
            is_keyed = spelling.form is Form.KEY or spelling.shorthand
            if is_keyed and (holder := leaves.holder_of_key(leaf)) and holder is not leaf:
                spelling.lead = self._last_word(holder)

    def _form_of(self, offset: int, leaf: Node) -> Form:
        if leaves.is_comment(leaf) or offset in self._documenting:
            return Form.COMMENT
        if form := self._in_import(offset) or self._in_head(offset):
            return form
        if leaves.holder_of_key(leaf):
            # Ruby's `{name:}` also reads the name.
            shorthand = self._found[offset].shorthand
            return Form.UNKNOWN if shorthand and shorthand.after else Form.KEY
        if leaves.is_text(leaf):
            is_name = leaves.is_naming(leaf, self._word, self._file.source)
            return Form.QUOTED if is_name else Form.STRING
        return Form.IGNORED if offset in self._ignored else Form.UNKNOWN

    def _within(self, subject: str) -> set[int]:
        nodes = self._outline.nodes(subject)
        return {offset for node in nodes for offset in self._inside(*node.byte_range)}

    @cached_property
    def _import_ends(self) -> dict[int, Node]:
        """For each occurrence inside an import, the last name in that."""
        ends: dict[int, Node] = {}
        for found in (each for each in self._file.bindings.imports if each.sites):
            last = found.sites[-1][0]
            # Some queries take the module alone for the whole import.
            is_narrow = found.span == last.byte_range and not found.name
            start, end = last.parent.byte_range if is_narrow and last.parent else found.span
            for offset in self._inside(start, end):
                ends.setdefault(offset, last)
        return ends

    def _in_import(self, offset: int) -> Form | None:
        if (last := self._import_ends.get(offset)) is None:
            return None
        self._found[offset].lead = self._file.position(last.start_byte)
        return Form.LISTED if offset > last.start_byte else Form.STEP

    def _in_head(self, offset: int) -> Form | None:
        scope = self._file.scopes.at(offset)
        names = scope.block.captures.get("name")
        head = scope.block.head
        end = names[-1].end_byte if names else self._file.source.data.find(b"(", head)
        owners = scope.definition.qualified_name.split(".")[:-1] if scope.definition else ()
        if not (head <= offset < end and self._word in owners):
            return None
        self._found[offset].slot = scope.slot
        return Form.OWNER
