"""Find the symbols that a name may mean, in whatever way it is written."""

import posixpath
import re
from dataclasses import replace
from functools import cached_property

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.expressions import DEFAULT_EXPORT, names_in
from symscout.core.facts import Declaration, Side
from symscout.core.symbols import CALLABLES, LABELS, TYPES, Kind, Symbol
from symscout.core.words import fold
from symscout.indexer.resolution.resolver import Resolver
from symscout.languages.registry import SEMANTICS
from symscout.view.context import Context
from symscout.view.overloads import best_overloads, has_overloads, has_type_arguments
from symscout.view.qualifiers import Qualifiers, Steps
from symscout.view.resolving import follow, resolver_of
from symscout.view.symbol_errors import described, no_such_overload
from symscout.view.written_names import CONSTRUCTOR, WrittenName, read_name

_SEPARATOR = re.compile(r"::|->|(?<!\.)#|\\")
_CONSTRUCTORS = frozenset({CONSTRUCTOR, "new", "constructor"})
_FUNCTIONS = CALLABLES - {Kind.CONSTRUCTOR, Kind.TEST}
_MOST_STEPS = 10
_COMPONENT = re.compile(r"[A-Z]\w*|[a-z]\w*(?:-\w+)+|use[A-Z]\w*")


def dotted(name: str) -> str:
    """A qualified name with any language's separators, in the index's spelling."""
    return _SEPARATOR.sub(".", name.strip().removesuffix("()"))


def _titles(symbol: Symbol) -> list[str]:
    """Its file's name, alone and after the folders that Nuxt puts before it."""
    *folders, name = symbol.path.replace("-", "").split("/")
    stem = name.partition(".")[0]
    steps = folders if stem == "index" else [*folders, stem]
    is_nameless = symbol.parent is None and symbol.kind is not Kind.TEST
    return [fold("".join(steps[n:])) for n in range(len(steps))] if is_nameless else []


