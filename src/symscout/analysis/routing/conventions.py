"""The rules that a project sets for all its controllers, and the tokens in their paths."""

import posixpath
import re
from collections.abc import Iterator, Mapping

import inflection

from symscout.analysis.routing.constants import Constants
from symscout.core.paths import folders_above
from symscout.core.relations import grouped
from symscout.core.routing import Convention, Effect
from symscout.core.strings import Hole, PartialString
from symscout.languages.frameworks.route_registry import ROUTE_QUERIES
from symscout.storage.snapshot import Snapshot

Tokens = Mapping[str, PartialString]
_TOKEN = re.compile(r"(?<!\[)\[(\w+)\]")
# With its constraints and its default, as in `{controller:slugify=Home}`.
_PARAMETER = re.compile(r"\{(controller|action|area)\b([^{}]*)\}")
_DASHED = re.compile(r"slug|kebab", re.IGNORECASE)


class Conventions:
    def __init__(self, index: Snapshot, constants: Constants) -> None:
        self._index = index
        self._projects: dict[str, set[str]] = {}
        self._by_project = grouped(
            (
                (rule.framework, self._project(rule.framework, path), rule.effect),
                rule._replace(paths=tuple(constants.filled(path, rule.paths))),
            )
            for path, routing in index.findings.routing.items()
            if not index.files[path].role
            for rule in routing.conventions
        )

    def _project(self, framework: str, path: str) -> str:
        if framework not in self._projects:
            ends = ROUTE_QUERIES[framework].controllers.project_files
            marks = (file for file in self._index.files if file.endswith(ends))
            self._projects[framework] = set(map(posixpath.dirname, marks))
        return next((f for f in folders_above(path) if f in self._projects[framework]), "")

    def _rules(self, framework: str, path: str, effect: Effect) -> list[Convention]:
        return self._by_project.get((framework, self._project(framework, path), effect), [])

    def prefixes(self, framework: str, path: str) -> list[PartialString]:
        rules = self._rules(framework, path, Effect.PREFIX)
        prefixes = [p._replace(text=p.text.removesuffix("/*")) for r in rules for p in r.paths]
        return prefixes or [PartialString()]

    def with_tokens(
        self, framework: str, path: str, part: PartialString, tokens: Tokens
    ) -> PartialString:
        rules = self._rules(framework, path, Effect.REWRITE)
        rewriter = "".join(code.text for rule in rules for code in rule.paths)
        for found in _TOKEN.finditer(part.text):
            if value := tokens.get(found[1].lower()):
                part = _replaced(part, found[0], _rewritten(value, rewriter) if rules else value)
        return part

    def patterns(self, framework: str, path: str, tokens: Tokens) -> Iterator[PartialString]:
        """The paths that the project's patterns give to an action with these tokens."""
        for rule in self._rules(framework, path, Effect.PATTERN):
            for pattern in rule.paths:
                parameters = list(_PARAMETER.finditer(pattern.text))
                named = {found[1] for found in parameters}
                wanted = {name: value.text.lower() for name, value in tokens.items()}
                fixed = {name: value.lower() for name, value in rule.defaults.items()}
                if named <= wanted.keys() and all(
                    wanted.get(name) == fixed.get(name) for name in {*wanted, *fixed} - named
                ):
                    for found in parameters:
                        value, constraints = tokens[found[1]], found[2].partition("=")[0]
                        if _DASHED.search(constraints):
                            value = _rewritten(value, constraints)
                        pattern = _replaced(pattern, found[0], value)
                    yield pattern


def _replaced(string: PartialString, written: str, value: PartialString) -> PartialString:
    return PartialString(string.text.replace(written, value.text), (*string.holes, *value.holes))


def _rewritten(value: PartialString, rewriter: str) -> PartialString:
    """The code is not run. Its name suggests the result, and a hole marks that as unsure."""
    is_dashed = _DASHED.search(rewriter) and not value.holes
    text = inflection.dasherize(inflection.underscore(value.text)) if is_dashed else value.text
    return PartialString(text, (Hole(text),))
