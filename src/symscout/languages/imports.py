"""What a language must say about its imports. `indexer/resolution` does the rest."""

import hashlib
import posixpath
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

from symscout.core.facts import Interface
from symscout.core.paths import folders_above, folders_from
from symscout.core.relations import grouped


class Layout:
    """The files of a repository, as import rules see them."""

    def __init__(
        self,
        name: str,
        paths: Collection[str],
        read: Callable[[str], str],
        interface: Callable[[str], Interface] = lambda _: Interface(),
    ) -> None:
        # The root folder's own name.
        self.name = name
        self.paths = paths
        # A manifest's text; empty if there is no such file.
        self.read = read
        # A source file's package and inclusions. The rest of its interface is left out.
        self.interface = interface

    @cached_property
    def folders(self) -> set[str]:
        holding = {path.rpartition("/")[0] for path in self.paths}
        return {above for folder in holding for above in folders_from(folder)}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return grouped((posixpath.basename(path), path) for path in sorted(self.paths))

    def named(self, name: str) -> list[str]:
        return self._by_name.get(name, [])

    def with_suffix(self, *suffixes: str) -> list[str]:
        return sorted(path for path in self.paths if path.endswith(suffixes))

    def existing(self, candidates: Iterable[str]) -> Iterator[str]:
        return (path for path in map(posixpath.normpath, candidates) if path in self.paths)

    def first(self, candidates: Iterable[str]) -> str | None:
        return next(self.existing(candidates), None)

    def above(self, path: str, *names: str) -> Iterator[str]:
        """The files of these names in a file's folder and in those above it, nearest first."""
        return self.existing(posixpath.join(f, name) for f in folders_above(path) for name in names)

    def ending_with(self, tail: str) -> list[str]:
        named = self.named(posixpath.basename(tail))
        return [path for path in named if f"/{path}".endswith(f"/{tail}")]


def digest(value: object) -> str:
    """For `ImportRule.configuration`, of a value whose `repr` is the same in every process."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


class Target(NamedTuple):
    """A file, a module in one (`file#a.b`) or a folder (`folder/`); or else a namespace."""

    path: str = ""
    namespace: str | None = None
    # Where the rules do not settle it: all that it may be, the first of which is given above.
    candidates: tuple["Target", ...] = ()


class ProjectImport(NamedTuple):
    """An import that holds in every file of a project. With no alias, it is a wildcard."""

    address: str
    alias: str = ""


def guess_at(found: Iterable[Target | str | None]) -> Target | None:
    """A target that may be any of these targets or files, or none of them."""
    targets = (Target(each) if isinstance(each, str) else each for each in found if each)
    distinct = tuple(dict.fromkeys(one for each in targets for one in each.candidates or (each,)))
    return distinct[0]._replace(candidates=distinct) if distinct else None


def any_of(found: Iterable[Target | str | None]) -> Target | None:
    """A target that must be one of these targets or files. It is sure if there is only one."""
    targets = (Target(each) if isinstance(each, str) else each for each in found if each)
    distinct = list(dict.fromkeys(targets))
    return distinct[0] if len(distinct) == 1 else guess_at(distinct)


class AutoImport(NamedTuple):
    """Where a name may come from that no import brings in: a file, and its export."""

    path: str
    name: str
    is_sure: bool = True


class ImportRule:
    """By default an import names a namespace, as in Java. It may cache what its layout says."""

    # Globs for the names of the files that the rule reads.
    manifests: ClassVar[tuple[str, ...]] = ()
    # It reads the `inclusions` of interfaces, which are recorded only then.
    reads_inclusions: ClassVar[bool] = False
    # Modules of one name are parts of one module, wherever they are written.
    reopens_modules: ClassVar[bool] = False
    # A type has no parts, so two definitions of one name are two types.
    defines_types_once: ClassVar[bool] = False

    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    def locate(self, module: str, importer: str) -> Target | None:
        """What an import's text names; None if that is outside the repository."""
        return Target(namespace=module)

    def submodule(self, path: str, name: str) -> Target | None:
        """The module that a module has by this name, without importing it."""
        return None

    def other_sources(self, path: str, name: str) -> Iterable[Target]:
        """The modules that may supply a name which a module neither defines nor imports."""
        return ()

    def passing_on(self, path: str, name: str) -> list[Target] | None:
        """Of all the modules that a module's wildcards reach, those that may have a name.

        It is asked only of a library's module, to spare parsing the others. None if it is unknown.
        """
        return None

    def auto_imports(self, name: str, importer: str) -> list[AutoImport]:
        """In order of preference. Whatever they rest on must be a part of `configuration`."""
        return []

    def default_names(self) -> set[str]:
        """The names under which `auto_imports` gives some file's default export."""
        return set()

    def bound_name(self, target: Target) -> str | None:
        """The name that an import with no alias binds, if the import's text does not tell."""
        return None

    def reachable(self, user: str, paths: list[str], name: str) -> list[str]:
        """Of the files that define one global name, those that a file can mean: at least one."""
        return paths

    def can_reach(self, user: str, path: str) -> bool:
        """Whether a file may be built with another."""
        return True

    def project_imports(self, path: str) -> Sequence[ProjectImport]:
        """Those that hold in a file. They must count in its `configuration`."""
        return ()

    def project_aliases(self) -> Iterable[ProjectImport]:
        """Those of all projects that give an alias."""
        return ()

    def are_conflicting(self, one: str, other: str) -> bool:
        """Whether what two files define under one global name is two things, not parts of one."""
        return False

    def configuration(self, path: str) -> str:
        """Stands for whatever the manifests say of a file that `locate` does not show.

        If an update changes it, every file of the language is resolved again.
        """
        return ""

    @staticmethod
    def package(path: str, declared: str) -> str:
        """The namespace of a file's top level, for languages whose names are global."""
        return declared
