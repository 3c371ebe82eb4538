"""The version of each module that a repository's module is built with."""

import posixpath
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from symscout.core.paths import folders_above, joined
from symscout.languages.imports import Layout
from symscout.languages.supported.go.manifests import directives

MODULE_FILE = "go.mod"
# Since this version of Go, `go.mod` lists indirect requirements too.
_LISTS_ALL = (1, 17)


class Release(NamedTuple):
    name: str
    # Empty for a replacement by a folder, whose path from the root is then the name.
    version: str


class BuildList(NamedTuple):
    # The folder of `go.work`, or else of `go.mod`.
    home: str
    # By the path that code imports.
    modules: dict[str, Release]
    # The least version of Go that it asks for, such as `1.22.0`.
    toolchain: str


def build_list(layout: Layout, read: Callable[[str], str], manifest: str) -> BuildList:
    """`read` also gives files that are not indexed, as `go.work` often is not."""
    top, mains = _workspace(layout, read, manifest)
    texts = {path: read(path) for path in [*mains, top]}
    required = (words for text in texts.values() for words in directives(text, "require"))
    asked = [w[0] for verb in ("go", "toolchain") for w in directives(texts[top], verb)]
    toolchain = max((each.removeprefix("go") for each in asked), key=version_order, default="")
    modules = _newest(Release(*words[:2]) for words in required if words[1:])
    if version_order(toolchain)[0] < _LISTS_ALL:
        modules = _newest(_summed(read(joined(posixpath.dirname(top), "go.sum")))) | modules
    wanted = dict(modules)
    for path, words in ((p, words) for p in texts for words in directives(texts[p], "replace")):
        old, new = (side.split() for side in " ".join(words).partition("=>")[::2])
        if old and new and old[0] in wanted and old[1:] in ([], [wanted[old[0]].version]):
            folder = Release(joined(posixpath.dirname(path), new[0]), "")
            modules[old[0]] = Release(*new[:2]) if new[1:] else folder
    return BuildList(posixpath.dirname(top), modules, toolchain)


def version_order(version: str) -> tuple[tuple[int, ...], bool, str]:
    """A release comes after its pre-releases, and pseudo-versions go by their times."""
    numbers, _, early = version.partition("+")[0].partition("-")
    return tuple(map(int, re.findall(r"\d{1,9}", numbers)[:3])), not early, early


def _workspace(layout: Layout, read: Callable[[str], str], manifest: str) -> tuple[str, list[str]]:
    """The file at the top of a module's workspace, and the `go.mod` of each member."""
    for folder in folders_above(manifest):
        if text := read(workspace := joined(folder, "go.work")):
            used = (joined(folder, words[0], MODULE_FILE) for words in directives(text, "use"))
            if manifest in (members := list(layout.existing(used))):
                return workspace, members
            break
    return manifest, [manifest]


def _newest(releases: Iterable[Release]) -> dict[str, Release]:
    return {each.name: each for each in sorted(releases, key=lambda r: version_order(r.version))}


def _summed(text: str) -> list[Release]:
    """Those whose code has a checksum, and not only their `go.mod`."""
    rows = (line.split() for line in text.split("\n"))
    return [Release(*row[:2]) for row in rows if len(row) == 3 and "/" not in row[1]]
