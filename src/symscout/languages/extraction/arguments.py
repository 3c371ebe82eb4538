"""Read a call's arguments, and what the call expects of them."""

from tree_sitter import Node

from symscout.core import expressions as x
from symscout.core.expressions import NOTHING, Expr
from symscout.languages.extraction.callbacks import Callbacks
from symscout.languages.extraction.expression_parts import MOST_PARTS, small
from symscout.languages.extraction.reader import Reader
from symscout.languages.extraction.type_expressions import applied, name_of_type, with_generics
from symscout.languages.parsing.grammar import Captures
from symscout.languages.parsing.source import key_of, operands


def arguments_of(reader: Reader, captures: Captures) -> tuple[Expr, ...] | None:
    if not reader.semantics.overloads or not ("arguments" in captures or "argument" in captures):
        return None
    return tuple([_argument(reader, node) for node in reader.matches.argument_nodes(captures)])


def arguments_with_results(reader: Reader, captures: Captures) -> tuple[Expr, ...] | None:
    """A call's result may rest on its arguments, and on what its lambdas return."""
    if not (
        reader.semantics.infers_from_calls and (nodes := reader.matches.argument_nodes(captures))
    ):
        return arguments_of(reader, captures)
    if len(nodes) > MOST_PARTS:
        return arguments_of(reader, captures)
    found: list[Expr] = []
    for node in nodes:
        argument = _argument(reader, node)
        if argument[0] == x.LABELLED:
            value = Callbacks(reader).with_result(reader.matches.unwrapped(node), argument[2])
            argument = (x.LABELLED, argument[1], value)
        elif x.is_lambda(argument):
            argument = Callbacks(reader).with_result(reader.matches.unwrapped(node), argument)
        found.append(argument)
    return tuple(found)


def plain_call(reader: Reader, node: Node, literals_only: bool = False) -> Expr:
    """The call or construction at a node, without the results of its lambdas."""
    match = reader.matches.by_span[key_of(node)]
    captures = match.captures
    if "type" in captures:
        made = applied(reader, reader.type(captures["type"][0]), captures.get("generics"))
        if made[0] != x.INSTANCE:
            return NOTHING
        named = (x.APPLIED, made[1], made[2]) if made[2] else made[1]
    else:
        named = reader.named(node, match.pattern, captures, x.WANT_CALLABLE)
        named = with_generics(reader, named, captures)
    if named[0] == x.UNKNOWN:
        return NOTHING
    nodes = reader.matches.argument_nodes(captures)
    return (x.CALL, named, tuple([_argument(reader, each, literals_only) for each in nodes]))


def expected_at(reader: Reader, node: Node, captures: Captures, literals_only: bool) -> Expr:
    """The type that a call or a construction expects of the argument around a node."""
    listed = captures["arguments"][0]
    if listed.named_child_count > MOST_PARTS:
        return NOTHING
    if literals_only and reader.matches.call_at(captures["value"][0]):
        call = plain_call(reader, captures["value"][0], literals_only)
    elif "value" in captures:
        call = reader.value(captures["value"][0])
    elif (made := reader.type(captures["type"][0]))[0] == x.INSTANCE:
        call = (x.CALL, name_of_type(reader, made), arguments_of(reader, captures))
    else:
        return NOTHING
    position = sum(each.end_byte <= node.start_byte for each in operands(listed))
    return small((x.EXPECTED, call, position)) if call[0] == x.CALL else NOTHING


def _argument(reader: Reader, node: Node, literals_only: bool = False) -> Expr:
    """Where arguments take their types from the call, the call cannot rest on theirs."""
    inner = reader.matches.at(reader.matches.unwrapped(node)) if literals_only else None
    is_hidden = inner is not None and inner.pattern.subject != "expression.builtin"
    value = NOTHING if is_hidden else small(reader.value(node), 12)
    match = reader.matches.at(node)
    if match and "labelled" in match.pattern.settings:
        label = match.pattern.settings["labelled"]
        return (x.LABELLED, label or reader.outline.source.text_of(operands(node)[0]), value)
    return value
