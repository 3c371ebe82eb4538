"""Put other repositories' files in folders beside one's own, and follow imports between them.

The ordinary resolver does the rest, so aliases, re-exports, receivers' types and inheritance work
as they do within a repository.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from symscout.core.facts import Interface
from symscout.core.files import Role
from symscout.core.memory import Memo
from symscout.indexer.resolution.modules import Module, RuleOf, Unpacked
from symscout.languages.imports import AutoImport, ImportRule, Layout, ProjectImport, Target
from symscout.languages.packages import beside
from symscout.languages.registry import SEMANTICS
from symscout.languages.semantics import Semantics
from symscout.multirepo.dependencies.linked_repository import LinkedRepository
from symscout.multirepo.dependencies.links import is_internal
from symscout.multirepo.dependencies.package_index import PackageIndex
from symscout.storage.database import key_range


class Mount:
    def __init__(self, repository: LinkedRepository, folder: str, offset: int) -> None:
        """`folder` goes before its paths, and `offset` is added to its keys."""
        self.repository, self.folder, self.offset = repository, folder, offset
        self.rules = Memo[type[ImportRule], ImportRule](lambda kind: kind(self._layout))

    def modules(self, family: str, unpacked: Unpacked) -> Iterator[Module]:
        """Of a repository in a folder, only the files that its packages ship."""
        for file_id, packed in self.repository.packed_interfaces(family).items():
            file = self.repository.files[file_id]
            if not self.folder or self.repository.package_of(file.path, family):
                yield Module(
                    self.offset + key_range(file_id)[0],
                    self.folder + file.path,
                    SEMANTICS[file.language],
                    Role.TEST in file.role,
                    packed,
                    unpacked,
                )

    @cached_property
    def _layout(self) -> Layout:
        own, size = self.repository.layout, len(self.folder)
        paths = {self.folder + path for path in own.paths}
        return Layout(own.name, paths, lambda path: own.read(path[size:]), self._heading)

    def _heading(self, path: str) -> Interface:
        return self.repository.heading(path.removeprefix(self.folder))


class Dependencies:
    """One repository, and the mounted ones that it depends on."""

    def __init__(
        self, user: LinkedRepository, mounts: Sequence[Mount], package_index: PackageIndex
    ) -> None:
        self.user, self.mounts, self._package_index = user, mounts, package_index

    def locate(self, semantics: Semantics, module: str, home: Mount | None) -> Target | None:
        """What an import names in another repository than the importer's `home`."""
        if not self.mounts:
            return None
        importer = home.repository if home else self.user
        matches = self._package_index.match(importer, semantics.family, module)
        found = (
            # As a file beside the manifest, or in its `src`, would import it.
            mount.rules[semantics.imports].locate(
                address, mount.folder + beside(package.manifest, file)
            )
            for mount in self.mounts
            for package, address in matches
            if package.publisher is mount.repository
            for file in ("_", "src/_")
        )
        return next(filter(None, found), None)


class CrossRepoImports(ImportRule, ABC):
    """Follows each repository's own rule, and where that fails leads into another's package."""

    def __init__(self, own: ImportRule, semantics: Semantics) -> None:
        """`own` is the rule for the files that are in no mount."""
        super().__init__(own.layout)
        self._own, self._semantics = own, semantics

    @abstractmethod
    def mount_of(self, path: str) -> Mount | None: ...

    @abstractmethod
    def locate_outside(self, module: str, importer: str) -> Target | None:
        """What an import names, if the importer's repository does not have it."""

    @abstractmethod
    def mounts(self) -> Sequence[Mount]:
        """Those that any import has led to so far."""

    def _rule(self, path: str) -> ImportRule:
        mount = self.mount_of(path)
        return mount.rules[self._semantics.imports] if mount else self._own

    def _shared_rule(self, *paths: str) -> ImportRule | None:
        """A rule can only compare the files of its own repository."""
        rules = set(map(self._rule, paths))
        return rules.pop() if len(rules) == 1 else None

    def locate(self, module: str, importer: str) -> Target | None:
        own = self._rule(importer).locate(module, importer)
        return own if is_internal(own) else self.locate_outside(module, importer) or own

    def submodule(self, path: str, name: str) -> Target | None:
        return self._rule(path).submodule(path, name)

    def other_sources(self, path: str, name: str) -> Iterable[Target]:
        return self._rule(path).other_sources(path, name)

    def passing_on(self, path: str, name: str) -> list[Target] | None:
        return self._rule(path).passing_on(path, name)

    def auto_imports(self, name: str, importer: str) -> list[AutoImport]:
        return self._rule(importer).auto_imports(name, importer)

    def project_imports(self, path: str) -> Sequence[ProjectImport]:
        return self._rule(path).project_imports(path)

    def bound_name(self, target: Target) -> str | None:
        rules = (self._own, *(mount.rules[self._semantics.imports] for mount in self.mounts()))
        return next(filter(None, (rule.bound_name(target) for rule in rules)), None)

    def reachable(self, user: str, paths: list[str], name: str) -> list[str]:
        rule = self._shared_rule(user, *paths)
        return rule.reachable(user, paths, name) if rule else paths

    def can_reach(self, user: str, path: str) -> bool:
        rule = self._shared_rule(user, path)
        return rule is None or rule.can_reach(user, path)

    def are_conflicting(self, one: str, other: str) -> bool:
        rule = self._shared_rule(one, other)
        return rule is not None and rule.are_conflicting(one, other)


def cached_rules(make: RuleOf) -> RuleOf:
    """Make one rule for all the modules whose language has the same kind of rule."""
    rules: dict[type[ImportRule], ImportRule] = {}

    def rule_of(module: Module) -> ImportRule:
        kind = module.semantics.imports
        if kind not in rules:
            rules[kind] = make(module)
        return rules[kind]

    return rule_of
