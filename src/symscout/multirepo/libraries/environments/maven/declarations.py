"""Tell which files of a jar may declare a name, without parsing any."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

from symscout.core.memory import Memo
from symscout.core.relations import grouped
from symscout.indexer.reading import SkippedFileError
from symscout.multirepo.libraries.archives import Archive, members_of

# The JDK has a folder for each module, and Kotlin one for each source set.
_SOURCE_SET = re.compile(r"^(?:[a-z]+\.[a-z\d.]+|\w+Main|main)/")
_HEAD_BYTES, _MOST_BYTES = 4096, 1 << 20
_PACKAGE = re.compile(rb"^package[ \t]+(?:object[ \t]+)?([\w.`]+)", re.MULTILINE)
# What starts in a line's first column: the last name before its parameters, type or body.
_TOP_LEVEL = re.compile(
    rb"^(?:@?\w[\w.]*(?:[(\[][^)\]\n]{0,200}[)\]])? ){0,8}?"
    rb"(?:(?:class|interface|object|trait|enum|typealias|type|def|given) +(\w+)"
    rb"|(?:fun|va[lr]) (?!interface)(?:[^(=\n]{0,300}?[ .])??(\w+)(?=\(|:[^>\n]*$| *=| by |\r?$))",
    re.MULTILINE,
)


class Declarations:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._java = {
            _dotted(_SOURCE_SET.sub("", path).removesuffix(".java")): path
            for path in archive.members
            if path.endswith(".java")
        }
        self._others = [path for path in archive.members if path.endswith((".kt", ".scala"))]
        # The words of the packages that they may be in. Kotlin's folders can leave some out.
        places = {archive.path.name, *map(posixpath.dirname, self._others)}
        self._words = set(re.findall(r"\w+", " ".join(places))) - {"com", "org", "io", "net"}
        self._top_level = Memo[str, dict[str, list[str]]](self._read_package)

    def files(self, outers: list[str]) -> Iterator[str]:
        """`outers` are a dotted name and those around it, any of which may be at the top level."""
        yield from (self._java[name] for name in outers if name in self._java)
        if self._others and not self._words.isdisjoint(outers[0].split(".")[:-1]):
            for package, _, name in (each.rpartition(".") for each in outers):
                if package in self._packages:
                    yield from self._top_level[package].get(name, ())

    @cached_property
    def _packages(self) -> dict[str, list[str]]:
        """In Kotlin and Scala, a file's path tells neither its package nor what it declares."""
        found = ((_PACKAGE.findall(self._text(path, _HEAD_BYTES)), path) for path in self._others)
        return grouped((b".".join(steps).decode().replace("`", ""), path) for steps, path in found)

    def _read_package(self, package: str) -> dict[str, list[str]]:
        pairs = (
            (b"".join(name).decode(), path)
            for path in self._packages[package]
            for name in _TOP_LEVEL.findall(self._text(path, _MOST_BYTES))
        )
        return grouped(dict.fromkeys(pairs))

    def _text(self, path: str, size: int) -> bytes:
        with suppress(SkippedFileError):
            return self._archive.read(path, size)
        return b""


declarations_in = lru_cache(maxsize=1024)(Declarations)


@lru_cache(maxsize=1024)
def classes_in(jar: Path, _version: object) -> frozenset[str]:
    """The top-level classes of a compiled jar."""
    paths = (each.filename for each in members_of(jar))
    return frozenset(_dotted(p[:-6]) for p in paths if p.endswith(".class") and "$" not in p)


def _dotted(path: str) -> str:
    return path.replace("/", ".")
