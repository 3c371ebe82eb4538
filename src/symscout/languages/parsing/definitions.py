"""Turn nested blocks into definitions: qualified, documented and flagged."""

from typing import Final

from tree_sitter import Node

from symscout.core.symbols import TYPES, VALUES, Definition, Kind, Slots, qualified
from symscout.languages.parsing.blocks import Block
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.source import key_of
from symscout.languages.parsing.trivia import doc_text
from symscout.languages.spec import LanguageSpec

# Their members are as visible as they are.
_OPEN_TYPES: Final = frozenset({Kind.INTERFACE, Kind.TRAIT})
_FUNCTIONS: Final = frozenset({Kind.FUNCTION, Kind.METHOD})
# Each definition is tested for these, and Python 3.11 takes a call to read a member of an enum.
_METHOD: Final = Kind.METHOD
_MODULE: Final = Kind.MODULE
_TEST: Final = Kind.TEST
_VARIABLE: Final = Kind.VARIABLE
_VARIANT: Final = Kind.VARIANT


class _Context:
    """What a block passes on to the definitions directly inside it."""

    def __init__(
        self,
        *,
        prefix: str = "",
        parent: int | None = None,
        in_type: bool = False,
        exported: bool = True,
        all_public: bool = False,
        is_test: bool = False,
    ) -> None:
        self.prefix = prefix
        self.parent = parent
        self.in_type = in_type
        self.exported = exported
        self.all_public = all_public
        self.is_test = is_test


