"""What one repository declares and imports of the packages of others."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from symscout.core import expressions as x
from symscout.core.deadline import Deadline
from symscout.core.edges import EdgeKind, Reason
from symscout.core.packed_uses import Sites, unpack_sites
from symscout.core.relations import breadth_first
from symscout.languages.imports import ImportRule, Target
from symscout.languages.registry import SEMANTICS
from symscout.languages.semantics import Semantics
from symscout.multirepo.dependencies.linked_repository import Declared, LinkedRepository, Package
from symscout.multirepo.dependencies.package_index import PackageIndex
from symscout.storage.database import key_range
from symscout.storage.snapshot import Snapshot

_WORD = re.compile(r"\w+")


class Use(NamedTuple):
    """One place where code refers to a package."""

    path: str
    line: int
    column: int
    # The key of the symbol or file that contains it.
    source: int
    kind: EdgeKind
    reason: Reason
    package: Package
    # The id of what it names there, if that is known.
    target: str | None = None


@dataclass
class Link:
    declared: list[Declared] = field(default_factory=list)
    imports: list[Use] = field(default_factory=list)


Links = dict[Package, Link]


def places(file_id: int, sites: Sites) -> Iterator[tuple[int, int, int]]:
    """Each one's line, column and source."""
    for slot, line, column in unpack_sites(sites):
        yield line, column, key_range(file_id)[0] + slot


def is_internal(target: Target | None) -> bool:
    """Whether an import leads within its repository. A bare folder hides no package."""
    return target is not None and not target.path.endswith("/")


def links_of(
    repository: LinkedRepository,
    index: Snapshot,
    package_index: PackageIndex,
    packages: Sequence[Package],
    deadline: Deadline,
) -> Links:
    """Its links to the `packages` that it declares or imports, and does not publish itself."""
    families = {
        SEMANTICS[f.language].family for f in repository.files.values() if f.language in SEMANTICS
    }
    wanted = {package for package in packages if package.identity not in repository.own}
    links: Links = defaultdict(Link)
    for declared in repository.declared:
        for package in wanted.intersection(package_index.packages.get(declared.identity, ())):
            links[package].declared.append(declared)
    importable = [package for package in wanted if package.ecosystem.family in families]
    # One word of each address is enough to pass over most files unread.
    addresses = package_index.addresses(repository, importable)
    words = {max(_WORD.findall(address)[:3] or [""], key=len) for address in addresses}
    reader = _ImportReader(repository, index, package_index)
    for file_id in repository.files.keys() & index.graph.files_mentioning(words):
        deadline.check()
        for use in reader.imports(file_id):
            if use.package in wanted:
                links[use.package].imports.append(use)
    return dict(links)


def reach(
    start: LinkedRepository, links: Mapping[LinkedRepository, Links], *, declared: bool = False
) -> list[LinkedRepository]:
    """The repositories that one depends on at any remove, itself first."""

    def publishers(repository: LinkedRepository) -> Iterator[LinkedRepository]:
        for package, link in links.get(repository, {}).items():
            if package.publisher and (link.declared or not declared):
                yield package.publisher

    return breadth_first(start, publishers)


class _ImportReader:
    def __init__(
        self, repository: LinkedRepository, index: Snapshot, package_index: PackageIndex
    ) -> None:
        self._repository = repository
        self._index = index
        self._package_index = package_index
        self._required = {declared.identity for declared in repository.declared}
        self._rules: dict[type[ImportRule], ImportRule] = {}

    def imports(self, file_id: int) -> Iterator[Use]:
        file = self._repository.files[file_id]
        semantics = SEMANTICS[file.language]
        for kind, expr, _, sites in self._index.graph.uses(file_id):
            if kind != EdgeKind.IMPORT or not (steps := _steps(expr)):
                continue
            match = self._package_index.match
            found = match(self._repository, semantics.family, ".".join(steps))
            found = found or match(self._repository, semantics.family, steps[0])
            if found and not self._is_own(file_id, semantics, steps[0]):
                # Several packages may share a namespace; a manifest says which is meant.
                found = [each for each in found if each.package.identity in self._required] or found
                for place in places(file_id, sites):
                    for package, _ in found:
                        yield Use(file.path, *place, EdgeKind.IMPORT, Reason.IMPORTED, package)

    def _is_own(self, file_id: int, semantics: Semantics, start: str) -> bool:
        if semantics.imports not in self._rules:
            self._rules[semantics.imports] = semantics.imports(self._repository.layout)
        rule, path = self._rules[semantics.imports], self._repository.files[file_id].path
        if semantics.lexical_imports and rule.submodule(path, start):
            return True
        target = rule.locate(start, path)
        # A rule that answers with the import's own text has not looked for it.
        return is_internal(target) and target != Target(namespace=start)


def _steps(expr: x.Expr) -> list[str]:
    """An import as it is written: a module's address or a name, and then members."""
    if expr[0] == x.MEMBER:
        return [*before, expr[2]] if (before := _steps(expr[1])) else []
    return [expr[1]] if expr[0] in (x.MODULE, x.NAME) else []
