"""What was there before, where taking our parts out again would not bring it back.

Removal tidies up: it drops a table, a file or a folder that it leaves empty. So those that were
empty from the start are noted in the data folder. So is a file that has our block only because a
setting names it. Most installations need no note.
"""

import hashlib
import json
import re
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from symscout.core.errors import unsafe_edit
from symscout.system.atomic import write_atomically
from symscout.system.privacy import make_private

# OpenCode and Kilo Code add this key to a file when they load it. Alone, it sets nothing.
_ONLY_SCHEMA = re.compile(r'\s*\{\s*"\$schema"\s*:\s*"[^"]*/config\.json"[\s,]*\}\s*')


class _Splice(NamedTuple):
    """Only the difference is kept, since the rest of a file may hold other programs' secrets."""

    digest: str
    start: int
    end: int
    text: str


class Originals:
    def __init__(self, data_folder: Path) -> None:
        self._file = data_folder / "agents" / "originals.json"
        try:
            saved = json.loads(self._file.read_bytes())
            self._splices = {path: _Splice(*each) for path, each in saved["files"].items()}
            self.empty_folders = set(map(Path, saved["folders"]))
            self.named_files = set(map(Path, saved.get("named", ())))
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            self._splices, self.empty_folders, self.named_files = {}, set(), set()
        self._saved = self._serialised()

    def original_of(self, path: Path, bare: str) -> str | None:
        """The original of a file that is `bare` without our parts; None if there was no file."""
        splice = self._splices.get(str(path))
        for text in (bare, _essence(bare)):
            if splice and splice.digest == _digest(text):
                return text[: splice.start] + splice.text + text[splice.end :]
        return _essence(bare) or None

    def remember(self, path: Path, bare: str, original: str | None) -> None:
        self.forget(path)
        bare = _essence(bare)
        if original is not None and original != (bare or None):
            start = Prefix.similarity(bare, original)
            tail = Postfix.similarity(bare[start:], original[start:])
            text = original[start : len(original) - tail]
            self._splices[str(path)] = _Splice(_digest(bare), start, len(bare) - tail, text)

    def forget(self, path: Path) -> None:
        self._splices.pop(str(path), None)

    def save(self) -> None:
        if (data := self._serialised()) == self._saved:
            return
        try:
            make_private(self._file.parent)
            write_atomically(self._file, data)
        except OSError as error:
            raise unsafe_edit(f"Cannot write {self._file}: {error.strerror}.") from None
        self._saved = data

    def _serialised(self) -> bytes:
        folders, named = (sorted(map(str, each)) for each in (self.empty_folders, self.named_files))
        return json.dumps({"files": self._splices, "folders": folders, "named": named}).encode()


def _essence(bare: str) -> str:
    return "" if _ONLY_SCHEMA.fullmatch(bare) else bare


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()
