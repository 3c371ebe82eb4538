"""The import rule of languages whose names are global within a project and its dependencies."""

import posixpath
from collections.abc import Iterable
from functools import cache, cached_property
from typing import ClassVar

from symscout.core.paths import closest, folders_above
from symscout.core.relations import breadth_first, grouped
from symscout.languages.imports import ImportRule, Layout, digest
from symscout.languages.inclusions import LoadedFiles
from symscout.languages.packages import Ecosystem, Manifest, declared_by


class ProjectRule(ImportRule):
    """A project is known by its folder. Sibling projects may each define the same full name."""

    ecosystem: ClassVar[Ecosystem]
    # How the paths of the manifests that make a folder a project end.
    project_files: ClassVar[tuple[str, ...]]

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self.project_of = cache(self._project_of)
        self.loaded = LoadedFiles(self)
        self._direct = cache(self._direct_dependencies)
        self._tiers = cache(self._dependency_tiers)

    def local_dependencies(self, manifest: str) -> Iterable[str]:
        """The folders of the projects that a manifest names otherwise than as packages."""
        return ()

    def reachable(self, user: str, paths: list[str], name: str) -> list[str]:
        tiers = self._tiers(self.project_of(user))
        found = ([path for path in paths if self.project_of(path) in tier] for tier in tiers)
        return next(filter(None, found), paths)

    def can_reach(self, user: str, path: str) -> bool:
        home = self.project_of(path)
        return home not in self.projects or home in self._tiers(self.project_of(user))[-1]

    def nearest_in_project(self, user: str, paths: list[str]) -> list[str]:
        """One project may build several variants, each from a folder of its own."""
        return closest(paths, user) if len(set(map(self.project_of, paths))) == 1 else paths

    def are_conflicting(self, one: str, other: str) -> bool:
        return self.project_of(one) != self.project_of(other)

    def configuration(self, path: str) -> str:
        return self._configuration

    @cached_property
    def _configuration(self) -> str:
        return digest([(folder, self._direct(folder)) for folder in self.projects])

    @cached_property
    def projects(self) -> dict[str, dict[str, Manifest]]:
        """By folder, then by the manifest's path."""
        found: dict[str, dict[str, Manifest]] = {}
        for path in self.layout.with_suffix(*self.project_files):
            manifest = declared_by(self.ecosystem, self.layout, path)
            found.setdefault(posixpath.dirname(path), {})[path] = manifest
        return found

    def _project_of(self, path: str) -> str:
        """A folder with a `src` of its own counts too: one build script may define many."""
        above = next((folder for folder in folders_above(path) if folder in self.projects), "")
        before, has_sources, _ = f"/{path[len(above) :].lstrip('/')}".partition("/src/")
        return f"{above}{before}".strip("/") if has_sources else above

    def _dependency_tiers(self, project: str) -> list[set[str]]:
        """The project itself, then all that it depends on, directly or not."""
        return [{project}, set(breadth_first(project, self._direct))]

    def _direct_dependencies(self, project: str) -> list[str]:
        if project not in self.projects:
            return [folder for folder in folders_above(project) if folder in self.projects][:1]
        manifests = self.projects[project]
        found = {folder for path in manifests for folder in self.local_dependencies(path)}
        for manifest in manifests.values():
            for wanted in manifest.requirements:
                named = self._by_name.get(self.ecosystem.canonical(wanted.name), [])
                if found.isdisjoint(named):
                    found.update(closest(named, f"{project}/_"))
        return sorted(found)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return grouped(
            (self.ecosystem.canonical(manifest.name), folder)
            for folder, manifests in self.projects.items()
            for manifest in manifests.values()
        )
