"""Which package of another repository an import names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from symscout.core.relations import grouped
from symscout.languages.ecosystems import ECOSYSTEMS
from symscout.multirepo.dependencies.linked_repository import (
    LinkedRepository,
    Package,
    usual_addresses,
)

_ECOSYSTEMS = {ecosystem.family: ecosystem for ecosystem in ECOSYSTEMS}
_STEP = re.compile(r"::|[\\.]")

_Table = dict[str, list[Package]]


class Match(NamedTuple):
    package: Package
    # The import as the package's own repository would write it.
    address: str


class PackageIndex:
    """Every package that some repositories publish, or require from elsewhere."""

    def __init__(self, repositories: Sequence[LinkedRepository]) -> None:
        self.repositories = repositories
        self.packages = grouped((p.identity, p) for each in repositories for p in each.packages)
        for declared in chain.from_iterable(repository.declared for repository in repositories):
            if declared.identity not in self.packages:
                name = declared.requirement.name
                addresses = usual_addresses(declared.ecosystem, name)
                self.packages[declared.identity] = [Package(declared.ecosystem, name, addresses)]
        self._tables: dict[str, _Table] = {}
        self._own_names: dict[tuple[LinkedRepository, str], set[str]] = {}
        self._aliases = {
            (repository, declared.ecosystem.family, alias): self.packages[declared.identity]
            for repository in repositories
            for declared in repository.declared
            if (alias := declared.requirement.alias)
        }

    def addresses(self, importer: LinkedRepository, packages: Sequence[Package]) -> set[str]:
        """All that an import of one of these may start with."""
        wanted = set(packages)
        found = {
            alias
            for (repository, _, alias), named in self._aliases.items()
            if repository is importer and not wanted.isdisjoint(named)
        }
        for family in {package.ecosystem.family for package in packages}:
            found.update(a for a, named in self._table(family).items() if wanted & set(named))
        return found

    def match(self, importer: LinkedRepository, family: str, address: str) -> list[Match]:
        """The packages that an import names: one for each repository that publishes it."""
        if not (ecosystem := _ECOSYSTEMS.get(family)):
            return []
        if not ecosystem.address:
            address = ".".join(filter(None, _STEP.split(address)))
            if address in self._table(family) and address in self._names_of(importer, family):
                return []
        for start in _starts(address, ecosystem.separator if ecosystem.address else ""):
            if renamed := self._aliases.get((importer, family, start)):
                found = [Match(p, p.addresses[0] + address[len(start) :]) for p in renamed]
            else:
                found = [Match(p, address) for p in self._table(family).get(start, ())]
            if found:
                return [each for each in found if each.package.identity not in importer.own]
        return []

    def _names_of(self, repository: LinkedRepository, family: str) -> set[str]:
        if (repository, family) not in self._own_names:
            self._own_names[repository, family] = {
                name for name, _ in repository.global_names(family)
            }
        return self._own_names[repository, family]

    def _table(self, family: str) -> _Table:
        if family not in self._tables:
            table: _Table = defaultdict(list)
            for address, package in dict.fromkeys(self._entries(family)):
                # The address of a package that is not at hand is only a guess from its name.
                if address and (package.publisher or address not in table):
                    table[address].append(package)
            self._tables[family] = table
        return self._tables[family]

    def _entries(self, family: str) -> Iterator[tuple[str, Package]]:
        for package in (package for named in self.packages.values() for package in named):
            if package.ecosystem.family == family:
                yield from ((address, package) for address in package.addresses)
        if not _ECOSYSTEMS[family].address:
            for repository in self.repositories:
                yield from ((name, by) for name, by in repository.global_names(family) if by)


def _starts(address: str, separator: str) -> Iterator[str]:
    """The longest first."""
    while address:
        yield address
        address = address.rpartition(separator)[0] if separator else ""
