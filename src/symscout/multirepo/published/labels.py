"""How a published commit is named in replies and arguments: `flask@1a2b3c4d5e6f`.

Every request imports this, so it stays light.
"""

import re
from typing import NamedTuple

SHORT_COMMIT = 12
_LABEL = rf"(\w[\w./-]{{0,250}})@([0-9a-f]{{{SHORT_COMMIT}}})"
_ALONE, _BEFORE_PATH = re.compile(rf"{_LABEL}[0-9a-f]*"), re.compile(rf"(?<![\w./-]){_LABEL}/")


class Label(NamedTuple):
    # The repository's name, or its id.
    name: str
    commit: str

    def __str__(self) -> str:
        return f"{self.name}@{self.commit}"


def read_label(text: str) -> Label | None:
    """The commit may be written in full."""
    found = _ALONE.fullmatch(text)
    return Label(*found.groups()) if found else None


def labels_in(text: str) -> list[Label]:
    """Those that the cited paths or ids in a text start with."""
    return [Label(*found) for found in _BEFORE_PATH.findall(text)] if "@" in text else []
