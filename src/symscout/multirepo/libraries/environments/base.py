"""What an ecosystem must say about its installed libraries."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import ClassVar, NamedTuple

from symscout.core.facts import Interface
from symscout.core.files import Role
from symscout.indexer.resolution.extended_resolver import Refiner
from symscout.indexer.resolution.resolver import Resolver
from symscout.languages.ecosystems import ecosystem_of
from symscout.languages.imports import Layout, Target
from symscout.languages.packages import Ecosystem, Manifest, Requirement, declared_by
from symscout.languages.roles import record_by_name
from symscout.multirepo.libraries.library import Library, read_citation


class Project(NamedTuple):
    """All that an environment may go by."""

    root: Path
    # The repository's indexed files. Whoever wrote them is not trusted to name other folders.
    layout: Layout
    # The user's environment variables, which are trusted.
    variables: Mapping[str, str]
    # Tells the user why something cannot be followed.
    warn: Callable[[str], None]
    # The package and inclusions of a library's file, by its cited path. This parses the file.
    heading: Callable[[str], Interface]
    # For a link or an editable install that leads to a real path outside the repository: whether
    # that is in a registered repository. If so, locate nothing and warn of nothing, since imports
    # are then followed into that repository.
    follow_link: Callable[[Path], bool]


class Environment(ABC):
    """It lasts for one request. Paths are the repository's own, or those of `Library.cite`."""

    ecosystem: ClassVar[Ecosystem]

    def __init__(self, project: Project) -> None:
        self.project = project

    @abstractmethod
    def libraries(self) -> list[Library]:
        """All that is installed."""

    def find(self, name: str, version: str) -> Iterable[Library]:
        """Override it if one library can be found much sooner than all."""
        return (each for each in self.libraries() if (each.name, each.version) == (name, version))

    def is_direct(self, library: Library) -> bool:
        """Whether a manifest of the repository requires it."""
        return self.ecosystem.canonical(library.name) in self._required

    def missing(self) -> list[str]:
        """What the manifests require that is neither installed nor a part of the repository."""
        return [name for name in sorted(self._required.values()) if not self._is_present(name)]

    def _is_present(self, required: str) -> bool:
        """Override it where a library is not named as a manifest requires it."""
        return self.ecosystem.canonical(required) in self._present

    @cached_property
    def _present(self) -> set[str]:
        named: list[Library | Manifest] = [*self.libraries(), *self._own_manifests.values()]
        return {self.ecosystem.canonical(each.name) for each in named}

    @cached_property
    def _own_manifests(self) -> dict[str, Manifest]:
        layout, ecosystem = self.project.layout, self.ecosystem
        paths = (path for path in layout.paths if ecosystem_of(path) is ecosystem)
        return {path: declared_by(ecosystem, layout, path) for path in paths}

    @cached_property
    def _requirements(self) -> list[tuple[str, Requirement]]:
        """Each with its manifest's path. What a vendored package requires is its own affair."""
        return [
            (path, each)
            for path, manifest in self._own_manifests.items()
            if Role.VENDORED not in record_by_name(path).role
            for each in manifest.requirements
        ]

    @cached_property
    def _required(self) -> dict[str, str]:
        """The names as they are written, by their canonical forms."""
        return {self.ecosystem.canonical(each.name): each.name for _, each in self._requirements}

    def cited(self, path: str) -> tuple[Library, str] | None:
        """The library that has a cited file, and the file's path in it."""
        if citation := read_citation(path):
            for library in self.find(citation.name, citation.version):
                if library.source.has(citation.path):
                    return library, citation.path
        return None

    @abstractmethod
    def locate(self, module: str, importer: str) -> Target | None:
        """What an import names: any in a library, or one of the repository's that leads out."""

    def submodule(self, path: str, name: str) -> Target | None:
        """As `ImportRule.submodule`, for a library's module."""
        return None

    def bound_name(self, target: Target) -> str | None:
        """As `ImportRule.bound_name`, for a target that `locate` gave."""
        return None

    def other_sources(self, path: str, name: str) -> Iterable[Target]:
        """As `ImportRule.other_sources`, for a library's module."""
        return ()

    def passing_on(self, path: str, name: str) -> list[Target] | None:
        """As `ImportRule.passing_on`, for a library's module."""
        return None

    def reachable(self, user: str, paths: list[str]) -> list[str]:
        """As `ImportRule.reachable`, for the files of libraries."""
        return paths

    def are_conflicting(self, one: str, other: str) -> bool:
        """As `ImportRule.are_conflicting`, for the files of libraries."""
        return False

    def files_declaring(self, name: str) -> Iterable[str]:
        """Where names are global: the files that may declare this dotted one."""
        return ()

    def files_extending(self, name: str) -> Iterable[str]:
        """The files that may add members to a type of this bare name, outside its definition."""
        return ()

    def refiner(self, resolver: Resolver) -> Refiner | None:
        """What the language can add to a resolver's answers once its libraries are in view."""
        return None

    def is_routine(self, path: str) -> bool:
        """Whether calls into a file are so common that lists of callees should only name them."""
        return False
