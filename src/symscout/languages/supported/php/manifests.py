"""Read `composer.json`."""

import json
import posixpath

from symscout.languages.imports import Layout
from symscout.languages.packages import Ecosystem, Manifest, json_requirements, string, table


def _read(layout: Layout, path: str) -> Manifest:
    text = layout.read(path)
    settings = json.loads(text)
    places: list[str] = []
    for loaded in table(settings, "autoload").values():
        for place in loaded.values() if isinstance(loaded, dict) else loaded:
            places += place if isinstance(place, list) else [place]
    return Manifest(
        string(settings.get("name")),
        string(settings.get("version")),
        json_requirements(text, settings, {"require": "", "require-dev": "dev"}),
        tuple(posixpath.normpath(f"/{place}").lstrip("/") for place in places),
    )


COMPOSER = Ecosystem("composer", "php", ("composer.json",), _read, canonical=str.lower)
