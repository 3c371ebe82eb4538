"""Find which files behind an `export *` spell a name, so that the others need not be parsed.

A package's entry point may pass on hundreds of files. What they spell is kept between requests,
for as long as they stay the same.
"""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from symscout.multirepo.libraries.environments.npm.ambient_modules import (
    DECLARATION_FILES,
    declares_modules,
    text_in,
)
from symscout.multirepo.libraries.sources import Source

_MOST_FILES = 2000
_TOKEN = re.compile(
    r"""//[^\n]*+ | /\*.*?(?:\*/|\Z) | "[^"\n]*+" | '[^'\n]*+'
      | export\s*+(?:type\s*+)?\*\s*+from\s*+["'](?P<module>[^"'\n]++)["']
      | (?P<word>[\w$]++)""",
    re.DOTALL | re.VERBOSE,
)

# Given a module's text and its importer: the file that it names in the same package, if any.
Locate = Callable[[str, str], str | None]


@dataclass
class Barrel:
    # The file itself, and then all that it passes on from its own package, nearest first.
    paths: list[str]
    # The files that spell each word, in the same order.
    spelling: dict[str, list[str]] = field(default_factory=dict)
    # What it passes on from elsewhere: each module's text, and its importer.
    others: list[tuple[str, str]] = field(default_factory=list)
    # False if only parsing can tell what it passes on.
    is_plain: bool = True
    stamp: str = ""

    def stamp_in(self, source: Source) -> str:
        """A new file in one of the folders may change where an import leads."""
        return source.stamp([*self.paths, *dict.fromkeys(map(posixpath.dirname, self.paths))])


@lru_cache(maxsize=256)
def _kept(_place: Path, _path: str) -> list[Barrel]:
    """It holds the last one that was read."""
    return []


def barrel_at(source: Source, path: str, locate: Locate) -> Barrel:
    kept = _kept(source.place, path)
    for known in kept[:1]:
        if known.stamp and known.stamp == known.stamp_in(source):
            return known
    kept[:] = [barrel := _read(source, path, locate)]
    return barrel


def _read(source: Source, entry: str, locate: Locate) -> Barrel:
    barrel, seen = Barrel([entry]), {entry}
    # The list grows as it is walked.
    for path in barrel.paths:
        text = text_in(source, path) if path.endswith(DECLARATION_FILES) else None
        modules, words = _scan(text or "")
        if text is None or len(seen) > _MOST_FILES or (modules and declares_modules(text)):
            barrel.is_plain = False
            break
        for word in words:
            barrel.spelling.setdefault(word, []).append(path)
        for module in modules:
            if (found := locate(module, path)) is None:
                barrel.others.append((module, path))
            elif found not in seen:
                seen.add(found)
                barrel.paths.append(found)
    barrel.stamp = barrel.stamp_in(source)
    return barrel


def _scan(text: str) -> tuple[list[str], set[str]]:
    """The modules that a file passes on, and the words outside its comments and strings."""
    tokens = _TOKEN.findall(text)
    return [module for module, _ in tokens if module], {word for _, word in tokens if word}
