"""Read C# project files, and the files that give them packages."""

import posixpath

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.units import line_at
from symscout.languages.imports import Layout
from symscout.languages.packages import (
    Ecosystem,
    Manifest,
    Requirement,
    first,
    without_xml_comments,
)

_REFERENCE = lazy_pattern(
    r'<(?:PackageReference|PackageVersion|package)\s[^>]*?\b(?:Include|id)="(.+?)"[^>]*'
)


def _read(layout: Layout, path: str) -> Manifest:
    text = without_xml_comments(layout.read(path))
    found = (
        Requirement(m[1], first(r'(?i)\bversion="(.*?)"', m[0]), line_at(text, m.start()))
        for m in _REFERENCE.finditer(text)
    )
    stem, suffix = posixpath.splitext(posixpath.basename(path))
    if suffix != ".csproj":
        return Manifest(requirements=found)
    name = first(r"<PackageId>([\w.-]+)<", text) or first(r"<AssemblyName>([\w.-]+)<", text)
    return Manifest(name or stem, first(r"<Version(?:Prefix)?>([\w.-]+)<", text), found)


NUGET = Ecosystem(
    "nuget",
    "csharp",
    ("*.csproj", "Directory.Packages.props", "Directory.Build.props", "packages.config"),
    _read,
    canonical=str.lower,
)
