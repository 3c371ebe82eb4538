"""The facts of libraries' files, kept in the data folder for all of the user's repositories.

An entry is named by a hash of all that it was made from. So it is never stale, and one repository's
copy of a library cannot stand in for another's.
"""

import json
import os
import zlib
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

from symscout.core.errors import DamagedIndexError
from symscout.core.facts import Facts, PackedLinks
from symscout.core.files import FileRecord, Role
from symscout.core.packing import join_sections, split_sections
from symscout.core.symbols import Definition, Kind
from symscout.system.atomic import scratch_beside
from symscout.system.privacy import make_private

_SUFFIX = ".facts"


class FactsCache:
    def __init__(self, folder: Path) -> None:
        """The folder is an entry of the `LibraryCache`."""
        self._folder = folder

    def __len__(self) -> int:
        return sum(1 for _ in self._folder.glob(f"*{_SUFFIX}"))

    def get(self, key: str) -> tuple[FileRecord, Facts] | None:
        """A damaged entry counts as missing, and is written again."""
        try:
            found = _unpack(zlib.decompress((self._folder / f"{key}{_SUFFIX}").read_bytes()))
        except (OSError, zlib.error, DamagedIndexError, ValueError, TypeError):
            return None
        with suppress(OSError):
            os.utime(self._folder)
        return found

    def put(self, key: str, file: FileRecord, facts: Facts) -> None:
        """If it cannot be written, the file is only parsed again next time."""
        entry = self._folder / f"{key}{_SUFFIX}"
        scratch = scratch_beside(entry)
        with suppress(OSError):
            make_private(self._folder.parents[1])
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                scratch.write_bytes(zlib.compress(_pack(file, facts), 1))
                os.replace(scratch, entry)
            finally:
                scratch.unlink(missing_ok=True)


def _pack(file: FileRecord, facts: Facts) -> bytes:
    rows = json.dumps([astuple(file), *map(astuple, facts.definitions)]).encode()
    links = facts.links or PackedLinks(b"", b"", "")
    return join_sections(rows, links.interface, links.uses)


def _unpack(data: bytes) -> tuple[FileRecord, Facts]:
    rows, interface, uses = split_sections(data, 3)
    record, *definitions = json.loads(rows)
    file = FileRecord(*record)
    file.role = Role(file.role)
    return file, Facts(
        [Definition(name, full, Kind(kind), *rest) for name, full, kind, *rest in definitions],
        links=PackedLinks(interface, uses, "") if interface else None,
    )