class NameLookup:
    def __init__(self, context: Context, path: str | None = None) -> None:
        """With a path, only that file's symbols count."""
        self._context, self._index, self._path = context, context.index, path
        self._qualifiers = Qualifiers(context)

    def find(self, text: str) -> list[Symbol]:
        """Code comes before a heading or a key that is spelt like it."""
        literal, written = self._literally(text), read_name(text)
        code = [symbol for symbol in literal if symbol.kind not in LABELS]
        if all(symbol.kind is Kind.TEST for symbol in code) and (exports := self._by_file(text)):
            return exports
        if written is None:
            return code or literal
        if code:
            # Brackets in a name that was found as it stands, such as a test's title, are its own.
            return self._narrowed(code, replace(written, arity=None), text, is_literal=True)
        # `#main` is a selector and `Install (Linux)` a heading, though each could be read as code.
        if literal and len(written.steps) == 1 and not re.search(r"\w\(", text):
            return literal
        own = self._as_written(written) or self._constructors(written)
        found = self._of_trait(own or self._reached(written.steps), written)
        found = self._narrowed(found, written, text)
        if found and found[0] not in own:
            self._check_other_name(found, written.steps)
        return found or literal or self._labels(written)

    def _named(self, names: set[str]) -> list[Symbol]:
        if self._path is None:
            return self._index.symbols_named(names)
        return [s for s in self._index.symbols_in(self._path, implicit=True) if s.name in names]

    def _by_file(self, text: str) -> list[Symbol]:
        """A default export with no name, such as a Vue component, goes by its file's."""
        if not _COMPONENT.fullmatch(text):
            return []
        return [
            each
            for each in self._named({DEFAULT_EXPORT})
            if fold(text.replace("-", "")) in _titles(each)
        ]

    def _literally(self, text: str) -> list[Symbol]:
        if self._path:
            symbols = self._index.symbols_in(self._path, implicit=True)
        else:
            # A name may itself hold dots, so every tail of the text is tried as one.
            parts = dotted(text).split(".")[-_MOST_STEPS:]
            symbols = self._named({text, *(".".join(parts[n:]) for n in range(len(parts)))})
        endings = f".{text}", f".{dotted(text)}"
        return [symbol for symbol in symbols if f".{symbol.qualified_name}".endswith(endings)]

    def _fitting(self, outer: Steps, name: str) -> list[Symbol]:
        return [symbol for symbol in self._named({name}) if self._qualifiers.fit(symbol, outer)]

    def _as_written(self, written: WrittenName) -> list[Symbol]:
        for name in written.last_names:
            found = [
                symbol
                for symbol in self._fitting(written.steps[:-1], name)
                if symbol.kind not in LABELS and (symbol.owner_name or not written.is_member)
            ]
            if found:
                return found
        return []

    def _labels(self, written: WrittenName) -> list[Symbol]:
        """A key or a heading, after the name of its file."""
        *outer, name = written.steps
        found = self._fitting(tuple(outer), name) if outer else []
        return [symbol for symbol in found if symbol.kind in LABELS]

    def _types(self, steps: Steps) -> list[Symbol]:
        found = self._fitting(steps[:-1], steps[-1]) if steps else []
        return [symbol for symbol in found if symbol.kind in TYPES]

    def _constructors_of(self, owner: Symbol) -> list[Symbol]:
        return [each for each in self._index.members_of(owner) if each.kind is Kind.CONSTRUCTOR]

    def _constructors(self, written: WrittenName) -> list[Symbol]:
        """A type that declares no constructor stands for the one that it is given."""
        *outer, name = written.steps
        types = self._types(tuple(outer)) if name in _CONSTRUCTORS else []
        is_implied = name == CONSTRUCTOR and not written.parameters
        return [c for each in types for c in self._constructors_of(each) or [each] * is_implied]

    def _of_trait(self, found: list[Symbol], written: WrittenName) -> list[Symbol]:
        if not written.trait:
            return found

        def implements(symbol: Symbol) -> bool:
            traits = (each.implements for each in self._declarations(symbol))
            return any(trait and written.trait in names_in(trait) for trait in traits)

        # The trait's own method serves for a type variable, or for a type that leaves it as it is.
        return list(filter(implements, found)) or self._fitting((written.trait,), written.steps[-1])

    def _declarations(self, symbol: Symbol) -> list[Declaration]:
        slot = symbol.key - self._index.file_key(symbol.path)
        return [d for d in self._index.interface_of(symbol.path).declarations if d.slot == slot]

    def _on_side(self, found: list[Symbol], separator: str) -> list[Symbol]:
        """`Type#name` is a method of the instances, and `Type.name` one of the type itself."""
        other = Side.CLASS if separator == "#" else Side.INSTANCE
        return [s for s in found if all(d.side is not other for d in self._declarations(s))]

    @cached_property
    def _resolver(self) -> Resolver:
        return resolver_of(self._index, self._context.root.name, self._context.text)

    def _reached(self, steps: Steps) -> list[Symbol]:
        """What a package re-exports under this name, or a type inherits."""
        for cut in range(min(len(steps) - 1, _MOST_STEPS), 0, -1):
            head, rest = steps[:cut], steps[cut:]
            paths = [] if self._path else self._qualifiers.files_named(head)
            types = self._types(head)
            if (paths or types) and (keys := follow(self._resolver, paths, types, rest)):
                found = list(self._index.symbols_by_key(keys).values())
                return self._despite_wildcards(found, paths, rest) or found
        return []

    def _despite_wildcards(
        self, found: list[Symbol], paths: list[str], rest: Steps
    ) -> list[Symbol]:
        """The package's own definitions of a name that a wildcard has led to an alias of.

        The resolver passes on every import of a module, though `__all__` may keep an alias private.
        """
        interfaces = map(self._index.interface_of, paths)
        is_imported = any(alias.name == rest[0] for each in interfaces for alias in each.aliases)
        if is_imported or len(rest) > 1 or any(symbol.name == rest[0] for symbol in found):
            return []
        folders = tuple(path[: path.rfind("/") + 1] for path in paths)
        own = [s for s in self._named({rest[0]}) if s.exported and s.path.startswith(folders)]
        own = [symbol for symbol in own if not symbol.owner_name and not symbol.is_test]
        return own and own + [symbol for symbol in found if symbol.exported]

    def _check_other_name(self, found: list[Symbol], steps: Steps) -> None:
        """Say so if the name is an alias or an inherited member, and never edit through one."""
        symbol = found[0]
        if symbol.name == steps[-1] and symbol.owner_name in ("", *steps[-2:-1]):
            return
        message = f"{'.'.join(steps)} is defined as {symbol.qualified_name} in {symbol.path}."
        if self._context.paths.is_for_edit:
            ids, hint = [each.id for each in found], "Pass its id to change it there."
            raise SymscoutError(ErrorCode.NOT_FOUND, message, hint, ids, described(found))
        self._context.warn(message)

    def _narrowed(
        self, found: list[Symbol], written: WrittenName, text: str, *, is_literal: bool = False
    ) -> list[Symbol]:
        if place := written.place:
            stem = _stem(place.path)
            # A class need not be named after its file, but a frame's file is never another one.
            found = [symbol for symbol in found if _stem(symbol.path) == stem]
            if around := [s for s in found if s.start_line <= place.start <= s.end_line]:
                return around
        if len(found) > 1 and written.separator and all(map(_has_sides, found)):
            found = self._on_side(found, written.separator) or found
        if is_literal and (written.parameters or not text.endswith("()")):
            return found
        if written.type_arguments:
            alike = [s for s in found if s.language != "csharp" or has_type_arguments(s, written)]
            found = alike if any(s.language == "csharp" for s in alike) else found
        is_function = written.arity is not None or any(s.kind in _FUNCTIONS for s in found)
        if not is_function and (types := [symbol for symbol in found if symbol.kind in TYPES]):
            return self._called(types, written) or found
        if found and not (best := best_overloads(self._context, found, written)):
            raise no_such_overload(text, found)
        return best if found else []

    def _called(self, types: list[Symbol], written: WrittenName) -> list[Symbol]:
        """A type with parameters means that one of its constructors."""
        constructors = [
            c for each in types if written.parameters for c in self._constructors_of(each)
        ]
        overloads = list(filter(has_overloads, constructors))
        return best_overloads(self._context, overloads, written) if len(types) == 1 else []


def _has_sides(symbol: Symbol) -> bool:
    return symbol.language in SEMANTICS and SEMANTICS[symbol.language].class_side


def _stem(path: str) -> str:
    return posixpath.basename(path.replace("\\", "/")).partition(".")[0]
