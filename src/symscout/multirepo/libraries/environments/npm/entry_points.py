"""Find the file of an installed package that an import names, as TypeScript does."""

import operator
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from symscout.core.paths import joined
from symscout.languages.packages import strings, table
from symscout.languages.supported.javascript.exports import exported_at, mapped
from symscout.languages.supported.javascript.workspaces import MANIFEST
from symscout.multirepo.libraries.environments.npm.node_modules import Package, read_manifest

# What is tried in place of each suffix that an import may have.
Suffixes = Mapping[str, tuple[str, ...]]
_TYPED = (".ts", ".tsx", ".d.ts")
DECLARATIONS: Suffixes = {
    **dict.fromkeys(("", ".js", ".jsx", ".ts", ".tsx"), _TYPED),
    **dict.fromkeys((".mjs", ".mts"), (".mts", ".d.mts")),
    **dict.fromkeys((".cjs", ".cts"), (".cts", ".d.cts")),
    **{suffix: (f"{suffix}.d.ts",) for suffix in (".vue", ".svelte")},
}
CODE: Suffixes = {
    "": (".js", ".jsx", ".mjs", ".cjs"),
    **{suffix: (suffix,) for suffix in (".js", ".jsx", ".mjs", ".cjs", ".vue", ".svelte")},
}
_BOUND = re.compile(r"([<>]?=?)\s*(\d{1,9})(?:\.(\d{1,9}))?[\w.]*")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True)
class EntryPoints:
    """One search of a package: for its declarations, or for its code."""

    package: Package
    suffixes: Suffixes
    # Those of `exports` that hold.
    conditions: frozenset[str]
    # TypeScript's `node10` resolution knows nothing of `exports`.
    is_legacy: bool
    # Its major and minor version, by which a package may choose its declarations.
    typescript: tuple[int, ...]

    def exported(self, subpath: str) -> str | None:
        """A path that `exports` hides is still tried, since a bundler may be lenient."""
        by_exports = self.first_file(self.targets(*exported_at(self.package.manifest, subpath)))
        if by_exports and not self.is_legacy:
            return by_exports
        return self._by_path(subpath) or by_exports

    def targets(self, entry: object, star: str) -> Iterator[str]:
        """What an entry of `exports` or `imports` stands for, best first."""
        pending = [entry]
        while pending:
            item = pending.pop()
            if isinstance(item, dict):
                pending += [item[key] for key in reversed(item) if self._holds(key)]
            elif isinstance(item, list):
                pending += item[::-1]
            elif isinstance(item, str):
                yield item.replace("*", star)

    def first_file(self, places: Iterable[str]) -> str | None:
        return next(filter(None, map(self._file, places)), None)

    def module(self, place: str) -> str | None:
        """A file, or a folder with a manifest or an index."""
        path = joined(place, MANIFEST)
        has_manifest = self.package.library.source.has(path)
        manifest = read_manifest(self.package.folder, path) if has_manifest else {}
        return self.first_file([place, *self._entries(place, manifest)])

    def _by_path(self, subpath: str) -> str | None:
        places = [subpath] if subpath else self._entries("", self.package.manifest)
        found = (self.module(each) for place in places for each in (*self._versioned(place), place))
        return next(filter(None, found), None)

    def _entries(self, folder: str, manifest: dict[str, Any]) -> list[str]:
        fields = (
            ("typings", "types", "main") if self.suffixes is DECLARATIONS else ("main", "module")
        )
        entries = strings([manifest.get(field) for field in fields])
        places = [joined(folder, each, index) for each in entries for index in ("", "index")]
        return [*places, joined(folder, "index")]

    def _versioned(self, place: str) -> list[str]:
        """Where `typesVersions` sends a path."""
        by_range = table(self.package.manifest, "typesVersions")
        fitting = (table(by_range[each]) for each in by_range if self._allows(each))
        entry, star = mapped(next(fitting, {}), place)
        return [joined(each.replace("*", star)) for each in strings(entry)]

    def _holds(self, condition: str) -> bool:
        name, _, versions = condition.partition("@")
        if name == "types":
            return self.suffixes is DECLARATIONS and self._allows(versions)
        return condition == "default" or condition in self.conditions

    def _allows(self, versions: str) -> bool:
        return any(all(map(self._is_within, _BOUND.findall(each))) for each in versions.split("||"))

    def _is_within(self, bound: tuple[str, ...]) -> bool:
        limit = tuple(int(number) for number in bound[1:] if number)
        return bool(_COMPARISONS.get(bound[0], operator.eq)(self.typescript[: len(limit)], limit))

    def _file(self, place: str) -> str | None:
        place = joined(place)
        stem, suffix = posixpath.splitext(place)
        replaced = [stem + each for each in self.suffixes.get(suffix, ())] if suffix else []
        paths = [*replaced, *(place + each for each in self.suffixes[""])]
        return next(filter(self.package.library.source.has, paths), None) if place else None
