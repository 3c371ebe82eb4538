"""Read from `Cargo.lock` which version of each crate every package is built with."""

import re
from functools import lru_cache

from symscout.core.relations import grouped
from symscout.languages.packages import read_toml, string, strings, table
from symscout.multirepo.libraries.environments.cargo.places import Package

LOCK_FILE = "Cargo.lock"


@lru_cache(maxsize=16)
def locked_packages(text: str) -> dict[Package, list[Package]]:
    """Each with its dependencies."""
    listed = read_toml(text).get("package")
    entries = {
        Package(*(string(entry.get(field)) for field in Package._fields)): entry
        for entry in map(table, listed if isinstance(listed, list) else ())
    }
    # A dependency is written with as much as tells it from its namesakes.
    by_spelling = grouped(
        (spelling, each)
        for each in entries
        for spelling in (
            each.name,
            f"{each.name} {each.version}",
            f"{each.name} {each.version} ({each.source.partition('#')[0]})",
        )
    )
    return {
        package: [by_spelling[d][0] for d in strings(entry.get("dependencies")) if d in by_spelling]
        for package, entry in entries.items()
    }


def best_for(requirement: str, packages: list[Package]) -> Package:
    """Two versions in one build differ in the first number that is not zero."""
    wanted = re.findall(r"\d+", requirement)

    def agreement(package: Package) -> list[bool]:
        return [a == b for a, b in zip(wanted, package.version.split("."), strict=False)]

    return max(packages, key=agreement)
