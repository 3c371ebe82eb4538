"""The languages that the `languages` setting gives to files."""

from collections.abc import Mapping

from symscout.core.errors import unknown_name
from symscout.core.globs import PatternList
from symscout.languages.imports import digest
from symscout.languages.notebooks.script import is_notebook
from symscout.languages.registry import ENV, LANGUAGE_NAMES


class ChosenLanguages:
    def __init__(self, languages: Mapping[str, str]) -> None:
        known = LANGUAGE_NAMES - {ENV}
        for pattern, language in languages.items():
            if language not in known:
                raise unknown_name("language", language, known, f" for {pattern!r} in `languages`")
        self.digest = digest(list(languages.items())) if languages else ""
        # `.inc` is an extension as well as a name.
        self._rules = [
            (PatternList([f"*{key}" if key[0] == "." and "/" not in key else key]), language)
            for key, language in reversed(list(languages.items()))
        ]

    def of(self, path: str) -> str:
        """The last entry that matches decides. Empty if none does; a notebook names its own."""
        found = (language for pattern, language in self._rules if pattern.selects(path))
        return "" if is_notebook(path) else next(found, "")
