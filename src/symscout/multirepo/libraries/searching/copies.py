"""Copy a library's files, without their secrets, to a folder that can be indexed as any other.

A copy is named by a hash of its content. So all repositories with the same library share one, and
a patched library gets its own. It appears in one rename, and is replaced only if it is damaged.
"""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from symscout.core.deadline import Deadline
from symscout.core.errors import unavailable
from symscout.core.files import digest_of
from symscout.core.settings import Settings
from symscout.indexer.progress import Listener
from symscout.indexer.reading import BINARY, SkippedFileError, text_of
from symscout.languages.notebooks.script import is_notebook
from symscout.multirepo.libraries.library import Library, library_cache
from symscout.system import busy_files
from symscout.system.atomic import scratch_beside
from symscout.system.paths import extended
from symscout.system.privacy import make_private
from symscout.workspace.copy_markers import is_indexed_whole, is_intact, mark_intact
from symscout.workspace.repository_cache import RepositoryCache

_LEFT_OUT = "left-out"


class LibraryCopy:
    def __init__(self, library: Library, settings: Settings) -> None:
        self.library, self._settings = library, settings
        self._cache, self._folder = library_cache(settings), library.data_folder(settings)
        self._root_name = quote(library.label, safe="@")

    @cached_property
    def paths(self) -> list[str]:
        # A notebook's text is a script, which could not be read as a notebook again.
        return [path for path in self.library.source.paths() if not is_notebook(path)]

    @property
    def is_indexed(self) -> bool:
        """The library's files are not looked at unless some copy of it exists."""
        entry = self._known_entry() if any(self._folder.glob(f"*/{_LEFT_OUT}")) else None
        return entry is not None and is_indexed_whole(entry / self._root_name)

    def find(self, deadline: Deadline) -> Path | None:
        """The copy's root, if both it and the library are just as they were when it was made."""
        entry = self._known_entry()
        is_kept = entry and self._cache.keep(entry, deadline)
        return root if entry and is_kept and is_intact(root := entry / self._root_name) else None

    def make(self, deadline: Deadline, listener: Listener | None, opened: RepositoryCache) -> Path:
        """The copy's root. If there is one of the same content already, that one is kept."""
        if {"", ".", ".."} & {*self.library.label.split("/")} or "\\" in self.library.label:
            raise unavailable("Its name or version is not a plain one.")
        # Taken before the files are read, so that a change meanwhile is noticed next time.
        stamp_name = self._stamp_name
        make_private(self._folder.parent)
        draft = Path(extended(scratch_beside(self._folder / "copy")))
        try:
            entry = self._cache.entry(self._folder, self._write(draft, deadline, listener))
            mark_intact(draft / self._root_name)
            if not self._cache.keep(entry, deadline):
                # Another process may have got there first.
                with suppress(OSError):
                    busy_files.replace(draft, entry)
            elif not ((entry / _LEFT_OUT).exists() and is_intact(entry / self._root_name)):
                # It is damaged; or it was cleared while a process had it open and wrote there.
                # Windows deletes no index that is open.
                opened.release(entry / self._root_name)
                shutil.rmtree(extended(entry))
                busy_files.replace(draft, entry)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        if stamp_name:
            (entry / stamp_name).touch()
        self._cache.clear_if_due(self._settings.max_library_bytes, deadline)
        return entry / self._root_name

    @cached_property
    def _stamp_name(self) -> str:
        """A file of this name in an entry spares reading the library again. It may be empty."""
        source = self.library.source
        if not (stamp := source.stamp(self.paths)):
            return ""
        facts = f"{source.place}\0{self._settings.max_file_bytes}\0{stamp}"
        return f"seen-{digest_of(facts.encode(errors='replace'))}"

    def _known_entry(self) -> Path | None:
        entries = self._folder.glob(self._cache.entry(self._folder, "*").name)
        name = self._stamp_name
        return next((entry for entry in entries if name and (entry / name).exists()), None)

    def _write(self, draft: Path, deadline: Deadline, listener: Listener | None) -> str:
        """Gives the hash of what was written."""
        top, digest, left_out = draft / self._root_name / self.library.label, hashlib.sha256(), []
        top.mkdir(parents=True)
        for path in self._paths_in_turn(deadline, listener):
            try:
                data = self.library.source.read(path, self._settings.max_file_bytes)
                data = text_of(self.library.cite(path), data).encode(errors="replace")
            except SkippedFileError as reason:
                left_out += [self.library.cite(path)] * (str(reason) != BINARY)
                continue
            (top / path).parent.mkdir(parents=True, exist_ok=True)
            (top / path).write_bytes(data)
            digest.update(f"{path}\0{digest_of(data)}\0".encode(errors="replace"))
        names = "\n".join(left_out).encode(errors="replace")
        (draft / _LEFT_OUT).write_bytes(names)
        digest.update(names)
        return digest.hexdigest()[:24]

    def _paths_in_turn(self, deadline: Deadline, listener: Listener | None) -> Iterator[str]:
        for done, path in enumerate(self.paths, 1):
            deadline.check()
            yield path
            if listener:
                listener(done, len(self.paths), f"Reading {self.library.label}")


def left_out_of(root: Path) -> list[str]:
    """The text files that a copy lacks: those that are too large, minified or unreadable."""
    return root.with_name(_LEFT_OUT).read_text(encoding="utf-8").splitlines()
