"""Work out what a local variable holds."""

from typing import Final

from tree_sitter import Node

from symscout.core import expressions as x
from symscout.core.expressions import NOTHING, Expr
from symscout.languages.extraction.callbacks import Callbacks
from symscout.languages.extraction.expression_parts import (
    attributed,
    either,
    inside,
    is_vague,
    small,
)
from symscout.languages.extraction.reader import Reader
from symscout.languages.extraction.span_matches import DEEPEST
from symscout.languages.parsing.doc_types import more_exact
from symscout.languages.parsing.scopes import Binding
from symscout.languages.parsing.source import operands

# The settings of a variable that stands for a parameter, or for a part of one.
_OF_CALLBACKS: Final = ("destructured", "implicit")


def value_of(reader: Reader, binding: Binding) -> Expr:
    if binding.expr is None:
        # A placeholder while it is computed, so that `x = f(x)` in a loop does not recurse
        # forever.
        binding.expr = (x.UNKNOWN, binding.name)
        if reader.depth <= DEEPEST:
            reader.depth += 1
            held = small(held_by(reader, binding))
            if is_vague(held):
                held = small(either([value_of(reader, each) for each in binding.fallbacks[:3]]))
            elif reader.semantics.names_suggest_types and held[0] not in (x.INSTANCE, x.OUTSIDE):
                held = (x.VARIABLE, held, binding.name)
            reader.depth -= 1
            binding.expr = binding.expr if is_vague(held) else held
    return binding.expr


def held_by(reader: Reader, binding: Binding) -> Expr:
    if binding.form == "result" and "value" not in binding.captures:
        own = reader.scopes.at(binding.offset).self_type
        return (x.SELF, own) if own else NOTHING
    return attributed(_held(reader, binding), binding.reason)


def _held(reader: Reader, binding: Binding) -> Expr:
    captures, form = binding.captures, binding.form
    declared = reader.type(captures["type"][0]) if "type" in captures else None
    if binding.documented:
        return more_exact(declared, binding.documented)
    if form == "generic":
        return (x.GENERIC, binding.name, declared or NOTHING)
    if declared and form == "variable" and "pointer" in captures:
        return inside(x.POINTER, declared)
    if declared and declared[:2] == (x.OUTSIDE, "var"):
        declared = None
    if declared and "destructured" not in binding.settings:
        return (x.OUTSIDE, x.LIST, (declared,)) if "rest" in captures else declared
    if form == "injected":
        return (x.CALL, (x.NAME, binding.name, x.WANT_CALLABLE, ()), None)
    if declared or "value" in captures:
        return _taken(reader, binding, declared or reader.value(captures["value"][0]))
    if form != "parameter" and binding.settings.keys().isdisjoint(_OF_CALLBACKS):
        return NOTHING
    value = Callbacks(reader).parameter(binding)
    return value if value == NOTHING or form == "parameter" else _taken(reader, binding, value)


def _taken(reader: Reader, binding: Binding, value: Expr) -> Expr:
    """The part of a value that a binding takes."""
    captures = binding.captures
    if "called" in binding.settings:
        value = (x.CALL, value, None)
    if "content" in binding.settings:
        value = (x.CONTENT, value)
    if "each" in binding.settings:
        value = (x.ELEMENT, value)
    if key := captures.get("key"):
        return (x.MEMBER, value, reader.outline.source.text_of(key[0]), x.WANT_ANY)
    if (group := captures.get("items")) and len(items := _items(group[0])) > 1:
        offset = captures["name"][0].start_byte
        return (x.ITEM, value, sum(item.end_byte <= offset for item in items))
    return value


def _items(pattern: Node) -> list[Node]:
    """A `_` holds a place, though a grammar may not count it as a part."""
    return [*operands(pattern), *[each for each in pattern.children if each.type == "_"]]
