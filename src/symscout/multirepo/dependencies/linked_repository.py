"""One repository as the others see it: what it publishes and requires, and its interfaces.

It is a copy, so that no repository's lock is held while another is read.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from symscout.core.facts import Interface
from symscout.core.files import Role
from symscout.core.packed_interface import PackedInterface, unpack_interface
from symscout.core.symbols import TYPES, Kind, qualified
from symscout.indexer.resolution.tree import Tree
from symscout.languages.ecosystems import ecosystem_of
from symscout.languages.packages import MALFORMED, Ecosystem, Requirement, beside
from symscout.languages.registry import SEMANTICS
from symscout.storage.registrations import Registration
from symscout.storage.snapshot import Snapshot

# A package in such a folder is a stand-in or a sample, whatever name it takes.
_UNPUBLISHED = re.compile(
    r"(?i)(?:^|/)_*(?:(?:[\w.]+\.)?tests?|specs?|testdata|e2e|fixtures?|examples?|samples?|demos?"
    r"|playgrounds?|templates?|bench(?:es|marks?)?)_*/"
)
_NAMESAKES = TYPES | {Kind.MODULE}

# A package's ecosystem, and its name in that ecosystem's canonical form.
Identity = tuple[Ecosystem, str]


@dataclass(frozen=True, eq=False)
class Package:
    ecosystem: Ecosystem
    name: str
    # What its imports start with; empty where they name the namespaces that it declares.
    addresses: tuple[str, ...]
    # The rest is known only of one that a registered repository publishes.
    publisher: "LinkedRepository | None" = None
    version: str = ""
    manifest: str = ""
    # How the paths of the files that it ships start.
    sources: tuple[str, ...] = ()

    @property
    def identity(self) -> Identity:
        return self.ecosystem, self.ecosystem.canonical(self.name)

    def lists(self, path: str) -> bool:
        """Whether it names a file among its sources, as one that bundles smaller packages does."""
        return path.startswith(self.sources) and beside(self.manifest, "") not in self.sources


class Declared(NamedTuple):
    ecosystem: Ecosystem
    manifest: str
    requirement: Requirement

    @property
    def identity(self) -> Identity:
        return self.ecosystem, self.ecosystem.canonical(self.requirement.name)


def is_sample(manifest: str) -> bool:
    return bool(_UNPUBLISHED.search(manifest))


def usual_addresses(ecosystem: Ecosystem, name: str) -> tuple[str, ...]:
    return (ecosystem.address(name),) if ecosystem.address else ()


class LinkedRepository:
    def __init__(
        self, registration: Registration, index: Snapshot, read: Callable[[str], str]
    ) -> None:
        """`read` gives a manifest's text."""
        self.registration = registration
        self._read = read
        self.take_files(index)
        self.packages: list[Package] = []
        self.declared: list[Declared] = []
        self.unreadable: list[str] = []
        # A requirement of one of these does not lead out of the repository.
        self.own: set[Identity] = set()
        for path in sorted(self.layout.paths, key=lambda path: (path.count("/"), path)):
            if ecosystem := ecosystem_of(path):
                self._take_in(ecosystem, path)

    def take_files(self, index: Snapshot) -> None:
        """Copy the file table, again whenever the index changes during a request.

        The packages stay as they were first read.
        """
        self.version = index.version
        # A vendored copy of a package would hide the package itself.
        self.files = {
            file_id: file
            for file_id, file in index.files_by_id.items()
            if not (file.skipped or Role.VENDORED in file.role)
        }
        self._packed = index.graph.packed_interfaces(self.files)
        self._ids = {file.path: file_id for file_id, file in self.files.items()}
        self._unpacked: dict[str, dict[int, Interface]] = {}
        self.layout = Tree.of(self.registration.name, self.files.values(), self._read).layout()

    def _take_in(self, ecosystem: Ecosystem, path: str) -> None:
        try:
            manifest = ecosystem.read(self.layout, path)
            self.declared += [Declared(ecosystem, path, each) for each in manifest.requirements]
        except MALFORMED:
            self.unreadable += [] if is_sample(path) else [path]
            return
        package = Package(
            ecosystem,
            manifest.name,
            manifest.addresses or usual_addresses(ecosystem, manifest.name),
            self,
            manifest.version,
            path,
            tuple(beside(path, source) for source in manifest.sources),
        )
        if manifest.name and not is_sample(path) and package.identity not in self.own:
            self.packages.append(package)
            self.own.add(package.identity)

    def packed_interfaces(self, family: str) -> dict[int, bytes]:
        """The interfaces of its files in one family of languages, by file id."""
        return {
            file_id: self._packed[file_id]
            for file_id, file in self.files.items()
            if file_id in self._packed and SEMANTICS[file.language].family == family
        }

    def heading(self, path: str) -> Interface:
        """A file's package and inclusions, which are all that import rules need."""
        if (data := self._packed.get(self._ids.get(path, -1))) is None:
            return Interface()
        packed = PackedInterface(data)
        return Interface(packed.package, inclusions=packed.inclusions)

    def interfaces(self, family: str) -> dict[int, Interface]:
        if family not in self._unpacked:
            packed = self.packed_interfaces(family)
            self._unpacked[family] = {i: unpack_interface(data) for i, data in packed.items()}
        return self._unpacked[family]

    def package_of(self, path: str, family: str) -> Package | None:
        """The package that ships a file: of nested ones, the innermost."""
        shipping = [
            package
            for package in self.packages
            if package.ecosystem.family == family and path.startswith(package.sources)
        ]
        return max(shipping, key=lambda package: package.manifest.count("/"), default=None)

    def namespaces(self, package: Package) -> set[str]:
        """The namespaces that the package's files declare."""
        family = package.ecosystem.family
        return {
            qualified(self._namespace(file_id, interface), inner)
            for file_id, interface in self.interfaces(family).items()
            if self.files[file_id].path.startswith(package.sources)
            for inner in {each.namespace for each in interface.declarations} or {""}
        }

    def _namespace(self, file_id: int, interface: Interface) -> str:
        file = self.files[file_id]
        return SEMANTICS[file.language].imports.package(file.path, interface.package)

    def global_names(self, family: str) -> Iterator[tuple[str, Package | None]]:
        """The full names of its types and modules, and of their namespaces."""
        for file_id, interface in self.interfaces(family).items():
            namespace = self._namespace(file_id, interface)
            package = self.package_of(self.files[file_id].path, family)
            for declaration in interface.declarations:
                if declaration.exported and declaration.kind in _NAMESAKES:
                    yield qualified(namespace, declaration.name_in_package), package
                    yield qualified(namespace, declaration.namespace), package