class Definitions:
    def __init__(self, outline: Outline, spec: LanguageSpec) -> None:
        self.found: list[Definition] = []
        self.of_block: dict[Block, Definition] = {}
        self._outline = outline
        self._spec = spec
        self._exports = {outline.source.text_of(node) for node in outline.nodes("export")}
        self._values: set[tuple[int | None, str]] = set()
        contexts = {outline.root: _Context(is_test="test" in outline.root.marks)}
        for block in outline.blocks:
            outer = contexts[block.outer or outline.root]
            if block.owner:
                block.prefix = qualified(outer.prefix, block.owner)
            contexts[block] = self._define(block, outer) if block.kind else _enter(block, outer)
        self._adopt_members()
        self._counts: dict[str, int] = {}
        self._number_overloads()
        self._slots = Slots()
        for definition in self.found:
            self._slots.assign(definition)
        self._positions = {definition.slot: i for i, definition in enumerate(self.found)}
        is_apart = spec.semantics and spec.semantics.separate_calls
        self._by_name = {
            d.qualified_name: d for d in self.found if not (is_apart and d.kind is _METHOD)
        }

    def slot_at(self, offset: int) -> int:
        """That of the innermost definition around an offset; 0 for the file."""
        block: Block | None = self._outline.nest.at(offset)
        while block and block not in self.of_block:
            block = block.outer
        return self.of_block[block].slot if block else 0

    def member(self, owner_slot: int, name: str, place: Node) -> Definition:
        """A type's member of this name; if it declares none, a field implied at `place`."""
        position = self._positions[owner_slot]
        owner = self.found[position]
        qualified_name = qualified(owner.qualified_name, name)
        if qualified_name not in self._by_name:
            line = self._outline.source.line_at(place.start_byte)
            start, end = self._outline.source.line_starts[line - 1 : line + 1]
            field = Definition(
                name, qualified_name, Kind.FIELD, line, line, line, line, parent=position
            )
            field.signature = self._outline.trivia.signature(start, end)
            field.exported = owner.exported and self._spec.member_visibility.admits(name)
            field.is_test, field.is_implicit = owner.is_test, True
            self._number(field)
            self._slots.assign(field)
            self.found.append(field)
            self._by_name[qualified_name] = field
        return self._by_name[qualified_name]

    def reader_of(self, field: Definition) -> Definition | None:
        """In Ruby, `attr_reader :x` offers what `@x` holds."""
        found = self._by_name.get(field.qualified_name.replace(".@", "."))
        return found if found and found is not field and found.kind is Kind.FIELD else None

    def _define(self, block: Block, outer: _Context) -> _Context:
        source = self._outline.source
        is_member = outer.in_type or bool(block.container)
        kind = self._kind(block, is_member)
        qualified_name = qualified(outer.prefix, qualified(block.container, block.name))
        if kind in VALUES:
            # A later assignment is a write, not another symbol.
            if (outer.parent, qualified_name) in self._values:
                return outer
            self._values.add((outer.parent, qualified_name))
        definition = Definition(
            name=block.name.rpartition(".")[2] if kind is _MODULE else block.name,
            qualified_name=qualified_name,
            kind=kind,
            start_line=source.line_at(block.start),
            end_line=source.line_at(block.end - 1),
            name_line=source.line_at(block.name_offset),
            comment_line=source.line_at(block.comment_start),
            signature=self._signature(block),
            doc=self._doc(block),
            exported=outer.exported and self._is_public(block, outer, is_member),
            is_test=outer.is_test or kind is _TEST or "test" in block.marks,
            is_stub="stub" in block.marks,
            parent=outer.parent,
        )
        self.found.append(definition)
        self.of_block[block] = definition
        return _Context(
            prefix=qualified_name,
            parent=len(self.found) - 1,
            in_type=kind in TYPES or kind in VALUES,
            exported=definition.exported and not block.holds_locals,
            all_public=kind in _OPEN_TYPES,
            is_test=definition.is_test,
        )

    def _kind(self, block: Block, is_member: bool) -> Kind:
        assert block.kind is not None
        if block.kind is _VARIABLE:
            if block.name.isupper():
                return Kind.CONSTANT
            return Kind.FIELD if is_member else _VARIABLE
        if block.kind in _FUNCTIONS and is_member:
            return Kind.CONSTRUCTOR if block.name in self._spec.constructors else _METHOD
        return block.kind

    def _doc(self, block: Block) -> str:
        if not (nodes := block.marks.get("doc")):
            return block.comment
        in_order = sorted(set(nodes), key=key_of)
        return doc_text([self._outline.source.text_of(node) for node in in_order])

    def _signature(self, block: Block) -> str:
        if body := block.captures.get("body"):
            return self._outline.trivia.signature(block.head, body[0].start_byte)
        end = block.own_end
        if block.kind in VALUES:
            source = self._outline.source
            line_end = source.line_starts[source.line_at(block.name_offset)]
            # One line is enough, unless the type or value only starts on the next.
            if line_end < end and source.data[source.trimmed_end(0, line_end) - 1] not in b":=":
                end = line_end
        return self._outline.trivia.signature(block.head, end)

    def _is_public(self, block: Block, outer: _Context, is_member: bool) -> bool:
        if "private" in block.marks or block.kind is _TEST:
            return False
        if "public" in block.marks or outer.all_public or block.kind is _VARIANT:
            return True
        if is_member:
            return self._spec.member_visibility.admits(block.name)
        return block.name in self._exports or self._spec.visibility.admits(block.name)

    def _adopt_members(self) -> None:
        """A method written outside its type still has that type as its parent."""
        # A function or an object can have members too, but a type of the same name wins.
        ranked = sorted(enumerate(self.found), key=lambda entry: entry[1].kind in TYPES)
        owners = {d.qualified_name: i for i, d in ranked if d.kind is not _TEST}
        for definition in self.found:
            owner = definition.qualified_name.removesuffix(f".{definition.name}")
            parent = None if definition.parent is None else self.found[definition.parent]
            if owner != definition.qualified_name and not (
                parent and parent.qualified_name == owner
            ):
                definition.parent = owners.get(owner, definition.parent)

    def _number_overloads(self) -> None:
        """The first definition with code keeps the plain id, and a test named after it does not."""
        for definition in sorted(self.found, key=lambda d: (d.kind is _TEST, d.is_stub)):
            self._number(definition)

    def _number(self, definition: Definition) -> None:
        name = definition.qualified_name
        count = self._counts[name] = self._counts.get(name, 0) + 1
        if count > 1:
            definition.suffix = f"#{count}"


def _enter(block: Block, outer: _Context) -> _Context:
    """An extension names the type that its members belong to; a scope hides what is in it."""
    return _Context(
        prefix=qualified(outer.prefix, qualified(block.container, block.name)),
        parent=outer.parent,
        in_type=bool(block.name),
        exported=outer.exported and bool(block.name) and "private" not in block.marks,
        all_public="public" in block.marks,
        is_test=outer.is_test or "test" in block.marks,
    )
