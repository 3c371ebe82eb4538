"""Read `tsconfig.json` and `jsconfig.json`, and find the ones that govern a file."""

import posixpath
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from symscout.core.globs import matches_glob
from symscout.core.paths import folders_above, is_inside, joined
from symscout.languages.imports import Layout
from symscout.languages.jsonc import read_object
from symscout.languages.packages import strings, table

_NAMES = ("tsconfig.json", "jsconfig.json")
_OWN_FOLDER = "${configDir}"
_FILE_LISTS = ("files", "include", "exclude")


class _Setting(NamedTuple):
    value: Any
    # Of the file that it is written in, from which its paths start.
    folder: str


@dataclass(frozen=True, eq=False)
class Config:
    """A configuration with all that it inherits. Its paths start at the repository's root."""

    folder: str
    settings: dict[str, _Setting]

    def value(self, key: str) -> Any:
        return self.settings[key].value if key in self.settings else None

    def places(self, key: str) -> list[str]:
        return [self._place(self.settings[key].folder, each) for each in strings(self.value(key))]

    def mapped(self, pattern: str) -> list[str]:
        """Where one pattern of `paths` leads."""
        paths, folder = self.settings["paths"]
        base = next(iter(self.places("baseUrl")), folder)
        return [self._place(base, each) for each in strings(paths[pattern])]

    def _place(self, folder: str, written: str) -> str:
        written = written.replace("\\", "/")
        if written.startswith(_OWN_FOLDER):
            return joined(self.folder, "./" + written.removeprefix(_OWN_FOLDER))
        return joined(folder, written)

    def includes(self, path: str) -> bool:
        if path in self.places("files"):
            return True
        is_listed = self.value("files") is not None or self.value("include") is not None
        included = self.places("include") if is_listed else [self.folder]
        return any(_covers(glob, path) for glob in included) and not any(
            _covers(glob, path) for glob in self.places("exclude")
        )


NO_CONFIG = Config("", {})


def _covers(glob: str, path: str) -> bool:
    """A pattern that fits a folder covers all that is in it."""
    if not {"*", "?"} & set(glob):
        return is_inside(path, glob)
    # Brackets are plain text here: web frameworks name folders `[id]`.
    glob = glob.replace("[", r"\[")
    return matches_glob(path, glob) or matches_glob(path, f"{glob}/**")


class Configs:
    def __init__(self, layout: Layout, shared: Callable[[str, str], Iterator[str]]) -> None:
        """`shared` gives the places that a name such as `@acme/config/base` has from a file."""
        self._layout = layout
        self._shared = shared
        self._json = cache(lambda path: read_object(layout.read(path)))
        self.at = cache(self._read)
        self.governing = cache(self._governing)
        self._referenced = cache(self._references)
        self._variants: dict[str, list[str]] = {}
        for path in layout.with_suffix(".json"):
            folder, name = posixpath.split(path)
            if name.startswith("tsconfig.") and name not in _NAMES:
                self._variants.setdefault(folder, []).append(path)

    def _governing(self, path: str) -> list[Config]:
        """The projects that include a file; if none does, the nearest, as a bundler takes it."""
        above = list(self._layout.above(path, *_NAMES))
        for nearby in above:
            # A referenced project's files are its own, though the referring one's patterns fit.
            variants = self._variants.get(posixpath.dirname(nearby), [])
            for tier in (self._referenced(nearby), [nearby], variants):
                if found := [each for each in map(self.at, tier) if each.includes(path)]:
                    return found
            if self.at(nearby).value("paths") or self.at(nearby).value("baseUrl"):
                return [self.at(nearby)]
        if not above:
            nearest = next(filter(None, map(self._variants.get, folders_above(path))), [])
            return [each for each in map(self.at, nearest) if each.includes(path)]
        folder = posixpath.dirname(above[0])
        beside = (each for each in self._referenced(above[0]) if posixpath.dirname(each) == folder)
        return [self.at(each) for each in (above[0], *beside)]

    def _references(self, config: str) -> list[str]:
        """The projects that one refers to, directly or through others."""
        found = {config: None}
        pending = [config]
        while pending:
            path = pending.pop()
            for written in strings(self._json(path).get("references")):
                stem = joined(posixpath.dirname(path), written)
                other = self._layout.first((stem, joined(stem, _NAMES[0])))
                if other and other not in found:
                    found[other] = None
                    pending.append(other)
        return list(found)[1:]

    def _read(self, config: str) -> Config:
        settings: dict[str, _Setting] = {}
        # The first to give a setting wins: a file, then the last that it extends, and so on.
        seen, pending = set(), [config]
        while pending:
            if (path := pending.pop()) in seen:
                continue
            seen.add(path)
            written, folder = self._json(path), posixpath.dirname(path)
            lists = {key: written[key] for key in _FILE_LISTS if key in written}
            for key, value in (table(written, "compilerOptions") | lists).items():
                settings.setdefault(key, _Setting(value, folder))
            bases = (self._base(name, path) for name in strings(written.get("extends")))
            pending += filter(None, bases)
        return Config(posixpath.dirname(config), settings)

    def _base(self, name: str, config: str) -> str | None:
        is_relative = name.startswith(".")
        stems = (
            [joined(posixpath.dirname(config), name)] if is_relative else self._shared(name, config)
        )
        return self._layout.first(
            path for stem in stems for path in (stem, f"{stem}.json", joined(stem, _NAMES[0]))
        )
