"""Where settings come from, and the order in which those sources override one another."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import platformdirs
from pydantic import ValidationError

from symscout.core.errors import invalid_argument, unknown_name
from symscout.core.settings import REPOSITORY_FILE, REPOSITORY_KEYS, Settings
from symscout.core.validation import explain_invalid

# The copy of a library or of a published commit is indexed whole, whatever the user has chosen.
_OF_COPIES = {
    "auto_index": True,
    "index_patterns": [],
    "exclude_patterns": [],
    "include_ignored": ["*"],
    "languages": {},
    "descriptions_enabled": False,
    "learning_enabled": False,
    "shared_index": "",
}


class Preferences:
    """One caller's flags and environment. With the settings files, they give its settings."""

    def __init__(
        self, overrides: Mapping[str, object], environment: Mapping[str, str] = os.environ
    ) -> None:
        self.environment = environment
        self._strong = _from_environment(environment) | _checked(overrides, "")
        home = self._strong.get("home")
        folder = home or platformdirs.user_config_path("symscout", appauthor=False)
        self.user_file = os.path.join(folder, "config.toml")
        self._known: dict[Path | None, tuple[object, Settings]] = {}

    def settings(self, root: Path | None) -> Settings:
        """The settings that result from the files as they are now."""
        stamps = _stamp(self.user_file), root and _stamp(os.path.join(root, REPOSITORY_FILE))
        if root not in self._known or self._known[root][0] != stamps:
            settings = _merged(Path(self.user_file), root, self._strong)
            settings.take_aws_variables(self.environment)
            self._known[root] = stamps, settings
        return self._known[root][1]


def _stamp(file: str) -> tuple[int, ...]:
    try:
        status = os.stat(file)
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def _merged(user_file: Path, root: Path | None, strong: dict[str, Any]) -> Settings:
    """Weakest first: the user's file, the repository's, the environment and flags."""
    values = _from_file(user_file)
    settings = Settings(**values | strong)
    if root is not None and settings.is_copy(root):
        return settings.model_copy(update=_OF_COPIES)
    if root is not None:
        local = _from_file(root / REPOSITORY_FILE)
        if refused := sorted(local.keys() - REPOSITORY_KEYS):
            raise invalid_argument(
                f"{REPOSITORY_FILE} may not set {refused[0]!r}.",
                f"A repository may set only {', '.join(sorted(REPOSITORY_KEYS))}.",
            )
        if local:
            return Settings(**values | local | strong)
    return settings


def _from_environment(environment: Mapping[str, str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name in Settings.model_fields:
        variable = f"SYMSCOUT_{name.upper()}"
        if text := environment.get(variable):
            values |= _checked({name: text}, f" in {variable}")
    return values


def _from_file(path: Path) -> dict[str, Any]:
    if not os.path.isfile(path):
        return {}
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, RecursionError) as error:
        raise invalid_argument(f"Cannot read the settings in {path}: {error}.") from None
    return _checked(table, f" in {path}")


def _checked(values: Mapping[str, object], where: str) -> dict[str, Any]:
    """Validate one source alone, so that an error can name it."""
    for name in values:
        if name not in Settings.model_fields:
            raise unknown_name("setting", name, Settings.model_fields, where)
    try:
        parsed = Settings.model_validate(values)
    except ValidationError as error:
        raise explain_invalid(error, "setting", where) from None
    return {name: getattr(parsed, name) for name in values}
