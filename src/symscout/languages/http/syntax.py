"""The parts of calls and functions, which the grammars name alike."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from symscout.core.http import ANY_OPTION
from symscout.languages.parsing.source import CASTS, Source, operands

_CALL = re.compile(
    r"call|(?:call|new|invocation|(?:implicit_)?object_creation)_expression|method_invocation"
    r"|(?:marker_)?annotation|attribute"
)
_MEMBER = re.compile(r"(?:member|selector|member_access)_expression|attribute|field_access")
_TRANSPARENT = CASTS | {"argument", "await", "await_expression", "parenthesized_expression"}
_KEYED = re.compile(r"pair|keyword_argument|element_value_pair|assignment_expression")
_SPREAD = re.compile(r"spread_element|dictionary_splat")
_LISTS = ("arguments", "argument_list")
_DEEPEST = 64


class CallParts(NamedTuple):
    # Its last name.
    name: Node
    receiver: Node | None
    # What is called, where the grammar has one node for it.
    callee: Node | None
    arguments: list[Node]


def field(node: Node, *names: str) -> Node | None:
    return next(filter(None, map(node.child_by_field_name, names)), None)


def ancestors(node: Node) -> Iterator[Node]:
    for _ in range(_DEEPEST):
        if (parent := node.parent) is None:
            return
        yield (node := parent)


def unwrapped(node: Node) -> Node:
    while node.type in _TRANSPARENT and (inner := operands(node)):
        node = inner[-1] if node.type == "argument" else inner[0]
    return node


def member_parts(node: Node) -> tuple[Node | None, Node]:
    """The `a.b` and the `c` of `a.b.c`. Any other expression is all name."""
    inner = operands(node)
    if node.type in ("generic_name", "generic_type"):
        return None, inner[0]
    if not (_MEMBER.fullmatch(node.type) and inner):
        return None, node
    return node.children[0], member_parts(inner[-1])[1]


def call_parts(node: Node) -> CallParts | None:
    if not _CALL.fullmatch(node.type):
        return None
    callee = field(node, "function", "constructor", "type", "name")
    lists = [child for child in node.children if child.type.endswith(_LISTS)]
    arguments = operands(lists[-1]) if lists else []
    arguments += filter(None, [field(node, "initializer")])
    if node.type.startswith("implicit"):
        return CallParts(node.children[0], None, None, arguments)
    if callee is None:
        return None
    if node.type == "method_invocation":
        return CallParts(callee, field(node, "object"), None, arguments)
    receiver, name = member_parts(callee := unwrapped(callee))
    return CallParts(name, receiver, callee, arguments)


def keyed_arguments(arguments: list[Node], source: Source) -> dict[str, Node]:
    """By position or keyword, and with the properties of objects by their names."""
    found: dict[str, Node] = {}
    for position, argument in enumerate(arguments):
        options = unwrapped(argument) if argument.type in CASTS else argument
        is_object = options.type in ("object", "initializer_expression")
        for item in operands(options) if is_object else [argument]:
            inner = operands(item)
            if _SPREAD.fullmatch(item.type):
                found[ANY_OPTION] = item
            elif len(inner) == 2 and (_KEYED.fullmatch(item.type) or "argument" in item.type):
                found.setdefault(source.text_of(inner[0]).strip("\"'"), inner[1])
            elif not is_object:
                found[str(position)] = unwrapped(item)
            elif item.type == "shorthand_property_identifier":
                found.setdefault(source.text_of(item), item)
    return found


def is_function(node: Node) -> bool:
    return node.type == "lambda" or field(node, "parameters", "parameter") is not None


def result_of(function: Node) -> Node | None:
    """What a function gives, if that is all it does."""
    body = field(function, "body")
    if body is None or "block" not in body.type:
        return body
    statements = operands(body)
    if statements and statements[0].type == "statement_list":
        statements = operands(statements[0])
    statements = [each for each in statements if not _is_doc(each)]
    is_result = len(statements) == 1 and statements[0].type == "return_statement"
    return next(iter(operands(statements[0])), None) if is_result else None


def _is_doc(statement: Node) -> bool:
    is_wrapped = statement.type == "expression_statement"
    return (statement.children[0] if is_wrapped else statement).type == "string"


class DeclaredParameter(NamedTuple):
    # None for one that is taken out of an object.
    position: int | None
    default: Node | None


def parameters_of(function: Node, source: Source) -> dict[str, DeclaredParameter]:
    declared = field(function, "parameters", "parameter")
    found: dict[str, DeclaredParameter] = {}
    position = 0
    for parameter in (operands(declared) or [declared]) if declared else ():
        default = field(parameter, "value", "right")
        names = parameter.children_by_field_name("name") or [
            field(parameter, "pattern", "left")
            or (operands(parameter)[0] if parameter.type == "typed_parameter" else parameter)
        ]
        for name in names:
            if name.type == "object_pattern":
                for item in operands(name):
                    key = source.text_of(field(item, "left") or item)
                    found[key] = DeclaredParameter(None, field(item, "right"))
            elif source.text_of(name) in ("self", "cls"):
                continue
            else:
                found[source.text_of(name)] = DeclaredParameter(position, default)
            position += 1
    return found
