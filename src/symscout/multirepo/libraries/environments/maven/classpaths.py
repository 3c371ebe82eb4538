"""Work out which artifacts a project is compiled with, from its manifests and the POMs on disk."""

import posixpath
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from symscout.core.memory import Memo
from symscout.core.paths import joined
from symscout.core.relations import breadth_first
from symscout.languages.imports import Layout
from symscout.languages.supported.java.imports import JvmImports
from symscout.multirepo.libraries.environments.folders import metadata_text
from symscout.multirepo.libraries.environments.maven.caches import Artifact, Caches, version_order
from symscout.multirepo.libraries.environments.maven.gradle import SCRIPTS, Build, read_build
from symscout.multirepo.libraries.environments.maven.poms import (
    Dependency,
    Model,
    Models,
    Module,
    Pom,
    by_module,
    read_pom,
    with_defaults,
)
from symscout.system.files import file_version

PROJECT_FILES = ("pom.xml", *SCRIPTS)
_PASSED_ON = ("", "compile", "runtime")


class Jar(NamedTuple):
    artifact: Artifact
    classes: Path | None
    sources: Path | None
    is_direct: bool


class Classpaths:
    """It outlasts a request, for as long as the manifests and the caches are unchanged."""

    def __init__(self, layout: Layout, caches: Caches) -> None:
        self._layout, self.caches = layout, caches
        self._models = Models(Memo[Artifact, Pom | None](self._pom_of).__getitem__)
        self._jar = Memo[Artifact, tuple[Path | None, Path | None]](
            lambda each: (caches.file(each, ".jar"), caches.file(each, "-sources.jar"))
        )
        manifests = (path for name in PROJECT_FILES for path in layout.named(name))
        # By each project's folder, nearest dependencies first.
        self.by_project: dict[str, list[Jar]] = {}
        for path in manifests:
            self.by_project.setdefault(posixpath.dirname(path), []).extend(self._jars(path))

    @cached_property
    def _own_poms(self) -> dict[str, Pom]:
        return {path: read_pom(self._layout.read(path)) for path in self._layout.named("pom.xml")}

    @cached_property
    def _own_modules(self) -> dict[Module, Pom]:
        return {pom.artifact.module: pom for pom in self._own_poms.values()}

    def _pom_of(self, artifact: Artifact) -> Pom | None:
        if own := self._own_modules.get(artifact.module):
            return own
        file = self.caches.file(artifact, ".pom")
        return _cached_pom(file, file_version(file)) if file else None

    def _jars(self, manifest: str) -> list[Jar]:
        if pom := self._own_poms.get(manifest):
            model = self._models.completed(pom)
            found = self._reached(model, {})
        else:
            model, found = self._of_gradle(manifest)
        direct = by_module(model.dependencies)
        return [
            Jar(each, *self._jar[each], each.module in direct)
            for each in found
            if each.module not in self._own_modules
        ]

    def _of_gradle(self, script: str) -> tuple[Model, list[Artifact]]:
        """Gradle takes the highest version that is asked for, where Maven takes the nearest."""
        own, *siblings = (self._builds[each] for each in breadth_first(script, self._required_by))
        required = [each for build in (own, *siblings) for each in build.required]
        managed: dict[Module, Dependency] = {}
        for bill in (each for each in required if each.version and not self._jar[each][0]):
            managed = self._models.of(bill, own.properties).managed | managed
        needed = [with_defaults(Dependency(each), managed) for each in required]
        model = Model(needed[: len(own.required)], managed)
        if own.locked:
            return model, own.locked
        highest: dict[Module, Artifact] = {}
        self._reached(Model(needed, managed), highest)
        raised = managed | {module: Dependency(each) for module, each in highest.items()}
        needed = [Dependency(highest.get(each.artifact.module, each.artifact)) for each in needed]
        return model, self._reached(Model(needed, raised), {})

    @cached_property
    def _builds(self) -> Memo[str, Build]:
        return Memo(lambda script: read_build(self._layout, script))

    @cached_property
    def _rule(self) -> JvmImports:
        return JvmImports(self._layout)

    def _required_by(self, script: str) -> Iterable[str]:
        folders = self._rule.local_dependencies(script)
        return self._layout.existing(joined(each, name) for each in folders for name in SCRIPTS)

    def _reached(self, model: Model, highest: dict[Module, Artifact]) -> list[Artifact]:
        """Breadth first, so that the nearest version wins. The highest of each is noted too."""
        chosen: dict[Module, Artifact] = {}
        pending = list(model.dependencies)
        # The list grows as it is walked.
        for wanted in pending:
            artifact = self.caches.with_exact_version(wanted.artifact)
            rivals = artifact, highest.get(artifact.module, artifact)
            highest[artifact.module] = max(rivals, key=lambda each: version_order(each.version))
            if artifact.module not in chosen:
                chosen[artifact.module] = artifact
                pending += self._passed_on(artifact, wanted.exclusions, model.managed)
        return list(chosen.values())

    def _passed_on(
        self, artifact: Artifact, excluded: frozenset[Module], managed: Mapping[Module, Dependency]
    ) -> Iterable[Dependency]:
        """The project's own dependency management overrides what its dependencies ask for."""
        for each in self._models.of(artifact).dependencies:
            group, name = module = each.artifact.module
            is_excluded = excluded & {module, (group, "*"), ("*", name), ("*", "*")}
            if each.scope in _PASSED_ON and not each.is_optional and not is_excluded:
                override = managed.get(module, each)
                exclusions = excluded | each.exclusions | override.exclusions
                version = override.artifact.version or each.artifact.version
                yield Dependency(Artifact(group, name, version), exclusions=exclusions)


@lru_cache(maxsize=4096)
def _cached_pom(file: Path, _version: object) -> Pom:
    return read_pom(metadata_text(file))
