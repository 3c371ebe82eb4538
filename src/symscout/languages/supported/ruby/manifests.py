"""Read gemspecs and Gemfiles."""

import posixpath
import re

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.units import line_at
from symscout.languages.imports import Layout
from symscout.languages.packages import (
    Ecosystem,
    Manifest,
    Requirement,
    beside,
    first,
    without_hash_comments,
)

_DEPENDENCY = lazy_pattern(
    r"""\b(?:gem|add_(?:runtime_|(dev)elopment_)?dependency)[ (]+["']([\w.-]+)["']"""
    r"""((?:,\s*\[?["'][^"'\n]*["'])*)"""
)


def _read(layout: Layout, path: str) -> Manifest:
    text = without_hash_comments(layout.read(path))
    found = (
        Requirement(
            m[2], re.sub(r"""^,\s*|["'[]""", "", m[3]), line_at(text, m.start()), m[1] or ""
        )
        for m in _DEPENDENCY.finditer(text)
    )
    stem, suffix = posixpath.splitext(posixpath.basename(path))
    if suffix != ".gemspec":
        return Manifest(requirements=found)
    name = first(r"""\.name\s*=\s*["']([\w.-]+)""", text) or stem
    library = beside(path, "lib/")
    # Gems share folders (`rack/session` is not of `rack`), so each file is an address.
    files = (file for file in layout.paths if file.startswith(library) and file.endswith(".rb"))
    addresses = tuple(sorted(file[len(library) : -len(".rb")] for file in files))
    version = first(r"""\.version\s*=\s*["'](\d[\w.]*)""", text)
    return Manifest(name, version, found, ("lib/",), addresses)


RUBYGEMS = Ecosystem(
    "rubygems",
    "ruby",
    ("*.gemspec", "Gemfile"),
    _read,
    address=str,
    separator="",
    reopens_types=True,
)
