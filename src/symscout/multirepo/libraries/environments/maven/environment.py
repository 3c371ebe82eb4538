"""Find the source of a class among the jars that a repository's projects are compiled with."""

import os
import posixpath
from collections import Counter
from functools import cached_property, lru_cache

from symscout.core.memory import Memo
from symscout.core.paths import folders_above
from symscout.core.relations import grouped
from symscout.indexer.resolution.resolver import Resolver
from symscout.languages.imports import Layout, Target
from symscout.languages.packages import first
from symscout.languages.supported.java.manifests import MAVEN
from symscout.multirepo.libraries.archives import ArchiveSource
from symscout.multirepo.libraries.environments.base import Environment, Project
from symscout.multirepo.libraries.environments.folders import UserFolders, metadata_text, real
from symscout.multirepo.libraries.environments.maven import gradle
from symscout.multirepo.libraries.environments.maven.caches import Artifact, Caches, Roots
from symscout.multirepo.libraries.environments.maven.classpaths import Classpaths, Jar
from symscout.multirepo.libraries.environments.maven.declarations import (
    classes_in,
    declarations_in,
)
from symscout.multirepo.libraries.environments.maven.java_lang import JavaLang
from symscout.multirepo.libraries.library import Library, read_citation
from symscout.multirepo.libraries.sources import EmptySource
from symscout.system.files import file_version


class MavenEnvironment(Environment):
    ecosystem = MAVEN

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._user = UserFolders(project.variables)
        self._declaring = Memo[str, list[str]](self._find_declaring)

    def libraries(self) -> list[Library]:
        return [*self._jdk, *self._by_artifact.values()]

    def find(self, name: str, version: str) -> list[Library]:
        return self._by_label.get(f"{name}@{version}", [])

    def is_direct(self, library: Library) -> bool:
        return library in self._direct

    def _is_present(self, required: str) -> bool:
        return self._without_group(required) in self._present

    @cached_property
    def _present(self) -> set[str]:
        """Without groups, which a manifest may inherit or give as a property."""
        own = (manifest.name for manifest in self._own_manifests.values())
        return set(map(self._without_group, [*own, *(each.name for each in self._by_artifact)]))

    def _without_group(self, coordinates: str) -> str:
        return self.ecosystem.canonical(coordinates).rpartition(":")[2]

    def locate(self, module: str, importer: str) -> Target:
        return Target(namespace=module)

    def files_declaring(self, name: str) -> list[str]:
        return self._declaring[name]

    def refiner(self, resolver: Resolver) -> JavaLang | None:
        return JavaLang(resolver) if self._jdk else None

    def reachable(self, user: str, paths: list[str]) -> list[str]:
        """Each project has its own version of a library, and takes a class from the first jar."""
        held = grouped((_label(path), path) for path in paths)
        return next((held[label] for label in self._classpath_of(user) if label in held), paths)

    def are_conflicting(self, one: str, other: str) -> bool:
        return _label(one) != _label(other)

    def _classpath_of(self, path: str) -> list[str]:
        if path in self.project.layout.paths:
            return next((self._labels[f] for f in folders_above(path) if f in self._labels), [])
        own = _label(path)
        return [own, *next((each for each in self._labels.values() if own in each), ())]

    def _find_declaring(self, name: str) -> list[str]:
        steps = name.split(".")
        outers = [".".join(steps[:count]) for count in range(len(steps), 1, -1)]
        if not outers:
            return []
        libraries = self._jdk if steps[0] == "java" else self.libraries()
        found = [
            library.cite(path)
            for library in libraries
            if isinstance(library.source, ArchiveSource)
            for path in declarations_in(library.source.archive).files(outers)
        ]
        if not found and steps[0] != "java" and (reason := self._why_not_followed(name)):
            self.project.warn(reason)
        return found

    def _why_not_followed(self, name: str) -> str:
        """Why a name that no source declares cannot be followed, if it is a dependency's."""
        if self._jars and not self._by_artifact:
            is_theirs = name.startswith(tuple(f"{each.group}." for each in self._jars))
            return "No dependency is downloaded, so none is followed. Build first." * is_theirs
        for artifact, library in self._by_artifact.items():
            _, classes, sources, _ = self._jars[artifact]
            if _is_readable(library) or not classes:
                continue
            if name in classes_in(classes, file_version(classes)):
                state = "a damaged" if sources else "no"
                return f"{library.label} has {state} source jar. {self._how_to_get_sources}"
        return ""

    @property
    def _how_to_get_sources(self) -> str:
        if self.project.layout.named("pom.xml"):
            return "`mvn dependency:sources` downloads them."
        return (
            "Have your IDE download sources, or apply Gradle's `eclipse` plugin and run that task."
        )

    @cached_property
    def _by_project(self) -> dict[str, list[Jar]]:
        layout = self.project.layout
        manifests = tuple((p, layout.read(p)) for p in layout.with_suffix("pom.xml", *gradle.FILES))
        kept = _kept_classpaths(Roots.of(self._user), manifests)
        if not kept or not kept[0].caches.is_unchanged:
            texts = dict(manifests)
            only_manifests = Layout(layout.name, texts, lambda path: texts.get(path, ""))
            kept[:] = [Classpaths(only_manifests, Caches(Roots.of(self._user)))]
        return kept[0].by_project

    @cached_property
    def _jars(self) -> dict[Artifact, Jar]:
        jars = [jar for each in self._by_project.values() for jar in each]
        return {jar.artifact: jar for jar in sorted(jars, key=lambda jar: jar.is_direct)}

    @cached_property
    def _by_artifact(self) -> dict[Artifact, Library]:
        """A library is named as its jar is, unless that would give two the same name."""
        namesakes = Counter(name for _, name in {artifact.module for artifact in self._jars})
        found = {}
        for artifact, (_, classes, sources, _) in self._jars.items():
            group, name, version = artifact
            name = name if namesakes[name] == 1 else f"{group}/{name}"
            if place := sources or classes:
                source = ArchiveSource(place, _is_exposed) if sources else EmptySource(place)
                found[artifact] = Library(MAVEN.name, name, version, source)
        return found

    @cached_property
    def _by_label(self) -> dict[str, list[Library]]:
        return grouped((each.label, each) for each in self.libraries())

    @cached_property
    def _direct(self) -> set[Library]:
        return {each for key, each in self._by_artifact.items() if self._jars[key].is_direct}

    @cached_property
    def _labels(self) -> dict[str, list[str]]:
        """Each project's libraries, in the order of its class path."""
        present = self._by_artifact
        return {
            folder: [present[jar.artifact].label for jar in jars if jar.artifact in present]
            for folder, jars in self._by_project.items()
        }

    @cached_property
    def _jdk(self) -> list[Library]:
        for home in map(real, self._user.listed("JAVA_HOME")):
            version = first(r'^JAVA_VERSION="([\w.]+)', metadata_text(home / "release"))
            for archive in home / "lib/src.zip", home / "src.zip":
                if version and os.path.isfile(archive):
                    source = ArchiveSource(real(archive), _is_exposed)
                    return [Library(MAVEN.name, "jdk", version, source, True)]
        return []


@lru_cache(maxsize=8)
def _kept_classpaths(_roots: Roots, _manifests: object) -> list[Classpaths]:
    """A place for what was last worked out from these."""
    return []


def _is_readable(library: Library) -> bool:
    return isinstance(library.source, ArchiveSource) and bool(library.source.archive.members)


def _is_exposed(path: str) -> bool:
    return posixpath.splitext(path)[1] in (".java", ".kt", ".scala", ".md")


def _label(path: str) -> str:
    return cited.label if (cited := read_citation(path)) else ""
