"""Follow a Go import to a package of the module that the build uses."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from pathlib import Path

from symscout.core.paths import folders_from, joined
from symscout.languages.imports import Target
from symscout.languages.supported.go.imports import folder_of, namespace_of
from symscout.languages.supported.go.manifests import GO_MODULES
from symscout.multirepo.libraries.environments.base import Environment, Project
from symscout.multirepo.libraries.environments.folders import real_from
from symscout.multirepo.libraries.environments.go.build_list import (
    MODULE_FILE,
    Release,
    build_list,
)
from symscout.multirepo.libraries.environments.go.packages import (
    Contents,
    contents_anywhere,
    contents_here,
    is_importable,
)
from symscout.multirepo.libraries.environments.go.places import GoPlaces
from symscout.multirepo.libraries.environments.go.platforms import is_named_for_here
from symscout.multirepo.libraries.environments.scanning import real_below, scanned, text_at
from symscout.multirepo.libraries.library import Library, read_citation
from symscout.multirepo.libraries.sources import FolderSource

_STANDARD = "go"
_SOURCE_OR_DOCS = re.compile(r"(?i)(?:(?<!_test)\.go|\.md|\bgo\.mod)\Z")
_VERSION = re.compile(r"v[\w.+-]+")


class GoEnvironment(Environment):
    ecosystem = GO_MODULES

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._places = GoPlaces(project.variables, project.root)
        self._read = partial(text_at, project.root)
        self._build = cache(partial(build_list, project.layout, self._read))
        self._module = cache(self._find_module)
        self._standard = cache(self._find_standard)
        self._vendored = cache(self._read_vendored)
        self._files = cache(self._list_files)
        self._contents = cache(self._scan)
        self._labelled = cache(self._find_labelled)

    def libraries(self) -> list[Library]:
        found = [self._standard(manifest) for manifest in self._manifests or [""]]
        found += [self._module(m, name) for m in self._manifests for name in self._build(m).modules]
        return list({each.label: each for each in reversed(found) if each}.values())[::-1]

    def find(self, name: str, version: str) -> Iterable[Library]:
        return [found[0]] if (found := self._labelled(name, version)) else []

    def is_direct(self, library: Library) -> bool:
        return library.label in self._direct

    @cached_property
    def _direct(self) -> set[str]:
        """A module that is replaced has the name of its replacement."""
        found = (self._module(m, n) for n in self._required.values() for m in self._built_with(n))
        return {library.label for library in found if library}

    def _is_present(self, required: str) -> bool:
        return super()._is_present(required) or any(
            self._module(manifest, required) or self._is_indexed(manifest, required)
            for manifest in self._built_with(required)
        )

    def _built_with(self, name: str) -> list[str]:
        return [manifest for manifest in self._manifests if name in self._build(manifest).modules]

    def locate(self, module: str, importer: str) -> Target | None:
        manifest = self._manifest_for(importer)
        modules = self._build(manifest).modules
        names = [name for name in folders_from(module) if name in modules]
        places = [(self._module(manifest, name), module[len(name) + 1 :]) for name in names]
        is_standard = "." not in module.partition("/")[0] and not names
        if importer.startswith(f"{_STANDARD}@") or is_standard:
            places = [(self._standard(manifest), module if is_standard else f"vendor/{module}")]
        for library, folder in places:
            if library and self._files(library, folder):
                return Target(namespace=namespace_of(joined(library.label, folder)))
        if is_standard and module != "C" and not self._standard(manifest):
            self.project.warn(
                "Go's standard library was not found, so calls into it are not followed. "
                "Put `go` on PATH, or set GOROOT."
            )
        elif names and not places[0][0] and not self._is_indexed(manifest, names[0]):
            self._explain(names[0], modules[names[0]])
        return None

    def bound_name(self, target: Target) -> str | None:
        packages = (contents.package for _, contents in self._package(target.namespace or ""))
        return next(filter(None, packages), None)

    def files_declaring(self, name: str) -> Iterable[str]:
        namespace, _, written = name.partition(".")
        for library, (_, files) in self._package(namespace):
            # A field, or an interface's method, stands in its type.
            if paths := files.get(written) or files.get(written.partition(".")[0]):
                return map(library.cite, paths)
        return ()

    def _package(self, namespace: str) -> Iterator[tuple[Library, Contents]]:
        """As it is built on this machine, and then on any."""
        if cited := read_citation(f"{folder_of(namespace)}/."):
            folder = posixpath.dirname(cited.path)
            for library in self.find(cited.name, cited.version):
                yield library, self._contents(library, folder, is_for_here=True)
                yield library, self._contents(library, folder, is_for_here=False)

    def _scan(self, library: Library, folder: str, *, is_for_here: bool) -> Contents:
        paths = self._files(library, folder)
        if is_for_here:
            return scanned(library.source, list(filter(is_named_for_here, paths)), contents_here)
        return scanned(library.source, paths, contents_anywhere)

    def _list_files(self, library: Library, folder: str) -> list[str]:
        return list(filter(is_importable, library.source.paths(folder, recursive=False)))

    @cached_property
    def _manifests(self) -> list[str]:
        """The nearest to the root come first."""
        own = (path for path in self.project.layout.named(MODULE_FILE) if "vendor/" not in path)
        return sorted(own, key=lambda path: path.count("/"))

    def _manifest_for(self, importer: str) -> str:
        """A library's imports go by the first module of the repository that is built with it."""
        if importer not in self.project.layout.paths and (cited := read_citation(importer)):
            return found[1] if (found := self._labelled(cited.name, cited.version)) else ""
        return next(self.project.layout.above(importer, MODULE_FILE), "")

    def _find_labelled(self, name: str, version: str) -> tuple[Library, str] | None:
        """A library, and the first manifest that brings it in."""
        for manifest in [*self._manifests, ""]:
            modules = self._build(manifest).modules
            found = [self._module(manifest, m) for m in modules if modules[m] == (name, version)]
            for library in [self._standard(manifest)] if name == _STANDARD else found:
                if library and library.version == version:
                    return library, manifest
        return None

    def _find_standard(self, manifest: str) -> Library | None:
        found = self._places.standard(self._build(manifest).toolchain)
        if found is None:
            return None
        source = FolderSource(found[1], lambda path: _is_offered(path) and path[:4] != "cmd/")
        return Library(GO_MODULES.name, _STANDARD, found[0], source, is_standard=True)

    def _find_module(self, manifest: str, name: str) -> Library | None:
        """A vendored module that the repository's index holds is a part of the repository."""
        build = self._build(manifest)
        release = build.modules[name]
        if not _VERSION.fullmatch(release.version) or self._is_indexed(manifest, name):
            return None
        place: Path | None
        includes: Callable[[str], bool] = _is_offered
        if packages := self._vendored(build.home).get(name):
            place = real_below(self.project.root, joined(build.home, "vendor", name))
            includes = partial(_is_in_packages, name, packages)
        else:
            place = self._places.downloaded(release)
        return Library(GO_MODULES.name, *release, FolderSource(place, includes)) if place else None

    def _is_indexed(self, manifest: str, name: str) -> bool:
        return joined(self._build(manifest).home, "vendor", name) in self.project.layout.folders

    def _read_vendored(self, home: str) -> dict[str, set[str]]:
        """Each module's packages. One module's folder may lie inside another's."""
        found: dict[str, set[str]] = {}
        packages: set[str] = set()
        for words in map(str.split, self._read(joined(home, "vendor/modules.txt")).split("\n")):
            if words[:1] == ["#"] and words[1:]:
                packages = found.setdefault(words[1], set())
            elif len(words) == 1:
                packages.add(words[0])
        return found

    def _explain(self, name: str, release: Release) -> None:
        if release.version:
            self.project.warn(
                f"{'@'.join(release)} is not downloaded, so it is not followed. "
                "Run `go mod download`."
            )
        elif not self.project.follow_link(real_from(self.project.root, release.name)):
            self.project.warn(
                f"{name} is not followed: it is replaced by the folder {release.name}."
            )


def _is_offered(path: str) -> bool:
    return bool(_SOURCE_OR_DOCS.search(path)) and "testdata" not in path.split("/")


def _is_in_packages(module: str, packages: set[str], path: str) -> bool:
    return joined(module, posixpath.dirname(path)) in packages and _is_offered(path)
