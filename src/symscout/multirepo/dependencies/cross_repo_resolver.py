"""Resolve one repository's uses together with the interfaces of those that it depends on.

Each library's files are mounted in a folder of their own, and the ordinary resolver does the rest,
so aliases, re-exports, receivers' types and inheritance work as they do within a repository.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from symscout.core.deadline import Deadline
from symscout.core.edges import EdgeKind, Reason
from symscout.core.facts import Interface
from symscout.core.files import Role
from symscout.core.symbols import POSITION_BITS, Kind
from symscout.core.words import fold
from symscout.indexer.resolution.edges import edges_of
from symscout.indexer.resolution.modules import Entity, Module, RuleOf, Unpacked
from symscout.indexer.resolution.program import Program
from symscout.indexer.resolution.resolver import Resolver
from symscout.languages.imports import ImportRule, Layout, Target
from symscout.languages.packages import beside
from symscout.languages.registry import SEMANTICS
from symscout.multirepo.dependencies.linked_repository import LinkedRepository, Package
from symscout.multirepo.dependencies.links import Use, is_internal, places
from symscout.multirepo.dependencies.package_index import PackageIndex
from symscout.storage.database import key_range
from symscout.storage.snapshot import Snapshot

# A mount's number goes above the keys of its own index.
_MOUNT_SHIFT = 52


@dataclass(frozen=True)
class Subject:
    """What is asked about: whole packages, or some definitions in one."""

    packages: Sequence[Package]
    # In the publisher's index; empty for all.
    keys: frozenset[int] = frozenset()
    # Of one symbol, for the uses that may be of anything so named.
    name: str = ""


@dataclass
class _Mount:
    repository: LinkedRepository
    folder: str
    heading: Callable[[str], Interface]
    _rules: dict[type[ImportRule], ImportRule] = field(default_factory=dict)

    def rule(self, kind: type[ImportRule]) -> ImportRule:
        if kind not in self._rules:
            own, size = self.repository.layout, len(self.folder)
            paths = {self.folder + path for path in own.paths}
            self._rules[kind] = kind(
                Layout(own.name, paths, lambda path: own.read(path[size:]), self.heading)
            )
        return self._rules[kind]


class _CrossRepoImports(ImportRule):
    """Follows each repository's own rule, and where that fails leads into another's package."""

    def __init__(
        self,
        kind: type[ImportRule],
        family: str,
        mounts: Sequence[_Mount],
        package_index: PackageIndex,
    ) -> None:
        self._kind, self._family = kind, family
        self._mounts, self._package_index = mounts, package_index

    def _mount_of(self, path: str) -> _Mount:
        return next(mount for mount in reversed(self._mounts) if path.startswith(mount.folder))

    def locate(self, module: str, importer: str) -> Target | None:
        home = self._mount_of(importer)
        own = home.rule(self._kind).locate(module, importer)
        matches = (
            []
            if is_internal(own)
            else self._package_index.match(home.repository, self._family, module)
        )
        in_other_repos = (
            # As a file beside the manifest, or in its `src`, would import it.
            mount.rule(self._kind).locate(address, mount.folder + beside(package.manifest, file))
            for mount in self._mounts
            for package, address in matches
            if package.publisher is mount.repository
            for file in ("_", "src/_")
        )
        return next(filter(None, in_other_repos), own)

    def submodule(self, path: str, name: str) -> Target | None:
        return self._mount_of(path).rule(self._kind).submodule(path, name)

    def bound_name(self, target: Target) -> str | None:
        names = (mount.rule(self._kind).bound_name(target) for mount in self._mounts)
        return next(filter(None, names), None)


def _import_rules(mounts: Sequence[_Mount], package_index: PackageIndex) -> RuleOf:
    rules: dict[type[ImportRule], ImportRule] = {}

    def rule_of(module: Module) -> ImportRule:
        kind, family = module.semantics.imports, module.semantics.family
        if kind not in rules:
            rules[kind] = _CrossRepoImports(kind, family, mounts, package_index)
        return rules[kind]

    return rule_of


class CrossRepoResolver:
    def __init__(
        self, repositories: Sequence[LinkedRepository], family: str, package_index: PackageIndex
    ) -> None:
        """The first member is the user, the second the publisher, and any others lie between."""
        self._user, self._publisher, *_ = repositories
        self._family = family
        mounts = [
            _Mount(each, f"<{n}>/" if n else "", self._heading)
            for n, each in enumerate(repositories)
        ]
        self._folder = mounts[1].folder
        unpacked = Unpacked()
        modules = [m for n, mount in enumerate(mounts) for m in self._modules(n, mount, unpacked)]
        self._program = Program(modules, unpacked)
        self._resolver = Resolver(self._program, _import_rules(mounts, package_index))

    def _heading(self, path: str) -> Interface:
        return self._program.heading(path)

    def _modules(self, number: int, mount: _Mount, unpacked: Unpacked) -> Iterator[Module]:
        repository = mount.repository
        for file_id, packed in repository.packed_interfaces(self._family).items():
            file = repository.files[file_id]
            if not number or repository.package_of(file.path, self._family):
                yield Module(
                    (number << _MOUNT_SHIFT) + key_range(file_id)[0],
                    mount.folder + file.path,
                    SEMANTICS[file.language],
                    Role.TEST in file.role,
                    packed,
                    unpacked,
                )

    def uses(self, index: Snapshot, subject: Subject, deadline: Deadline) -> Iterator[Use]:
        """The user's references to the subject. `index` is the user's."""
        for file_id in self._user.packed_interfaces(self._family):
            deadline.check()
            module = self._program.modules[self._user.files[file_id].path]
            edges = edges_of(self._resolver, module, index.graph.uses(file_id))
            self._resolver.forget(module)
            for (key, kind, reason, _, name), sites in edges.items():
                if key is not None:
                    found = self._target(key - (1 << _MOUNT_SHIFT), subject)
                else:
                    is_alike = reason is Reason.SAME_NAME and name == subject.name
                    found = (subject.packages[0], None) if is_alike else None
                if not found:
                    continue
                for place in places(file_id, b"".join(sites)):
                    yield Use(module.path, *place, EdgeKind(kind), reason, *found)

    def _target(self, key: int, subject: Subject) -> tuple[Package, str | None] | None:
        """The package and the id of what has this key, if it is part of the subject."""
        file = self._publisher.files.get(key >> POSITION_BITS)
        if file is None or (subject.keys and key not in subject.keys):
            return None
        package = self._publisher.package_of(file.path, self._family)
        if package not in subject.packages:
            package = next((each for each in subject.packages if each.lists(file.path)), None)
        if package is None:
            return None
        module = self._program.modules[self._folder + file.path]
        if not (entity := module.entity(key % (1 << POSITION_BITS))):
            return package, file.path
        if not subject.keys and self._is_shared(entity, package):
            return None
        return package, f"{file.path}::{entity.declaration.qualified_name}"

    def _is_shared(self, entity: Entity, package: Package) -> bool:
        """Where names are global, a package may add to a type or module that is not its own."""
        semantics, name = entity.module.semantics, entity.declaration.qualified_name
        if not semantics.global_names:
            return False
        # What a package defines itself lies in a file or folder named after it.
        is_named = fold(name.partition(".")[0]) in fold(entity.module.path)
        is_open = package.ecosystem.reopens_types and entity.kind in (Kind.MODULE, Kind.CLASS)
        return (
            name in semantics.builtins
            or (is_open and not is_named)
            or any(not other.key >> _MOUNT_SHIFT for other in self._program.named(entity.full_name))
        )
