"""A running count of the source that replies have quoted, kept beside the index."""

import json
import logging
import threading
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

_log = logging.getLogger(__name__)
_LOCK_SECONDS = 1


class Served(NamedTuple):
    replies: int = 0
    # Characters: of the quotations, and of the whole files that each reply quoted from.
    quoted: int = 0
    whole: int = 0

    def plus(self, other: "Served") -> "Served":
        return Served(*map(sum, zip(self, other, strict=True)))


class ServedCounter:
    """Counts in memory. `save` adds that to the file, which other processes add to as well."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "served.json"
        self._unsaved = Served()
        self._mutex = threading.Lock()

    def add(self, quoted: int, whole: int) -> None:
        with self._mutex:
            self._unsaved = self._unsaved.plus(Served(1, quoted, whole))

    def total(self) -> Served:
        with self._mutex:
            return self._stored().plus(self._unsaved)

    def save(self) -> None:
        """Writes only if the count has changed, and never recreates a folder that was deleted."""
        with self._mutex:
            if not self._unsaved.replies or not self._path.parent.is_dir():
                return
            unsaved, self._unsaved = self._unsaved, Served()
            try:
                with FileLock(self._path.with_suffix(".lock"), _LOCK_SECONDS):
                    draft = self._path.with_suffix(".new")
                    draft.write_text(json.dumps(self._stored().plus(unsaved)))
                    draft.replace(self._path)
            except OSError as error:
                _log.info("The count of tokens served was not saved: %s", error)

    def _stored(self) -> Served:
        try:
            return Served(*map(int, json.loads(self._path.read_bytes())))
        except (OSError, ValueError, TypeError):
            return Served()
