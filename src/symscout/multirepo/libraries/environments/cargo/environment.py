"""Follow a Rust path into the crate that `Cargo.lock` names, or into the standard library."""

import posixpath
import re
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from symscout.core.paths import folders_above, is_inside, joined
from symscout.core.relations import grouped
from symscout.indexer.resolution.extended_resolver import Refiner
from symscout.indexer.resolution.resolver import Resolver
from symscout.languages.imports import Target
from symscout.languages.packages import read_toml, string, table
from symscout.languages.supported.rust.crates import MANIFEST, STANDARD_CRATES, listed_dependencies
from symscout.languages.supported.rust.manifests import CARGO, identifier, library_of
from symscout.multirepo.libraries.environments.base import Environment, Project
from symscout.multirepo.libraries.environments.cargo.crate import Crate
from symscout.multirepo.libraries.environments.cargo.lock_file import (
    LOCK_FILE,
    best_for,
    locked_packages,
)
from symscout.multirepo.libraries.environments.cargo.places import CargoPlaces, Package
from symscout.multirepo.libraries.environments.cargo.refiner import RustRefiner
from symscout.multirepo.libraries.environments.folders import real_from
from symscout.multirepo.libraries.environments.scanning import text_at
from symscout.multirepo.libraries.library import Library, read_citation
from symscout.multirepo.libraries.sources import FolderSource

_STANDARD = "rust"
_SOURCE_OR_DOCS = re.compile(r"(?i)(?:\.rs|\.md|\bCargo\.toml)\Z")
_WITH_MACROS = re.compile(r"#\[macro_use[^\]\n]{0,500}\]\s*extern crate (\w+)")


class _Locked(NamedTuple):
    # The folder of the lock file.
    workspace: str
    package: Package


