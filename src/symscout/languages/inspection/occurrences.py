"""Read the occurrences of names in one file, locals included, which the index does not keep.

Names, scopes and calls come from the language's query. Argument lists and assignments are told by
the punctuation and naming that grammars share.
"""

import re
from collections.abc import Iterator
from itertools import chain, takewhile

from tree_sitter import Node

from symscout.core import expressions as x
from symscout.core.occurrences import (
    Access,
    Argument,
    Assignment,
    Occurrence,
    Occurrences,
    Position,
    Return,
    Sink,
)
from symscout.languages.frameworks.references import match_with_frameworks
from symscout.languages.parsing.bindings import Bindings
from symscout.languages.parsing.definitions import Definitions
from symscout.languages.parsing.derived_names import is_derived
from symscout.languages.parsing.grammar import load_grammar
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.scopes import Scope, Scopes
from symscout.languages.parsing.source import Source, operands
from symscout.languages.semantics import Semantics
from symscout.languages.spec import LanguageSpec

_ASSIGNS = re.compile(r"(?:[-+*/%&|^:.@]|\*\*|//|<<|>>>?|&&|\|\||\?\?)?=")
_KEYWORD = re.compile(rb"(\w+)\s*(?:=(?![=>~])|:(?![:=]))")
_SPREAD = re.compile("splat|spread")
# A bracket that is followed by a name is an attribute or a type.
_PATTERN = re.compile(rb"\{|\[[^\]]*\]\s*(?:[:=]|$)")
_STATEMENT = re.compile("statement|declaration")
_LOCAL_FORMS = ("variable", "parameter", "injected")
# Deeper expressions are machine-made, and would cost quadratic time.
_DEEPEST = 40


def read_occurrences(text: str, spec: LanguageSpec) -> Occurrences:
    if spec.semantics is None or spec.scanner:
        return Occurrences()
    grammar, data = load_grammar(spec), spec.code_of(text.encode("utf-8", "replace"))
    parsed = spec.preprocess(data)
    outline = Outline(Source(data), match_with_frameworks(spec, grammar.parse(parsed), parsed))
    scopes = Scopes(outline, Definitions(outline, spec).of_block, spec.semantics)
    return _Reader(outline, scopes, spec.semantics).read()


