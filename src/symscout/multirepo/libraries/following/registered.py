"""Let registered repositories stand in for the libraries that are not installed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from symscout.core.edges import Edge
from symscout.core.facts import Facts, PackedLinks
from symscout.core.files import FileRecord, Role
from symscout.core.memory import Memo
from symscout.core.symbols import POSITION_BITS
from symscout.indexer.resolution.modules import Module, RuleOf, Unpacked
from symscout.indexer.resolution.program import Program
from symscout.languages.imports import ImportRule, Target
from symscout.languages.semantics import Semantics
from symscout.multirepo.dependencies.checkouts import Checkouts
from symscout.multirepo.dependencies.mounts import CrossRepoImports, Mount, cached_rules
from symscout.multirepo.libraries.environments.base import Environment
from symscout.multirepo.libraries.library import Library
from symscout.multirepo.libraries.sources import FolderSource
from symscout.multirepo.other_repositories import OtherRepository


def as_library(other: OtherRepository) -> Library:
    files = other.index.files
    source = FolderSource(other.registration.root, lambda p: p in files and not files[p].skipped)
    return Library("repository", other.name, other.version, source)


def stored_file(other: OtherRepository, path: str) -> tuple[FileRecord, Facts, bytes]:
    """What its index holds of a file, and the file's content."""
    index, record = other.index, other.index.files[path]
    # Its code is listed after the repository's own, as a library's is.
    cited = replace(record, path=other.cite(path), role=record.role | Role.VENDORED)
    if record.skipped:
        return cited, Facts(), b""
    file_id, definitions = index.file_ids[path], index.definitions_in(path)
    for definition in definitions if Role.TEST in record.role else ():
        definition.is_test = True
    interface = index.graph.packed_interfaces([file_id]).get(file_id)
    links = PackedLinks(interface, index.graph.packed_uses(file_id), "") if interface else None
    return cited, Facts(definitions, links=links), other.data(path)


def stored_edges(
    other: OtherRepository, cited: str, wanted: Callable[[int, int], bool]
) -> list[Edge]:
    """A file's edges in its own index. `wanted` takes the slot of a source, and a line."""
    return [
        other.cite_edge(edge)
        for edge in other.index.edges_in(other.own_path(cited))
        if any(wanted(edge.source % (1 << POSITION_BITS), line) for line, _ in edge.sites)
    ]


class RegisteredPrograms:
    """The code that the packages of registered repositories ship, by family of languages."""

    def __init__(self, checkouts: Checkouts) -> None:
        self._checkouts = checkouts
        self._programs = Memo[tuple[Mount, str], Program](_program)

    def of(self, other: OtherRepository, family: str) -> Program:
        return self._programs[self._checkouts.mounts[other], family]

    def of_dependencies(self, family: str) -> list[Program]:
        if not self._checkouts.others.registered:
            return []
        mounts = self._checkouts.dependencies(family).mounts
        return [self._programs[mount, family] for mount in mounts]


def _program(key: tuple[Mount, str]) -> Program:
    mount, family = key
    unpacked = Unpacked()
    return Program(list(mount.modules(family, unpacked)), unpacked)


class _ImportsWithCheckouts(CrossRepoImports):
    """An installed copy is what runs, so it comes before a checkout."""

    def __init__(
        self,
        own: ImportRule,
        semantics: Semantics,
        checkouts: Checkouts,
        environment: Environment | None,
        notices: list[str],
    ) -> None:
        super().__init__(own, semantics)
        self._checkouts, self._environment, self._notices = checkouts, environment, notices
        self._earlier_notices = 0

    def mount_of(self, path: str) -> Mount | None:
        other = None if path in self.layout.paths else self._checkouts.others.holding(path)
        return self._checkouts.mounts[other] if other else None

    def mounts(self) -> Sequence[Mount]:
        return list(self._checkouts.mounts.values())

    def locate(self, module: str, importer: str) -> Target | None:
        self._earlier_notices = len(self._notices)
        return super().locate(module, importer)

    def locate_outside(self, module: str, importer: str) -> Target | None:
        home, environment = self.mount_of(importer), self._environment
        if home and environment and (installed := environment.locate(module, importer)):
            return installed
        dependencies = self._checkouts.dependencies(self._semantics.family)
        if found := dependencies.locate(self._semantics, module, home):
            # That it is not installed has kept nothing from being followed.
            del self._notices[self._earlier_notices :]
        return found


def rules_with_checkouts(
    own: RuleOf, checkouts: Checkouts, environments: Mapping[str, Environment], notices: list[str]
) -> RuleOf:
    def make(module: Module) -> ImportRule:
        environment = environments.get(module.semantics.family)
        return _ImportsWithCheckouts(own(module), module.semantics, checkouts, environment, notices)

    return cached_rules(make) if checkouts.others.registered else own
