"""Read what installers record of the distributions in a `site-packages` folder."""

import json
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from symscout.languages.packages import MALFORMED, first, table
from symscout.languages.supported.python.manifests import module_name
from symscout.multirepo.libraries.environments.folders import metadata_text, names_in
from symscout.system.files import is_link, status_of

_EXPOSED = (".py", ".pyi", ".md", ".rst")
_RECORDS = (".dist-info", ".egg-info", ".egg-link")
_RECORDED = re.compile(r'^"?([^",\r\n]+)', re.MULTILINE)
# How setuptools, and the `editables` package, tell their import hooks where a module is.
_MAPPED = re.compile(r"""'([\w.]+)'[:,] '([^'\n]+)'""")
_HOOKS = ("__editable__", "_editable_impl_")


@dataclass(frozen=True)
class Distribution:
    name: str
    version: str
    # Where its files are not recorded, it has all those of its top-level modules.
    files: frozenset[str] | None
    # The first steps of its modules' paths, such as `yaml` and `yaml-stubs`.
    tops: frozenset[str]
    # Of an editable install: the folders that its modules are imported from.
    checkouts: tuple[Path, ...] = ()

    def includes(self, path: str) -> bool:
        is_own = _top(path) in self.tops if self.files is None else path in self.files
        return is_own and path.endswith(_EXPOSED)

    def may_have_files_in(self, folder: str) -> bool:
        return _top(folder) in self.tops


def distributions_in(site: Path) -> Iterator[Distribution]:
    for name in names_in(site):
        if name.endswith(_RECORDS) and not is_link(record := site / name):
            with suppress(OSError):
                yield _read(record, status_of(record).st_ctime_ns)


def modules_in(checkout: Path) -> frozenset[str]:
    return frozenset(filter(str.isidentifier, map(_top, names_in(checkout)))) - {"setup", "tests"}


@lru_cache(maxsize=4096)
def _read(record: Path, _changed: int) -> Distribution:
    """An installer writes each record anew, so its time tells whether to read it again."""
    name, version = _identity(record)
    if record.suffix == ".egg-link":
        checkouts = [record.parent / line for line in metadata_text(record).splitlines()[:1]]
        return Distribution(name, version, None, frozenset({module_name(name)}), tuple(checkouts))
    files = _files(record)
    declared = frozenset(metadata_text(record / "top_level.txt").split() or [module_name(name)])
    if _is_editable(record):
        mapped = dict(_mapped(record.parent, files))
        checkouts = [*filter(None, mapped.values()), *_added_to_path(record.parent, files)]
        tops = frozenset(name.partition(".")[0] for name in mapped) or declared
        return Distribution(name, version, None, tops, tuple(dict.fromkeys(checkouts)))
    if not files:
        return Distribution(name, version, None, declared)
    modules = (path for path in files if path.endswith((".py", ".pyi", ".pyd", ".so")))
    exposed = frozenset(path for path in files if path.endswith(_EXPOSED))
    return Distribution(name, version, exposed, frozenset(map(_top, modules)))


def _identity(record: Path) -> tuple[str, str]:
    """As its metadata spells them, unless that would not do in a citation."""
    places = record / "METADATA", record / "PKG-INFO", record
    headers = next(filter(None, map(metadata_text, places)), "").partition("\n\n")[0]
    name, version, *_ = *record.stem.split("-"), "editable"
    return (
        first(r"^Name: *(\w[\w.-]*)\r?$", headers) or name,
        first(r"^Version: *(\w[\w.+!-]*)\r?$", headers) or version,
    )


def _files(record: Path) -> list[str]:
    if recorded := _RECORDED.findall(metadata_text(record / "RECORD")):
        return recorded
    listed = metadata_text(record / "installed-files.txt").replace("\\", "/").splitlines()
    return [posixpath.normpath(f"{record.name}/{path}") for path in listed]


def _is_editable(record: Path) -> bool:
    try:
        origin = json.loads(metadata_text(record / "direct_url.json"))
    except MALFORMED:
        return False
    return bool(table(origin, "dir_info").get("editable"))


def _added_to_path(site: Path, files: list[str]) -> Iterator[Path]:
    for name in files:
        if name.endswith(".pth") and _is_bare(name):
            lines = map(str.strip, metadata_text(site / name).splitlines())
            yield from (site / each for each in lines if each and not re.match(r"#|import\s", each))


def _mapped(site: Path, files: list[str]) -> Iterator[tuple[str, Path | None]]:
    """Each module that an import hook serves, with the folder in which its name leads to it."""
    for name in files:
        if name.startswith(_HOOKS) and name.endswith(".py") and _is_bare(name):
            lines = re.findall(r"(?m)^(?:MAPPING\b|F\.map_module).*", metadata_text(site / name))
            for module, written in _MAPPED.findall("\n".join(lines)):
                stem = re.sub(r"(?:/__init__)?\.py$", "", written.replace("\\\\", "/"))
                folder = stem.removesuffix("/" + module.replace(".", "/"))
                yield module, site / folder if folder != stem else None


def _is_bare(name: str) -> bool:
    return set("/\\:").isdisjoint(name)


def _top(path: str) -> str:
    return path.partition("/")[0].partition(".")[0]
