"""Find which of a repository's packages a bare import names, as a package manager links them."""

import posixpath
import re
from functools import cache, cached_property
from typing import Any, NamedTuple

from symscout.core.globs import matches_glob
from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.paths import folders_from, is_inside, joined
from symscout.core.relations import grouped
from symscout.languages.imports import Layout
from symscout.languages.jsonc import read_object
from symscout.languages.packages import read_yaml, string, strings, table
from symscout.languages.semantics import words

MANIFEST = "package.json"
_SECTIONS = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")
_LOCAL_PATH = lazy_pattern(r"(?:file:|link:|portal:|(?:workspace:)?(?=\.))(.*)")
_RENAMED = lazy_pattern(r"(?:workspace|npm):(@?[a-z][^@]*)(?:@(.*))?")
_SIMPLE_RANGE = lazy_pattern(r"([~^=]?)v?(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:\.[x*])*(?:[-+]\S*)?")
BUILT_IN = words(
    """
    assert async_hooks buffer child_process cluster console constants crypto dgram
    diagnostics_channel dns domain events fs http http2 https inspector module net os path
    perf_hooks process punycode querystring readline repl stream string_decoder timers tls
    trace_events tty url util v8 vm wasi worker_threads zlib
    """
)


class Linked(NamedTuple):
    folders: list[str]
    # False if a registry may supply the package instead.
    is_sure: bool = True


class Workspaces:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.manifest = cache(self._read)
        self._patterns = cache(self._member_patterns)
        self._linked = cache(self._find)

    def _read(self, folder: str) -> dict[str, Any]:
        return read_object(self._layout.read(joined(folder, MANIFEST)))

    def owner(self, path: str) -> str | None:
        """The folder of the nearest `package.json`."""
        return next(map(posixpath.dirname, self._layout.above(path, MANIFEST)), None)

    def manifest_of(self, path: str) -> dict[str, Any]:
        home = self.owner(path)
        return {} if home is None else self.manifest(home)

    def is_required(self, name: str, importer: str) -> bool:
        return self._requirement(name, folders_from(self.owner(importer) or ""))[1] is not None

    def linked(self, name: str, importer: str) -> Linked:
        return self._linked(name, self.owner(importer) or "")

    def _find(self, name: str, home: str) -> Linked:
        above = folders_from(home)
        if self.manifest(home).get("name") == name and "exports" in self.manifest(home):
            return Linked([home])
        folder, wanted = self._requirement(name, above)
        if local := _LOCAL_PATH.fullmatch(wanted or ""):
            return Linked([joined(folder, local[1])])
        if wanted is None and name in BUILT_IN:
            return Linked([])
        is_local = wanted is None or wanted.startswith("workspace:")
        if renamed := _RENAMED.fullmatch(wanted or ""):
            name, wanted = renamed[1], renamed[2]
        named = self._by_name.get(name, [])
        if not is_local:
            named = [each for each in named if _allows(wanted or "", self.manifest(each))]
        for root in filter(self._patterns, above):
            if members := [each for each in named if self.is_member(each, root)]:
                # Outside the workspace a registry's copy is installed; by an alias, it may be.
                return Linked(members, is_local or (self.is_member(home, root) and not renamed))
        if wanted is None and (enclosing := [each for each in above if each in named]):
            return Linked(enclosing[:1])
        if any(map(self._patterns, above)) or not (is_local or wanted in ("", "*")):
            return Linked([])
        return Linked(named, is_local)

    def _requirement(self, name: str, folders: list[str]) -> tuple[str, str | None]:
        """The nearest package that asks for one by this name, and what it asks for."""
        for folder in folders:
            for section in _SECTIONS:
                if name in (wanted := table(self.manifest(folder), section)):
                    return folder, string(wanted[name])
        return "", None

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        folders = map(posixpath.dirname, self._layout.named(MANIFEST))
        return grouped((string(self.manifest(folder).get("name")), folder) for folder in folders)

    def _member_patterns(self, root: str) -> list[str]:
        listed = self.manifest(root).get("workspaces")
        pnpm = read_yaml(self._layout.read(joined(root, "pnpm-workspace.yaml")))
        lerna = read_object(self._layout.read(joined(root, "lerna.json")))
        rush = read_object(self._layout.read(joined(root, "rush.json"))).get("projects")
        projects = (
            [table(each).get("projectFolder") for each in rush] if isinstance(rush, list) else []
        )
        own = listed.get("packages") if isinstance(listed, dict) else listed
        return strings([own, pnpm.get("packages"), lerna.get("packages"), projects])

    def is_member(self, folder: str, root: str) -> bool:
        if not is_inside(folder, root):
            return False
        relative = folder[len(root) :].lstrip("/")
        fitting = [
            pattern
            for pattern in self._patterns(root)
            for choice in _choices(pattern.removeprefix("!"))
            if matches_glob(relative, joined(choice))
        ]
        return not relative or (bool(fitting) and not any(p.startswith("!") for p in fitting))


def _choices(pattern: str) -> list[str]:
    """`{apps,libs}/*` is two patterns."""
    braces = re.fullmatch(r"([^{]*)\{([^}]*)}(.*)", pattern)
    return [braces[1] + each + braces[3] for each in braces[2].split(",")] if braces else [pattern]


def _allows(wanted: str, manifest: dict[str, Any]) -> bool:
    """Whether a package is not of another release line than the one asked for, nor from a URL."""
    asked = _SIMPLE_RANGE.fullmatch(wanted)
    version = _SIMPLE_RANGE.fullmatch(string(manifest.get("version")))
    if not (asked and version):
        return "/" not in wanted
    fixed = {"^": 2 if asked[2] == "0" else 1, "~": 2}.get(asked[1], 3)
    pairs = zip(asked.groups()[1 : 1 + fixed], version.groups()[1:], strict=False)
    return all(ours in (None, theirs) for ours, theirs in pairs)
