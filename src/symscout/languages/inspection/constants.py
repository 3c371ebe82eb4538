"""Read the strings that a file's constants hold."""

import re
from typing import cast

from tree_sitter import Node
from tree_sitter_language_pack import SupportedLanguage, get_parser

from symscout.core.strings import PartialString, Steps
from symscout.languages.http.syntax import is_function, result_of
from symscout.languages.parsing.source import Source, operands
from symscout.languages.parsing.strings import StringReader
from symscout.languages.spec import LanguageSpec

_ASSIGNING = ("=", ":=", "arrow_expression_clause")
# A name may be wrapped in a pattern or a declarator.
_DEEPEST_NAME = 2
_DEFAULT_EXPORT = re.compile(rb"^(?:export default|module\.exports *=)\s*(?=\{)", re.MULTILINE)


class _ResultReader(StringReader):
    """A function that only returns a string stands for that string."""

    def _unwrapped(self, node: Node) -> Node | None:
        return result_of(node) if is_function(node) else super()._unwrapped(node)


class ConstantReader:
    def __init__(self, text: str, spec: LanguageSpec) -> None:
        self._source = Source(text.encode(errors="replace"))
        # Loading the language's query too would take longer than all the rest.
        parser = get_parser(cast(SupportedLanguage, spec.grammar))
        self._root = parser.parse(spec.preprocess(self._source.data)).root_node
        self._strings = _ResultReader(self._source)

    def read(self, name: str, line: int, keys: Steps) -> list[PartialString] | None:
        """The value that a line gives to a name, or the property of it that `keys` lead to."""
        span = self._source.line_starts[line - 1 : line + 1]
        word = re.compile(rb"(?<!\w)%s(?!\w)" % re.escape(name.encode()))
        spans = (found.span() for found in word.finditer(self._source.data, *span))
        names = filter(None, (self._root.descendant_for_byte_range(*each) for each in spans))
        values = [value for node in names if (value := self._value(node, keys))]
        return self._strings.read(*values[0]) if len(values) == 1 else None

    def _value(self, name: Node, keys: Steps) -> tuple[Node, Steps] | None:
        if keys and name.parent and (value := self._enum_argument(name.parent, keys[0][0])):
            return value, keys[1:]
        if name.parent and is_function(name.parent):
            return name.parent, keys
        return (value, keys) if (value := _value_given(name)) else None

    def _enum_argument(self, entry: Node, name: str) -> Node | None:
        """In `enum class Page(val path: String) { HOME("/") }`, what `HOME` has for `path`."""
        if entry.type != "enum_entry" or not (enum := entry.parent and entry.parent.parent):
            return None
        constructors = [each for each in operands(enum) if each.type == "primary_constructor"]
        parameters = [parameter for each in constructors for parameter in operands(each)]
        declared = re.compile(rf"\b{re.escape(name)}\s*:")
        for parameter, argument in zip(parameters, operands(operands(entry)[-1]), strict=False):
            if declared.search(self._source.text_of(parameter)):
                return argument
        return None

    def read_default_export(self, keys: Steps) -> list[PartialString] | None:
        """A property of the object that a module exports without giving it a name."""
        values = [
            self._root.named_descendant_for_byte_range(found.end(), found.end() + 1)
            for found in _DEFAULT_EXPORT.finditer(self._source.data)
        ]
        return self._strings.read(values[0], keys) if len(values) == 1 and values[0] else None


def _value_given(name: Node | None) -> Node | None:
    for _ in range(_DEEPEST_NAME):
        if name is None or (parent := name.parent) is None:
            break
        later = [child.type for child in parent.children if child.start_byte >= name.end_byte]
        if any(kind in _ASSIGNING for kind in later) or (parent.type == "pair" and later):
            return operands(parent)[-1]
        # In `a, b = 1, 2` and in `{ a } = b`, a name does not have the whole value.
        name = None if any(child.type in (",", "{", "[") for child in parent.children) else parent
    return None
