"""Read `package.json`. Each package of a workspace has its own."""

import json

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.imports import Layout
from symscout.languages.packages import Ecosystem, Manifest, Requirement, json_requirements, string

_GROUPS = {
    "dependencies": "",
    "devDependencies": "dev",
    "peerDependencies": "peer",
    "optionalDependencies": "optional",
}
_RENAMED = lazy_pattern(r"npm:(@?[^@]+)@?(.*)")


def _read(layout: Layout, path: str) -> Manifest:
    text = layout.read(path)
    settings = json.loads(text)
    found = map(_by_real_name, json_requirements(text, settings, _GROUPS))
    return Manifest(string(settings.get("name")), string(settings.get("version")), found)


def _by_real_name(written: Requirement) -> Requirement:
    real = _RENAMED.fullmatch(written.version)
    return written._replace(name=real[1], version=real[2], alias=written.name) if real else written


NPM = Ecosystem("npm", "javascript", ("package.json",), _read, address=str)
