"""Read the string that an expression makes, in any language: from literals, names and sums."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice, product

from tree_sitter import Node

from symscout.core.strings import LONGEST_STRING, MOST_STRINGS, Hole, PartialString, Steps, joined
from symscout.languages.parsing.source import CASTS, Source, operands, truncated

# For one expression. Constants that each use the one before twice would double the work.
_MOST_NODES = 100
_LONGEST_CODE = 80
_QUOTED = re.compile(r"""([a-zA-Z$@]{0,2})#*("{3}|["'`])(.*)\2#*""", re.DOTALL)
_PATH = re.compile(rb"""\\?[\w$]+(?:(?:\.|::|->|\\)[\w$]+|\[(?:['"]\w+['"]|:\w+)\])*""")
_WORD = re.compile(rb"[\w$]+")
# What a framework fills in from its configuration.
_PLACEHOLDER = re.compile(r"[$#]\{[^{}]*\}")

# The grammars name these alike.
_LITERAL = re.compile(r"(?!concatenated).*string.*")
_CONTENT = re.compile(r"content|fragment|str_text|escape")
_DELIMITER = re.compile(r"_(?:start|end|quote|brace)$")
_WRAPPER = re.compile(
    r"argument$|^parenthesized|^expression_list|^reference_expression|^arrow_expression"
    r"|^literal_element|^array_element|^interpolat(?!ed_string)|substitution"
)
_SUM = re.compile(r"binary|additive")
_LIST = re.compile(r"array(?!_element)|^list$|^collection_|^initializer_expression")

# Calls that give back their receiver or their argument.
_SAME = re.compile(r"\.(?:freeze|to_string|to_owned|as_str|into|toString|ToString|to_s)(?:\(\))?$")
_SAME_CALLS = ("Object.freeze", "String::from", "str")
_FORMATS = ("fmt.Sprintf", "sprintf", "format", "String.format", "String.Format", "string.Format")
_SEPARATORS = {"concat": "", "concatcp": "", "string.Concat": "", "path.Join": "/"}
_FIELD = re.compile(r"(\{\{|\}\}|\{\w*\})")
_PERCENT_FIELD = re.compile(r"(%[sdv])")
_RAW_VALUE = ("value", "rawValue")


