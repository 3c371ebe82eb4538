"""The user's own files of rules, and which of them a file of ours would hide from a client."""

import glob
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple, TypeGuard

from symscout.agents.drafts import Drafts, RefusalError
from symscout.agents.formats import markdown
from symscout.agents.formats.config import Keys
from symscout.agents.formats.files import config_of
from symscout.agents.formats.text import FormatError
from symscout.agents.originals import Originals
from symscout.agents.places import Places, Scope
from symscout.agents.rule_files import RULE_FILES, Reach
from symscout.indexer.ignore import walk

# Stands for the text of a file that cannot be read, which must be taken to hold rules.
_UNREADABLE = "?"


class Hidden(NamedTuple):
    file: Path
    client: str


class UserRules:
    def __init__(self, places: Places, scope: Scope, drafts: Drafts, originals: Originals) -> None:
        self._places, self._scope = places, scope
        self._drafts, self._originals = drafts, originals
        self.files = {name: each[scope] for name, each in RULE_FILES.items() if scope in each}

    def shared(self, client: str) -> list[Path]:
        """The files that could take the client's block, in the order in which it prefers them."""
        return [*map(self.path, self.files[client].shared), *self.named(client)]

    def named(self, client: str) -> list[Path]:
        """The files of rules that the client's strongest settings name."""
        if (setting := self.files[client].setting) is None:
            return []
        for file in self.matching(setting.files):
            if (value := self.setting(file, setting.keys)) is not None:
                names = value if isinstance(value, list) else [value]
                return [self.path(setting.folder) / each for each in names if _is_file_name(each)]
        return []

    def loaded(self, client: str) -> Path | None:
        """The user's file that the client loads, if there is one that can take its block."""
        fallbacks = list(map(self.path, self.files[client].fallbacks))
        for path in (shared := self.shared(client)):
            if self._counts(client, path):
                earlier = shared[: shared.index(path)] if path in fallbacks else []
                parents = self._parents(self.files[client].reach) if earlier else []
                is_hidden = any((up / each.name).is_file() for up in parents for each in earlier)
                # Our block would make a blank file count for the clients that now pass over it.
                return None if is_hidden or self.hidden_by(path) else path
        return None

    def hidden_by(self, path: Path) -> list[Hidden]:
        """What any client would load if that file of ours were not there."""
        return [
            Hidden(file, client)
            for client, files in self.files.items()
            for fallback in self.fallbacks_behind(client, path)
            for file in self._within(files.reach, fallback)
            if (self._users_text(file) or "").strip()
        ]

    def fallbacks_behind(self, client: str, path: Path) -> list[Path]:
        """The names that the client would not look for, only because `path` is there."""
        files, shared = self.files[client], self.shared(client)
        fallbacks = list(map(self.path, files.fallbacks))
        if files.setting and files.setting.are_fallbacks:
            fallbacks += self.named(client)
        weaker = fallbacks[fallbacks.index(path) + 1 :] if path in fallbacks else fallbacks
        others = (each for each in shared if each not in weaker)
        if path not in shared or any(self._counts(client, each) for each in others):
            return []
        return weaker

    def has_room(self, client: str, path: Path) -> bool:
        data = (self._users_text(path) or "").encode(errors="surrogateescape")
        return len(data) <= self.files[client].most_bytes

    def _counts(self, client: str, path: Path) -> bool:
        """Whether the client would stop looking at that file, without our block in it."""
        text = self._users_text(path)
        return text is not None and bool(text.strip() or not self.files[client].skips_blank)

    def _users_text(self, path: Path) -> str | None:
        if not os.path.isfile(path):
            return None
        try:
            draft = self._drafts[path]
            text = markdown.around_block(draft.old_text)
        except (RefusalError, FormatError):
            return _UNREADABLE
        if text or text == draft.old_text or draft.path in self._link_targets:
            return text
        return self._originals.original_of(draft.path, text)

    def setting(self, file: Path, keys: Keys) -> object:
        """Read a setting. A file that cannot be read sets nothing."""
        with suppress(RefusalError), (draft := self._drafts[file]).refusing():
            return config_of(file, draft.text).get(keys)
        return None

    def matching(self, templates: tuple[str, ...]) -> Iterator[Path]:
        for path in map(self.path, templates):
            yield from map(Path, sorted(glob.glob(f"{glob.escape(str(path.parent))}/{path.name}")))

    def path(self, template: str) -> Path:
        return self._places.path(self._scope, template)

    def _within(self, reach: Reach, path: Path) -> list[Path]:
        """The files of that name which a client finds, when started anywhere in the project."""
        if reach is Reach.NOWHERE:
            return [path]
        name = path.relative_to(self._places.root)
        below = self._in_subfolders.get(name.name, []) if len(name.parts) == 1 else []
        return [path, *(parent / name for parent in self._parents(reach)), *below]

    def _parents(self, reach: Reach) -> list[Path]:
        folders = [self._places.root, *self._places.root.parents]
        if reach is Reach.WORK_TREE:
            tops = (index for index, each in enumerate(folders) if os.path.exists(each / ".git"))
            return folders[1 : next(tops, len(folders)) + 1]
        return folders[1:] if reach is Reach.EVERY_PARENT else []

    @cached_property
    def _in_subfolders(self) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = {
            name: [] for files in self.files.values() for name in files.fallbacks
        }
        for folder in walk(self._places.root):
            for file in folder.files if folder.prefix else ():
                # What is in `.claude` counts as being in the folder above it.
                path = PurePosixPath(file)
                if path.name in found and path.parent.name != ".claude":
                    found[path.name].append(self._places.root / file)
        return found

    @cached_property
    def _link_targets(self) -> set[Path]:
        """The files that the user's links point at. Removing one would break its link."""
        paths = (path for client in self.files for path in self.shared(client))
        return {Path(os.path.realpath(path)) for path in paths if path.is_symlink()}


def _is_file_name(name: object) -> TypeGuard[str]:
    """Whether it is a bare file name, and not a path that could lead anywhere."""
    if not isinstance(name, str) or name in ("", ".."):
        return False
    return name.isprintable() and name == Path(name).name
