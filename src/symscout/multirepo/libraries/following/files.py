"""The files of libraries that one request has reached. Each is read from disk, and parsed once."""

from collections.abc import Iterable
from functools import cached_property, partial

from symscout.core.facts import Facts, Interface
from symscout.core.files import FileRecord, Role, digest_of
from symscout.core.memory import Memo
from symscout.core.symbols import POSITION_BITS
from symscout.indexer.analysis import Job, analyse
from symscout.indexer.reading import SkippedFileError
from symscout.indexer.resolution.program import Program
from symscout.indexer.retries import CRASHED
from symscout.languages.imports import Layout
from symscout.languages.registry import SEMANTICS, family_of
from symscout.multirepo.dependencies.checkouts import Checkouts
from symscout.multirepo.libraries.environments.base import Environment, Project
from symscout.multirepo.libraries.environments.registry import ENVIRONMENTS
from symscout.multirepo.libraries.following.library_file import FIRST_ID, LibraryFile
from symscout.multirepo.libraries.following.registered import (
    RegisteredPrograms,
    as_library,
    stored_file,
)
from symscout.multirepo.libraries.library import Library, library_cache, read_citation
from symscout.multirepo.other_repositories import OtherRepositories, OtherRepository
from symscout.storage.facts_cache import FactsCache
from symscout.view.context import Context

_FAMILIES = {semantics.family for semantics in SEMANTICS.values()}


class LibraryFiles:
    """Also the `ExternalFiles` of the repository's program."""

    def __init__(self, context: Context, layout: Layout, others: OtherRepositories) -> None:
        self._context, self._others = context, others
        self.checkouts = Checkouts(context, others)
        self._registered = RegisteredPrograms(self.checkouts)
        # Why something could not be followed.
        self.notices: list[str] = []
        variables, follow_link = others.scope.preferences.environment, self.checkouts.follow_link
        project = Project(context.root, layout, variables, self._warn, self._heading, follow_link)
        used = {file.language for file in context.index.indexed_files} & SEMANTICS.keys()
        self._families = families = {SEMANTICS[language].family for language in used}
        # By the family of languages that each serves.
        self.environments: dict[str, Environment] = {
            kind.ecosystem.family: kind(project)
            for kind in ENVIRONMENTS
            if kind.ecosystem.family in families
        }
        self._by_path = Memo[str, LibraryFile | None](self._read)
        self.by_id = Memo[int, LibraryFile](self._registered_with_id)

    @cached_property
    def served_families(self) -> list[str]:
        """Those of the repository's families of languages whose imports may lead anywhere."""
        families = sorted(self._families)
        return [
            each for each in families if each in self.environments or self.checkouts.serves(each)
        ]

    def get(self, path: str) -> LibraryFile | None:
        """A file of the repository's own is never a library's, however it is named."""
        is_cited = "@" in path and path not in self._context.index.files and read_citation(path)
        return self._by_path[path] if is_cited else None

    def at(self, path: str) -> Program | None:
        if other := self.repository_of(path):
            file = other.index.files.get(other.own_path(path))
            shipped = self._registered.of(other, family_of(file.language)) if file else None
            if shipped and shipped.module(path):
                return shipped
        return file_at.program if (file_at := self.get(path)) else None

    def repository_of(self, path: str) -> OtherRepository | None:
        """The registered repository that a cited path leads into."""
        is_cited = "@" in path and path not in self._context.index.files
        return self._others.holding(path) if is_cited else None

    def declaring(self, full_name: str) -> list[Program]:
        # A full name starts with a family of languages where names are global, else with a path.
        start, _, name = full_name.partition(":")
        if start not in _FAMILIES:
            return self._programs([start])
        environment, earlier_notices = self.environments.get(start), len(self.notices)
        installed = self._programs(environment.files_declaring(name) if environment else [])
        if any(program.named(full_name) for program in installed):
            return installed
        registered = self._registered.of_dependencies(start)
        if any(program.named(full_name) for program in registered):
            # That it is not installed has kept nothing from being followed.
            del self.notices[earlier_notices:]
        return [*installed, *registered]

    def extending(self, family: str, name: str) -> list[Program]:
        environment = self.environments.get(family)
        installed = self._programs(environment.files_extending(name) if environment else [])
        return [*installed, *self._registered.of_dependencies(family)]

    def _programs(self, paths: Iterable[str]) -> list[Program]:
        return list(filter(None, map(self.at, paths)))

    def _heading(self, path: str) -> Interface:
        return program.heading(path) if (program := self.at(path)) else Interface()

    def _warn(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def _read(self, path: str) -> LibraryFile | None:
        self._context.deadline.check()
        if other := self.repository_of(path):
            return self._read_registered(other, other.own_path(path))
        cited = (environment.cited(path) for environment in self.environments.values())
        if (found := next(filter(None, cited), None)) is None:
            return None
        library, inner = found
        try:
            data = library.source.read(inner, self._context.settings.max_file_bytes)
            record, facts = self._analysed(library, path, data)
        except SkippedFileError as skipped:
            data, record, facts = b"", FileRecord(path, skipped=str(skipped)), Facts()
        if record.skipped:
            self._warn(f"{path} is not followed: {record.skipped}.")
        record.role = Role.VENDORED
        file = LibraryFile(library, FIRST_ID + len(self.by_id), record, facts, data)
        self.by_id[file.id] = file
        return file

    def _read_registered(self, other: OtherRepository, path: str) -> LibraryFile | None:
        if path not in other.index.files:
            return None
        file_id = other.index.file_ids[path] + (other.offset >> POSITION_BITS)
        file = LibraryFile(as_library(other), file_id, *stored_file(other, path))
        if notice := self.checkouts.version_notice(other, path, family_of(file.record.language)):
            self._warn(notice)
        return file

    def _registered_with_id(self, file_id: int) -> LibraryFile:
        """The resolver reaches a registered repository's files without reading them."""
        key = file_id << POSITION_BITS
        other = self._others.with_key(key)
        if other is None or not (
            file := self.get(other.cite(other.index.path_of(key - other.offset)))
        ):
            raise KeyError(file_id)
        return file

    def _analysed(self, library: Library, path: str, data: bytes) -> tuple[FileRecord, Facts]:
        context, settings = self._context, self._context.settings
        cache = FactsCache(library.cache_folder(settings))
        key = digest_of(f"{path}\0".encode(errors="replace") + data)
        if known := cache.get(key):
            return known
        job = Job(context.root, path, "", len(data), settings.parse_timeout_seconds, content=data)
        if (done := context.services.indexer.in_worker(partial(analyse, job))) is None:
            raise SkippedFileError(CRASHED)
        file, facts = done[0].file, done[0].facts or Facts()
        cache.put(key, file, facts)
        library_cache(settings).clear_if_due(settings.max_library_bytes, context.deadline)
        return file, facts
