"""The registered repositories that one depends on, found without opening any of the others."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from pathlib import Path
from weakref import WeakKeyDictionary

from symscout.core.memory import Memo
from symscout.core.relations import grouped
from symscout.indexer.reading import manifest_text
from symscout.languages.ecosystems import ECOSYSTEMS
from symscout.multirepo.dependencies.likely_packages import likely_packages
from symscout.multirepo.dependencies.linked_repository import (
    Declared,
    Identity,
    LinkedRepository,
    Package,
    is_sample,
)
from symscout.multirepo.dependencies.mounts import Dependencies, Mount
from symscout.multirepo.dependencies.package_index import PackageIndex
from symscout.multirepo.dependencies.versions import is_specific, satisfies
from symscout.multirepo.other_repositories import OtherRepositories, OtherRepository
from symscout.storage.registrations import Registration
from symscout.storage.snapshot import Snapshot
from symscout.view.context import Context
from symscout.workspace.location import repository_id

_copies: WeakKeyDictionary[Snapshot, LinkedRepository] = WeakKeyDictionary()


def _linked(known: Registration, index: Snapshot, read: Callable[[str], str]) -> LinkedRepository:
    if index not in _copies:
        _copies[index] = LinkedRepository(known, index, read)
    return _copies[index]


def linked_repository(context: Context) -> LinkedRepository:
    """The request's own repository."""
    root = context.root
    read = partial(manifest_text, root, context.settings.max_file_bytes)
    return _linked(Registration(repository_id(root), root), context.index.own, read)


def linked_other(other: OtherRepository) -> LinkedRepository:
    read = partial(manifest_text, other.registration.root, other.max_file_bytes)
    return _linked(other.registration, other.index, read)


class Checkouts:
    """It lasts for one attempt at a request."""

    def __init__(self, context: Context, others: OtherRepositories) -> None:
        self._context, self.others = context, others
        self.mounts = Memo[OtherRepository, Mount](_mount)
        self._publishers = Memo[str, dict[Identity, list[Registration]]](self._find_publishers)
        self._dependencies: dict[str, Dependencies] = {}
        # Those that an editable install or a link leads to.
        self._installed: dict[Registration, None] = {}

    @cached_property
    def _user(self) -> LinkedRepository:
        return linked_repository(self._context)

    def follow_link(self, folder: Path) -> bool:
        """Whether a real path lies in a registered repository, which then is a dependency."""
        holding = [known for known in self.others.registered if folder.is_relative_to(known.root)]
        if not holding or folder.is_relative_to(self.others.root):
            return False
        if (known := max(holding, key=lambda each: each.root)) not in self._installed:
            self._installed[known] = None
            self._dependencies.clear()
        return True

    def serves(self, family: str) -> bool:
        """Whether a manifest requires a package that one of them seems to publish."""
        return bool(self.others.registered and any(self._required(self._user, family)))

    def dependencies(self, family: str) -> Dependencies:
        """Those that it requires, and that they require in turn. This opens them."""
        if family not in self._dependencies:
            chosen = [self.mounts[each] for each in self.others.open(self._installed)]
            level = [self._user, *(mount.repository for mount in chosen)]
            while level:
                required = [each for user in level for each in self._required(user, family)]
                self.others.open(known for _, candidates in required for known in candidates)
                before = len(chosen)
                for declared, candidates in required:
                    if not any(declared.identity in mount.repository.own for mount in chosen):
                        chosen += self._best(declared, candidates)
                level = [mount.repository for mount in chosen[before:]]
            index = PackageIndex([self._user, *(mount.repository for mount in chosen)])
            self._dependencies[family] = Dependencies(self._user, chosen, index)
        return self._dependencies[family]

    def version_notice(self, other: OtherRepository, path: str, family: str) -> str:
        """What to say of a file whose checkout may not be the version that is required."""
        package = self.mounts[other].repository.package_of(path, family)
        if package is None or other.registration in self._installed:
            return ""
        about_it = [each for each in self._user.declared if each.identity == package.identity]
        for declared in [each for each in about_it if not is_sample(each.manifest)] or about_it:
            wanted = declared.requirement.version
            if is_specific(wanted) and not _fits(package, declared):
                has = f"is version {package.version}" if package.version else "states no version"
                return (
                    f"{package.name} is read from the registered checkout {other.registration.root}"
                    f", which {has}; {declared.manifest} requires {wanted}."
                )
        return ""

    def _required(
        self, user: LinkedRepository, family: str
    ) -> Iterator[tuple[Declared, list[Registration]]]:
        for declared in user.declared:
            # What a dependency needs only for its own development is not installed with it.
            is_needed = user is self._user or not declared.requirement.group
            is_outside = (
                declared.identity not in user.own and declared.identity not in self._user.own
            )
            if is_needed and is_outside and declared.ecosystem.family == family:
                candidates = self._publishers[family].get(declared.identity)
                yield from [(declared, candidates)] if candidates else []

    def _find_publishers(self, family: str) -> dict[Identity, list[Registration]]:
        return grouped(
            (identity, known)
            for ecosystem in ECOSYSTEMS
            if ecosystem.family == family
            for known in self.others.registered
            for paths in [self.others.paths_of(known)]
            for identity in likely_packages(known.root, paths, ecosystem).published
        )

    def _best(self, declared: Declared, candidates: list[Registration]) -> list[Mount]:
        """Of several checkouts of a package: one of the right version, and then the nearest."""

        def preference(pair: tuple[Mount, Package]) -> tuple[bool, int]:
            root = pair[0].repository.registration.root
            return _fits(pair[1], declared), sum(map(root.is_relative_to, self.others.root.parents))

        publishing = [
            (mount, package)
            for other in self.others.open(candidates)
            for mount in [self.mounts[other]]
            for package in mount.repository.packages
            if package.identity == declared.identity
        ]
        return [max(publishing, key=preference)[0]] if publishing else []


def _mount(other: OtherRepository) -> Mount:
    return Mount(linked_other(other), other.cite(""), other.offset)


def _fits(package: Package, declared: Declared) -> bool:
    return bool(satisfies(package.version, declared.requirement.version, package.ecosystem.name))
