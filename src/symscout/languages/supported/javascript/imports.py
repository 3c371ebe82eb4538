"""Find JavaScript and TypeScript modules: by path, by `tsconfig`, or as workspace packages."""

import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from symscout.core.paths import closest, is_inside, joined
from symscout.core.relations import grouped
from symscout.languages.imports import AutoImport, ImportRule, Layout, Target, any_of, guess_at
from symscout.languages.packages import strings, table
from symscout.languages.supported.javascript.aliases import CONFIGS, Aliases
from symscout.languages.supported.javascript.auto_imports import AutoImports
from symscout.languages.supported.javascript.exports import (
    FORMATS,
    PLAIN,
    best_pattern,
    exported_at,
    formats_of,
    mapped,
    split_specifier,
)
from symscout.languages.supported.javascript.tsconfig import NO_CONFIG, Config, Configs
from symscout.languages.supported.javascript.workspaces import MANIFEST, Workspaces
from symscout.languages.templates.angular_expressions import REGISTERED

# TypeScript names a module by the file that it will be compiled to. A declaration file comes
# last, so that a call leads to the code where both are there.
_SOURCES = {
    ".js": (".ts", ".tsx", ".js", ".jsx", ".d.ts"),
    ".jsx": (".tsx", ".ts", ".jsx", ".js", ".d.ts"),
    ".mjs": (".mts", ".mjs", ".d.mts"),
    ".cjs": (".cts", ".cjs", ".d.cts"),
}
_DECLARATIONS = {".d.ts": ".js", ".d.mts": ".mjs", ".d.cts": ".cjs"}
_PLAIN_FIRST = (".js", ".jsx", ".ts", ".tsx", ".d.ts")
# Only a bundler tries these, where an import has no extension.
_BUNDLED = (".mts", ".mjs", ".cts", ".cjs", ".vue", ".svelte")
# A package's entry is often a build product, whose source lies in `src`.
_BUILD_FOLDERS = ("dist", "build", "lib", "out", "esm", "cjs", "es", "modern", "legacy", "types")
_ENTRY_FIELDS = ("source", "module", "main", "types", "typings")
# What React Native's bundlers try before a plain file, for each platform.
_PLATFORMS = ((".web",), (".ios", ".native"), (".android", ".native"))
_PLATFORM_FILES = tuple(
    each + suffix for platform in _PLATFORMS for each in platform for suffix in _PLAIN_FIRST
)


class JavaScriptImports(ImportRule):
    manifests = ("*.json", "pnpm-workspace.yaml", *CONFIGS)

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self.workspaces = Workspaces(layout)
        self.configs = Configs(layout, self._shared_config)
        self._aliases = Aliases(layout)
        self._auto_imports = AutoImports(layout)
        self._searches = cache(self._searches_from)

    def locate(self, module: str, importer: str) -> Target | None:
        if module.startswith(REGISTERED):
            return any_of(closest(self._registering.get(module, []), importer))
        module = module.partition("?")[0]
        return any_of(search.locate(module) for search in self._searches(importer))

    def auto_imports(self, name: str, importer: str) -> list[AutoImport]:
        return self._auto_imports.of(name, importer)

    def default_names(self) -> set[str]:
        return self._auto_imports.default_names()

    def configuration(self, path: str) -> str:
        return self._auto_imports.digest

    @cached_property
    def _has_platform_files(self) -> bool:
        return any(path.endswith(_PLATFORM_FILES) for path in self.layout.paths)

    def _platforms(self, importer: str, config: Config) -> list[tuple[str, ...]]:
        """Those that a file is built for: a `.native` file is never built for the web."""
        if config.value("moduleSuffixes") or not self._has_platform_files:
            return [()]
        stem = posixpath.splitext(importer)[0]
        return [platform for platform in _PLATFORMS if stem.endswith(platform)] or list(_PLATFORMS)

    @cached_property
    def _registering(self) -> dict[str, list[str]]:
        """The files that offer a class to templates, by the module that a template imports."""
        return grouped(
            (inclusion.module, path)
            for path in self.layout.with_suffix(".ts")
            for inclusion in self.layout.interface(path).inclusions
        )

    def _searches_from(self, importer: str) -> list["_Search"]:
        shared = self.layout, self.workspaces, self.configs, self._aliases
        return [
            _Search(*shared, config, platform, importer)
            for config in self.configs.governing(importer) or [NO_CONFIG]
            for platform in self._platforms(importer, config)
        ]

    def _shared_config(self, name: str, config: str) -> Iterator[str]:
        package, subpath = split_specifier(name)
        for folder in self.workspaces.linked(package, config).folders:
            manifest = self.workspaces.manifest(folder)
            entry, star = exported_at(manifest, subpath)
            own = None if subpath else manifest.get("tsconfig")
            yield from (
                joined(folder, e.replace("*", star)) for e in strings([entry, own, subpath])
            )


