"""The files of libraries that one request has reached. Each is read from disk, and parsed once."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property, partial

from symscout.core.facts import Facts, Interface
from symscout.core.files import FileRecord, Role, digest_of
from symscout.core.memory import Memo
from symscout.core.packed_uses import Use, unpack_uses
from symscout.core.symbols import POSITION_BITS, Definition, Symbol
from symscout.indexer.analysis import Job, analyse
from symscout.indexer.extractor_version import extractor_version
from symscout.indexer.reading import SkippedFileError, text_of
from symscout.indexer.resolution.modules import Module, Unpacked
from symscout.indexer.resolution.program import Program
from symscout.indexer.retries import CRASHED
from symscout.languages.imports import Layout
from symscout.languages.registry import SEMANTICS
from symscout.multirepo.libraries.environments.base import Environment, Project
from symscout.multirepo.libraries.environments.registry import ENVIRONMENTS
from symscout.multirepo.libraries.library import Library, read_citation
from symscout.storage.facts_cache import FactsCache
from symscout.view.context import Context

# Above the id of any file of a repository.
_FIRST_ID = 1 << 36
_SHARED_FIELDS = [
    each.name for each in fields(Symbol) if each.name in {f.name for f in fields(Definition)}
]


def is_library_key(key: int) -> bool:
    return key >> POSITION_BITS >= _FIRST_ID


@dataclass(eq=False)
class LibraryFile:
    library: Library
    id: int
    record: FileRecord
    facts: Facts
    data: bytes

    @property
    def key(self) -> int:
        return self.id << POSITION_BITS

    @cached_property
    def text(self) -> str:
        return text_of(self.record.path, self.data)

    @cached_property
    def symbols(self) -> dict[int, Symbol]:
        """By key, in line order and then the implicit ones."""
        path, definitions = self.record.path, self.facts.definitions
        found = {}
        for each in definitions:
            key, name = self.key + each.slot, f"{path}::{each.qualified_name}{each.suffix}"
            shared = {field: getattr(each, field) for field in _SHARED_FIELDS}
            found[key] = symbol = Symbol(key, name, path, self.record.language, **shared)
            symbol.parent = (
                None if each.parent is None else self.key + definitions[each.parent].slot
            )
        return found

    @cached_property
    def program(self) -> Program | None:
        if not self.facts.links:
            return None
        semantics, unpacked = SEMANTICS[self.record.language], Unpacked()
        packed = self.facts.links.interface
        module = Module(self.key, self.record.path, semantics, False, packed, unpacked)
        return Program([module], unpacked)

    @cached_property
    def uses(self) -> list[Use]:
        return unpack_uses(self.facts.links.uses) if self.facts.links else []


class LibraryFiles:
    """Also the `ExternalFiles` of the repository's program."""

    def __init__(self, context: Context, layout: Layout, variables: Mapping[str, str]) -> None:
        self._context = context
        # Why something could not be followed.
        self.notices: list[str] = []
        project = Project(context.root, layout, variables, self._warn, self._heading)
        used = {file.language for file in context.index.indexed_files} & SEMANTICS.keys()
        families = {SEMANTICS[language].family for language in used}
        # By the family of languages that each serves.
        self.environments: dict[str, Environment] = {
            kind.ecosystem.family: kind(project)
            for kind in ENVIRONMENTS
            if kind.ecosystem.family in families
        }
        self._by_path = Memo[str, LibraryFile | None](self._read)
        self.by_id: dict[int, LibraryFile] = {}

    def get(self, path: str) -> LibraryFile | None:
        """A file of the repository's own is never a library's, however it is named."""
        is_cited = "@" in path and path not in self._context.index.files and read_citation(path)
        return self._by_path[path] if is_cited else None

    def at(self, path: str) -> Program | None:
        return file.program if (file := self.get(path)) else None

    def declaring(self, full_name: str) -> list[Program]:
        # A full name starts with a family of languages where names are global, else with a path.
        start, _, name = full_name.partition(":")
        environment = self.environments.get(start)
        return self._programs(environment.files_declaring(name) if environment else [start])

    def extending(self, family: str, name: str) -> list[Program]:
        environment = self.environments.get(family)
        return self._programs(environment.files_extending(name) if environment else [])

    def _programs(self, paths: Iterable[str]) -> list[Program]:
        return list(filter(None, map(self.at, paths)))

    def _heading(self, path: str) -> Interface:
        return program.heading(path) if (program := self.at(path)) else Interface()

    def _warn(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def _read(self, path: str) -> LibraryFile | None:
        self._context.deadline.check()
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
        file = LibraryFile(library, _FIRST_ID + len(self.by_id), record, facts, data)
        self.by_id[file.id] = file
        return file

    def _analysed(self, library: Library, path: str, data: bytes) -> tuple[FileRecord, Facts]:
        context, settings = self._context, self._context.settings
        cache = FactsCache(library.cache_folder(settings))
        key = digest_of(f"{extractor_version()}\0{path}\0".encode(errors="replace") + data)
        if known := cache.get(key):
            return known
        job = Job(context.root, path, "", len(data), settings.parse_timeout_seconds, content=data)
        if (done := context.services.indexer.in_worker(partial(analyse, job))) is None:
            raise SkippedFileError(CRASHED)
        file, facts = done[0].file, done[0].facts or Facts()
        cache.put(key, file, facts)
        return file, facts
