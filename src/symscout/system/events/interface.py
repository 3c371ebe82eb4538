"""What file events promise, on any system."""

import unicodedata
from typing import Protocol

# Beyond so many paths, none is kept and the whole tree is checked.
MOST_PATHS = 5000


class UnwatchableError(OSError):
    """Events cannot be trusted in this place. That is no fault, and nothing for a user to mend."""


class Events(Protocol):
    """The events of some folders, though not of the folders below them."""

    # Whether the last `take` can be trusted to have held every change made before it.
    is_current: bool
    # Whether an event may spell a file's name otherwise than git does. See `folded`.
    folds_names: bool
    # Whether a write is reported at once, and not only when its file is closed.
    reports_open_files: bool

    def take(self) -> set[str] | None:
        """The paths touched since the last call, or None if some will never be reported."""

    def have_settled(self) -> bool:
        """Whether events are waiting, and none has come since the last look. It writes nothing."""

    def close(self) -> None: ...


def folded(path: str) -> str:
    """The same for all spellings that macOS or Windows may take for one name."""
    return unicodedata.normalize("NFD", path).casefold()
