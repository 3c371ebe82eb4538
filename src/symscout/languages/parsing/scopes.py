"""Which names each part of a file binds, and which type and modules stand around it."""

from bisect import bisect_right
from typing import Final

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.expressions import Expr
from symscout.core.symbols import TYPES, VALUES, Definition, Kind
from symscout.languages.parsing.blocks import Block
from symscout.languages.parsing.grammar import Captures
from symscout.languages.parsing.namespaces import FileNamespaces
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.sides import OWNERS, Sides
from symscout.languages.parsing.source import NestedSpans
from symscout.languages.semantics import Semantics

# Bindings that name a symbol, where others hold a value.
NAMING_FORMS: Final = frozenset({"import", "definition", "member"})
_NO_CAPTURES: Final[Captures] = {}
_NO_SETTINGS: Final[dict[str, str | None]] = {}


class Binding:
    def __init__(self, name: str, form: str, start: int, expr: Expr | None = None) -> None:
        self.name = name
        # The part after `binding.` in its capture; or `import`, `definition` or `member`.
        self.form = form
        # The offset from which it is visible.
        self.start = start
        self.expr = expr
        # Where its name is written, and the match that found it, if a `binding.` pattern did.
        self.offset = 0
        self.captures = _NO_CAPTURES
        self.settings = _NO_SETTINGS
        self.reason: Reason | None = None
        # The type that a doc comment gives it.
        self.documented: Expr | None = None
        # Other assignments to the same variable, for when this one says nothing of its type.
        self.fallbacks: list[Binding] = []


class Scope:
    def __init__(self, block: Block, outer: "Scope | None", definition: Definition | None) -> None:
        self.block = block
        self.outer = outer
        # The definition that this block is, if it is one.
        self.definition = definition
        # The slot of the innermost definition around it; 0 for the file.
        self.slot: int = outer.slot if outer else 0
        # The qualified name of the innermost module around it.
        self.module: str = outer.module if outer else ""
        self.context: tuple[Expr, ...] = outer.context if outer else ()
        self.self_type: Expr | None = outer.self_type if outer else None
        # Where classes have a side of their own: the type's block, and what `self` may be.
        self.owner: Block | None = outer.owner if outer else None
        self.selves: tuple[Expr, ...] = outer.selves if outer else ()
        self.is_local: bool = block.holds_locals or (outer is not None and outer.is_local)
        self.is_type = block.kind in TYPES
        self.bindings: dict[str, list[Binding]] = {}

    def lookup(self, name: str, offset: int, want: int, semantics: Semantics) -> Binding | None:
        scope: Scope | None = self
        in_function = False
        while scope:
            if bindings := scope.bindings.get(name):
                before = _count_visible(bindings, offset)
                found = bindings[max(before - 1, 0)]
                if found.form == "member" or (found.form == "parameter" and scope.is_type):
                    # A class's body sees the members above it, but its methods' bodies do not.
                    if before and not in_function:
                        return found
                elif (before or semantics.hoists) and _can_be(found, want, semantics):
                    return found
            in_function = in_function or (scope.block.holds_locals and offset >= scope.block.head)
            scope = scope.outer
        return None

    def spelt_out(self, path: str, semantics: Semantics) -> str:
        """A module's path, with this module's name in place of the word for it."""
        for own in semantics.self_type_names if semantics.flat_modules else ():
            path = path.replace(own, self.module)
        return path

    @property
    def past_plain_blocks(self) -> "Scope":
        """The function, named or not, or the type or file that it lies in."""
        scope = self
        while scope.block.is_plain_block and scope.outer:
            scope = scope.outer
        return scope

    @property
    def function(self) -> "Scope | None":
        """The definition whose parameters and results are those written here."""
        scope = self.past_plain_blocks
        if scope.definition:
            return scope
        # In `const f = () => {}` the function is the whole body of the definition around it.
        outer = scope.outer
        body = outer.block.captures.get("body") if outer and outer.definition else None
        if body and scope.block.end == body[0].end_byte and scope.block.start < body[0].start_byte:
            return outer
        return None


def _can_be(binding: Binding, want: int, semantics: Semantics) -> bool:
    """Where variables have a namespace of their own, they hide no type and no method."""
    if want == x.WANT_ANY or binding.form in ("import", "definition", "generic"):
        return True
    if want == x.WANT_TYPE:
        return semantics.class_scope
    return not (semantics.implicit_self and semantics.separate_calls)