class _Reader:
    def __init__(self, outline: Outline, scopes: Scopes, semantics: Semantics) -> None:
        self._source, self._scopes, self._semantics = outline.source, scopes, semantics
        self._found = Occurrences()
        self._locals: dict[object, int] = {}
        # By offset: each name's node, the expression that it ends, and what is done to it.
        self._names: dict[int, tuple[Node, Node, Access]] = {}
        # By the id of an expression's node, where its value goes.
        self._arguments: dict[int, Argument] = {}
        self._bound: dict[int, list[Position]] = {}
        # Values of which a variable takes only a part.
        self._split: set[int] = set()
        self._results = {node.id for node in outline.nodes("result")}
        self._wrappers = {node.id for node in outline.nodes("expression.same")}
        self._bindings = Bindings(outline, scopes, semantics)
        # Where variables are hoisted, assigning again makes no new one.
        self._first = {
            binding: group[0] if semantics.hoists else binding
            for scope in scopes.of.values()
            for group in scope.bindings.values()
            for binding in group
        }
        self._declared = {
            b.captures["name"][0].start_byte: b for b in self._first if "name" in b.captures
        }
        self._add_bindings(outline)
        self._add_references(outline)

    def _position(self, node: Node) -> Position:
        return self._source.position(node.start_byte)

    def _add_bindings(self, outline: Outline) -> None:
        for pattern, captures in outline.matching("binding."):
            form = pattern.subject.removeprefix("binding.")
            if form in _LOCAL_FORMS and "name" in captures:
                name = captures["name"][0]
                access = Access.WRITE if form == "variable" else Access.PARAMETER
                if form == "variable" and "type" in captures and "value" not in captures:
                    access = Access.DECLARATION
                if name.start_byte in self._names:
                    continue
                self._names[name.start_byte] = name, name, access
                for value in captures.get("value", ()) if form == "variable" else ():
                    self._bound.setdefault(value.id, []).append(self._position(name))
                    if "each" in pattern.settings or captures.keys() & {"key", "items"}:
                        self._split.add(value.id)

    def _add_references(self, outline: Outline) -> None:
        for pattern, captures in outline.matching("reference.", "expression.new"):
            if is_derived(pattern) or "only" in pattern.settings:
                continue
            whole = captures[pattern.subject][0]
            name = (captures.get("name") or captures.get("type") or [whole])[0]
            if name.start_byte in self._names or name.start_byte in self._bindings.introduced:
                continue
            if pattern.subject in ("reference.call", "expression.new"):
                self._names[name.start_byte] = name, whole, Access.CALL
                self._add_arguments(name, captures.get("arguments") or whole.named_children[-1:])
            else:
                whole = name.parent if "receiver" in captures and name.parent else name
                is_write = pattern.subject == "reference.write" or _is_assigned(whole)
                access = Access.WRITE if is_write else Access.READ
                self._names[name.start_byte] = name, whole, access

    def _add_arguments(self, name: Node, lists: list[Node]) -> None:
        call, data = self._position(name), self._source.data
        place: int | None = 0
        after = (found for found in lists if found.start_byte >= name.end_byte)
        for node in chain.from_iterable(map(operands, after)):
            keyword = _KEYWORD.match(data, *node.byte_range)
            if _SPREAD.search(node.type):
                place = None
            argument = Argument(call, None if keyword else place, "")
            if keyword:
                argument = argument._replace(keyword=keyword[1].decode())
                node = node.named_children[-1] if node.named_children else node
            elif place is not None:
                place += 1
            self._arguments[node.id] = argument
            self._found.arguments.setdefault(call, []).append((argument, self._position(node)))

    def read(self) -> Occurrences:
        for offset, (node, whole, access) in sorted(self._names.items()):
            name, scope = self._source.text_of(node), self._scopes.at(offset)
            is_member = whole.start_byte < offset and self._source.data[offset - 1] in b".>"
            local = None if is_member else self._local(scope, name, offset)
            if local is not None and access is Access.CALL:
                access = Access.READ
            sinks = list(self._sinks(whole, scope)) if access in (Access.READ, Access.CALL) else []
            position = self._position(node)
            self._found.names[position] = Occurrence(
                name, position, scope.slot, access, local, sinks
            )
            if access is Access.PARAMETER:
                self._found.names[position].patterns_before = _patterns_before(node)
        return self._found

    def _local(self, scope: Scope, name: str, offset: int) -> int | None:
        binding = self._declared.get(offset) or scope.lookup(
            name, offset, x.WANT_ANY, self._semantics
        )
        first = self._first.get(binding) if binding else None
        if first is None or first.form not in _LOCAL_FORMS:
            return None
        return self._locals.setdefault(first, len(self._locals))

    def _sinks(self, node: Node, scope: Scope) -> Iterator[Sink]:
        """Climb from an expression to the statement that it is in."""
        is_whole, function = True, scope.past_plain_blocks
        for _ in range(_DEEPEST):
            parent = node.parent
            if argument := self._arguments.get(node.id):
                yield Sink(argument, is_whole)
            elif node.id in self._results or _is_returned(node, function):
                if owner := scope.function:
                    yield Sink(Return(owner.slot), is_whole)
                return
            elif targets := self._bound.get(node.id) or self._assigned_from(node):
                is_whole &= len(targets) == 1 and node.id not in self._split and not _is_added(node)
                yield Sink(Assignment(tuple(targets)), is_whole)
                return
            if parent is None or parent.start_byte < function.block.start or _is_body(parent):
                return
            is_same = parent.id in self._wrappers or parent.byte_range == node.byte_range
            node, is_whole = parent, is_whole and is_same

    def _assigned_from(self, node: Node) -> list[Position]:
        operator = node.prev_sibling
        if not (operator and _ASSIGNS.fullmatch(operator.type) and node.parent):
            return []
        left = node.parent.child_by_field_name("left") or operator.prev_sibling
        return [
            self._position(self._names[offset][0])
            for offset in (range(*left.byte_range) if left else ())
            if offset in self._names and self._names[offset][2] is Access.WRITE
        ]


def _patterns_before(parameter: Node) -> int:
    while parameter.parent and _first_token(parameter.parent) not in ("(", "|"):
        if parameter.parent.child_by_field_name("body"):
            return 0
        parameter = parameter.parent
    earlier = takewhile(lambda node: node != parameter, operands(parameter.parent or parameter))
    return sum(bool(_PATTERN.match(node.text or b"")) for node in earlier)


def _first_token(node: Node) -> str:
    first = node.child(0)
    return first.type if first else ""


def _is_returned(node: Node, function: Scope) -> bool:
    """After `return`, or as the bare expression that ends a function's braces."""
    if node.parent is None or _first_token(node.parent) == "return":
        return node.parent is not None
    after = node.next_sibling
    is_last = bool(after and after.type == "}" and after.end_byte == function.block.end)
    return is_last and _is_body(node.parent) and not _STATEMENT.search(node.type)


def _is_added(value: Node) -> bool:
    """As in `total += value`."""
    operator = value.prev_sibling.type if value.prev_sibling else ""
    return operator not in ("=", ":=") and bool(_ASSIGNS.fullmatch(operator))


def _is_body(node: Node) -> bool:
    return node.parent is not None and node.parent.child_by_field_name("body") == node


def _is_assigned(node: Node) -> bool:
    """Whether this is the left side of an assignment, or one item of it."""
    parent = node.parent
    if parent and "list" in parent.type and _first_token(parent) not in "([{":
        node = parent
    after, before = node.next_sibling, node.prev_sibling
    if any(side and side.type in ("++", "--") for side in (after, before)):
        return node.parent is not None and node.parent.child_count == 2
    return bool(after and not before and _ASSIGNS.fullmatch(after.type))
