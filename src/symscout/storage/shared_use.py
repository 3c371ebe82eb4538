"""What an index has taken from a shared one. It is kept beside the index, and goes with it."""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from symscout.system.atomic import write_atomically

_FILE = "index.shared"


class SharedUse(BaseModel):
    # The published commit whose facts it started from, if it did.
    commit: str = ""
    files: int = 0
    vectors: int = 0
    # Why the store was of no help when it was last asked, and a digest of what it was asked then.
    problem: str = ""
    failed_for: str = ""

    @classmethod
    def read(cls, folder: Path) -> "SharedUse":
        with suppress(OSError, ValidationError):
            return cls.model_validate_json((folder / _FILE).read_bytes())
        return cls()

    @classmethod
    def forget_facts(cls, folder: Path) -> None:
        if (use := cls.read(folder)).commit:
            use.commit, use.files = "", 0
            use.write(folder)

    def write(self, folder: Path) -> None:
        with suppress(OSError):
            write_atomically(folder / _FILE, self.model_dump_json().encode())
