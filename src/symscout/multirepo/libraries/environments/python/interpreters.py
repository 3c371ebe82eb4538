"""Where an installed Python keeps its standard library and its packages."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from symscout.languages.packages import first
from symscout.multirepo.libraries.environments.folders import (
    is_real_folder,
    metadata_text,
    names_in,
    real,
)

CONFIG = "pyvenv.cfg"
_VERSIONED = re.compile(r"(?:python|pypy)(3\.\d+)t?")


class Interpreter(NamedTuple):
    version: str
    prefix: Path
    # The folder of the standard library.
    standard: Path

    def site_folders(self) -> list[Path]:
        """Debian's Python looks in folders of its own."""
        local = self.prefix / "local/lib" / self.standard.name / "dist-packages"
        found = self.standard / "site-packages", local, self.prefix / "lib/python3/dist-packages"
        return [real(each) for each in found if os.path.isdir(each)]


def interpreter_at(home: Path, version: str) -> Interpreter | None:
    """`home` holds the program, or a link to it. On Windows it is the prefix itself."""
    short = ".".join(version.split(".")[:2])
    for prefix in real(home / f"python{short}").parent.parent, real(home).parent, real(home):
        if found := interpreter_in(prefix, short):
            return found._replace(version=version or found.version)
    return None


def interpreter_in(prefix: Path, short_version: str = "") -> Interpreter | None:
    for folder, version in _library_folders(prefix):
        is_wanted = not (version and short_version) or version == short_version
        if is_wanted and os.path.isfile(folder / "os.py"):
            headers = prefix / "include" / (folder.name if version else "")
            exact = first(r'PY_VERSION\s+"([\w.]+)', metadata_text(headers / "patchlevel.h"))
            return Interpreter(exact or version or "3", prefix, folder)
    return None


def site_folders(prefix: Path) -> list[Path]:
    found = (folder / "site-packages" for folder, _ in _library_folders(prefix))
    return list(filter(is_real_folder, found))


def includes_system_packages(prefix: Path) -> bool:
    setting = first(r"^include-system-site-packages\s*=(.+)", metadata_text(prefix / CONFIG))
    return setting.lower() == "true"


def is_standard_file(path: str) -> bool:
    top = path.partition("/")[0].removesuffix(".py")
    is_local = top.startswith(("sitecustomize", "_sysconfig"))
    return path.endswith(".py") and top.isidentifier() and top != "test" and not is_local


def _library_folders(prefix: Path) -> list[tuple[Path, str]]:
    """With the version in each one's name, which Windows leaves out."""
    found = [
        (prefix / lib / name, versioned[1])
        for lib in ("lib", "lib64")
        for name in names_in(prefix / lib)
        if (versioned := _VERSIONED.fullmatch(name))
    ]
    return [each for each in (*found, (prefix / "Lib", "")) if is_real_folder(each[0])]
