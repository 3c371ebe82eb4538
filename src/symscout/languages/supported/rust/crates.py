"""Find the crates that `Cargo.toml` files build, and those that each may name."""

import posixpath
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

from symscout.core.paths import joined
from symscout.core.relations import grouped
from symscout.languages.imports import Layout, Target, any_of, guess_at
from symscout.languages.packages import read_toml, string, table
from symscout.languages.supported.rust.manifests import identifier, library_of

MANIFEST = "Cargo.toml"
_SECTIONS = ("dependencies", "dev-dependencies", "build-dependencies")
_TARGETS = ("bin", "test", "example", "bench")
STANDARD_CRATES = frozenset({"alloc", "core", "proc_macro", "std", "test"})


class Crates:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._settings = cache(lambda manifest: read_toml(layout.read(manifest)))
        self._dependencies = cache(self._read_dependencies)

    def library(self, name: str, importer: str) -> Target | None:
        """The root of the crate that a file calls by this name."""
        manifest = next(self._layout.above(importer, MANIFEST), None)
        known = self._dependencies(manifest) if manifest else {}
        if name in known or name in STANDARD_CRATES:
            return any_of([known.get(name)])
        namesakes = self._libraries.get(name, ())
        # Another build system needs no manifest, but with one the crate would be listed in it.
        return guess_at(namesakes) if known else any_of(namesakes)

    @cached_property
    def declared_roots(self) -> set[str]:
        """The files that the manifests name as the roots of crates, and the build scripts."""
        found: set[str] = set()
        for manifest in self._layout.named(MANIFEST):
            settings = self._settings(manifest)
            targets = [
                t for key in _TARGETS if isinstance(settings.get(key), list) for t in settings[key]
            ]
            paths = [string(table(target).get("path")) for target in targets]
            paths += [
                library_of(settings)[1],
                string(table(settings, "package").get("build")) or "build.rs",
            ]
            found.update(
                self._layout.existing(joined(posixpath.dirname(manifest), p) for p in paths)
            )
        return found

    def _library(self, manifest: str) -> tuple[str, str | None]:
        name, root = library_of(self._settings(manifest))
        return name, self._layout.first([joined(posixpath.dirname(manifest), root)])

    @cached_property
    def _libraries(self) -> dict[str, list[str]]:
        libraries = map(self._library, self._layout.named(MANIFEST))
        return grouped((name, root) for name, root in libraries if name and root)

    def _read_dependencies(self, manifest: str) -> dict[str, str | None]:
        """The root of each crate that a package may name; None for one that is downloaded."""
        workspace = self._workspace(manifest)
        shared = table(self._settings(workspace), "workspace", "dependencies")
        patches = {
            string(table(patch).get("package")) or key: string(table(patch).get("path"))
            for source in table(self._settings(workspace), "patch").values()
            for key, patch in table(source).items()
        }
        own, root = self._library(manifest)
        found = {own: root} if own else {}
        for key, written in listed_dependencies(self._settings(manifest)):
            is_shared = bool(written.get("workspace"))
            details, home = (table(shared, key), workspace) if is_shared else (written, manifest)
            package, path = string(details.get("package")), string(details.get("path"))
            if not path:
                path, home = patches.get(package or key, ""), workspace
            other = joined(posixpath.dirname(home), path, MANIFEST)
            name, root = self._library(other) if path else ("", None)
            name = name if name and not package else identifier(key)
            found[name] = found.get(name) or root
        return found

    def _workspace(self, manifest: str) -> str:
        """The manifest at the root of a package's workspace, or else its own."""
        if named := string(table(self._settings(manifest), "package").get("workspace")):
            return joined(posixpath.dirname(manifest), named, MANIFEST)
        above = self._layout.above(manifest, MANIFEST)
        return next((each for each in above if "workspace" in self._settings(each)), manifest)


def listed_dependencies(settings: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for platform in (settings, *table(settings, "target").values()):
        for section in _SECTIONS:
            for key, wanted in table(platform, section).items():
                yield key, table(wanted) or {"version": wanted}
