"""The calls that never spell a name: of hooks, operators, constructors and default exports."""

from collections.abc import Iterator

from tree_sitter import Node

from symscout.core import expressions as x
from symscout.core.expressions import Expr
from symscout.languages.extraction.arguments import arguments_of
from symscout.languages.extraction.expression_parts import attributed, small
from symscout.languages.extraction.reader import Reader
from symscout.languages.extraction.receivers import or_instance, super_of
from symscout.languages.parsing.grammar import Captures, Pattern
from symscout.languages.parsing.scopes import Scope


def implied_calls(reader: Reader) -> Iterator[tuple[int, str, Expr]]:
    """Each with its offset, and the name that it calls: that of a constructor is empty."""
    for pattern, captures in reader.outline.matching("implied", "expression.operator"):
        site = (captures.get("implied") or captures["name"])[0]
        scope = reader.scopes.at(site.start_byte)
        if (receiver := _receiver(reader, pattern, captures, scope)) is None:
            continue
        receiver = attributed(receiver, pattern.reason)
        arguments = () if "no-arguments" in pattern.settings else arguments_of(reader, captures)
        for name in _names(reader, pattern, site, scope):
            yield site.start_byte, name, (x.IMPLIED, receiver, name, arguments)


def _receiver(reader: Reader, pattern: Pattern, captures: Captures, scope: Scope) -> Expr | None:
    if "receiver" in captures:
        written = small(reader.value(captures["receiver"][0]))
        return or_instance(written) if "instance" in pattern.settings else written
    if own := scope.self_type:
        return super_of(scope, own) if "super" in pattern.settings else (x.SELF, own)
    return scope.context[0] if scope.context else None


def _names(reader: Reader, pattern: Pattern, site: Node, scope: Scope) -> list[str]:
    if "same-name" in pattern.settings:
        return scope.function.block.name.split() if scope.function else []
    if prefix := pattern.settings.get("prefix"):
        word = reader.outline.source.text_of(site)
        return [prefix + word[:1].upper() + word[1:]]
    return (pattern.settings.get("names") or "").split() or [""]
