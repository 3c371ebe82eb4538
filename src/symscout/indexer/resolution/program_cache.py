"""The program that an index's files make up, kept from one update to the next."""

import sys
from collections.abc import Callable, Iterable, Mapping

from symscout.core.facts import Interface
from symscout.core.files import FileRecord, Role
from symscout.core.packed_interface import unpack_interface
from symscout.indexer.resolution.program import Program
from symscout.languages.registry import SEMANTICS
from symscout.storage.database import key_range

# Gives what is stored for those of some file ids that have a part in the graph.
PackedInterfaces = Callable[[Iterable[int]], Mapping[int, bytes]]
Mentions = Callable[[Iterable[int]], Mapping[int, str]]


class ProgramCache:
    """It compares file records to find changes, so a rolled-back update does not mislead it."""

    def __init__(self) -> None:
        self._start_again()

    def _start_again(self) -> None:
        self.program = Program()
        self.interfaces: dict[int, Interface] = {}
        self._files: Mapping[int, FileRecord] = {}
        self._mentions: dict[int, tuple[str, ...]] = {}

    def catch_up(self, files: Mapping[int, FileRecord], read: PackedInterfaces) -> None:
        known = self._files
        # Nearly all are the very same record, which is much quicker to tell than an equal one.
        changed = [
            file_id
            for file_id, file in files.items()
            if (old := known.get(file_id)) is not file and old != file
        ]
        if 2 * len(changed) > len(files):
            self._start_again()
            changed = list(files)
        gone = self._files.keys() - files.keys()
        try:
            self._replace(gone.union(changed), files, read(changed))
        except BaseException:
            self._start_again()
            raise

    def _replace(
        self, stale: set[int], files: Mapping[int, FileRecord], packed: Mapping[int, bytes]
    ) -> None:
        old = {i: self.interfaces.pop(i) for i in stale & self.interfaces.keys()}
        new = {file_id: unpack_interface(data) for file_id, data in packed.items()}
        if self.program.modules:
            self.program.replace(_program_of(old, self._files), _program_of(new, files))
        else:
            self.program = _program_of(new, files)
        self.interfaces |= new
        self._files = files
        for file_id in stale:
            self._mentions.pop(file_id, None)

    def mentions(self, read: Mentions) -> Mapping[int, tuple[str, ...]]:
        """By file id, every name that it looks up."""
        for file_id, names in read(self.interfaces.keys() - self._mentions.keys()).items():
            self._mentions[file_id] = tuple(map(sys.intern, names.split("\n")))
        return self._mentions


def _program_of(interfaces: Mapping[int, Interface], files: Mapping[int, FileRecord]) -> Program:
    program = Program()
    for file_id in sorted(interfaces, key=lambda file_id: files[file_id].path):
        file, key = files[file_id], key_range(file_id)[0]
        semantics, is_test = SEMANTICS[file.language], Role.TEST in file.role
        program.add(key, file.path, semantics, is_test, interfaces[file_id])
    return program