class CargoEnvironment(Environment):
    ecosystem = CARGO

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._places = CargoPlaces(project.variables, project.root)
        self._vendor_folders = cache(self._places.vendor_folders)
        self._text = cache(lambda path: text_at(project.root, path))
        self._own_settings = cache(lambda path: read_toml(self._text(path)))
        self._crate = cache(self._find_crate)
        self._named_in_repository = cache(self._read_own_dependencies)
        self._named_in_library = cache(self._read_dependencies)
        self._settings: dict[Crate, dict[str, Any]] = {}

    def libraries(self) -> list[Library]:
        crates = [self._standard.get("core"), *map(self._crate, self._locked.values())]
        return [crate.library for crate in crates if crate]

    def find(self, name: str, version: str) -> Iterable[Library]:
        locked = self._locked.get((name, version))
        crate = self._crate(locked) if locked else self._standard.get("core")
        return [crate.library] if crate and crate.library.label == f"{name}@{version}" else []

    def locate(self, module: str, importer: str) -> Target | None:
        return crate.target if (crate := self.crate_named(module, importer)) else None

    def submodule(self, path: str, name: str) -> Target | None:
        crate, cited = self.crate_of(path), read_citation(path)
        return crate.submodule(cited.path, name) if crate and cited else None

    def refiner(self, resolver: Resolver) -> Refiner:
        return RustRefiner(resolver, self)

    def is_routine(self, path: str) -> bool:
        crate = self.crate_of(path)
        return crate is not None and crate.library.is_standard and not _is_of_system(path)

    def crate_of(self, path: str) -> Crate | None:
        """The one that holds a library's file."""
        if path in self.project.layout.paths or not (cited := read_citation(path)):
            return None
        if locked := self._locked.get((cited.name, cited.version)):
            return self._crate(locked)
        return self._standard.get(cited.path.partition("/")[0]) if cited.name == _STANDARD else None

    def crate_named(self, name: str, importer: str) -> Crate | None:
        """What the first word of a path means in a file, if it is an installed crate."""
        home = self.crate_of(importer)
        if home and name == "crate":
            return home
        if home:
            named = self._named_in_library(home).get(name, name)
        else:
            manifest = next(self.project.layout.above(importer, MANIFEST), "")
            named = self._named_in_repository(manifest).get(name, name)
        if isinstance(named, _Locked):
            return self._crate(named) or self._explain(named.package)
        if named in STANDARD_CRATES and not self._standard and not home:
            self.project.warn(
                "The source of Rust's standard library was not found, so calls into it are not "
                "followed. Run `rustup component add rust-src`."
            )
        elif name not in STANDARD_CRATES and not home:
            self._explain_unlocked(name, manifest)
        return self._standard.get(named)

    def standard_crates(self) -> list[Crate]:
        """Each builds on those before it."""
        return [self._standard[n] for n in ("core", "alloc", "std") if n in self._standard]

    def macro_crates(self, name: str, user: str) -> list[Crate]:
        """Those from which a file may have a macro that it does not import."""
        if home := self.crate_of(user):
            return [home, *self.standard_crates()[::-1]]
        roots = self.project.layout.above(user, "lib.rs", "main.rs")
        names = re.findall(rf"\b(\w+)::{re.escape(name)}!", self._text(user))
        names += [n for path in (user, *roots) for n in _WITH_MACROS.findall(self._text(path))]
        crates = (self.crate_named(each, user) for each in dict.fromkeys(names))
        return [*filter(None, crates), *self.standard_crates()[::-1]]

    @cached_property
    def _standard(self) -> dict[str, Crate]:
        if (found := self._places.standard()) is None:
            return {}
        source = FolderSource(found[1], _is_standard)
        library = Library(CARGO.name, _STANDARD, found[0], source, is_standard=True)
        heading = self.project.heading
        return {name: Crate(library, f"{name}/src/lib.rs", heading) for name in STANDARD_CRATES}

    def _packages(self, workspace: str) -> dict[Package, list[Package]]:
        return locked_packages(self._text(joined(workspace, LOCK_FILE)))

    def _workspace_of(self, manifest: str) -> str | None:
        return next((f for f in folders_above(manifest) if self._text(joined(f, LOCK_FILE))), None)

    @cached_property
    def _locked(self) -> dict[tuple[str, str], _Locked]:
        """The downloaded packages, by their library's name and version."""
        own = (path for path in self.project.layout.named(MANIFEST) if not self._is_vendored(path))
        workspaces = {each for each in map(self._workspace_of, own) if each is not None}
        return {
            (package.name, _version_of(package)): _Locked(workspace, package)
            for workspace in sorted(workspaces, reverse=True)
            for package in self._packages(workspace)
            if package.source
        }

    def _is_vendored(self, manifest: str) -> bool:
        folder = posixpath.dirname(manifest)
        return bool(folder and self._text(joined(folder, ".cargo-checksum.json")))

    def _find_crate(self, locked: _Locked) -> Crate | None:
        package = locked.package
        if locked != (first := self._locked.get((package.name, _version_of(package)), locked)):
            return self._crate(first)
        folder = self._places.source_of(package, self._vendor_folders(locked.workspace))
        if folder is None:
            return None
        source = FolderSource(folder, lambda path: bool(_SOURCE_OR_DOCS.search(path)))
        library = Library(CARGO.name, package.name, _version_of(package), source)
        settings = read_toml(text_at(folder, MANIFEST))
        crate = Crate(library, joined(library_of(settings)[1]), self.project.heading)
        self._settings[crate] = settings
        return crate

    def _read_own_dependencies(self, manifest: str) -> dict[str, _Locked | str]:
        if (workspace := self._workspace_of(manifest)) is None:
            return {}
        settings = self._own_settings(manifest)
        name = table(settings, "package").get("name")
        own = (each for each in self._packages(workspace) if each.name == name and not each.source)
        if (package := next(own, None)) is None:
            return {}
        top = self._own_settings(joined(workspace, MANIFEST))
        shared = table(top, "workspace", "dependencies")
        return self._dependencies(_Locked(workspace, package), settings, shared)

    def _read_dependencies(self, crate: Crate) -> dict[str, _Locked | str]:
        locked = self._locked.get((crate.library.name, crate.library.version))
        found = self._dependencies(locked, self._settings[crate], {}) if locked else {}
        return found | {alias: found.get(name, name) for alias, name in crate.renamed.items()}

    def _dependencies(
        self, user: _Locked, settings: dict[str, Any], shared: dict[str, Any]
    ) -> dict[str, _Locked | str]:
        """By the name that code calls each."""
        needed = self._packages(user.workspace)[user.package]
        by_name = grouped((each.name, each) for each in needed if each.source)
        found: dict[str, _Locked | str] = {}
        for key, written in listed_dependencies(settings):
            details = table(shared, key) if written.get("workspace") else written
            renamed = string(details.get("package"))
            if packages := by_name.get(renamed or key):
                locked = _Locked(user.workspace, best_for(string(details.get("version")), packages))
                crate = None if renamed else self._crate(locked)
                own_name = library_of(self._settings[crate])[0] if crate else ""
                found[own_name or identifier(key)] = locked
        return found

    def _explain(self, package: Package) -> Crate | None:
        self.project.warn(
            f"{package.name}@{package.version} is not downloaded, so it is not followed. "
            "Run `cargo fetch`."
        )
        return None

    def _explain_unlocked(self, name: str, manifest: str) -> None:
        """Say why, if the name is a dependency's."""
        listed = {identifier(k): d for k, d in listed_dependencies(self._own_settings(manifest))}
        if path := string(listed.get(name, {}).get("path")):
            named = Path(posixpath.dirname(manifest), path.replace("\0", ""))
            folder = real_from(self.project.root, named)
            if not (folder.is_relative_to(self.project.root) or self.project.follow_link(folder)):
                self.project.warn(f"{name} is not followed: it lies outside the repository.")
        elif name in listed and not listed[name].get("workspace"):
            self.project.warn(
                f"{name} is in no {LOCK_FILE}, so it is not followed. Run `cargo fetch`."
            )


def _version_of(package: Package) -> str:
    return f"{package.version}+{package.commit}" if package.commit else package.version


def _is_standard(path: str) -> bool:
    return path.endswith((".rs", ".md")) and any(
        is_inside(path, f"{c}/src") for c in STANDARD_CRATES
    )


def _is_of_system(path: str) -> bool:
    """Whether it is about files, processes, threads or the network, and not plain data."""
    return bool(re.search(r"/std/src/(?:env|fs|io|net|os|process|sync|thread|time)\b", path))