@dataclass(frozen=True)
class _Search:
    """The look-up of one file's imports under one configuration."""

    layout: Layout
    workspaces: Workspaces
    configs: Configs
    aliases: Aliases
    config: Config
    platform: tuple[str, ...]
    importer: str

    def locate(self, module: str) -> Target | None:
        if module in (".", "..") or module.startswith(("./", "../")):
            is_folder = posixpath.basename(module) in ("", ".", "..")
            places = self._merged(joined(posixpath.dirname(self.importer), module))
            return any_of([_first(map(self._folder if is_folder else self._module, places))])
        places = [*self._aliased(module), *self.aliases.places(module, self.importer)]
        if found := _first(map(self._module, places)):
            return Target(found)
        home = self.workspaces.owner(self.importer)
        if module.startswith("#") and home is not None:
            return self._private(home, module)
        package, subpath = split_specifier(module)
        # SvelteKit has this alias even where it has no configuration.
        if package == "$lib" and home is not None:
            return any_of([self._module(joined(home, "src/lib", subpath))])
        return self._package(module)

    def _merged(self, place: str) -> list[str]:
        """`rootDirs` lays folders over one another."""
        roots = self.config.places("rootDirs")
        own = max((root for root in roots if is_inside(place, root)), key=len, default=None)
        if own is None:
            return [place]
        return [place, *(joined(root, place[len(own) :].lstrip("/")) for root in roots)]

    def _aliased(self, module: str) -> list[str]:
        """Only the best pattern of `paths` is tried, and `baseUrl` only if none fits."""
        if match := best_pattern(table(self.config.value("paths")), module):
            return [joined(place.replace("*", match[1])) for place in self.config.mapped(match[0])]
        return [joined(base, module) for base in self.config.places("baseUrl")]

    def _private(self, home: str, module: str) -> Target | None:
        """A name from the `imports` of `package.json`, which may stand for another package."""
        entry, star = mapped(table(self.workspaces.manifest(home), "imports"), module)
        if isinstance(entry, str) and not entry.startswith("."):
            return self._package(entry.replace("*", star))
        return self._conditional(home, entry, star)

    def _package(self, module: str) -> Target | None:
        package, subpath = split_specifier(module)
        folders, is_sure = self.workspaces.linked(package, self.importer)
        found = [self._in_package(folder, subpath) for folder in folders]
        return any_of(found) if is_sure else guess_at(found)

    def _in_package(self, folder: str, subpath: str) -> Target | str | None:
        entry, star = exported_at(self.workspaces.manifest(folder), subpath)
        return (
            self._conditional(folder, entry, star)
            or (self._module(joined(folder, subpath)) if subpath else self._folder(folder))
            or (self._built(folder, subpath) if subpath else None)
            or self._module(joined(folder, "src", subpath or "index"))
        )

    def _conditional(self, folder: str, entry: object, star: str) -> Target | None:
        """The first condition that is known to hold, and any before it that may hold."""
        formats = formats_of(self.importer, self.workspaces.manifest_of(self.importer), self.config)
        certain = {"default", *strings(self.config.value("customConditions"))}
        certain |= formats if len(formats) == 1 else set()
        found: list[str] = []
        pending: list[tuple[object, bool]] = [(entry, True)]
        while pending:
            item, holds = pending.pop()
            if isinstance(item, dict):
                keys = [key for key in reversed(item) if key not in FORMATS - formats]
                # Declarations serve only where there is no code.
                keys.sort(key=lambda key: not key.startswith("types"))
                pending += [(item[key], holds and key in certain) for key in keys]
            elif isinstance(item, list):
                pending += [(each, holds) for each in reversed(item)]
            elif isinstance(item, str) and (path := self._built(folder, item.replace("*", star))):
                found.append(path)
                if holds:
                    break
        return any_of([path for path in found if _as_code(path) == path] or found)

    def _built(self, folder: str, entry: str) -> str | None:
        """A package's entry, or the source that it is built from."""
        place = joined(folder, entry)
        config = self.configs.at(joined(folder, "tsconfig.json"))
        sources = [
            joined(root, place[len(output) :].lstrip("/"))
            for output in config.places("outDir")
            if is_inside(place, output)
            for root in config.places("rootDir") or (joined(folder, "src"), folder)
        ]
        parts = joined(entry).split("/")
        while parts and parts[0] in _BUILD_FOLDERS:
            del parts[0]
            sources.append(joined(folder, "src", *parts))
        # A bundler may give its output any extension.
        stems = [posixpath.splitext(_as_code(source))[0] for source in sources]
        places = (_as_code(place), *map(_as_code, sources), *stems)
        return _first(self._file(each) or self._index(each) for each in places)

    def _module(self, place: str) -> str | None:
        return self._file(place) or self._folder(place) or self._with_suffix(place, _BUNDLED)

    def _file(self, place: str) -> str | None:
        stem, suffix = posixpath.splitext(place)
        # Node runs a JavaScript file's imports as they are written.
        is_plain = self.importer.endswith(PLAIN)
        if suffix and place in self.layout.paths and (is_plain or suffix not in _SOURCES):
            return place
        return self._with_suffix(stem, _SOURCES.get(suffix, ())) or self._with_suffix(
            place, _PLAIN_FIRST if is_plain else _SOURCES[".js"]
        )

    def _with_suffix(self, stem: str, suffixes: tuple[str, ...]) -> str | None:
        platforms = strings(self.config.value("moduleSuffixes")) or [""]
        own = (stem + each + suffix for each in self.platform for suffix in suffixes)
        plain = (stem + each + suffix for suffix in suffixes for each in platforms)
        # A platform's file may import the plain one, and never means itself.
        return self.layout.first(p for p in own if p != self.importer) or self.layout.first(plain)

    def _folder(self, folder: str) -> str | None:
        if joined(folder, MANIFEST) not in self.layout.paths:
            return self._index(folder)
        entries = strings([self.workspaces.manifest(folder).get(key) for key in _ENTRY_FIELDS])
        return _first(self._built(folder, entry) for entry in entries) or self._index(folder)

    def _index(self, folder: str) -> str | None:
        index = joined(folder, "index")
        return self._file(index) or self._with_suffix(index, _BUNDLED)


def _first(paths: Iterable[str | None]) -> str | None:
    return next(filter(None, paths), None)


def _as_code(path: str) -> str:
    """The file that a declaration file describes."""
    for suffix, code in _DECLARATIONS.items():
        if path.endswith(suffix):
            return path.removesuffix(suffix) + code
    return path
