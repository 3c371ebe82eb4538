"""Follow an import into `node_modules`: to declarations, which carry the types, or else to code."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from pathlib import Path

from symscout.core.paths import joined
from symscout.indexer.ignore import NODE_MODULES
from symscout.languages.imports import Target
from symscout.languages.packages import string, strings, table
from symscout.languages.supported.javascript.exports import (
    PLAIN,
    formats_of,
    mapped,
    split_specifier,
)
from symscout.languages.supported.javascript.imports import JavaScriptImports
from symscout.languages.supported.javascript.manifests import NPM
from symscout.languages.supported.javascript.tsconfig import NO_CONFIG, Config
from symscout.languages.supported.javascript.workspaces import BUILT_IN, MANIFEST
from symscout.multirepo.libraries.environments.base import Environment, Project
from symscout.multirepo.libraries.environments.folders import real
from symscout.multirepo.libraries.environments.npm.ambient_modules import (
    DECLARATION_FILES,
    augmenting,
    file_declaring,
    is_module,
)
from symscout.multirepo.libraries.environments.npm.barrels import barrel_at
from symscout.multirepo.libraries.environments.npm.entry_points import (
    CODE,
    DECLARATIONS,
    EntryPoints,
    Suffixes,
)
from symscout.multirepo.libraries.environments.npm.node_modules import NodeModules, Package
from symscout.multirepo.libraries.library import Library, read_citation
from symscout.system.files import is_link

_NODE_TYPES = "@types/node"
_PLUG_AND_PLAY = (".pnp.cjs", ".pnp.js")
# Stands for the version of TypeScript in a project that has none installed.
_NEWEST = (1 << 30, 0)

_Search = Callable[[Package, Suffixes], EntryPoints]


class NpmEnvironment(Environment):
    ecosystem = NPM

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._node_modules = NodeModules(project.root)
        # By name and version: the copy that an import has led to.
        self._reached: dict[tuple[str, str], Package] = {}
        # For each module that an import has led to, the files that add to its interfaces.
        self._augmenting: dict[tuple[Library, str], dict[str, list[str]]] = {}

    def libraries(self) -> list[Library]:
        by_label: dict[str, Library] = {}
        for package in self._node_modules.reachable_from(self._folders):
            by_label.setdefault(package.library.label, package.library)
        if not by_label and self.project.layout.named(MANIFEST):
            self._warn_of_no_install(self.project.root)
        return list(by_label.values())

    def find(self, name: str, version: str) -> Iterable[Library]:
        return [package.library] if (package := self._package(name, version)) else []

    def is_direct(self, library: Library) -> bool:
        """Another version of a required package may be installed only for a third."""
        return library.label in self._direct

    @cached_property
    def _direct(self) -> set[str]:
        nearest = (
            next(self._installed((self.project.root / path).parent, each.alias or each.name), None)
            for path, each in self._requirements
        )
        return {package.library.label for package in nearest if package}

    def locate(self, module: str, importer: str) -> Target | None:
        module = module.partition("?")[0]
        cited = None if importer in self.project.layout.paths else read_citation(importer)
        if cited and (home := self._package(cited.name, cited.version)):
            return self._from_library(module, home, cited.path)
        configs, workspaces = self._own.configs, self._own.workspaces
        config = next(iter(configs.governing(importer)), NO_CONFIG)
        formats = formats_of(importer, workspaces.manifest_of(importer), config)
        folder = self.project.root / posixpath.dirname(importer)
        found = self._bare(module, folder, partial(self._search, config, formats))
        if found is None:
            self._explain(module, importer, folder)
        return found

    def passing_on(self, path: str, name: str) -> list[Target] | None:
        found, entries = list[Target](), [path]
        # The list grows as it is walked.
        for entry in entries:
            cited = read_citation(entry)
            if not (cited and (home := self._package(cited.name, cited.version))):
                return None
            barrel = barrel_at(home.library.source, cited.path, partial(self._beside, home))
            if not barrel.is_plain:
                return None
            found += [self._target(home, each) for each in barrel.spelling.get(name, ())]
            others = (self._from_library(module, home, file) for module, file in barrel.others)
            entries += dict.fromkeys(t.path for t in others if t and t.path not in entries)
        return [target for target in found if target.path != path]

    def files_extending(self, name: str) -> Iterable[str]:
        """An interface is met only after an import of its module, so no file is missed."""
        return [
            library.cite(path)
            for (library, _), paths in self._augmenting.items()
            for path in paths.get(name, ())
        ]

    @cached_property
    def _own(self) -> JavaScriptImports:
        return JavaScriptImports(self.project.layout)

    @cached_property
    def _folders(self) -> list[Path]:
        """Those in which a package manager may have installed."""
        homes = sorted(map(posixpath.dirname, self.project.layout.named(MANIFEST)), key=len)
        return [self.project.root / home for home in dict.fromkeys(["", *homes])]

    def _package(self, name: str, version: str) -> Package | None:
        if (name, version) not in self._reached:
            for package in self._likely_copies(name):
                if (package.library.name, package.library.version) == (name, version):
                    self._reached[name, version] = package
                    break
        return self._reached.get((name, version))

    def _likely_copies(self, name: str) -> Iterator[Package]:
        """All packages are listed only for one that is nested, or installed under an alias."""
        for folder in self._folders:
            yield from self._installed(folder, name)
        yield from self._node_modules.reachable_from(self._folders)

    def _installed(self, folder: Path, *names: str) -> Iterator[Package]:
        for node_modules in self._node_modules.searched_from(folder):
            yield from filter(None, (self._node_modules.package(node_modules, n) for n in names))

    def _from_library(self, module: str, home: Package, path: str) -> Target | None:
        if found := self._beside(home, module, path):
            return self._target(home, found)
        search = self._search_from(home, path)
        for suffixes in _preferred_by(path) if module.startswith("#") else ():
            entries = search(home, suffixes)
            for each in entries.targets(*mapped(table(home.manifest, "imports"), module)):
                if not each.startswith("."):
                    return self._bare(each, home.folder, search)
                if found := entries.first_file([each]):
                    return self._target(home, found)
        return self._bare(module, home.folder, search)

    def _beside(self, home: Package, module: str, path: str) -> str | None:
        """The file that a relative import names."""
        if not (module in (".", "..") or module.startswith(("./", "../"))):
            return None
        search, place = self._search_from(home, path), joined(posixpath.dirname(path), module)
        is_folder = posixpath.basename(module) in ("", ".", "..")
        places = [joined(place, "index"), place] if is_folder else [place]
        found = (search(home, kind).module(each) for kind in _preferred_by(path) for each in places)
        return next(filter(None, found), None)

    def _search_from(self, home: Package, path: str) -> _Search:
        config = self._main_config
        return partial(self._search, config, formats_of(path, home.manifest, config))

    def _bare(self, module: str, folder: Path, search: _Search) -> Target | None:
        name, subpath = split_specifier(module)
        if _is_built_in(module):
            for package in self._installed(folder, _NODE_TYPES):
                if found := self._ambient(search(package, DECLARATIONS), module):
                    return found
        for package in self._installed(folder, name, _types_of(name)):
            entries = search(package, DECLARATIONS)
            path = entries.exported(subpath)
            if path and is_module(package.library.source, path):
                return self._target(package, path)
            if found := self._ambient(entries, module, path):
                return found
            if path:
                return self._target(package, path)
        # Node takes the nearest copy, whatever is in it.
        nearest = None if _is_built_in(module) else next(self._installed(folder, name), None)
        path = search(nearest, CODE).exported(subpath) if nearest else None
        return self._target(nearest, path) if nearest and path else None

    def _ambient(self, entries: EntryPoints, module: str, path: str | None = None) -> Target | None:
        entry = path or entries.exported("")
        found = file_declaring(entries.package.library.source, entry, module) if entry else None
        return self._target(entries.package, f"{found}#{module}") if found else None

    def _target(self, package: Package, path: str) -> Target:
        library = package.library
        self._reached.setdefault((library.name, library.version), package)
        if path.endswith(DECLARATION_FILES) and (library, path) not in self._augmenting:
            self._augmenting[library, path] = augmenting(library.source, path)
        return Target(library.cite(path))

    def _search(
        self, config: Config, formats: frozenset[str], package: Package, suffixes: Suffixes
    ) -> EntryPoints:
        output = string(config.value("module")).lower()
        default = "node10" if output == "commonjs" else output
        resolution = string(config.value("moduleResolution")).lower() or default
        conditions = {*formats, *strings(config.value("customConditions"))}
        if resolution != "bundler" or suffixes is CODE:
            conditions.add("node")
        is_legacy = resolution in ("node", "node10") and suffixes is DECLARATIONS
        return EntryPoints(package, suffixes, frozenset(conditions), is_legacy, self._typescript)

    @cached_property
    def _main_config(self) -> Config:
        """The one nearest the root. A library's file is read once, whichever project imports it."""
        path = min(self.project.layout.named("tsconfig.json"), key=len, default=None)
        return self._own.configs.at(path) if path else NO_CONFIG

    @cached_property
    def _typescript(self) -> tuple[int, ...]:
        installed = (each for f in self._folders for each in self._installed(f, "typescript"))
        version = next((package.library.version for package in installed), "")
        return tuple(map(int, re.findall(r"\d+", version)[:2])) or _NEWEST

    def _explain(self, module: str, importer: str, folder: Path) -> None:
        """Say why an import was not followed, unless it may be a bundler's alias or an asset."""
        name, subpath = split_specifier(module)
        searched = self._node_modules.searched_from(folder)
        is_installed = any(map(os.path.isdir, searched))
        if _is_built_in(module):
            if is_installed and not any(self._installed(folder, _NODE_TYPES)):
                self.project.warn(f"Node's own modules are not followed: install {_NODE_TYPES}.")
        elif package := next(self._installed(folder, name), None):
            if not posixpath.splitext(subpath)[1]:
                lack = f"source for {module!r}" if package.manifest else f"valid {MANIFEST}"
                self.project.warn(f"{package.library.label} has no {lack}, so it is not followed.")
        elif self._leads_to_checkout(searched, name) or not self._own.workspaces.is_required(
            name, importer
        ):
            return
        elif any(os.path.isdir(each / name) for each in searched):
            self.project.warn(f"{name} is not followed: a link leads out of {NODE_MODULES}.")
        elif not self._warn_of_no_install(folder):
            self.project.warn(f"{name} is not installed, so it is not followed.")

    def _leads_to_checkout(self, searched: Iterable[Path], name: str) -> bool:
        """As `npm link` and `file:` requirements do."""
        links = (each / name for each in searched if is_link(each / name))
        return any(self.project.follow_link(real(link)) for link in links)

    def _warn_of_no_install(self, folder: Path) -> bool:
        searched = self._node_modules.searched_from(folder)
        if any(os.path.isfile(each.with_name(n)) for each in searched for n in _PLUG_AND_PLAY):
            self.project.warn(
                "Yarn Plug'n'Play keeps packages in archives, which are not followed. "
                "Set `nodeLinker: node-modules` in .yarnrc.yml, and install again."
            )
        elif not any(map(os.path.isdir, searched)):
            self.project.warn(
                f"No {NODE_MODULES} was found, so calls into packages are not followed. "
                "Install the project's dependencies."
            )
        else:
            return False
        return True


def _preferred_by(path: str) -> tuple[Suffixes, Suffixes]:
    """Whoever reads a package's code wants the rest of its code."""
    return (CODE, DECLARATIONS) if path.endswith(PLAIN) else (DECLARATIONS, CODE)


def _is_built_in(module: str) -> bool:
    return module.startswith("node:") or split_specifier(module)[0] in BUILT_IN


def _types_of(name: str) -> str:
    return f"@types/{name.removeprefix('@').replace('/', '__')}"
