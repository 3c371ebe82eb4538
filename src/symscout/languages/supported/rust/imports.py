"""Find Rust modules by where their files lie, and crates by their `Cargo.toml`."""

import posixpath
import tomllib
from contextlib import suppress
from functools import cached_property

from symscout.languages.imports import ImportRule, Target, folders_above
from symscout.languages.packages import beside
from symscout.languages.supported.rust.manifests import library_of

_ROOTS = ("lib.rs", "main.rs")
# Each file directly in one of these is a crate of its own.
_TARGET_FOLDERS = ("tests", "examples", "benches", "bin")


class RustImports(ImportRule):
    manifests = ("Cargo.toml",)

    def locate(self, module: str, importer: str) -> Target | None:
        """The first word of a path: `crate`, or another crate's name."""
        found = self._crate_root(importer) if module == "crate" else self._crates.get(module)
        return Target(found) if found else None

    def submodule(self, path: str, name: str) -> Target | None:
        file, _, inline = path.partition("#")
        folder = posixpath.join(self._folder_of(file), inline.replace(".", "/"))
        if name != "super":
            stem = posixpath.join(folder, name)
            found = self.layout.first((f"{stem}.rs", f"{stem}/mod.rs"))
        else:
            above = posixpath.dirname(folder.rstrip("/"))
            inside = (posixpath.join(above, root) for root in ("mod.rs", *_ROOTS))
            found = self.layout.first((f"{above}.rs", *inside))
        return Target(found) if found and found != file else None

    def _folder_of(self, file: str) -> str:
        """Where the files of a module's children are."""
        folder, name = posixpath.split(file)
        owns_folder = name in ("mod.rs", *_ROOTS) or self._is_target(file)
        return folder if owns_folder else file.removesuffix(".rs")

    def _is_target(self, file: str) -> bool:
        above, name = posixpath.split(posixpath.dirname(file))
        return name == "bin" or (
            name in _TARGET_FOLDERS and posixpath.join(above, "Cargo.toml") in self.layout.paths
        )

    def _crate_root(self, importer: str) -> str | None:
        if posixpath.basename(importer) in _ROOTS or self._is_target(importer):
            return importer
        return self.layout.first(
            posixpath.join(f, root) for f in folders_above(importer) for root in _ROOTS
        )

    @cached_property
    def _crates(self) -> dict[str, str]:
        crates = {}
        for path in self.layout.named("Cargo.toml"):
            # A half-edited manifest declares nothing.
            with suppress(ValueError, RecursionError):
                name, root = library_of(tomllib.loads(self.layout.read(path)))
                if name and (found := self.layout.first([beside(path, root)])):
                    crates[name] = found
        return crates
