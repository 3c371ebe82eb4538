"""Find a Rails view's helpers, controller and partials, by the names of their files."""

import posixpath
from functools import cached_property

from symscout.core.relations import grouped
from symscout.languages.imports import Target, any_of, guess_at
from symscout.languages.supported.ruby.imports import RubyImports
from symscout.languages.templates import erb


class ErbImports(RubyImports):
    def locate(self, module: str, importer: str) -> Target | None:
        if not module.startswith("@"):
            return super().locate(module, importer)
        root, has_views, view = f"/{importer}".rpartition("/app/views/")
        if not has_views:
            return None
        app, folder = f"{root}/app".lstrip("/"), posixpath.dirname(view)
        if module.startswith(erb.PARTIAL):
            above, name = posixpath.split(module.removeprefix(erb.PARTIAL))
            places = [above] if above else [folder, "application"]
            found = (self._partials.get(f"{app}/views/{place}/_{name}") for place in places)
            return any_of(next(filter(None, found), []))
        if module == erb.HELPERS:
            return guess_at(map(_constant, self._helpers.get(app, [])))
        files = {
            erb.OWN_HELPER: [f"helpers/{folder}_helper"],
            erb.MAIN_HELPER: ["helpers/application_helper"],
            erb.CONTROLLER: [
                f"controllers/{folder}_controller",
                f"mailers/{folder}",
                "controllers/application_controller",
            ],
        }.get(module, [])
        path = self.layout.first(f"{app}/{file}.rb" for file in files)
        return _constant(path) if path else None

    @cached_property
    def _partials(self) -> dict[str, list[str]]:
        """By their paths, less their extensions."""
        files = map(posixpath.split, self.layout.with_suffix(".erb"))
        return grouped((f"{at}/{name.partition('.')[0]}", f"{at}/{name}") for at, name in files)

    @cached_property
    def _helpers(self) -> dict[str, list[str]]:
        """By their `app` folders."""
        paths = self.layout.with_suffix("_helper.rb")
        return grouped((path.rpartition("/helpers/")[0], path) for path in paths)


def _constant(path: str) -> Target:
    """The class or module that Rails expects a file in a folder of `app` to define."""
    steps = f"/{path}".rpartition("/app/")[2].removesuffix(".rb").split("/")[1:]
    return Target(namespace=".".join(step.title().replace("_", "") for step in steps))
