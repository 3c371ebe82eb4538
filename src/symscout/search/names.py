"""Match a typed name or partial path against known ones, from exact to fuzzy."""

import posixpath
from collections.abc import Sequence
from enum import StrEnum

from rapidfuzz import fuzz, process

from symscout.core.words import fold

_LEAST_RESEMBLANCE = 75
_LEAST_PARTIAL_RESEMBLANCE = 85
_MOST_FUZZY = 50


class Match(StrEnum):
    """In order of closeness."""

    EXACT = "exact"
    PREFIX = "prefix"
    SUBSTRING = "substring"
    FUZZY = "fuzzy"


def match_names(wanted: str, names: Sequence[str]) -> dict[str, tuple[Match, float]]:
    """Each name that matches, with how it does and a distance within that kind of match."""
    folded = fold(wanted) or wanted
    spellings = [fold(name) or name for name in names]
    found: dict[str, tuple[Match, float]] = {}
    for name, spelling in zip(names, spellings, strict=True):
        if spelling == folded:
            found[name] = Match.EXACT, name != wanted
        elif folded in spelling:
            found[name] = (
                Match.PREFIX if spelling.startswith(folded) else Match.SUBSTRING,
                len(name),
            )
    for _, resemblance, position in process.extract(
        folded, spellings, scorer=fuzz.ratio, limit=_MOST_FUZZY, score_cutoff=_LEAST_RESEMBLANCE
    ):
        found.setdefault(names[position], (Match.FUZZY, -resemblance))
    return found or _misspelt_parts(folded, names, spellings)


def _misspelt_parts(
    folded: str, names: Sequence[str], spellings: Sequence[str]
) -> dict[str, tuple[Match, float]]:
    """The last resort: names of which some part resembles what was typed."""
    longer = {name: s for name, s in zip(names, spellings, strict=True) if len(s) > len(folded)}
    found = process.extract(
        folded,
        longer,
        scorer=fuzz.partial_ratio,
        limit=_MOST_FUZZY,
        score_cutoff=_LEAST_PARTIAL_RESEMBLANCE,
    )
    return {name: (Match.FUZZY, -resemblance) for _, resemblance, name in found}


def match_path(wanted: str, path: str) -> float:
    """From 0 to 1: the end of the path, part of its file name, or any part of it."""
    wanted, path = wanted.casefold().removeprefix("./"), f"/{path.casefold()}"
    if wanted not in path:
        return 0
    if path.endswith(f"/{wanted}") or posixpath.splitext(path)[0].endswith(f"/{wanted}"):
        return 1
    return 0.6 if wanted in posixpath.basename(path) else 0.4