def _count_visible(bindings: list[Binding], offset: int) -> int:
    # Most names are bound once, and a search with a key is slow.
    if bindings[-1].start <= offset:
        return len(bindings)
    return bisect_right(bindings, offset, key=_start) if len(bindings) > 1 else 0


def _start(binding: Binding) -> int:
    return binding.start


class Scopes:
    def __init__(self, outline: Outline, defined: dict[Block, Definition], semantics: Semantics):
        self._outline = outline
        self._semantics = semantics
        self.namespaces = FileNamespaces(outline)
        self.root = Scope(outline.root, None, None)
        self.of = {outline.root: self.root}
        # Every name that some scope binds: any other needs no search.
        self.bound: set[str] = set()
        self.keywords = semantics.self_names | semantics.self_type_names | semantics.super_names
        self.sides = Sides(outline) if semantics.class_side else None
        for block in outline.blocks:
            self.of[block] = scope = self._enter(block, defined.get(block))
            if self.sides and scope.self_type:
                scope.owner = owner = block if block.kind in OWNERS else scope.owner
                if owner:
                    scope.selves = self.sides.selves(block, owner, scope.self_type, scope.selves)
        self._named: dict[int, Scope] = {}
        spans = [(block.start, block.end, self.of[block]) for block in outline.blocks]
        self._nest = NestedSpans(spans, self.root)

    def at(self, offset: int) -> Scope:
        return self._nest.at(offset)

    def named_at(self, offset: int) -> Scope | None:
        """The definition whose name starts there. One statement may make several."""
        if not self._named:
            self._named = {b.name_offset: s for b, s in self.of.items() if s.definition}
        return self._named.get(offset)

    def _enter(self, block: Block, definition: Definition | None) -> Scope:
        assert block.outer is not None
        outer = self.of[block.outer]
        scope = Scope(block, outer, definition)
        if outer is self.root and (inner := self.namespaces.below_package(block.head)):
            scope.context = ((x.MODULE, inner),)
        if path := block.captures.get("path"):
            whole = f"{self._outline.dotted(path[0])}.{block.name}"
            self._set_type(scope, self.path(whole, outer.context, x.WANT_TYPE))
        elif block.owner:
            self._set_type(scope, self.path(block.owner, outer.context))
        if definition is None:
            return scope
        scope.slot = definition.slot
        symbol: Expr = (x.SYMBOL, definition.slot)
        if definition.kind is Kind.MODULE:
            scope.module, scope.context = definition.qualified_name, (symbol, *scope.context)
            scope.self_type = symbol if self._semantics.implicit_self else None
        elif definition.kind in TYPES or (definition.kind in VALUES and not scope.self_type):
            self._set_type(scope, symbol)
        if not block.container:
            self._bind_definition(definition, block, outer)
        return scope

    def _bind_definition(self, definition: Definition, block: Block, outer: Scope) -> None:
        """Bind those that are found by scope alone; the resolver finds all others."""
        semantics, symbol = self._semantics, (x.SYMBOL, definition.slot)
        if outer.block.holds_locals:
            is_member = definition.kind is Kind.METHOD and not semantics.implicit_self
            if definition.kind is not Kind.TEST and not is_member:
                self.bind(outer, Binding(definition.name, "definition", 0, expr=symbol))
        elif semantics.class_scope and outer.definition and outer.definition.kind in TYPES:
            self.bind(outer, Binding(definition.name, "member", block.end, expr=symbol))

    def _set_type(self, scope: Scope, own: Expr) -> None:
        scope.self_type = own
        if self._semantics.implicit_self:
            scope.context = (own, *scope.context)

    @staticmethod
    def path(dotted: str, context: tuple[Expr, ...], steps: int = x.WANT_ANY) -> Expr:
        """`steps` is what each name but the last should denote."""
        first, *rest = dotted.split(".")
        expr: Expr = (x.NAME, first, x.WANT_ANY, context)
        for name in rest:
            expr = (x.MEMBER, x.wanting(expr, steps), name, x.WANT_ANY)
        return expr

    def bind(self, scope: Scope, binding: Binding) -> None:
        """Bindings of one name must come in order of position."""
        self.bound.add(binding.name)
        scope.bindings.setdefault(binding.name, []).append(binding)
