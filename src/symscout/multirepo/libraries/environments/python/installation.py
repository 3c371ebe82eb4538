"""The libraries of one Python environment, and the modules that they hold."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from symscout.core.relations import grouped
from symscout.languages.supported.python.manifests import PYTHON
from symscout.multirepo.libraries.environments.base import Project
from symscout.multirepo.libraries.environments.folders import is_real_folder, real_from
from symscout.multirepo.libraries.environments.python.distributions import (
    Distribution,
    distributions_in,
    modules_in,
)
from symscout.multirepo.libraries.environments.python.interpreters import (
    Interpreter,
    includes_system_packages,
    is_standard_file,
    site_folders,
)
from symscout.multirepo.libraries.environments.python.prefixes import Prefix
from symscout.multirepo.libraries.library import Library
from symscout.multirepo.libraries.sources import EmptySource, FolderSource


class Installed(NamedTuple):
    library: Library
    tops: frozenset[str]
    # Why it is not followed, if it is not.
    refusal: str = ""


class Installation:
    def __init__(self, project: Project, prefix: Prefix, interpreter: Interpreter | None) -> None:
        self._project, self._interpreter = project, interpreter
        self.prefix = prefix
        self.standard: list[Library] = []
        if interpreter:
            source = FolderSource(interpreter.standard, is_standard_file, _is_standard_folder)
            self.standard.append(Library(PYTHON.name, "python", interpreter.version, source, True))
        # The canonical names of editable installs whose code is this or a registered repository.
        self.in_repositories: set[str] = set()

    @cached_property
    def installed(self) -> list[Installed]:
        sites = site_folders(self.prefix.folder)
        if self._interpreter and includes_system_packages(self.prefix.folder):
            sites += self._interpreter.site_folders()
        found: dict[str, list[Installed]] = {}
        for site in sites:
            for each in distributions_in(site):
                if (name := PYTHON.canonical(each.name)) not in found:
                    found[name] = list(self._placed(each, site))
        return [each for same in found.values() for each in same]

    @cached_property
    def libraries(self) -> list[Library]:
        return [*self.standard, *(each.library for each in self.installed)]

    @cached_property
    def by_label(self) -> dict[str, list[Library]]:
        return grouped((each.label, each) for each in self.libraries)

    @cached_property
    def by_top(self) -> dict[str, list[Installed]]:
        return grouped((top, each) for each in self.installed for top in each.tops)

    def files(self, stem: str) -> Iterator[tuple[Library, str]]:
        """A module's source, then the stub beside it, then that of a package of stubs."""
        top, slash, rest = stem.partition("/")
        for base, suffix in (stem, ".py"), (stem, ".pyi"), (f"{top}-stubs{slash}{rest}", ".pyi"):
            for library in self._holding(base):
                paths = f"{base}/__init__{suffix}", base + suffix
                yield from ((library, path) for path in paths if library.source.has(path))

    def namespace(self, stem: str) -> Library | None:
        """A namespace package is a bare folder, which several distributions may share."""
        holding = (each for each in self._holding(stem) if is_real_folder(each.source.place / stem))
        return next(holding, None) if stem else None

    def _holding(self, stem: str) -> list[Library]:
        installed = self.by_top.get(stem.partition("/")[0], ())
        return [*self.standard, *(each.library for each in installed if not each.refusal)]

    def _placed(self, found: Distribution, site: Path) -> Iterator[Installed]:
        if not found.checkouts:
            yield _readable(found, site)
        for folder in (real_from(self._project.root, each) for each in found.checkouts):
            if folder.is_relative_to(self._project.root) or self._project.follow_link(folder):
                self.in_repositories.add(PYTHON.canonical(found.name))
            elif self.prefix.is_users_own:
                present = modules_in(folder)
                yield _readable(replace(found, tops=(found.tops & present) or present), folder)
            else:
                library = Library(PYTHON.name, found.name, found.version, EmptySource(folder))
                refusal = (
                    f"{found.name} is an editable install of {folder}, outside the repository. "
                    "To follow it, register that folder with `symscout repos add`."
                )
                yield Installed(library, found.tops, refusal)


def _is_standard_folder(folder: str) -> bool:
    return is_standard_file(f"{folder}__init__.py")


def _readable(found: Distribution, folder: Path) -> Installed:
    source = FolderSource(folder, found.includes, found.may_have_files_in)
    return Installed(Library(PYTHON.name, found.name, found.version, source), found.tops)
