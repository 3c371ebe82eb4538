"""Find Rust modules by following `mod` declarations from the roots of crates."""

import posixpath
from collections.abc import Iterator
from functools import cache, cached_property

from symscout.core.facts import Inclusion
from symscout.core.paths import folders_above, joined
from symscout.core.relations import breadth_first, grouped
from symscout.languages.imports import ImportRule, Layout, Target, any_of, digest
from symscout.languages.supported.rust.crates import MANIFEST, Crates

_ROOTS = ("lib.rs", "main.rs")
# Each file directly in one of these is a crate of its own.
_TARGET_FOLDERS = ("tests", "examples", "benches", "bin")


class RustImports(ImportRule):
    """A module is a file's path, with `#a.b` after it if it is written inside that file."""

    manifests = (MANIFEST,)
    reads_inclusions = True

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._crates = Crates(layout)
        self._ancestors = cache(self._find_ancestors)
        self._parents = cache(self._find_parents)

    def locate(self, module: str, importer: str) -> Target | None:
        """The first word of a path: `crate`, or another crate's name."""
        if module != "crate":
            return self._crates.library(module, importer)
        return any_of(file for file in self._ancestors(importer) if self._is_root(file))

    def submodule(self, path: str, name: str) -> Target | None:
        if name == "super":
            return any_of(self._parents(path))
        file, _, scope = path.partition("#")
        if declared := self._declarations.get((file, scope, name)):
            return any_of(self._file_of(file, each) for each in declared)
        # A macro may declare it, unless another module does.
        found = self._file_of(file, Inclusion(scope, name))
        return Target(found) if found and found not in self._declarers else None

    def configuration(self, path: str) -> str:
        return digest([(file, self._parents(file)) for file in self._ancestors(path)])

    @cached_property
    def _declarations(self) -> dict[tuple[str, str, str], list[Inclusion]]:
        """By file, scope and name; `cfg` attributes may choose among several."""
        return grouped(
            ((file, each.scope, each.module), each)
            for file in self.layout.with_suffix(".rs")
            for each in self.layout.interface(file).inclusions
        )

    def _each_declaration(self) -> Iterator[tuple[str, Inclusion]]:
        return ((key[0], each) for key, found in self._declarations.items() for each in found)

    @cached_property
    def _declarers(self) -> dict[str, list[str]]:
        """For each file, the modules with a `mod` declaration that loads it."""
        return grouped(
            (child, f"{file}#{each.scope}".removesuffix("#"))
            for file, each in self._each_declaration()
            if (child := self._file_of(file, each))
        )

    @cached_property
    def _loaded_by_path(self) -> set[str]:
        return {
            joined(posixpath.dirname(file), each.path)
            for file, each in self._each_declaration()
            if each.path and not each.scope
        }

    def _file_of(self, file: str, module: Inclusion) -> str | None:
        folder = joined(self._folder_of(file), module.scope.replace(".", "/"))
        if module.path:
            paths = [joined(folder if module.scope else posixpath.dirname(file), module.path)]
        else:
            stem = joined(folder, module.module.removeprefix("r#"))
            paths = [f"{stem}.rs", f"{stem}/mod.rs"]
        return self.layout.first(path for path in paths if path != file)

    def _folder_of(self, file: str) -> str:
        """Where the files of a module's children are."""
        folder, name = posixpath.split(file)
        owns_folder = name == "mod.rs" or file in self._loaded_by_path or self._may_be_root(file)
        return folder if owns_folder else file.removesuffix(".rs")

    def _may_be_root(self, file: str) -> bool:
        folder, name = posixpath.split(file)
        above, kind = posixpath.split(folder)
        if posixpath.basename(above) == "src" and kind == "bin":
            return True
        is_target = kind in _TARGET_FOLDERS and joined(above, MANIFEST) in self.layout.paths
        return is_target or name in _ROOTS or file in self._crates.declared_roots

    def _is_root(self, file: str) -> bool:
        return file in self._crates.declared_roots or not self._parents(file)

    def _find_parents(self, file: str) -> list[str]:
        """The modules that declare a file or, if a macro does, those that can have."""
        if file in self._declarers or self._may_be_root(file):
            return self._declarers.get(file, [])
        for folder in folders_above(file.removesuffix("/mod.rs")):
            if own := self.layout.first((f"{folder}.rs", joined(folder, "mod.rs"))):
                return [own]
            roots = (*self._roots_by_folder.get(folder, ()), *(joined(folder, r) for r in _ROOTS))
            if found := self.layout.first(roots):
                return [found]
        return []

    @cached_property
    def _roots_by_folder(self) -> dict[str, list[str]]:
        roots = (r for r in self._crates.declared_roots if posixpath.basename(r) != "build.rs")
        return grouped((posixpath.dirname(root), root) for root in sorted(roots))

    def _find_ancestors(self, file: str) -> list[str]:
        """A file itself, and those of all the modules that it lies in."""
        return breadth_first(file, lambda each: (p.partition("#")[0] for p in self._parents(each)))
