"""The daemon's log: a rotating file, and the latest entries for whoever is following."""

import logging
import os
import shutil
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from logging.handlers import RotatingFileHandler
from typing import TypedDict

from symscout.client.record import LOG, daemon_file
from symscout.operations.framework.text import to_text

_FILE_BYTES, _OLD_FILES, _MOST_RECENT = 2_000_000, 3, 500


class Entry(TypedDict):
    id: int
    time: str
    level: str
    message: str


class _Escaping(logging.Formatter):
    """Escapes control characters, since paths come from users and a log is read on a terminal."""

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        return to_text([super().formatMessage(record)])


class LogFile(RotatingFileHandler):
    """Rotates even while somebody follows it, when Windows would refuse to rename it."""

    def rotate(self, source: str, dest: str) -> None:
        shutil.copyfile(source, dest)
        os.truncate(source, 0)

    def doRollover(self) -> None:  # noqa: N802
        # If an older file is in use, this one grows until it is free, and no entry is lost.
        with suppress(PermissionError):
            super().doRollover()


class Recent(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._entries: deque[Entry] = deque(maxlen=_MOST_RECENT)
        self._ids = count(1)

    def emit(self, record: logging.LogRecord) -> None:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        level, message = record.levelname.lower(), self.format(record)
        self._entries.append(Entry(id=next(self._ids), time=time, level=level, message=message))

    def after(self, last_id: int) -> list[Entry]:
        return [entry for entry in self._entries.copy() if entry["id"] > last_id]


def start_logging(*, echo: bool) -> Recent:
    """`echo` also writes to stderr."""
    file = LogFile(daemon_file(LOG), "a", _FILE_BYTES, _OLD_FILES, "utf-8")
    handlers: list[logging.Handler] = [file, logging.StreamHandler()] if echo else [file]
    root = logging.getLogger()
    for handler in handlers:
        handler.setFormatter(_Escaping("%(asctime)s %(levelname)s %(message)s"))
        root.addHandler(handler)
    root.addHandler(recent := Recent())
    logging.getLogger("symscout").setLevel(logging.INFO)
    return recent
