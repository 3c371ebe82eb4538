"""Say whether a call's receiver is `const`, as far as the calling function shows."""

from symscout.core import expressions as x
from symscout.core.expressions import Expr
from symscout.languages.extraction.expression_reader import ExpressionReader
from symscout.languages.parsing.grammar import Captures
from symscout.languages.parsing.scopes import Scope


def receiver_access(reader: ExpressionReader, captures: Captures) -> tuple[Expr, ...]:
    """A last argument whose label says so; nothing if it cannot be told."""
    offset: int = captures["name"][0].start_byte
    scope = reader.scopes.at(offset)
    if "receiver" not in captures:
        return _of_self(reader, scope)
    receiver, source = captures["receiver"][0], reader.outline.source
    name = source.text(receiver.start_byte, min(receiver.end_byte, receiver.start_byte + 99))
    if name in reader.semantics.self_names:
        return _of_self(reader, scope)
    if not name.isidentifier():
        # A cast to a `const` type is marked at its last character.
        return _labelled(True) if receiver.end_byte - 1 in reader.readonly else ()
    binding = scope.lookup(name, offset, x.WANT_ANY, reader.semantics)
    if binding is None:
        return _of_self(reader, scope)
    subject = binding.captures.get(f"binding.{binding.form}")
    return _labelled(subject[0].start_byte in reader.readonly) if subject else ()


def _of_self(reader: ExpressionReader, scope: Scope) -> tuple[Expr, ...]:
    while scope.outer and not scope.definition:
        scope = scope.outer
    return _labelled(scope.block.name_offset in reader.readonly) if scope.self_type else ()


def _labelled(is_readonly: bool) -> tuple[Expr, ...]:
    return ((x.LABELLED, x.READONLY if is_readonly else x.WRITABLE, x.NOTHING),)
