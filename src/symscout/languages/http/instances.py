"""Tell which library's client an expression is, and what base address it was given."""

import re
from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from symscout.core.http import ANY_OPTION, DEFAULT, UNKNOWN, Instance, Strings
from symscout.languages.frameworks.registry import compiled_clue
from symscout.languages.http.addresses import AddressReader
from symscout.languages.http.clues import HTTP_CLIENTS
from symscout.languages.http.syntax import (
    CallParts,
    call_parts,
    field,
    keyed_arguments,
    member_parts,
    unwrapped,
)
from symscout.languages.http.variables import Variables
from symscout.languages.parsing.source import Source, operands

_DEEPEST = 12
_LONGEST_NAME = 120
_DEFAULT_EXPORT = re.compile(rb"^export default ", re.MULTILINE)


class Instances:
    def __init__(self, source: Source, root: Node, language: str) -> None:
        self._source, self._root = source, root
        self.clients = {n: c for n, c in HTTP_CLIENTS.items() if c.language == language}
        self._variables = Variables(source, root)
        self._addresses = AddressReader(source, self._variables)

    def strings(self, node: Node) -> Strings:
        return tuple(self._addresses.read(node))

    def code(self, node: Node) -> str:
        """The end of it, which is enough to tell a name by."""
        return self._source.text(max(node.start_byte, node.end_byte - _LONGEST_NAME), node.end_byte)

    def of(self, node: Node, depth: int = 0) -> Instance:
        node = unwrapped(node)
        if depth > _DEEPEST:
            return Instance()
        if call := call_parts(node) if node.type != "attribute" else None:
            return self._made(call, depth)
        code, last = self.code(node), member_parts(node)[1]
        value = self._variables.value_of(code, node)
        found = self.of(value, depth + 1) if value else Instance()
        name = self.code(last) if not last.named_child_count else ""
        if not found.client:
            modules = (n for n, c in self.clients.items() if re.fullmatch(c.module, code))
            if client := next(modules, ""):
                found = Instance(client)
            elif client := self._declared.get(name, ""):
                found = Instance(client, () if self.clients[client].is_for_tests else (UNKNOWN,))
        base = self._assigned_base(name) if found.client else ()
        return Instance(
            found.client, base or found.base, name, self._source.position(last.start_byte)
        )

    def _made(self, call: CallParts, depth: int) -> Instance:
        name = self.code(call.name)
        written = f"{self.code(call.receiver)}.{name}" if call.receiver else name
        makers = (n for n, c in self.clients.items() if re.fullmatch(c.makers, written))
        is_maker = bool(made := next(makers, ""))
        if name == "inject" and call.arguments:
            wanted = self.code(call.arguments[0])
            types = (n for n, c in self.clients.items() if re.fullmatch(c.types, wanted))
            return Instance(next(types, ""), (UNKNOWN,))
        found = (
            Instance(made) if is_maker or not call.receiver else self.of(call.receiver, depth + 1)
        )
        client = self.clients.get(found.client)
        if not (client and (is_maker or re.fullmatch(f"{client.chained}|{client.base}", name))):
            return Instance(name=name)
        is_first = re.fullmatch(client.base, name) or (is_maker and client.base_is_first)
        arguments = keyed_arguments(call.arguments, self._source)
        for key, value in arguments.items():
            if re.fullmatch(client.base, key) or (is_first and key == "0"):
                return Instance(found.client, self.strings(value))
        # Options that are not spelt out may hold a base.
        is_hidden = is_maker and not client.is_for_tests and {"0", ANY_OPTION} & arguments.keys()
        return Instance(found.client, (UNKNOWN,) if is_hidden else found.base)

    @cached_property
    def _declared(self) -> dict[str, str]:
        """For each name that is declared with a client's type, that client."""
        text, found = self._source.data.decode(errors="replace"), {}
        for name, client in self.clients.items():
            types = rf"(?:{client.types})\b"
            for mention in re.finditer(types, text) if self._mentions(client.types) else ():
                start, end = mention.span()
                before = re.search(r"(\w+)(?:\??: | +\*)$", text[max(0, start - 60) : start])
                after = re.match(r"\?? +(\w+)", text[end : end + 60])
                if (declared := before or after) and not text[start - 1].isalnum():
                    found[declared[1]] = name
        return found

    @cached_property
    def _base_assignments(self) -> dict[str, list[Node]]:
        """The values in `api.defaults.baseURL = value`, by the name of the client."""
        bases = "|".join(client.base for client in self.clients.values() if client.base)
        found: dict[str, list[Node]] = {}
        assigned = rf"\b(\w++)(?:\.defaults)?\.(?:{bases}) *=(?!=)".encode()
        for match in re.finditer(assigned, self._source.data) if self._mentions(bases) else ():
            sign = self._root.descendant_for_byte_range(match.end() - 1, match.end())
            if sign and sign.type == "=" and sign.parent:
                found.setdefault(match[1].decode(), []).append(operands(sign.parent)[-1])
        return found

    def _mentions(self, words: str) -> bool:
        """Few files do, and RE2 shows that much sooner than `re`."""
        return bool(words and compiled_clue(words).search(self._source.data))

    def _assigned_base(self, name: str) -> Strings:
        values = self._base_assignments.get(name, [])
        return self.strings(values[0]) if len(values) == 1 else (UNKNOWN,) * bool(values)

    def default_bases(self) -> dict[str, Strings]:
        return {
            framework: self._assigned_base(name)
            for name in self._base_assignments
            for framework, client in self.clients.items()
            if re.fullmatch(client.module, name)
        }

    def exported(self) -> Iterator[tuple[str, Instance]]:
        for name in self._variables.offsets:
            for value in self._variables.outer_values(name)[-1:]:
                if (found := self.of(value)).client:
                    yield name, Instance(found.client, self._assigned_base(name) or found.base)
        for match in _DEFAULT_EXPORT.finditer(self._source.data):
            keyword = self._root.descendant_for_byte_range(match.start(), match.start() + 1)
            default = field(keyword.parent, "value") if keyword and keyword.parent else None
            if default and (found := self.of(default)).client:
                yield DEFAULT, found
