"""Enter a file's variables, parameters and imports in the scopes that hold them."""

from collections import defaultdict
from typing import Final

from symscout.core import expressions as x
from symscout.core.facts import Alias
from symscout.core.symbols import VALUES, Kind
from symscout.languages.parsing.doc_types import DocTypes
from symscout.languages.parsing.grammar import Captures
from symscout.languages.parsing.import_facts import Import, read_imports
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.scopes import Binding, Scope, Scopes
from symscout.languages.parsing.source import NestedSpans
from symscout.languages.semantics import Semantics

# The definitions that a binding gives a value or a type.
_HOLDERS: Final = VALUES | {Kind.TYPE}
# These say what a method gives that a statement defines, and are no variables.
_OF_METHODS: Final = frozenset({"alias", "delegate", "result"})


class Bindings:
    def __init__(self, outline: Outline, scopes: Scopes, semantics: Semantics) -> None:
        self._scopes = scopes
        self._semantics = semantics
        # Offsets of names that introduce something, and so refer to nothing.
        self.introduced = {
            block.name_offset for block in outline.blocks if block.kind or block.arity is not None
        }
        self.introduced.update(node.start_byte for node in outline.nodes("ignore"))
        # By slot: what a variable or field holds, and a definition's parameters and generics.
        self.values: list[tuple[int, Binding]] = []
        self.parameters: defaultdict[int, list[Binding]] = defaultdict(list)
        self.generics: defaultdict[int, list[str]] = defaultdict(list)
        self.attributes: list[tuple[Scope, Binding]] = []
        self.exports: list[Binding] = []
        self.properties: list[Binding] = []
        self.injected: list[Binding] = []
        # The members that destructuring takes, or that an object literal gives.
        self.keys = {
            outline.source.text_of(captures["key"][0])
            for _, group in outline.groups("binding.", "expected")
            for captures in group
            if "key" in captures
        }
        self.imports = read_imports(outline, scopes, semantics)
        self.aliases: list[Alias] = []
        self._value_slots = {
            block.name_offset: scope.definition.slot
            for block, scope in scopes.of.items()
            if scope.definition and scope.definition.kind in _HOLDERS
        }
        self._global_slots = {
            scope.definition.name: scope.slot
            for scope in scopes.of.values()
            if scope.outer is scopes.root and scope.definition and scope.definition.kind in VALUES
        }

        if semantics.hoists:
            # Of the imports that bind one name, the first is preferred and the rest are fallbacks.
            self.imports.sort(key=lambda found: found.span)
        for found in self.imports:
            self._add_import(found)
        spans = sorted({found.span for found in self.imports})
        self.in_import = NestedSpans([(start, end, True) for start, end in spans], False)
        for binding in sorted(_read_bindings(outline), key=lambda binding: binding.start):
            if binding.form == "narrowed":
                self._narrow(binding)
            else:
                self._add(binding)
        self.doc_types = DocTypes(outline, scopes, semantics)
        self.generics.update(self.doc_types.generics)

    def _add_import(self, found: Import) -> None:
        if found.name is None:
            return
        if found.name and found.scope.is_local:
            self._scopes.bind(found.scope, Binding(found.name, "import", 0, expr=found.target))
        else:
            self.aliases.append(
                Alias(
                    found.scope.module or self._scopes.namespaces.at(found.span[0]),
                    found.name,
                    found.target,
                    found.is_passed_on,
                    found.is_implied,
                )
            )

    def _add(self, binding: Binding) -> None:
        offset = binding.offset
        if self.in_import.at(offset):
            return
        scope = self._scopes.at(offset)
        if binding.form in ("export", "property"):
            (self.exports if binding.form == "export" else self.properties).append(binding)
        elif binding.form == "attribute":
            self._add_attribute(scope, binding)
        elif binding.form in _OF_METHODS:
            self._add_to_method(binding)
        elif binding.form == "assignment":
            self._add_assignment(scope, binding)
        elif binding.form == "parameter" and (owner := _constructed(scope)):
            self.parameters[owner.slot].append(binding)
            if scope is owner:
                self.introduced.add(offset)
                self._scopes.bind(scope, binding)
            else:
                self.values.append((scope.slot, binding))
        elif slot := self._value_slots.get(offset):
            self.values.append((slot, binding))
        elif "member" in binding.settings and not _is_destructured(scope, binding):
            self.introduced.add(offset)
        elif binding.form == "generic":
            self._note_signature(scope, binding)
            self._scopes.bind(scope, binding)
            self.introduced.add(offset)
        elif (
            (scope.is_local or not scope.outer)
            and offset not in self.introduced
            and binding.name not in self._scopes.keywords
        ):
            self._note_signature(scope, binding)
            self._add_local(scope, binding, offset)

    def _add_assignment(self, scope: Scope, binding: Binding) -> None:
        if declared := scope.lookup(binding.name, binding.offset, x.WANT_ANY, self._semantics):
            declared.fallbacks.append(binding)
        elif slot := self._global_slots.get(binding.name):
            self.values.append((slot, binding))

    def _add_to_method(self, binding: Binding) -> None:
        if method := self._scopes.named_at(binding.offset):
            self.values.append((method.slot, binding))

    def _add_attribute(self, scope: Scope, binding: Binding) -> None:
        """A suite of tests has no class to hold its attributes, so they are its variables."""
        self.attributes.append((scope, binding))
        if scope.self_type or "receiver" in binding.captures or "value" not in binding.captures:
            return
        while scope.outer and scope.block.kind is not Kind.TEST:
            scope = scope.outer
        if scope.outer:
            # Its set-up runs first, wherever that is written.
            is_first = binding.name not in scope.bindings
            binding.start = 0 if is_first else binding.captures["value"][0].end_byte
            self._scopes.bind(scope, binding)

    def _narrow(self, binding: Binding) -> None:
        """Only a local is narrowed, since a binding would hide the uses of a field."""
        scope = self._scopes.at(binding.offset)
        tested = scope.lookup(binding.name, binding.offset, x.WANT_ANY, self._semantics)
        if tested and tested.form in ("variable", "parameter", "narrowed"):
            self._scopes.bind(scope, binding)

    def _note_signature(self, scope: Scope, binding: Binding) -> None:
        if binding.form == "injected":
            self.injected.append(binding)
        if binding.form in ("generic", "parameter", "injected") and (owner := scope.function):
            if binding.form == "generic":
                self.generics[owner.slot].append(binding.name)
            else:
                self.parameters[owner.slot].append(binding)

    def _add_local(self, scope: Scope, binding: Binding, offset: int) -> None:
        earlier = scope.bindings.get(binding.name)
        if earlier and self._semantics.hoists and earlier[-1].captures:
            # Assigning again makes no new variable: what was declared of it still holds.
            last = earlier[-1]
            if last.form == "outer" or ("type" in last.captures and "type" not in binding.captures):
                return
            binding.fallbacks = [last]
        if binding.name:
            self.introduced.add(offset)
            self._scopes.bind(scope, binding)


