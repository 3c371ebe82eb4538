"""The copy of a published commit. Like a library's, it never changes and has no watcher."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from symscout.core.settings import Settings
from symscout.indexer.discovery import every_file
from symscout.workspace.copy_markers import (
    NAMES_BESIDE_COPY,
    damaged_copy,
    mark_indexed_whole,
    mark_intact,
)
from symscout.workspace.job_history import JobHistory
from symscout.workspace.library_workspace import LibraryWorkspace

# How many a process keeps open. Each holds a few files open, and its vectors in memory.
MOST_OPEN = 50
_ABOUT = ".about"


class _About(BaseModel):
    model_config = ConfigDict(defer_build=True)

    commit: str
    # The setting, as it was when the commit was published.
    languages: dict[str, str]


def root_in(entry: Path, name: str) -> Path:
    """It has the repository's name, since a Python package at the top is imported by that."""
    return entry / (f"{name}-" if name.lower() in NAMES_BESIDE_COPY else name)


def finish_copy(root: Path, commit: str, languages: dict[str, str]) -> None:
    about = _About(commit=commit, languages=languages)
    root.with_name(_ABOUT).write_bytes(about.model_dump_json().encode())
    mark_indexed_whole(root)
    mark_intact(root)


def commit_in(root: Path) -> str:
    return _about(root).commit


def _about(root: Path) -> _About:
    try:
        return _About.model_validate_json(root.with_name(_ABOUT).read_bytes())
    except (OSError, ValidationError):
        raise damaged_copy(root, root.name) from None


class PublishedWorkspace(LibraryWorkspace):
    _list_files = staticmethod(every_file)

    def __init__(
        self, root: Path, settings: Settings, *, waits_for_models: bool, jobs: JobHistory
    ) -> None:
        self._languages = _about(root).languages
        settings = self._as_published(settings)
        super().__init__(root, settings, waits_for_models=waits_for_models, jobs=jobs)

    def _adopt(self, settings: Settings) -> None:
        super()._adopt(self._as_published(settings))

    def _as_published(self, settings: Settings) -> Settings:
        if settings.languages == self._languages:
            return settings
        return settings.model_copy(update={"languages": self._languages})
