"""Find Python modules on the `sys.path` that a file's place and its project's manifests imply."""

import posixpath
import sys
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from symscout.core.paths import closest, folders_above, folders_from, is_inside, joined
from symscout.core.relations import grouped
from symscout.languages.imports import ImportRule, Layout, Target, any_of, digest, guess_at
from symscout.languages.semantics import words
from symscout.languages.supported.python.manifests import module_name
from symscout.languages.supported.python.projects import MANIFESTS, Project, Root, read_projects

# Built into the interpreter or loaded as it starts, so that no file can stand in for them.
_PRELOADED = words(
    """
    abc atexit builtins codecs encodings errno gc io itertools marshal os site stat sys time
    """
)
_SAMPLE_FOLDERS = frozenset({"test", "tests", "testdata", "fixtures", "stubs", "mocks"})


class PythonImports(ImportRule):
    manifests = MANIFESTS

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._at = cache(self._find)
        self._absolute = cache(self._search)
        self._projects_above = cache(self._find_projects_above)
        self._in_root = cache(self._find_in_root)
        self._search_path = cache(lambda top, folder: list(filter(None, self._roots(top, folder))))
        self._is_package = cache(self._has_init_file)
        self._script_folders = cache(self._find_script_folders)
        self._required_roots = cache(self._find_required_roots)

    def locate(self, module: str, importer: str) -> Target | None:
        dotted, folder = module.lstrip("."), importer.rpartition("/")[0]
        if level := len(module) - len(dotted):
            above = list(folders_above(importer))
            if level > len(above):
                return None
            return self._inside(above[level - 1], dotted)
        if module.startswith("*."):
            return self._anywhere(module[2:].replace(".", "/"), importer)
        if module == "conftest":
            others = (p for p in self.layout.above(importer, "conftest.py") if p != importer)
            return any_of([next(others, None)])
        top, _, rest = dotted.partition(".")
        if top == self.layout.name and self._is_package(""):
            return self._at(rest.replace(".", "/"))
        found = self._absolute(dotted, folder)
        # A file that imports its own name wraps another module of that name.
        is_itself = found and found.path == importer and not rest
        return None if is_itself and not importer.endswith("__init__.py") else found

    def submodule(self, path: str, name: str) -> Target | None:
        folder, file = posixpath.split(path)
        is_package = not file or file.startswith("__init__.")
        return self._inside(folder, name) if is_package else None

    def configuration(self, path: str) -> str:
        return self._configuration

    @cached_property
    def _configuration(self) -> str:
        return digest([(p.folder, bool(p.names), p.roots) for p in self._projects.values()])

    def _anywhere(self, tail: str, importer: str) -> Target | None:
        """A module that is known by the end of its name, as a Django application is."""
        paths = self.layout.ending_with(f"{tail}.py")
        return any_of(closest(paths + self.layout.ending_with(f"{tail}/__init__.py"), importer))

    def _inside(self, package: str, dotted: str) -> Target | None:
        """A module of the package in a folder. A namespace package may have other folders too."""
        found = self._at(joined(package, dotted.replace(".", "/")))
        if found or not dotted or self._is_package(package):
            return found
        roots = (
            f for f in folders_above(package) if f in self._source_folders or f in self._projects
        )
        root = next(roots, None)
        if root is None:
            return None
        name = f"{package[len(root) :].lstrip('/').replace('/', '.')}.{dotted}"
        return any_of(self._in_roots(self._homes.get(name.partition(".")[0], ()), name))

    def _search(self, dotted: str, folder: str) -> Target | None:
        top = dotted.partition(".")[0]
        if top in _PRELOADED:
            return None
        portion, is_hidden = None, False
        for roots in self._search_path(top, folder):
            found = self._in_roots(roots, dotted)
            if modules := [each for each in found if not each.path.endswith("/")]:
                return guess_at(modules) if is_hidden else any_of(modules)
            # A bare folder is only a part of a namespace package, and hides nothing.
            portion = portion or next(iter(found), None)
            # A package hides later ones of its name, unless its code extends its path.
            if any(not each.path.endswith("/") for each in self._in_roots(roots, top)):
                if not self._may_be_extended(top, roots):
                    break
                is_hidden = True
        return None if top in sys.stdlib_module_names else portion

    def _may_be_extended(self, top: str, roots: list[Root]) -> bool:
        """`pkgutil`'s namespace packages are spread over projects, with no code of their own."""
        own = self._in_roots(roots, top)[0].path
        names = self._namespace_prefixes
        return own.endswith("__init__.py") and module_name(top) in names

    @cached_property
    def _namespace_prefixes(self) -> set[str]:
        names = (name for project in self._projects.values() for name in project.names)
        return {name.partition("_")[0] for name in names if "_" in name}

    def _roots(self, top: str, folder: str) -> Iterator[list[Root]]:
        """Roots in the order in which they are searched. Those in one list have no known order."""
        projects = self._projects_above(folder)
        (first, *others), doubtful = self._script_folders(folder)
        is_standard = top in sys.stdlib_module_names
        is_required = any(module_name(top) in each.requirements for each in projects)
        if is_standard or is_required:
            yield [] if self._is_package(first) else [Root(first)]
        else:
            yield [Root(each) for each in (first, *doubtful)]
        if is_standard:
            return
        home = projects[0].folder if projects else ""
        yield from ([root] for each in projects[:1] for root in self._roots_of(each))
        homes = self._homes.get(top, [])
        if not is_required:
            nearby = [each for each in (first, *others) if is_inside(each, home)]
            yield from ([Root(each), Root(joined(each, "src"))] for each in nearby)
        for project in projects:
            yield self._required_roots(project.folder)
        yield from ([root] for each in projects[1:] for root in each.roots)
        if is_required:
            return
        yield from ([Root(each), Root(joined(each, "src"))] for each in others)
        homes = [root for root in homes if not _is_sample(root.folder, folder)]
        yield [root for root in homes if home and is_inside(root.folder, home)]
        yield homes

    def _find_script_folders(self, folder: str) -> tuple[list[str], list[str]]:
        """The folders from this one up that are no packages, and those that may be none."""
        above = [each for each in folders_from(folder) if not self._is_package(each)]
        # Without `__init__.py`, a folder inside a package may hold scripts or be a package itself.
        doubtful = [each for each in above if self._is_in_package(each)]
        return [each for each in above if each not in doubtful] or [""], doubtful

    def _in_roots(self, roots: Iterable[Root], dotted: str) -> list[Target]:
        return [found for root in roots if (found := self._in_root(root, dotted))]

    def _find_in_root(self, root: Root, dotted: str) -> Target | None:
        folder, package = root
        if package and not f"{dotted}.".startswith(f"{package}."):
            return None
        return self._at(joined(folder, dotted[len(package) :].lstrip(".").replace(".", "/")))

    @cached_property
    def _projects(self) -> dict[str, Project]:
        return read_projects(self.layout)

    def _find_projects_above(self, folder: str) -> list[Project]:
        return [self._projects[f] for f in folders_from(folder) if f in self._projects]

    def _roots_of(self, project: Project) -> list[Root]:
        """Build tools look in `src`, or else beside the manifest, unless they are told more."""
        usual = [Root(joined(project.folder, "src")), Root(project.folder)]
        if self._is_package(project.folder):
            usual = [Root(posixpath.dirname(project.folder))]
        return [*project.roots, *(r for r in usual if not self._is_package(r.folder))]

    def _find_required_roots(self, folder: str) -> list[Root]:
        required = self._required_by(self._projects[folder])
        return [root for each in required for root in self._roots_of(each)]

    def _required_by(self, project: Project) -> list[Project]:
        local = [self._projects.get(each, Project(each)) for each in project.local_requirements]
        unplaced = set(project.requirements).difference(*(each.names for each in local))
        named = (self._folders_by_name.get(name, []) for name in sorted(unplaced))
        near = (each for folders in named for each in closest(folders, f"{project.folder}/_"))
        return [*local, *(self._projects[each] for each in near)]

    @cached_property
    def _folders_by_name(self) -> dict[str, list[str]]:
        return grouped((name, p.folder) for p in self._projects.values() for name in set(p.names))

    def _has_init_file(self, folder: str) -> bool:
        return joined(folder, "__init__.py") in self.layout.paths

    def _is_in_package(self, folder: str) -> bool:
        """Whether a folder lies below a package or a folder of sources, within its project."""
        if folder in self._projects or folder in self._source_folders:
            return False
        for above in folders_above(folder):
            if above in self._projects:
                return False
            if self._is_package(above) or above in self._source_folders:
                return True
        return False

    @cached_property
    def _source_folders(self) -> set[str]:
        """The roots that hold only importable code, unlike the folder of a whole project."""
        declared = {r.folder for p in self._projects.values() for r in p.roots if not r.package}
        usual = {folder for folder in self.layout.folders if posixpath.basename(folder) == "src"}
        folders = (declared | usual) - self._projects.keys()
        return {each for each in folders if not self._is_package(each)}

    @cached_property
    def _homes(self) -> dict[str, list[Root]]:
        """For each top-level name, the roots anywhere in the repository that have it."""
        homes: dict[str, dict[Root, None]] = {}
        published = {each.folder for each in self._projects.values() if each.names}
        roots = self._source_folders | published
        for path in self.layout.with_suffix(".py", ".pyi"):
            is_package = path.endswith("/__init__.py")
            for folder in folders_above(path):
                if not (is_package or folder in roots):
                    continue
                name, is_folder, rest = path[len(folder) :].lstrip("/").partition("/")
                is_top_package = rest == "__init__.py" and not self._is_package(folder)
                if (
                    folder in self._source_folders
                    or (folder in published and is_folder and name not in _SAMPLE_FOLDERS)
                    or (is_top_package and not self._is_in_package(folder))
                ):
                    homes.setdefault(name.partition(".")[0], {})[Root(folder)] = None
        for project in self._projects.values():
            for root in project.roots:
                homes.setdefault(root.package.partition(".")[0], {})[root] = None
        return {name: list(roots) for name, roots in homes.items()}

    def _find(self, stem: str) -> Target | None:
        package = joined(stem, "__init__")
        files = f"{package}.py", f"{stem}.py", f"{package}.pyi", f"{stem}.pyi"
        if found := self.layout.first(files):
            return Target(found)
        return Target(f"{stem}/" if stem else "") if stem in self.layout.folders else None


def _is_sample(root: str, importer: str) -> bool:
    """Whether a root lies among tests or their data that the importer is not a part of."""
    shared = next(each for each in folders_from(importer) if is_inside(root, each))
    return not _SAMPLE_FOLDERS.isdisjoint(root[len(shared) :].split("/"))