def _is_destructured(scope: Scope, member: Binding) -> bool:
    """A member of an anonymous type is no variable, but says what is destructured from it."""
    return "destructuring" in member.captures and member.name in scope.bindings


def _constructed(scope: Scope) -> Scope | None:
    """The type in whose head a parameter stands, whether or not it is also a field."""
    owner = scope.outer if scope.block.kind in VALUES else scope
    return owner if owner and owner.is_type else None


def _narrowing(outline: Outline, captures: Captures) -> Binding:
    """It holds in the block that is its subject, though its name is written before that."""
    start: int = captures["binding.narrowed"][0].start_byte
    binding = Binding(outline.source.text_of(captures["name"][0]), "narrowed", start)
    binding.offset, binding.captures = start, captures
    return binding


def _read_bindings(outline: Outline) -> list[Binding]:
    found: list[Binding] = []
    # The first pattern to claim a name wins, but one name may be a variable and a member at once.
    variables: set[int] = set()
    members: set[int] = set()
    for pattern, group in outline.groups("binding."):
        form = pattern.subject.removeprefix("binding.")
        claimed = members if form in ("attribute", "export", "property") else variables
        for captures in group:
            if form == "narrowed":
                found.append(_narrowing(outline, captures))
                continue
            names = captures.get("name")
            offset: int = (names or captures[pattern.subject])[0].start_byte
            if offset in claimed:
                continue
            claimed.add(offset)
            if names:
                binding = Binding(outline.source.name(offset, names[0].end_byte), form, offset)
            else:
                binding = Binding(pattern.settings.get("name") or "", form, offset)
            binding.offset, binding.captures, binding.settings = offset, captures, pattern.settings
            binding.reason = pattern.reason
            if form == "variable" and (value := captures.get("value")):
                # In `x = x.next()` the old variable is still meant, until the value ends.
                # A block in the value runs later, and sees the new one.
                body = captures.get("body")
                binding.start = body[0].start_byte if body else value[0].end_byte
            elif whole := captures.get("destructuring"):
                # After the variables that it declares.
                binding.start = whole[0].end_byte + 1
            elif form == "generic":
                # Visible everywhere in its definition, yet still in order.
                binding.start -= len(outline.source.data)
            found.append(binding)
    return found
