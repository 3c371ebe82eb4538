"""Find the rule of a language or framework that fits a symbol."""

import posixpath
import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from symscout.analysis.imported import outside_modules
from symscout.analysis.liveness.conventions.rules import Condition, Rule, conventions_of
from symscout.analysis.liveness.owners import Owners
from symscout.analysis.liveness.roots import decorators_of
from symscout.core.files import Role
from symscout.core.relations import grouped
from symscout.core.symbols import Kind, Symbol
from symscout.languages.ecosystems import ECOSYSTEMS
from symscout.languages.imports import Layout
from symscout.languages.registry import SPECS
from symscout.languages.spec import Visibility
from symscout.storage.snapshot import Snapshot

# Here a member that is not public has been marked so, if only by a heading such as `private:`.
_OPEN_MEMBERS = frozenset(s.name for s in SPECS if s.member_visibility is not Visibility.PRIVATE)
_Test = Callable[[Symbol, Any], object]


class Matcher:
    """Keeps only the last file's text, so ask about the symbols one file at a time."""

    def __init__(
        self, index: Snapshot, owners: Owners, lines_of: Callable[[str], list[str]]
    ) -> None:
        self._index = index
        self._owners = owners
        self._lines_of = lines_of
        self._tests = self._field_tests()
        self._rules = cache(self._compile_rules)
        self._library_folders = cache(self._find_library_folders)
        self._listed_libraries = cache(self._find_listed_libraries)
        self._imported_libraries = lru_cache(1)(self._find_imported_libraries)
        self._implementers = lru_cache(1)(self._find_implementers)
        # Every member of a type asks the same of its owner's text.
        self._has_text = lru_cache(256)(self._search_text)

    def rule_for(self, symbol: Symbol) -> Rule | None:
        rules = self._rules(symbol.language, symbol.kind)
        return next((rule for rule, holds in rules if holds(symbol)), None)

    def _compile_rules(
        self, language: str, kind: Kind
    ) -> list[tuple[Rule, Callable[[Symbol], bool]]]:
        rules = conventions_of(language).rules
        return [(rule, self._compile(rule)) for rule in rules if kind in (rule.kinds or [kind])]

    def _compile(self, condition: Condition) -> Callable[[Symbol], bool]:
        given = condition.model_fields_set
        tests = [(test, getattr(condition, f)) for f, test in self._tests.items() if f in given]
        is_exempt = self._compile(condition.unless) if condition.unless else None

        def holds(symbol: Symbol) -> bool:
            for test, wanted in tests:
                if not test(symbol, wanted):
                    return False
            return not (is_exempt and is_exempt(symbol))

        return holds

    def _field_tests(self) -> dict[str, _Test]:
        """For each field of a `Condition`, whether a symbol is as it asks. Cheapest first."""
        owners = self._owners

        def flag(fact: Callable[[Symbol], object]) -> _Test:
            return lambda symbol, wanted: bool(fact(symbol)) is wanted

        def of_parent(test: _Test) -> _Test:
            return lambda symbol, wanted: (p := owners.parent(symbol)) and test(p, wanted)

        def has_kind(symbol: Symbol, kinds: frozenset[Kind]) -> bool:
            return symbol.kind in kinds

        def has_signature(symbol: Symbol, pattern: re.Pattern[str]) -> object:
            return pattern.search(symbol.signature)

        def has_text(symbol: Symbol, pattern: re.Pattern[str]) -> bool:
            return self._has_text(pattern, symbol.path, symbol.start_line, symbol.end_line)

        def has_comment(symbol: Symbol, pattern: re.Pattern[str]) -> bool:
            return self._has_text(pattern, symbol.path, symbol.comment_line, symbol.name_line - 1)

        return {
            "kinds": has_kind,
            "names": lambda s, names: names.fullmatch(s.name),
            "qualified_name": lambda s, pattern: pattern.search(s.qualified_name),
            "path": lambda s, pattern: pattern.search(s.path),
            "vendored": flag(lambda s: Role.VENDORED in self._index.files[s.path].role),
            "exported": flag(lambda s: s.exported),
            "stub": flag(lambda s: s.is_stub),
            "signature": has_signature,
            "modifiers": lambda s, pattern: pattern.search(_modifiers(s)),
            "decorated": flag(self._is_decorated),
            "member": flag(owners.is_member),
            "private": flag(self._is_private),
            "nested": flag(owners.parent),
            "owner_kinds": of_parent(has_kind),
            "owner_signature": of_parent(has_signature),
            "owner_decorated": flag(lambda s: (p := owners.parent(s)) and self._is_decorated(p)),
            "owner_bases": lambda s, names: any(map(names.fullmatch, owners.owner_bases(s).names)),
            "owner_has_outside_base": flag(lambda s: owners.owner_bases(s).are_outside),
            "owner_has_public_subtype": flag(owners.is_inherited_publicly),
            "required": flag(owners.is_required),
            "has_base": flag(lambda s: owners.bases(s).names),
            "bases": lambda s, names: any(map(names.fullmatch, owners.bases(s).names)),
            "has_outside_base": flag(lambda s: owners.bases(s).are_outside),
            "implements": flag(lambda s: s.key in self._implementers(s.path)),
            "published": flag(self._is_published),
            "in_dependency": flag(self._is_in_dependency),
            "comment": has_comment,
            "text": has_text,
            "owner_text": of_parent(has_text),
            "file_text": lambda s, pattern: self._has_text(pattern, s.path, 1, None),
        }

    def _search_text(
        self, pattern: re.Pattern[str], path: str, start: int, end: int | None
    ) -> bool:
        return bool(pattern.search("\n".join(self._lines_of(path)[start - 1 : end])))

    def _is_decorated(self, symbol: Symbol) -> bool:
        return bool(decorators_of(symbol, self._lines_of(symbol.path)))

    def _is_private(self, symbol: Symbol) -> bool:
        head = _modifiers(symbol) + symbol.name
        if any(pattern.search(head) for pattern in conventions_of(symbol.language).private):
            return True
        parent = self._owners.parent(symbol)
        is_hidden = bool(parent and parent.exported and not symbol.exported)
        return is_hidden and symbol.language in _OPEN_MEMBERS

    def _find_implementers(self, path: str) -> set[int]:
        declarations = self._index.interface_of(path).declarations
        return {self._index.file_key(path) + each.slot for each in declarations if each.implements}

    def _is_published(self, symbol: Symbol) -> bool:
        return symbol.path.startswith(self._library_folders(symbol.language))

    def _find_library_folders(self, language: str) -> tuple[str, ...]:
        """The folders that hold libraries. Each is empty or ends with a slash."""
        paths_by_name = grouped(
            (posixpath.basename(f.path), f.path) for f in self._index.indexed_files
        )
        return tuple(
            path.removesuffix(name)
            for manifest in conventions_of(language).manifests
            for name in filter(manifest.file.fullmatch, paths_by_name)
            for path in paths_by_name[name]
            if not manifest.text or self._has_text(manifest.text, path, 1, None)
        )

    def _is_in_dependency(self, symbol: Symbol) -> bool:
        namespace = _namespace_of(symbol.qualified_name)
        is_listed = namespace in self._listed_libraries(symbol.language)
        return is_listed or namespace in self._imported_libraries(symbol.path)

    def _find_listed_libraries(self, language: str) -> set[str]:
        listings = [
            file.path
            for names in conventions_of(language).dependency_files
            for file in self._index.indexed_files
            if names.fullmatch(posixpath.basename(file.path))
        ]
        layout = Layout("", listings, lambda path: "\n".join(self._lines_of(path)))
        ecosystems = [each for each in ECOSYSTEMS if each.family == language]
        manifests = (each.read(layout, path) for each in ecosystems for path in listings)
        return {_namespace_of(each.name) for found in manifests for each in found.requirements}

    def _find_imported_libraries(self, path: str) -> set[str]:
        return set(map(_namespace_of, outside_modules(self._index, path)))


def _namespace_of(name: str) -> str:
    """Its first part, spelt so that `will_paginate/array` and `WillPaginate.Page` agree."""
    return re.split(r"[-./]", name, maxsplit=1)[0].replace("_", "").lower()


def _modifiers(symbol: Symbol) -> str:
    """The signature up to the first place where the name stands as a word of its own."""
    signature, start = symbol.signature, -1
    while (start := signature.find(symbol.name, start + 1)) >= 0:
        end = start + len(symbol.name)
        if not (signature[start - 1 : start].isalnum() or signature[end : end + 1].isalnum()):
            return signature[:start]
    return signature