class StringReader:
    def __init__(
        self, source: Source, value_of: Callable[[str, Node], Node | None] = lambda *_: None
    ) -> None:
        """`value_of` gives what a name holds where a node uses it, if this file shows that."""
        self._source, self._value_of = source, value_of
        self._nodes_left = 0

    def read(self, node: Node, keys: Steps = ()) -> list[PartialString]:
        """The string, or one for each item of a list. `keys` lead to a property of an object."""
        self._nodes_left = _MOST_NODES
        return self._read(node, keys)

    def _read(self, node: Node, keys: Steps = ()) -> list[PartialString]:
        self._nodes_left -= 1
        if self._nodes_left < 0:
            return [self._unknown(node)]
        if inner := self._unwrapped(node):
            return self._read(inner, keys)
        # As in Ruby's `%w[a b]`.
        if node.type.startswith("bare_"):
            return [PartialString(self._text(node))]
        if whole := _destructured(node):
            step = self._text(node), self._source.position(node.start_byte)
            return self._read(whole, (step, *keys))
        if not node.type.endswith("literal") and _PATH.fullmatch(
            self._source.data, *node.byte_range
        ):
            return self._named(node, node.end_byte, keys)
        if keys and (value := self._property(node, keys[0][0])):
            return self._read(value, keys[1:])
        is_whole = all(name in _RAW_VALUE for name, _ in keys)
        found = self._built(node) if is_whole else None
        if found is None or any(len(each.text) > LONGEST_STRING for each in found):
            return [self._unknown(node)]
        return found

    def _unwrapped(self, node: Node) -> Node | None:
        inner = [child for child in operands(node) if not _DELIMITER.search(child.type)]
        if node.type in CASTS or (len(inner) == 1 and _WRAPPER.search(node.type)):
            return inner[0]
        ending = self._source.text(max(node.start_byte, node.end_byte - 20), node.end_byte)
        if inner and _SAME.search(ending) and not _SUM.search(node.type):
            return inner[0]
        if len(inner) == 2 and self._text(inner[0]) in _SAME_CALLS:
            return next(iter(operands(inner[1])), None)
        return None

    def _built(self, node: Node) -> list[PartialString] | None:
        text, inner = self._text(node), operands(node)
        if is_list(node):
            items = [item for item in inner if not item.type.endswith("type")]
            return [each for item in items for each in self._read(item)][:MOST_STRINGS]
        if _LITERAL.fullmatch(node.type) and (quoted := _QUOTED.fullmatch(text)):
            return self._literal(node, quoted[1], quoted[3])
        if re.fullmatch(r":\w+", text):
            return [PartialString(text[1:])]
        if node.type == "concatenated_string":
            return _sums(map(self._read, inner))
        if len(inner) != 2:
            return None
        operator = self._source.text(inner[0].end_byte, inner[1].start_byte).strip()
        if operator == "+" or (operator == "." and node.type == "binary_expression"):
            return _sums(map(self._read, inner))
        if operator == "%":
            values = operands(inner[1]) if inner[1].type == "tuple" else inner[1:]
            return self._formatted(node, self._read(inner[0]), [self._read(v) for v in values])
        return self._called(node, *inner)

    def _literal(self, node: Node, prefix: str, content: str) -> list[PartialString]:
        pieces = [piece for piece in operands(node) if not _DELIMITER.search(piece.type)]
        doubles_braces = "f" in prefix.lower() or "$" in prefix
        is_raw = "r" in prefix.lower() or "@" in prefix or "raw" in node.type

        def plain(text: str) -> list[PartialString]:
            text = text if is_raw else text.replace("\\\\", "\\")
            text = text.replace("{{", "{").replace("}}", "}") if doubles_braces else text
            return [PartialString(text, tuple(map(Hole, _PLACEHOLDER.findall(text))))]

        if all(_CONTENT.search(piece.type) for piece in pieces):
            return plain(content)
        return _sums(
            plain(self._text(piece)) if _CONTENT.search(piece.type) else self._read(piece)
            for piece in pieces
        )

    def _called(self, node: Node, function: Node, arguments: Node) -> list[PartialString] | None:
        name = self._text(function)
        if name == "nameof":
            return [PartialString(re.findall(r"\w+", self._text(node))[-1])]
        if name in _SEPARATORS:
            return _sums(self._arguments(arguments), _SEPARATORS[name])
        if name in _FORMATS and (values := list(self._arguments(arguments))):
            return self._formatted(node, values[0], values[1:])
        if name.endswith(".format") and (receiver := operands(function)):
            return self._formatted(node, self._read(receiver[0]), list(self._arguments(arguments)))
        return None

    def _arguments(self, arguments: Node) -> Iterator[list[PartialString]]:
        """They are split at commas, because a macro's are only a row of tokens."""
        tokens = [child for child in arguments.children[1:-1] if not child.is_extra]
        for is_comma, run in groupby(tokens, lambda child: child.type == ","):
            first, *rest = run
            if rest:
                yield self._named(first, rest[-1].end_byte)
            elif not is_comma:
                yield self._read(first)

    def _formatted(
        self, node: Node, forms: list[PartialString], values: list[list[PartialString]]
    ) -> list[PartialString] | None:
        if len(forms) != 1 or forms[0].holes:
            return None
        field = _PERCENT_FIELD if _PERCENT_FIELD.search(forms[0].text) else _FIELD
        pending, parts = iter(values), []
        for position, piece in enumerate(field.split(forms[0].text)):
            name = piece[1:-1]
            if position % 2 == 0 or piece in ("{{", "}}"):
                parts.append([PartialString(piece[0] if position % 2 else piece)])
            elif name.isidentifier():
                step = name, self._source.position(node.start_byte)
                parts.append(self._followed(node, name, (step,)))
            elif name.isdigit() and int(name) < len(values):
                parts.append(values[int(name)])
            elif value := next(pending, None):
                parts.append(value)
            else:
                return None
        return _sums(parts)

    def _named(self, node: Node, end: int, keys: Steps = ()) -> list[PartialString]:
        data, start = self._source.data, node.start_byte
        code = self._source.text(start, end)
        if not _PATH.fullmatch(data, start, end):
            return [PartialString.of(Hole(_shown(code)))]
        words = _WORD.finditer(data, start, end)
        steps = tuple((word[0].decode(), self._source.position(word.start())) for word in words)
        return self._followed(node, code, (*steps, *keys))

    def _followed(self, use: Node, code: str, steps: Steps) -> list[PartialString]:
        """What this file shows that a name holds; else a hole that the graph may fill."""
        names = [name for name, _ in steps]
        for count in range(len(steps), 0, -1):
            if value := self._value_of(".".join(names[:count]), use):
                found = self._read(value, steps[count:])
                hole = found[0].only_hole if len(found) == 1 else None
                if hole is None:
                    return found
                if hole.steps:
                    return [PartialString.of(hole._replace(shown=_shown(code)))]
                # The value may be an import, as in `require("./paths")`.
                if count == len(steps):
                    return [PartialString.of(Hole(_shown(code)))]
        return [PartialString.of(Hole(_shown(code), steps))]

    def _property(self, node: Node, key: str) -> Node | None:
        """Of an object, a dictionary or a struct."""
        node = node.child_by_field_name("body") or node
        for item in reversed(operands(node)):
            sides = operands(item) or [item]
            if self._text(sides[0]).strip("\"':") == key and "argument" not in item.type:
                return sides[-1] if len(sides) == 2 or "shorthand" in item.type else None
        return None

    def _unknown(self, node: Node) -> PartialString:
        return PartialString.of(Hole(_shown(self._text(node))))

    def _text(self, node: Node) -> str:
        """No string is longer, so a large object is not copied once for each use."""
        return self._source.text(node.start_byte, min(node.end_byte, node.start_byte + 4096))


def is_list(node: Node) -> bool:
    return _LIST.search(node.type) is not None


def _destructured(name: Node) -> Node | None:
    """The `b` of `{ a } = b`."""
    pattern = name.parent if name.type == "shorthand_property_identifier_pattern" else None
    return pattern.parent.child_by_field_name("value") if pattern and pattern.parent else None


def _shown(code: str) -> str:
    return "${" + truncated(" ".join(code.split()), _LONGEST_CODE) + "}"


def _sums(parts: Iterable[Sequence[PartialString]], separator: str = "") -> list[PartialString]:
    return [joined(each, separator) for each in islice(product(*parts), MOST_STRINGS)]
