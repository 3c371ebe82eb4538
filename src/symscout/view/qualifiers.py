"""Tell whether the packages and modules written before a name are those of a symbol."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property

from symscout.core.paths import folders_above
from symscout.core.relations import grouped
from symscout.core.symbols import Kind, Symbol
from symscout.indexer.resolution.tree import Tree
from symscout.languages.ecosystems import ecosystem_of
from symscout.languages.imports import Layout
from symscout.languages.packages import MALFORMED
from symscout.languages.registry import SEMANTICS
from symscout.view.context import Context

Steps = tuple[str, ...]

# Files that stand for their folder, and folders that are no part of a module's name.
_FOLDER_FILES = frozenset({"__init__", "index", "init", "mod"})
_CRATE_FILES = frozenset({"lib.rs", "main.rs"})
_CRATE_FOLDERS = frozenset({"tests", "examples", "benches"})
_SOURCE_FOLDERS = frozenset({"src", "lib"})


def steps_of(text: str) -> Steps:
    return tuple(filter(None, re.split(r"[./@]", text)))


def ends_with(whole: Sequence[str], tail: Sequence[str]) -> bool:
    """Code writes `web_kit` for the package or folder `web-kit`."""
    return len(tail) <= len(whole) and all(
        a.replace("-", "_") == b.replace("-", "_")
        for a, b in zip(reversed(whole), reversed(tail), strict=False)
    )


class Qualifiers:
    def __init__(self, context: Context) -> None:
        self._context, self._index = context, context.index
        self._package_name = cache(self._read_package_name)

    def fit(self, symbol: Symbol, outer: Steps) -> bool:
        """`outer` is all that was written before the symbol's own name."""
        owners = steps_of(symbol.qualified_name.removesuffix(symbol.name))
        semantics = SEMANTICS.get(symbol.language)
        # The members of a C enum are also in the scope around it.
        is_leaked = symbol.kind is Kind.VARIANT and semantics and semantics.leaks_names
        if ends_with(owners, outer) or (is_leaked and ends_with(owners[:-1], outer)):
            return True
        # An extension is also named as a function of its package.
        is_extension = symbol.language == "kotlin" and symbol.parent is None
        if is_extension and self.name_file(symbol.path, outer):
            return True
        module = outer[: len(outer) - len(owners)]
        return ends_with(outer, owners) and bool(module) and self.name_file(symbol.path, module)

    def name_file(self, path: str, module: Steps) -> bool:
        """Whether these steps name the package or the module that a file's top level is in."""
        return any(ends_with(address, module) for address in self._addresses(path))

    def _addresses(self, path: str) -> Iterator[Steps]:
        """Every whole name of a file's top level, the cheapest to work out first."""
        folder, name = posixpath.split(path)
        stem = name.rpartition(".")[0] or name
        yield steps_of(f"{folder}/{stem}")
        language = self._index.files[path].language
        if not (semantics := SEMANTICS.get(language)):
            return
        stands_for_folder = stem in _FOLDER_FILES or name in _CRATE_FILES or language == "go"
        if stands_for_folder:
            yield steps_of(folder)
        if semantics.global_names:
            interface = self._index.interface_of(path)
            declared = interface.package
            for inner in {"", *(each.namespace for each in interface.declarations)}:
                yield (*steps_of(declared), *steps_of(inner))
            if language == "kotlin" and declared:
                yield (*steps_of(declared), f"{stem[:1].upper()}{stem[1:]}Kt")
        if language == "swift":
            # A module is a folder under `Sources`, or else a target's folder at the top.
            yield steps_of(folder.rpartition("Sources/")[2])[:1]
        own = folder if stands_for_folder else f"{folder}/{stem}".lstrip("/")
        home, package = self._package_of(path, semantics.family)
        inside = steps_of(own.removeprefix(home))
        if language != "go" and inside and inside[0] in _SOURCE_FOLDERS:
            inside = inside[1:]
        if language == "rust":
            yield ("crate", *inside)
            if len(inside) > 1 and inside[0] in _CRATE_FOLDERS:
                yield ("crate", *inside[1:])
        if package:
            yield (*steps_of(package), *inside)

    def _package_of(self, path: str, family: str) -> tuple[str, str]:
        """The folder of the nearest manifest, and the name that it gives."""
        for folder in folders_above(path):
            for manifest in self._manifests.get((folder, family), ()):
                if name := self._package_name(manifest):
                    return folder, name
        return "".join(path.rpartition("src/")[:1]), ""

    @cached_property
    def _manifests(self) -> dict[tuple[str, str], list[str]]:
        found = ((file.path, ecosystem_of(file.path)) for file in self._index.indexed_files)
        return grouped(
            ((posixpath.dirname(path), each.family), path) for path, each in found if each
        )

    @cached_property
    def _layout(self) -> Layout:
        context = self._context
        return Tree.of(context.root.name, self._index.indexed_files, context.text).layout()

    def _read_package_name(self, path: str) -> str:
        with suppress(*MALFORMED):
            if ecosystem := ecosystem_of(path):
                manifest = ecosystem.read(self._layout, path)
                return next(iter(manifest.addresses), manifest.name)
        return ""

    def files_named(self, module: Steps) -> list[str]:
        """The source files that these steps name as a module."""
        last = module[-1].replace("-", "_")
        return [
            file.path
            for file in self._index.indexed_files
            if file.language in SEMANTICS and not SEMANTICS[file.language].global_names
            for name in [posixpath.basename(file.path)]
            if last in file.path.replace("-", "_")
            or name in _CRATE_FILES
            or name.partition(".")[0] in _FOLDER_FILES
            if self.name_file(file.path, module)
        ]
