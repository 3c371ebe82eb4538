"""Where Cargo keeps the source of crates, and rustup that of the standard library."""

import os
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from symscout.core.paths import folders_from, joined
from symscout.languages.packages import first, read_toml, string, table
from symscout.languages.supported.rust.crates import MANIFEST
from symscout.multirepo.libraries.environments.folders import UserFolders, real
from symscout.multirepo.libraries.environments.scanning import (
    program_on_path,
    real_below,
    text_at,
)

_PLAIN = re.compile(r"\w[\w.+-]{0,200}")
_GIT = re.compile(r"git\+.*#([0-9a-f]{7})[0-9a-f]*")
_STANDARD_SOURCE = "lib/rustlib/src/rust/library"
_NO_VERSION = "unknown"


class Package(NamedTuple):
    """An entry of `Cargo.lock`."""

    name: str
    version: str
    # Empty for one that is not downloaded.
    source: str

    @property
    def commit(self) -> str:
        return found[1] if (found := _GIT.fullmatch(self.source)) else ""


class CargoPlaces:
    def __init__(self, variables: Mapping[str, str], root: Path) -> None:
        self._user, self._root = UserFolders(variables), root
        self._cargo = real(self._user.named("CARGO_HOME") or self._user.home / ".cargo")
        self._rustup = real(self._user.named("RUSTUP_HOME") or self._user.home / ".rustup")

    def vendor_folders(self, workspace: str) -> list[Path]:
        """Those that replace a registry. The repository may name only its own folders."""
        own = (
            real_below(self._root, joined(folder, named))
            for folder in folders_from(workspace)
            for named in _directories(self._root, joined(folder, ".cargo"))
        )
        users = (real(self._cargo.parent / named) for named in _directories(self._cargo, ""))
        return [*filter(None, own), *users]

    def source_of(self, package: Package, vendor_folders: list[Path]) -> Path | None:
        if not (_PLAIN.fullmatch(package.name) and _PLAIN.fullmatch(package.version)):
            return None
        return next(filter(None, self._copies(package, vendor_folders)), None)

    def _copies(self, package: Package, vendor_folders: list[Path]) -> Iterator[Path | None]:
        versioned = f"{package.name}-{package.version}"
        for folder in vendor_folders:
            yield real_below(folder, versioned)
            yield _if_holding(real_below(folder, package.name), package)
        if not package.commit:
            yield from (real_below(registry, versioned) for registry in self._registries)
            return
        for checkout in sorted(self._cargo.glob(f"git/checkouts/*/{package.commit}*")):
            for manifest in (m for n in range(4) for m in checkout.glob("*/" * n + MANIFEST)):
                found = real_below(real(checkout), manifest.parent.relative_to(checkout).as_posix())
                yield _if_holding(found, package)

    @cached_property
    def _registries(self) -> list[Path]:
        return sorted(map(real, self._cargo.glob("registry/src/*")), reverse=True)

    def standard(self) -> tuple[str, Path] | None:
        """Its version and source."""
        if named := self._user.named("RUST_SRC_PATH"):
            return _standard_at(real(named), real(Path(named, *[".."] * 5)))
        program = program_on_path("rustc", self._user, self._root)
        roots = [*([program.parent.parent] if program else []), *self._toolchains()]
        found = (_standard_at(real(root / _STANDARD_SOURCE), root) for root in roots)
        return next(filter(None, found), None)

    def _toolchains(self) -> list[Path]:
        """The one that rustup would run. Its folder's name may end with the machine's kind."""
        settings = read_toml(text_at(self._rustup, "settings.toml"))
        written = text_at(self._root, "rust-toolchain") or text_at(
            self._root, "rust-toolchain.toml"
        )
        name = (
            self._user.variables.get("RUSTUP_TOOLCHAIN")
            or string(table(settings, "overrides").get(str(self._root)))
            or string(table(read_toml(written), "toolchain").get("channel"))
            or first(r"\A\s*([\w.-]+)\s*\Z", written)
            or string(settings.get("default_toolchain"))
        )
        patterns = (name, f"{name}-[a-z]*") if _PLAIN.fullmatch(name) else ()
        return [
            real(each) for p in patterns for each in sorted(self._rustup.glob(f"toolchains/{p}"))
        ]


def _directories(top: Path, folder: str) -> list[str]:
    text = text_at(top, joined(folder, "config")) or text_at(top, joined(folder, "config.toml"))
    sources = table(read_toml(text), "source").values()
    return list(filter(None, (string(table(each).get("directory")) for each in sources)))


def _if_holding(folder: Path | None, package: Package) -> Path | None:
    declared = table(read_toml(text_at(folder, MANIFEST) if folder else ""), "package")
    # A member of a workspace may inherit its version.
    version = string(declared.get("version")) or package.version
    return folder if (declared.get("name"), version) == package[:2] else None


def _standard_at(source: Path, toolchain: Path) -> tuple[str, Path] | None:
    """The source does not say its version. Whatever installed it does, or its folder's name."""
    if not os.path.isfile(source / "core" / "src" / "lib.rs"):
        return None
    channel = text_at(toolchain, "lib/rustlib/multirust-channel-manifest.toml")
    names = [*map(str, toolchain.glob("conda-meta/rust-src-*")), str(source)]
    version = first(r'^\[pkg\.rustc\]\s+version = "([\w.-]+)', channel) or first(
        r"rust[a-z-]*[-/\\](1\.\d+\.\d+)", " ".join(names)
    )
    return version or _NO_VERSION, source
