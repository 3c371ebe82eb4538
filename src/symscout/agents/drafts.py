"""Clients' files, changed in memory and then written together, or not at all."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from symscout.agents.entries import SERVER
from symscout.agents.formats.text import FormatError
from symscout.agents.places import Places, Scope
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.system.atomic import write_atomically
from symscout.system.privacy import restrict_file

_BYTE_ORDER_MARK = "\ufeff"


class RefusalError(SymscoutError):
    def __init__(self, shown: str, reason: str) -> None:
        message = f"Cannot change {shown}: {reason}."
        super().__init__(ErrorCode.UNSAFE_EDIT, message, "No file is changed.")
        self.reason = reason


@dataclass
class Draft:
    # With links followed, so that two names for one file share a draft and stay links.
    path: Path
    shown: str
    old: bytes | None
    text: str = field(init=False)
    # Whether it is to be there even with no text.
    stays: bool = False
    holds_token: bool = False

    def __post_init__(self) -> None:
        self.text = self.old_text

    @property
    def old_text(self) -> str:
        return self._decoded.removeprefix(_BYTE_ORDER_MARK)

    @property
    def new(self) -> bytes | None:
        if not (self.text or self.stays):
            return None if self.old_text else self.old
        mark = _BYTE_ORDER_MARK * self._decoded.startswith(_BYTE_ORDER_MARK)
        return (mark + self.text).encode(errors="surrogateescape")

    @property
    def mentions_us(self) -> bool:
        """Whether the text mentions symscout.

        If not, there is nothing to find or remove, so it need not even parse.
        """
        return SERVER in self.text

    def apply(self, change: Callable[[str], str]) -> bool:
        """Apply a change to the text, and return whether it made a difference."""
        with self.refusing():
            before, self.text = self.text, change(self.text)
        return self.text != before

    @contextmanager
    def refusing(self) -> Iterator[None]:
        try:
            if "\0" in self.text:
                raise FormatError("it is not UTF-8 text")
            yield
        except FormatError as error:
            raise RefusalError(self.shown, str(error)) from None
        except RecursionError:
            raise RefusalError(self.shown, "it is nested too deeply") from None

    @property
    def _decoded(self) -> str:
        return (self.old or b"").decode(errors="surrogateescape")


class Drafts:
    def __init__(self, places: Places, scope: Scope) -> None:
        self._places, self._scope = places, scope
        self._drafts: dict[Path, Draft] = {}

    def __getitem__(self, path: Path) -> Draft:
        if (real := Path(os.path.realpath(path))) not in self._drafts:
            is_near = real.is_relative_to(self._places.top(self._scope))
            shown = self._places.shown(self._scope, real if is_near else path)
            try:
                self._drafts[real] = Draft(real, shown, _read(real))
            except OSError as error:
                raise RefusalError(shown, error.strerror or str(error)) from None
        return self._drafts[real]

    @property
    def changed(self) -> list[Draft]:
        return [draft for draft in self._drafts.values() if draft.new != draft.old]

    def check(self) -> None:
        for draft in self.changed:
            # A cloned repository must not be able to aim a write at the user's other files.
            if self._scope is Scope.PROJECT and not self._is_in_project(draft.path):
                raise RefusalError(draft.shown, f"a link leads out of the project, to {draft.path}")
            if draft.old is not None and not os.access(draft.path, os.W_OK):
                raise RefusalError(draft.shown, "it is read-only")
            folder = _nearest_folder(draft.path)
            if not (folder.is_dir() and os.access(folder, os.W_OK)):
                raise RefusalError(draft.shown, f"{folder} is not a folder that can be written")

    def write(self, empty_folders: set[Path]) -> None:
        """Write the files.

        A folder is removed with its last file, unless it is in `empty_folders`, which this keeps up
        to date.
        """
        changed, written = self.changed, list[Draft]()
        folders = {_nearest_folder(draft.path) for draft in changed if draft.old is None}
        empty_folders |= {each for each in folders - self._tops if not _has_files(each)}
        try:
            for draft in changed:
                _write(draft)
                written.append(draft)
        except BaseException:
            for draft in written:
                with suppress(OSError):
                    _replace(draft.path, draft.old)
            raise
        finally:
            for draft in changed:
                self._tidy(draft.path, empty_folders)
        empty_folders -= {each for each in empty_folders if not _has_files(each)}

    def _is_in_project(self, path: Path) -> bool:
        root = self._places.root
        return path.is_relative_to(root) and ".git" not in path.relative_to(root).parts

    def _tidy(self, path: Path, kept: set[Path]) -> None:
        for folder in path.parents:
            if folder in kept or folder in self._tops:
                return
            with suppress(OSError):
                folder.rmdir()

    @property
    def _tops(self) -> set[Path]:
        return {self._places.root, self._places.home.resolve()}


def _nearest_folder(path: Path) -> Path:
    return next(each for each in path.parents if os.path.lexists(each))


def _has_files(folder: Path) -> bool:
    return any(folder.glob("*"))


def _read(path: Path) -> bytes | None:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise OSError("it is not a regular file")
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _write(draft: Draft) -> None:
    try:
        # A running client may write its own files at any time.
        if _read(draft.path) != draft.old:
            raise OSError("another program has just changed it")
        if draft.holds_token:
            draft.path.touch(0o600)
            restrict_file(draft.path)
        _replace(draft.path, draft.new)
    except OSError as error:
        raise RefusalError(draft.shown, error.strerror or str(error)) from None


def _replace(path: Path, data: bytes | None) -> None:
    if data is None:
        path.unlink()
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
