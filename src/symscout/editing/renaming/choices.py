"""The user's decisions on uncertain sites: `all`, a path, `path:line` or `path:line:column`."""

from collections import Counter
from collections.abc import Iterable, Sequence

from symscout.core.errors import invalid_argument
from symscout.core.paths import folders_above
from symscout.editing.renaming.sites import Site

_ALL = "all"


class Choices:
    def __init__(self, include: Sequence[str], exclude: Sequence[str]) -> None:
        included, excluded = set(map(_normal, include)), set(map(_normal, exclude))
        if both := included & excluded:
            raise invalid_argument(f"{min(both)!r} is both included and excluded.")
        self._wanted = dict.fromkeys(included, True) | dict.fromkeys(excluded, False)

    def on(self, site: Site) -> bool | None:
        """Whether to rename a site, or None if no choice covers it. The narrowest choice wins."""
        return next((self._wanted[name] for name in _names(site) if name in self._wanted), None)

    def unused(self, sites: Iterable[Site]) -> list[str]:
        used = {name for site in sites for name in _names(site)}
        return sorted(self._wanted.keys() - used - {_ALL})


def _normal(choice: str) -> str:
    return choice.removeprefix("./").rstrip("/")


def _names(site: Site) -> list[str]:
    line = f"{site.path}:{site.line}"
    return [f"{line}:{site.column + 1}", line, site.path, *folders_above(site.path), _ALL]


def labels(sites: Sequence[Site]) -> list[str]:
    """For each site, the shortest choice that means it and none of the others."""
    shared = Counter((site.path, site.line) for site in sites)
    return [
        _names(site)[2 if not site.line else int(shared[site.path, site.line] == 1)]
        for site in sites
    ]
