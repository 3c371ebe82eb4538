"""Find one repository's uses of the packages of another, by resolving them with both in view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from symscout.core.deadline import Deadline
from symscout.core.edges import EdgeKind, Reason
from symscout.core.symbols import POSITION_BITS, Kind
from symscout.core.words import fold
from symscout.indexer.resolution.edges import edges_of
from symscout.indexer.resolution.modules import Entity, Unpacked
from symscout.indexer.resolution.program import Program
from symscout.indexer.resolution.resolver import Resolver
from symscout.languages.imports import Target
from symscout.languages.semantics import Semantics
from symscout.multirepo.dependencies.linked_repository import LinkedRepository, Package
from symscout.multirepo.dependencies.links import Use, places
from symscout.multirepo.dependencies.mounts import (
    CrossRepoImports,
    Dependencies,
    Mount,
    cached_rules,
)
from symscout.multirepo.dependencies.package_index import PackageIndex
from symscout.storage.snapshot import Snapshot

# A mount's number goes above the keys of its own index.
_MOUNT_SHIFT = 52
# A name that is unique in two repositories is not unique among all of the user's dependencies.
GUESSES = (Reason.ONLY_NAME, Reason.RECEIVER_NAME)


@dataclass(frozen=True)
class Subject:
    """What is asked about: whole packages, or some definitions in one."""

    packages: Sequence[Package]
    # In the publisher's index; empty for all.
    keys: frozenset[int] = frozenset()
    # Of one symbol, for the uses that may be of anything so named.
    name: str = ""


class _Imports(CrossRepoImports):
    def __init__(self, own: Mount, semantics: Semantics, dependencies: Dependencies) -> None:
        super().__init__(own.rules[semantics.imports], semantics)
        self._dependencies = dependencies

    def mounts(self) -> Sequence[Mount]:
        return self._dependencies.mounts

    def mount_of(self, path: str) -> Mount | None:
        return next((mount for mount in self.mounts() if path.startswith(mount.folder)), None)

    def locate_outside(self, module: str, importer: str) -> Target | None:
        return self._dependencies.locate(self._semantics, module, self.mount_of(importer))


class CrossRepoResolver:
    def __init__(
        self, repositories: Sequence[LinkedRepository], family: str, package_index: PackageIndex
    ) -> None:
        """The first member is the user, the second the publisher, and any others lie between."""
        self._user, self._publisher, *_ = repositories
        self._family = family
        own, *mounts = (
            Mount(each, f"<{n}>/" if n else "", n << _MOUNT_SHIFT)
            for n, each in enumerate(repositories)
        )
        self._folder = mounts[0].folder
        dependencies, unpacked = Dependencies(self._user, mounts, package_index), Unpacked()
        modules = [module for mount in (own, *mounts) for module in mount.modules(family, unpacked)]
        self._program = Program(modules, unpacked)
        rule_of = cached_rules(lambda module: _Imports(own, module.semantics, dependencies))
        self._resolver = Resolver(self._program, rule_of)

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
