"""What a variable or a field holds where it is used, for the few names that requests use."""

import re
from bisect import bisect_right
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from symscout.core.relations import grouped
from symscout.languages.http.syntax import ancestors, field, is_function, parameters_of
from symscout.languages.parsing.source import Source, operands

_ASSIGNED = re.compile(rb"\b(?:(\w++)[?!]?(?:: [\w.<>|\[\] ]{1,80}?)? ?[:+]?=[^=>]|as (\w+))")
_HEADING = re.compile(rb"(?<= )(\w++)\(")
_ASSIGNMENT = re.compile(
    r"(?:augmented_)?assignment(?:_expression|_statement)?|variable_declarator|(?:var|const)_spec"
    r"|short_var_declaration|(?:public_)?field_definition|as_pattern"
)
_CLASS = re.compile(r"class(?:_declaration|_definition)?|(?:record|interface)_declaration")
_OWN = re.compile(r"^(?:this|self|cls)\.")
_QUERY = re.compile(r"""[f$]?["'`][?&]""")


class _Assignment(NamedTuple):
    statement: Node
    # None if it adds to the path that the name holds.
    value: Node | None


class Variables:
    def __init__(self, source: Source, root: Node) -> None:
        self._source, self._root = source, root
        self._functions: dict[str, Node | None] = {}
        self._known: dict[str, dict[int, list[_Assignment]]] = {}

    @cached_property
    def offsets(self) -> dict[str, list[int]]:
        """Where each name may be given a value."""
        found = _ASSIGNED.finditer(self._source.data, *self._root.byte_range)
        return grouped((m[group := m.lastindex or 0].decode(), m.start(group)) for m in found)

    def value_of(self, name: str, use: Node) -> Node | None:
        """None unless the file shows one value that the name must have."""
        is_field = _OWN.match(name) is not None
        name = _OWN.sub("", name)
        assignments, is_near = self._assignments(name), True
        for scope in ancestors(use) if assignments else ():
            if found := assignments.get(scope.id):
                if is_near and not _CLASS.fullmatch(scope.type):
                    return _latest(found, use)
                return found[0].value if len(found) == 1 else None
            if is_function(scope):
                is_near = False
                if not is_field and name in parameters_of(scope, self._source):
                    break
        return None

    def function_named(self, name: str) -> Node | None:
        """The file's only function or method of a name."""
        name = _OWN.sub("", name)
        if name not in self._functions:
            words = (
                self._root.descendant_for_byte_range(at, at + 1)
                for at in self._headings.get(name, ())
            )
            parents = [word.parent for word in words if word and word.parent]
            found = [parent for parent in parents if is_function(parent)]
            self._functions[name] = found[0] if len(found) == 1 else None
        return self._functions[name]

    @cached_property
    def _headings(self) -> dict[str, list[int]]:
        found = _HEADING.finditer(self._source.data, *self._root.byte_range)
        return grouped((match[1].decode(), match.start()) for match in found)

    def outer_values(self, name: str) -> list[Node]:
        """What a name is given at the top of the file."""
        return [each.value for each in self._assignments(name).get(self._root.id, ()) if each.value]

    def _assignments(self, name: str) -> dict[int, list[_Assignment]]:
        """By the id of their scope, in order."""
        if name not in self._known:
            found = self._known[name] = defaultdict(list)
            for offset in self.offsets.get(name.rpartition(".")[2], ()):
                if assigned := self._assignment_at(offset, name):
                    found[assigned[0].id].append(assigned[1])
        return self._known[name]

    def _assignment_at(self, offset: int, name: str) -> tuple[Node, _Assignment] | None:
        word = self._root.descendant_for_byte_range(offset, offset + 1)
        around = list(ancestors(word)) if word else []
        statement = next((node for node in around[:3] if _ASSIGNMENT.fullmatch(node.type)), None)
        if statement is None:
            return None
        target, value = operands(statement)[0], operands(statement)[-1]
        if statement.type == "as_pattern":
            target, value = value, target
        elif "field" in statement.type:
            target = field(statement, "name", "property") or target
        written = self._source.text(target.start_byte, min(target.end_byte, offset + 80))
        is_added = self._source.text(target.end_byte, value.start_byte).strip() == "+="
        is_query = _QUERY.match(self._source.text(value.start_byte, value.start_byte + 3))
        if _OWN.sub("", written) != name or (is_added and is_query):
            return None
        is_field = _OWN.match(written)
        scopes = (
            n for n in around if _CLASS.fullmatch(n.type) or (is_function(n) and not is_field)
        )
        return next(scopes, self._root), _Assignment(statement, None if is_added else value)


def _latest(assignments: list[_Assignment], use: Node) -> Node | None:
    """The last value before a use, unless it is one of several and only a branch gives it."""
    count = bisect_right(assignments, use.start_byte, key=lambda each: each.statement.end_byte)
    if not count:
        return None
    statement, value = assignments[count - 1]
    block = next((node for node in ancestors(statement) if "block" in node.type), None)
    is_in_branch = block is not None and block.end_byte < use.end_byte
    return None if is_in_branch and count > 1 else value
