"""Find the file or folder that a path argument names, however it is spelt."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from rapidfuzz import fuzz, process

from symscout.core import hints
from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument
from symscout.core.files import FileRecord
from symscout.system.paths import is_on_other_host, with_plain_drive
from symscout.view.citations import read_place, unquoted

MOST_CANDIDATES = 20

_LONGEST_PATH = 4096
_FILE_URI = re.compile(r"file:(?://(?:localhost)?)?(?=/)")
_DRIVE = re.compile(r"[A-Za-z]:[/\\]")
_FROM_HERE = re.compile(r"\.\.?(?:[/\\]|$)")
_MODULE_NAME = re.compile(r"\w++(?:(?:\.|::)\w++)++")
_DIFF_PREFIXES = ("a/", "b/")


def spellings(text: str) -> list[str]:
    """What a path argument may stand for, the most literal first."""
    bare = unquoted(text)
    if uri := _FILE_URI.match(bare):
        bare = unquote(bare[uri.end() :])
    # What a shell would have taken away, and the mark of a mention in a chat.
    forms = [text, bare, bare.replace("\\", "/"), re.sub(r"\\(\W)", r"\1", bare), bare.lstrip("@")]
    forms += [os.path.expanduser(form) for form in forms if form.startswith("~/")]
    forms += [with_plain_drive(form) for form in forms]
    forms += [unicodedata.normalize(kind, form) for form in forms for kind in ("NFC", "NFD")]
    return [form for form in dict.fromkeys(forms) if form or not bare]


def plain_spelling(text: str) -> str:
    """The spelling to go by if none names anything that exists."""
    bare = unquoted(text)
    if uri := _FILE_URI.match(bare):
        return with_plain_drive(unquote(bare[uri.end() :]))
    bare = bare.replace("\\", "/")
    return os.path.expanduser(bare) if bare.startswith("~/") else bare


def readings(text: str, root: Path, folder: Path | None) -> Iterator[str]:
    """The paths from the root that a spelling may mean, the likeliest first. The root is ``""``.

    Replies give paths from the root, so those come first unless the path starts with a dot.
    """
    if "\0" in text or len(text) > _LONGEST_PATH:
        return
    if text.startswith("/") or os.path.isabs(text):
        yield from _inside(text, root)
        return
    if _DRIVE.match(text):
        return
    bases = [root, folder] if folder and text else [root]
    for base in reversed(bases) if _FROM_HERE.match(text) else bases:
        yield from _inside(f"{base}/{text}", root)


def _inside(path: str, root: Path) -> Iterator[str]:
    """An absolute path from the root: as written, and then without its links."""
    if is_on_other_host(path, root):
        return
    for resolve in (os.path.normpath, os.path.realpath):
        if (whole := Path(resolve(path))).is_relative_to(root):
            yield "/".join(whole.relative_to(root).parts)


@dataclass
class PathLookup:
    root: Path
    files: Mapping[str, FileRecord]
    warn: Callable[[str], None]
    # The current folder of a command line.
    folder: Path | None = None
    # An edit refuses a path that has two meanings, where a read takes the likelier.
    is_for_edit: bool = False
    # In a request about several repositories, a path in another of them just names nothing here.
    peers: Sequence[Path] = ()
    # For an operation that sees libraries: the citation of a real file that is in one.
    cite_real_file: Callable[[Path], str | None] | None = None

    def including(self, paths: Iterable[str]) -> "PathLookup":
        """A look-up that also knows some files that are gone."""
        gone = {path: FileRecord(path) for path in paths if path not in self.files}
        return replace(self, files={**self.files, **gone})

    @cached_property
    def _folders(self) -> set[str]:
        folders = {""}
        for path in self.files:
            while (path := path.rpartition("/")[0]) not in folders:
                folders.add(path)
        return folders

    def exists(self, path: str) -> bool:
        return path in self.files or path in self._folders

    def exact(self, text: str) -> str | None:
        """The file or folder that a whole path leads to, from the root or the current folder."""
        for spelling in spellings(text):
            found = [path for path in self._readings(spelling) if self.exists(path)]
            if self.folder and _FROM_HERE.match(spelling):
                # What is here but is not indexed must not be taken for its namesake at the root.
                here = set(_inside(f"{self.folder}/{spelling}", self.root))
                if any(os.path.lexists(self.root / path) for path in here):
                    found = [path for path in found if path in here]
            if found:
                self._check_other_meaning(spelling, found[0])
                return found[0]
        cite = self.cite_real_file
        return next(filter(None, map(cite, self.real(text))), None) if cite else None

    def real(self, text: str) -> list[Path]:
        """What is on disk at a path, without links. It may be anywhere, so it is not to be read."""
        bases = filter(None, (self.root, self.folder)) if len(text) <= _LONGEST_PATH else ()
        paths = (os.path.join(base, form) for base in bases for form in spellings(text) if form)
        found = (p for p in paths if not is_on_other_host(p, self.root) and os.path.exists(p))
        return list(dict.fromkeys(Path(os.path.realpath(path)) for path in found))

    def find(self, text: str) -> list[str]:
        """The file or folder that a path names, or else all those whose paths end with it.

        The path may be a part of a citation or of an id.
        """
        cited = place.path if (place := read_place(text)) else unquoted(text).partition("::")[0]
        if (found := self._find(text)) or cited in ("", text):
            return found
        return [path for path in self._find(cited) if path in self.files]

    def _find(self, text: str) -> list[str]:
        if (path := self.exact(text)) is not None:
            return [path]
        # One that is there but is not indexed must not be taken for a namesake.
        if self._on_disk(plain_spelling(text)) is not None:
            return []
        forms = spellings(text)
        for form in forms:
            if (
                form.startswith(_DIFF_PREFIXES)
                and not self.exists(form[0])
                and self.exists(form[2:])
            ):
                return [form[2:]]
        endings = tuple(f"/{form.rstrip('/')}" for form in forms if not form.startswith("/"))
        return sorted(path for path in (*self.files, *self._folders) if path.endswith(endings))

    def modules(self, text: str) -> list[str]:
        """The folders, or else the files, that a name such as `org.jsoup.nodes` spells."""
        if not _MODULE_NAME.fullmatch(text):
            return []
        ending = "/" + re.sub(r"\.|::", "/", text.removeprefix("crate::"))
        files = (path for path in self.files if f"/{path}".rpartition(".")[0].endswith(ending))
        return sorted(path for path in self._folders if f"/{path}".endswith(ending)) or list(files)

    def is_file(self, text: str) -> bool:
        """Whether it names one file or several."""
        return any(path in self.files for path in self.find(text))

    def place(self, text: str) -> str:
        """One file or folder, which need not exist."""
        found = self.find(text)
        if len(found) > 1:
            raise _ambiguous(text, found)
        return found[0] if found else self.resolve(text)

    def file(self, text: str) -> FileRecord:
        """The one indexed file that a path names."""
        found = self.find(text) or self.modules(text)
        if not (files := [self.files[path] for path in found if path in self.files]):
            raise self._no_such_file(found[0] if found else self.resolve(text))
        if len(files) > 1:
            raise _ambiguous(text, [file.path for file in files])
        if files[0].skipped:
            message = f"{files[0].path} is not indexed: {files[0].skipped}."
            raise SymscoutError(ErrorCode.NOT_FOUND, message)
        return files[0]

    def resolve(self, text: str) -> str:
        """Where a path leads, whether or not anything is there. It must stay in the repository."""
        if "\0" in (plain := plain_spelling(text)):
            return plain
        if len(plain) > _LONGEST_PATH:
            raise invalid_argument(f"The path {text!r:.100} is too long.")
        path = self._on_disk(plain)
        if path is None and (path := next(self._readings(plain), None)) is None:
            if any(next(readings(plain, other, None), None) is not None for other in self.peers):
                return plain
            near = [known for known in self.files if plain.endswith(f"/{known}")]
            raise invalid_argument(
                f"The path {text!r:.300} is outside the repository, which is {self.root}.",
                f"Did you mean {max(near, key=len)}?" if near else "Give a path inside it.",
            )
        return path

    def _readings(self, spelling: str) -> Iterator[str]:
        yield from (found := list(readings(spelling, self.root, self.folder)))
        if is_on_other_host(spelling):
            return
        if not found and spelling.startswith("/") and ".." not in spelling.split("/"):
            # From the root, as in a gitignore file or a link, unless it is some other real file.
            path = posixpath.normpath(spelling).lstrip("/")
            top = path.partition("/")[0]
            is_here = self.exists(top) or os.path.lexists(self.root / top)
            if is_here and not os.path.isfile(spelling):
                yield path

    def _on_disk(self, spelling: str) -> str | None:
        found = self._readings(spelling)
        return next((path for path in found if os.path.lexists(self.root / path)), None)

    def _check_other_meaning(self, spelling: str, path: str) -> None:
        """Say so if the current folder has something else by the same path."""
        is_anchored = spelling.startswith("/") or os.path.isabs(spelling)
        if not (self.folder and spelling) or is_anchored or _FROM_HERE.match(spelling):
            return
        here = list(_inside(f"{self.folder}/{spelling}", self.root))
        if path in here or not (here and os.path.lexists(self.root / here[0])):
            return
        if self.is_for_edit:
            raise SymscoutError(
                ErrorCode.AMBIGUOUS,
                f"{spelling!r} is a path both from the root and from the current folder.",
                f"Write /{path} for the first, or ./{spelling} for the second.",
                [f"/{path}", here[0]],
            )
        self.warn(f"{spelling} was read from the root; ./{spelling} is the one in this folder.")

    def _no_such_file(self, path: str) -> SymscoutError:
        if path in self._folders:
            return invalid_argument(
                f"{path or '.'} is a folder, not a file.",
                f"List its files with {hints.call('search_files', path='FOLDER')}.",
            )
        paths = [file.path for file in self.files.values() if not file.skipped]
        name = f"/{path.rpartition('/')[2].casefold()}"
        namesakes = [known for known in paths if f"/{known.casefold()}".endswith(name)]
        matches = process.extract(
            path,
            namesakes or paths,
            scorer=fuzz.ratio,
            limit=3,
            score_cutoff=0 if namesakes else 70,
        )
        near = [known for known, *_ in matches]
        hint = f"Did you mean {', '.join(near)}?" if near else "Ignored files are not indexed."
        if near and os.path.lexists(self.root / path):
            hint = f"Ignored files are not indexed. {hint}"
        return SymscoutError(ErrorCode.NOT_FOUND, f"No file {path!r} in the index.", hint, near)


def _ambiguous(text: str, paths: list[str]) -> SymscoutError:
    listed = f"The first {MOST_CANDIDATES} are listed. " * (len(paths) > MOST_CANDIDATES)
    return SymscoutError(
        ErrorCode.AMBIGUOUS,
        f"{text!r:.200} names {len(paths)} paths.",
        f"{listed}Pass one of them.",
        paths[:MOST_CANDIDATES],
    )
