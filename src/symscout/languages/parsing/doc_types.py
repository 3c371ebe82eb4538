"""Give variables, functions and classes the types that their doc comments state."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import partial

from tree_sitter import Node

from symscout.core import expressions as x
from symscout.core.expressions import NOTHING, Expr
from symscout.core.symbols import VALUES
from symscout.languages.doc_tags import DocTag
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.scopes import Binding, Scope, Scopes
from symscout.languages.semantics import Semantics

# How far, in bytes, other comments may part one from its statement.
_NEAR = 500


class DocTypes:
    """Is read once the file's own bindings are in their scopes."""

    def __init__(self, outline: Outline, scopes: Scopes, semantics: Semantics) -> None:
        self._scopes = scopes
        self._semantics = semantics
        # By slot: what a function returns or a field holds, and a definition's type parameters.
        self.declared: dict[int, Expr] = {}
        self.generics: defaultdict[int, list[str]] = defaultdict(list)
        self.mixins: list[tuple[Scope, Expr]] = []
        self._bases: dict[tuple[Scope, Expr], Expr] = {}
        self._parameters: dict[tuple[Scope, str], Expr] = {}
        if semantics.doc_tags is None:
            return
        documented = {
            block.comment_start: scope for block, scope in scopes.of.items() if scope.definition
        }
        starts = sorted(documented)
        for node in sorted(outline.nodes("comment"), key=lambda node: node.start_byte):
            scope = scopes.at(node.start_byte)
            if above := bisect_right(starts, node.start_byte):
                below = documented[starts[above - 1]]
                scope = below if node.start_byte < below.block.head else scope
            named = partial(self._named, scope)
            for tag in semantics.doc_tags(outline.source.text_of(node), named):
                self._add(scope, node, tag)

    def with_arguments(self, subtype: Scope, base: Expr) -> Expr:
        return self._bases.get((subtype, base[1]), base)

    def _named(self, scope: Scope, name: str) -> Expr:
        own = scope.self_type
        if name in self._semantics.self_names:
            return (x.SELF, own) if own else NOTHING
        if name in self._semantics.self_type_names:
            return (x.INSTANCE, own, ()) if own else NOTHING
        around: Scope | None = scope
        while around:
            if generic := self._parameters.get((around, name)):
                return generic
            around = around.outer
        return (x.INSTANCE, (x.NAME, name, x.WANT_TYPE, scope.context), ())

    def _add(self, scope: Scope, comment: Node, tag: DocTag) -> None:
        is_above = comment.start_byte < scope.block.head
        if tag.form == "generic" and is_above:
            self._parameters[scope, tag.name] = (x.GENERIC, tag.name, tag.type)
            self.generics[scope.slot].append(tag.name)
        elif tag.type == NOTHING:
            return
        elif tag.form == "base" and tag.type[0] == x.INSTANCE:
            self._bases[scope, tag.type[1]] = tag.type
        elif not is_above:
            if tag.form == "variable":
                self._add_local(scope, comment, tag)
        elif tag.form == "mixin" and scope.is_type:
            self.mixins.append((scope, tag.type))
        elif tag.form == "parameter":
            for binding in scope.bindings.get(tag.name, [])[:1]:
                binding.documented = tag.type
        elif tag.form == ("variable" if scope.block.kind in VALUES else "returns"):
            self.declared[scope.slot] = tag.type

    def _add_local(self, scope: Scope, comment: Node, tag: DocTag) -> None:
        """It types what the next statement assigns, or else the variable from here on."""
        statement = comment.next_named_sibling
        while statement and statement.is_extra and statement.end_byte - comment.end_byte < _NEAR:
            statement = statement.next_named_sibling
        start, end = statement.byte_range if statement else (0, 0)
        name = tag.name
        if not name and statement and (first := statement.descendant_for_byte_range(start, start)):
            name = ((first.parent or first).text or b"").decode(errors="replace")
        bindings = scope.bindings.get(name, [])
        position = bisect_left(bindings, comment.end_byte, key=lambda binding: binding.start)
        if position < len(bindings) and start <= bindings[position].offset < end:
            bindings[position].documented = tag.type
        elif tag.name and tag.name not in self._scopes.keywords:
            self._scopes.bound.add(name)
            stated = Binding(name, "narrowed", comment.end_byte, expr=_if_defined(tag.type))
            scope.bindings.setdefault(name, []).insert(position, stated)


def more_exact(written: Expr | None, documented: Expr) -> Expr:
    """The code's own type is checked, so a comment only counts where it can say more."""
    if written is None or not _is_class(written):
        return _if_defined(documented)
    if written[0] == x.FRAMEWORK or (documented[0] == x.INSTANCE and not documented[2]):
        return written
    if documented[0] == x.GENERIC and documented[2] == NOTHING:
        return (x.GENERIC, documented[1], written)
    if documented[0] in (x.OUTSIDE, x.EITHER):
        return (x.EITHER, (written, _if_defined(documented)))
    return _if_defined(documented)


def _is_class(written: Expr) -> bool:
    """A class's name has a capital, where `mixed` has none."""
    if written[0] == x.INSTANCE and written[1][0] == x.NAME:
        return not written[1][1].islower()
    return written[0] in (x.INSTANCE, x.SELF, x.FRAMEWORK)


def _if_defined(documented: Expr) -> Expr:
    """A comment may be stale, so a class that is not found is unknown, and not a library's."""
    tag: str = documented[0]
    if tag == x.INSTANCE and not documented[2]:
        return (x.CALL, (x.CLASS_OF, documented), None)
    if tag in (x.INSTANCE, x.OUTSIDE):
        return (tag, documented[1], tuple([_if_defined(each) for each in documented[2]]))
    if tag == x.EITHER:
        return (tag, tuple([_if_defined(each) for each in documented[1]]))
    return documented
