"""Follow an import out of the repository, and from one library's file to another's."""

from collections.abc import Iterable

from symscout.indexer.resolution.modules import Module, RuleOf
from symscout.languages.imports import AutoImport, ImportRule, Layout, Target
from symscout.multirepo.dependencies.links import is_internal
from symscout.multirepo.dependencies.mounts import cached_rules
from symscout.multirepo.libraries.environments.base import Environment
from symscout.multirepo.libraries.following.files import LibraryFiles
from symscout.multirepo.libraries.library import read_citation


class _ImportsWithLibraries(ImportRule):
    """The repository's own rule comes first."""

    def __init__(self, own: ImportRule, environment: Environment, layout: Layout) -> None:
        super().__init__(layout)
        self._own, self._environment = own, environment

    def _is_in_library(self, path: str) -> bool:
        return path.partition("#")[0] not in self.layout.paths and bool(read_citation(path))

    def locate(self, module: str, importer: str) -> Target | None:
        if self._is_in_library(importer):
            return self._environment.locate(module, importer)
        own = self._own.locate(module, importer)
        return own if is_internal(own) else self._environment.locate(module, importer) or own

    def submodule(self, path: str, name: str) -> Target | None:
        rule = self._environment if self._is_in_library(path) else self._own
        return rule.submodule(path, name)

    def other_sources(self, path: str, name: str) -> Iterable[Target]:
        rule = self._environment if self._is_in_library(path) else self._own
        return rule.other_sources(path, name)

    def passing_on(self, path: str, name: str) -> list[Target] | None:
        return self._environment.passing_on(path, name) if self._is_in_library(path) else None

    def auto_imports(self, name: str, importer: str) -> list[AutoImport]:
        return [] if self._is_in_library(importer) else self._own.auto_imports(name, importer)

    def can_reach(self, user: str, path: str) -> bool:
        return self._is_in_library(path) or self._own.can_reach(user, path)

    def bound_name(self, target: Target) -> str | None:
        return self._own.bound_name(target) or self._environment.bound_name(target)

    def reachable(self, user: str, paths: list[str], name: str) -> list[str]:
        if all(map(self._is_in_library, paths)):
            return self._environment.reachable(user, paths)
        is_own = not any(map(self._is_in_library, (user, *paths)))
        return self._own.reachable(user, paths, name) if is_own else paths

    def are_conflicting(self, one: str, other: str) -> bool:
        if (is_in_library := self._is_in_library(one)) != self._is_in_library(other):
            return False
        return (self._environment if is_in_library else self._own).are_conflicting(one, other)


def rules_with_libraries(own: RuleOf, layout: Layout, files: LibraryFiles) -> RuleOf:
    def make(module: Module) -> ImportRule:
        rule, environment = own(module), files.environments.get(module.semantics.family)
        return _ImportsWithLibraries(rule, environment, layout) if environment else rule

    return cached_rules(make)
