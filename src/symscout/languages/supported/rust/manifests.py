"""Read `Cargo.toml`."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from symscout.languages.imports import Layout
from symscout.languages.packages import (
    Ecosystem,
    Manifest,
    Requirement,
    line_of,
    string,
    table,
    without_hash_comments,
)

_GROUPS = {"dependencies": "", "dev-dependencies": "dev", "build-dependencies": "build"}


def identifier(name: str) -> str:
    return name.replace("-", "_")


def library_of(settings: dict[str, Any]) -> tuple[str, str]:
    """The name that code calls a crate by, and the file of its root."""
    library = table(settings, "lib")
    name = string(library.get("name")) or string(table(settings, "package").get("name"))
    return identifier(name), string(library.get("path")) or "src/lib.rs"


def _read(layout: Layout, path: str) -> Manifest:
    text = layout.read(path)
    settings = tomllib.loads(text)
    package, (crate, root) = table(settings, "package"), library_of(settings)
    return Manifest(
        string(package.get("name")),
        string(package.get("version")),
        _requirements(without_hash_comments(text), settings),
        sources=(root[: root.rfind("/") + 1].removeprefix("./"),),
        addresses=(crate,),
    )


def _requirements(text: str, settings: dict[str, Any]) -> Iterator[Requirement]:
    targets = [("target", platform) for platform in table(settings, "target")]
    for above in [(), ("workspace",), *targets]:
        for section, usual in _GROUPS.items():
            heading = r"^\[" + r"\W+".join(map(re.escape, (*above, section)))
            group = "workspace" if above == ("workspace",) else usual
            for key, wanted in table(settings, *above, section).items():
                details, escaped = table(wanted), re.escape(key)
                own_table = rf"{heading}\.{escaped}]"
                where = (heading + "]", rf'^\s*"?{escaped}"?\s*[=.]')
                line = line_of(
                    text, *((own_table,) if re.search(f"(?m){own_table}", text) else where)
                )
                name = string(details.get("package")) or key
                version = string(wanted) or string(details.get("version"))
                yield Requirement(
                    name,
                    "workspace" if details.get("workspace") else version,
                    line,
                    group or ("optional" if details.get("optional") else ""),
                    identifier(key) if name != key else "",
                )


CARGO = Ecosystem(
    "cargo",
    "rust",
    ("Cargo.toml",),
    _read,
    canonical=identifier,
    address=identifier,
    separator=".",
)
