"""Find JavaScript and TypeScript modules: by path, by `tsconfig`, or as workspace packages."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from symscout.languages.imports import ImportRule, Layout, Target, folders_above
from symscout.languages.jsonc import read_object

_SUFFIXES = (".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts")
# Bundlers can be told to try these too.
_COMPONENT_SUFFIXES = (".vue", ".svelte")
_CONFIGS = ("tsconfig.json", "jsconfig.json")
# A package's entry is often a build product, whose source lies in `src`.
_BUILD_FOLDERS = ("dist", "build", "lib", "out", "esm", "cjs", "es", "modern", "legacy", "types")
_MOST_EXTENDS = 10


class JavaScriptImports(ImportRule):
    manifests = ("*.json",)

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._mappings: dict[str, list[tuple[str, list[str]]]] = {}

    def locate(self, module: str, importer: str) -> Target | None:
        module = module.partition("?")[0]
        if module.startswith("."):
            stems = iter([posixpath.join(posixpath.dirname(importer), module)])
        else:
            stems = self._bare(module, importer)
        found = next(filter(None, map(self._file, stems)), None)
        return Target(found) if found else None

    def _bare(self, module: str, importer: str) -> Iterator[str]:
        if config := self._nearest(importer, *_CONFIGS):
            yield from _expand(self._mapping(config), module)
        if module.startswith("#") and (own := self._nearest(importer, "package.json")):
            yield from self._entries(own, self._json(own).get("imports"), module)
        parts = module.split("/")
        # SvelteKit declares this alias in a generated file, which is not in the repository.
        if parts[0] == "$lib" and (own := self._nearest(importer, "package.json")):
            yield posixpath.join(posixpath.dirname(own), "src/lib", *parts[1:])
        size = 2 if module.startswith("@") else 1
        if manifest := self._packages.get("/".join(parts[:size])):
            yield from self._in_package(manifest, "/".join(parts[size:]))

    def _file(self, stem: str) -> str | None:
        bare, suffix = posixpath.splitext(stem.removesuffix(".d.ts"))
        # TypeScript names a module by the file that it will be compiled to.
        compiled = [bare + other for other in _SUFFIXES] if suffix in _SUFFIXES else []
        suffixes = (*_SUFFIXES, *_COMPONENT_SUFFIXES)
        endings = (*suffixes, *(f"/index{other}" for other in suffixes))
        return self.layout.first([stem, *compiled, *((stem or ".") + ending for ending in endings)])

    def _nearest(self, importer: str, *names: str) -> str | None:
        return self.layout.first(
            posixpath.join(f, name) for f in folders_above(importer) for name in names
        )

    def _json(self, path: str) -> dict[str, Any]:
        return read_object(self.layout.read(path))

    def _mapping(self, config: str) -> list[tuple[str, list[str]]]:
        """Its `paths` as patterns with the places that they lead to, then its `baseUrl`."""
        if config not in self._mappings:
            base: str | None = None
            paths: tuple[str, dict[str, Any]] | None = None
            for path, options in self._options(config):
                folder = posixpath.dirname(path)
                if base is None and isinstance(options.get("baseUrl"), str):
                    base = posixpath.join(folder, options["baseUrl"])
                if paths is None and isinstance(options.get("paths"), dict):
                    paths = folder, options["paths"]
            folder, table = paths or ("", {})
            found = [
                (
                    pattern,
                    [posixpath.join(folder if base is None else base, s) for s in _strings(to)],
                )
                for pattern, to in table.items()
            ]
            self._mappings[config] = found + ([("*", [f"{base}/*"])] if base is not None else [])
        return self._mappings[config]

    def _options(self, config: str) -> Iterator[tuple[str, dict[str, Any]]]:
        """The compiler options of a configuration, of those it extends, and of its projects."""
        chain = [config]
        for path in chain:
            settings, folder = self._json(path), posixpath.dirname(path)
            if isinstance(options := settings.get("compilerOptions"), dict):
                yield path, options
            for other in (
                *reversed(_strings(settings.get("extends"))),
                *_strings(settings.get("references")),
            ):
                stem = (
                    posixpath.join(folder, other) if other.startswith(".") else self._shared(other)
                )
                found = self.layout.first((stem, f"{stem}.json"))
                if found and found not in chain and len(chain) < _MOST_EXTENDS:
                    chain.append(found)

    def _shared(self, name: str) -> str:
        """A configuration that a workspace package holds."""
        for package, manifest in self._packages.items():
            if f"{name}/".startswith(f"{package}/"):
                return posixpath.join(
                    posixpath.dirname(manifest), name[len(package) + 1 :] or _CONFIGS[0]
                )
        return name

    @cached_property
    def _packages(self) -> dict[str, str]:
        """Each package's manifest, by name; of namesakes, the one nearest the root."""
        manifests = sorted(self.layout.named("package.json"), key=lambda path: -path.count("/"))
        return {
            name: path
            for path in manifests
            if isinstance(name := self._json(path).get("name"), str)
        }

    def _in_package(self, manifest: str, subpath: str) -> Iterator[str]:
        settings, folder = self._json(manifest), posixpath.dirname(manifest)
        exports = settings.get("exports")
        if not (isinstance(exports, dict) and all(key.startswith(".") for key in exports)):
            exports = {".": exports}
        yield from self._entries(manifest, exports, f"./{subpath}" if subpath else ".")
        if not subpath:
            entries = [settings.get(key) for key in ("source", "module", "main", "types")]
            yield from self._entries(manifest, {".": entries}, ".")
        yield from (posixpath.join(folder, "src", subpath), posixpath.join(folder, subpath))

    def _entries(self, manifest: str, table: object, wanted: str) -> Iterator[str]:
        folder = posixpath.dirname(manifest)
        mapping = (
            [(key, _strings(to)) for key, to in table.items()] if isinstance(table, dict) else []
        )
        for entry in _expand(mapping, wanted):
            parts = posixpath.normpath(entry).split("/")
            yield posixpath.join(folder, entry)
            while parts and parts[0] in _BUILD_FOLDERS:
                del parts[0]
                yield posixpath.join(folder, "src", *parts)


def _expand(mapping: list[tuple[str, list[str]]], module: str) -> Iterator[str]:
    """Where a name leads by patterns with one `*`, the longest prefix first."""
    for pattern, places in sorted(mapping, key=lambda item: -len(item[0].partition("*")[0])):
        before, star, after = pattern.partition("*")
        if module.startswith(before) and module.endswith(after) if star else module == pattern:
            matched = module[len(before) : len(module) - len(after)]
            yield from (place.replace("*", matched) for place in places)


def _strings(value: object) -> list[str]:
    """Every string in a JSON value, in order."""
    found, pending = [], [value]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            found.append(item)
        elif isinstance(item, dict | list):
            pending += reversed(item.values() if isinstance(item, dict) else item)
    return found
