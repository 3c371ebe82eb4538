"""What Nuxt imports unasked, and the Vue components that are registered for a whole application."""

import posixpath
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from symscout.core.expressions import DEFAULT_EXPORT
from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.paths import closest, is_inside, joined
from symscout.core.relations import grouped
from symscout.core.words import in_case, split_identifier
from symscout.languages.imports import AutoImport, Layout, digest
from symscout.languages.supported.javascript.aliases import NUXT, config_text, nuxt_source_folder

_COMPONENTS = (".vue", ".tsx", ".jsx")
_SCRIPTS = (".ts", ".js", ".mts", ".mjs")
_NO_PREFIX = lazy_pattern(r"\bpathPrefix\s*:\s*false")


class _Project(NamedTuple):
    # The files whose default exports have each name.
    defaults: dict[str, list[str]]
    # Those whose named exports are all imported: in the application, and on its server.
    scripts: list[str]
    server_scripts: list[str]


class AutoImports:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._configs = cache(self._find_configs)

    def of(self, name: str, importer: str) -> list[AutoImport]:
        found: list[AutoImport] = []
        for config in self._configs(posixpath.dirname(importer)):
            project = self._projects[config]
            is_server = is_inside(importer, joined(posixpath.dirname(config), "server"))
            scripts = project.server_scripts if is_server else project.scripts
            found += [AutoImport(path, name) for path in scripts]
            if not is_server:
                found += [AutoImport(p, DEFAULT_EXPORT) for p in project.defaults.get(name, ())]
        if importer.endswith(".vue"):
            near = closest(self._components.get(name, []), importer)
            found += [AutoImport(near[0], DEFAULT_EXPORT, is_sure=False)] if len(near) == 1 else []
        return found

    def default_names(self) -> set[str]:
        return set(self._components).union(*(each.defaults for each in self._projects.values()))

    @cached_property
    def digest(self) -> str:
        return digest((self._projects, self._components))

    def _find_configs(self, folder: str) -> list[str]:
        """The nearest project's, then those of its layers and of the projects around it."""
        above = list(self._layout.above(joined(folder, "_"), *NUXT)) if self._projects else []
        layers = [joined(posixpath.dirname(config), "layers") for config in above]
        return above + [c for c in self._projects if any(is_inside(c, each) for each in layers)]

    @cached_property
    def _components(self) -> dict[str, list[str]]:
        paths = self._layout.with_suffix(".vue")
        return grouped((_component_name(path.split("/"), prefixed=False), path) for path in paths)

    @cached_property
    def _projects(self) -> dict[str, _Project]:
        configs = self._layout.with_suffix(*NUXT)
        paths = self._layout.with_suffix(*_COMPONENTS, *_SCRIPTS) if configs else []
        return {config: self._read(config, paths) for config in configs}

    def _read(self, config: str, paths: list[str]) -> _Project:
        root, source = posixpath.dirname(config), nuxt_source_folder(self._layout, config)
        prefixed = not _NO_PREFIX.search(config_text(self._layout, config))
        defaults = [
            (start + _component_name(steps, prefixed=prefixed), path)
            for path, steps in _below(paths, joined(source, "components"))
            if path.endswith(_COMPONENTS)
            for start in ("", "Lazy")
        ]
        shared = _scripts(paths, joined(root, "shared/utils"))
        own = _scripts(paths, *(joined(source, f) for f in ("composables", "utils", "stores")))
        stems = (posixpath.basename(path).partition(".")[0] for path in own)
        defaults += [(in_case("camel", stem), path) for stem, path in zip(stems, own, strict=True)]
        server = _scripts(paths, joined(root, "server/utils"))
        return _Project(grouped(defaults), own + shared, server + shared)


def _below(paths: list[str], folder: str) -> Iterator[tuple[str, list[str]]]:
    start = f"{folder}/"
    return ((path, path[len(start) :].split("/")) for path in paths if path.startswith(start))


def _scripts(paths: list[str], *folders: str) -> list[str]:
    """Nuxt does not look into the folders inside these."""
    return [p for p in paths if posixpath.dirname(p) in folders and p.endswith(_SCRIPTS)]


def _component_name(steps: list[str], *, prefixed: bool) -> str:
    """`base/Button.vue` and `base/BaseButton.vue` are both `BaseButton`."""
    folders = [step for step in steps[:-1] if not step.startswith("(")]
    if folders[:1] in (["global"], ["islands"]):
        del folders[0]
    stem = steps[-1].partition(".")[0]
    name = in_case("pascal", folders.pop() if stem.lower() == "index" and folders else stem)
    prefix = "".join(in_case("pascal", folder) for folder in folders) if prefixed else ""
    words, own = split_identifier(prefix), split_identifier(name)
    kept = next(n for n in range(len(words) + 1) if own[: len(words) - n] == words[n:])
    return prefix[: len(prefix) - sum(map(len, words[kept:]))] + name
