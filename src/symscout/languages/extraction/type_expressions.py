"""Read the nodes that spell a type."""

from typing import Final

from tree_sitter import Node

from symscout.core import expressions as x
from symscout.core.expressions import NOTHING, Expr
from symscout.languages.extraction.expression_parts import inside, small
from symscout.languages.extraction.reader import Reader
from symscout.languages.extraction.span_matches import DEEPEST, name_in
from symscout.languages.parsing.grammar import Captures, Pattern
from symscout.languages.parsing.source import operands

_MOST_TYPE_ARGUMENTS: Final = 20
_LONGEST_TYPE_NAME: Final = 30


def type_at(reader: Reader, node: Node) -> Expr:
    """A value of the type that a node spells."""
    match = reader.matches.at(node)
    if match is None or reader.depth > DEEPEST:
        text = reader.outline.source.text(node.start_byte, min(node.end_byte, node.start_byte + 99))
        is_primitive = text.isidentifier() and len(text) <= _LONGEST_TYPE_NAME
        return (x.OUTSIDE, text, ()) if is_primitive else NOTHING
    reader.depth += 1
    found = _read_type(reader, node, match.pattern, match.captures)
    reader.depth -= 1
    return found


def _read_type(reader: Reader, node: Node, pattern: Pattern, captures: Captures) -> Expr:
    subject = pattern.subject
    if subject.startswith("reference."):
        reader.type_names.add(name_in(node, captures).start_byte)
        named = reader.named(node, pattern, captures, x.WANT_TYPE)
        if named[0] in (x.GENERIC, x.SELF):
            return named
        return applied(reader, (x.INSTANCE, named, ()), captures.get("generics"))
    if subject == "expression.same":
        return inside(pattern.settings.get("inside"), reader.type(captures["value"][0]))
    if subject in ("expression.generic", "expression.element"):
        head = reader.type((captures.get("type") or captures["value"])[0])
        listed = captures.get("arguments")
        return applied(reader, head, listed or [node], skip=0 if listed else 1)
    if subject == "expression.struct":
        return _struct(reader, captures["body"][0])
    if subject in ("expression.cast", "expression.new", "expression.module"):
        return NOTHING
    return reader.compound(node, pattern, captures, as_type=True)


def _struct(reader: Reader, body: Node) -> Expr:
    fields = []
    for declaration in operands(body):
        for name in operands(declaration):
            if (match := reader.matches.at(name)) and match.pattern.subject == "expression.field":
                held = reader.type(match.captures["type"][0])
                fields.append((x.OUTSIDE, reader.outline.source.text_of(name), (held,)))
    return small((x.OUTSIDE, x.STRUCT, tuple(fields))) if fields else NOTHING


def applied(reader: Reader, head: Expr, listed: list[Node] | None, skip: int = 0) -> Expr:
    """A type with the arguments that are the children of a node."""
    if head[0] != x.INSTANCE or not listed:
        return head
    return (x.INSTANCE, head[1], _types(reader, listed[0], skip))


def _types(reader: Reader, listed: Node, skip: int = 0) -> tuple[Expr, ...]:
    nodes = operands(listed)[skip : skip + _MOST_TYPE_ARGUMENTS]
    if not nodes and reader.semantics.reified_generics:
        # `Map<,>` has two, though it names neither.
        return (NOTHING,) * (1 + reader.outline.source.text_of(listed).count(","))
    return tuple(map(reader.type, nodes))


def with_generics(reader: Reader, named: Expr, captures: Captures) -> Expr:
    """What a reference names, with the type arguments that it writes."""
    listed = captures.get("generics")
    return (x.APPLIED, named, _types(reader, listed[0])) if listed else named


def name_of_type(reader: Reader, instance: Expr) -> Expr:
    """What names the type of an `INSTANCE`."""
    named: Expr = instance[1]
    is_applied = instance[2] and reader.semantics.reified_generics
    return (x.APPLIED, named, (NOTHING,) * len(instance[2])) if is_applied else named
