"""The import aliases that SvelteKit, Nuxt and Vite set up, in files that are code.

These files are never run, so only an alias whose path is written as a string is read.
"""

import posixpath
import re
from functools import cache

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.paths import is_inside, joined
from symscout.languages.imports import Layout


def _names(tool: str) -> tuple[str, ...]:
    return tuple(f"{tool}.config.{suffix}" for suffix in ("ts", "js", "mts", "mjs"))


SVELTE, NUXT, VITE = _names("svelte"), _names("nuxt"), _names("vite")
CONFIGS = (*SVELTE, *NUXT, *VITE)

_COMMENT = lazy_pattern(r"^[ \t]*//.*", re.MULTILINE)
_ALIASES = lazy_pattern(r"\balias\s*:\s*(\{[^{}]*\}|\[[^\[\]]*\])")
# The path may stand in a call such as `path.resolve(__dirname, "src")`.
_PATH = r"""\s*+(?:[\w. ]++\(\s*+|[\w.]++,\s*+){0,4}["']([^"'\n]*)["']"""
_ENTRY = lazy_pattern(rf"""[{{,]\s*+["']?([^\s"':,{{}}]++)["']?\s*:{_PATH}""")
_LISTED = lazy_pattern(rf"""\bfind\s*:\s*["']([^"'\n]+)["']\s*,\s*replacement\s*:{_PATH}""")
_LIB = lazy_pattern(rf"\bfiles\s*:\s*\{{[^{{}}]{{0,500}}?\blib\s*:{_PATH}")
_SOURCE_FOLDER = lazy_pattern(rf"\bsrcDir\s*:{_PATH}")
_APP_PARTS = ("app.vue", "pages", "components", "composables", "layouts")


def config_text(layout: Layout, config: str) -> str:
    return _COMMENT.sub("", layout.read(config))


def nuxt_source_folder(layout: Layout, config: str) -> str:
    root = posixpath.dirname(config)
    if written := _SOURCE_FOLDER.search(config_text(layout, config)):
        return joined(root, written[1])
    parts = (joined(root, "app", part) for part in _APP_PARTS)
    has_app = any(part in layout.paths or part in layout.folders for part in parts)
    return joined(root, "app") if has_app else root


class Aliases:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._of_folder = cache(self._read_above)
        self._of_config = cache(self._read)

    def places(self, module: str, importer: str) -> list[str]:
        """Where the longest alias that fits leads, if one does."""
        aliases = self._of_folder(posixpath.dirname(importer))
        name = max((each for each in aliases if is_inside(module, each)), key=len, default=None)
        return [joined(aliases[name], module[len(name) :].lstrip("/"))] if name else []

    def _read_above(self, folder: str) -> dict[str, str]:
        configs = list(self._layout.above(joined(folder, "_"), *CONFIGS))
        return {name: at for each in configs[::-1] for name, at in self._of_config(each).items()}

    def _read(self, config: str) -> dict[str, str]:
        root, name = posixpath.split(config)
        text, aliases = config_text(self._layout, config), {}
        if name in SVELTE:
            aliases["$lib"] = joined(root, lib[1] if (lib := _LIB.search(text)) else "src/lib")
        elif name in NUXT:
            source = nuxt_source_folder(self._layout, config)
            aliases = {"~": source, "@": source, "~~": root, "@@": root}
            aliases["#shared"] = joined(root, "shared")
        for written in _ALIASES.findall(text):
            for alias, path in (_ENTRY if written[0] == "{" else _LISTED).findall(written):
                place = joined(root, path.removesuffix("*").strip("/"))
                aliases[alias.removesuffix("*").rstrip("/")] = place
        return aliases
