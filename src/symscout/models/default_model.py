"""The files of the default transformer: downloaded once, and checked against pinned hashes."""

import os
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from symscout.core.errors import SymscoutError
from symscout.models import hub
from symscout.models.interface import ModelChoice, model_unavailable
from symscout.models.weights import sha256_of

NAME = "granite-embedding-30m-english"
HUB_NAME = f"ibm-granite/{NAME}"
MEGABYTES = 62
REVISION = "9b5b096411652ec1189c68fcfb90d0a82c5b45af"
SHA256 = {
    "config.json": "875a866ab8bd1bdf0aa304977ce49c03c97323546ea67cb24110c00214cff984",
    "tokenizer.json": "33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd",
    "model.safetensors": "3b1fcdc9c5eb954f603bc386474e321505ff29c6c67f21e3aa8db3d2d1a533cf",
}
# After a failed download the wait doubles from the first to the last, so being offline is cheap.
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 60, 86_400


class NotDownloadedError(SymscoutError):
    """Searches go on without the model, and `notices` has told the user why."""


@dataclass
class Download:
    """What this process knows of the download into one folder."""

    done: int = 0
    total: int = 0
    # Each is for one reply to take.
    notices: deque[str] = field(default_factory=deque)

    def take_notices(self) -> Iterator[str]:
        with suppress(IndexError):
            while True:
                yield self.notices.popleft()


downloads: defaultdict[Path, Download] = defaultdict(Download)


def is_at_hand(choice: ModelChoice) -> bool:
    return choice.local_copy is not None or hub.is_downloaded(HUB_NAME, choice.folder)


def is_obtainable(choice: ModelChoice) -> bool:
    """Whether its files are there, or may be fetched now."""
    if is_at_hand(choice):
        return True
    if not choice.may_download:
        return False
    try:
        status = _failure_log(choice.folder).stat()
        attempts = len(failures(choice.folder))
    except OSError:
        return True
    wait = min(_FIRST_RETRY_SECONDS * 2 ** min(attempts - 1, 20), _LAST_RETRY_SECONDS)
    return not 0 <= time.time() - status.st_mtime < wait


def failures(folder: Path) -> list[str]:
    """Why each download since the last good one has failed."""
    with suppress(OSError):
        return _failure_log(folder).read_text("utf-8", "replace").splitlines()
    return []


def retry_now(folder: Path) -> None:
    with suppress(OSError):
        os.utime(_failure_log(folder), (0, 0))


def checked_files(choice: ModelChoice) -> Path:
    """The model's folder. It is downloaded first if it has to be."""
    if folder := choice.local_copy:
        if wrong := wrong_file(folder):
            hint = f"default_model_folder needs {', '.join(SHA256)} from {HUB_NAME}."
            raise model_unavailable(f"{folder / wrong} is missing, or is another file.", hint)
        return folder
    state = downloads[choice.folder]

    def advance(_: str, done: int, total: int) -> None:
        if not state.total:
            state.notices.append(
                f"Downloading {NAME} ({MEGABYTES} MB) from Hugging Face, once, for search."
            )
        state.done, state.total = done, max(total, 1)

    try:
        return download(choice.folder, advance)
    except SymscoutError as error:
        if not failures(choice.folder):
            state.notices.append(
                f"{error.message} Search uses the bundled table until a later try succeeds."
            )
        with suppress(OSError), _failure_log(choice.folder).open("a", encoding="utf-8") as log:
            log.write(f"{error.message}\n")
        raise NotDownloadedError(error.code, error.message, error.hint) from error
    finally:
        state.done = state.total = 0


def download(folder: Path, listener: hub.Listener) -> Path:
    """A copy that has been damaged since it came is replaced."""
    if hub.is_downloaded(HUB_NAME, folder):
        if not wrong_file(path := hub.place(HUB_NAME, folder)):
            return path
        hub.remove(HUB_NAME, folder)
    path = hub.download(HUB_NAME, folder, listener, hub.Pinned(REVISION, tuple(SHA256)))
    if wrong := wrong_file(path):
        hub.remove(HUB_NAME, folder)
        raise model_unavailable(f"The download of {NAME} is damaged: {wrong} has the wrong hash.")
    _failure_log(folder).unlink(missing_ok=True)
    return path


def wrong_file(folder: Path) -> str | None:
    for name, expected in SHA256.items():
        try:
            if sha256_of(folder / name).hex() != expected:
                return name
        except OSError:
            return name
    return None


def _failure_log(folder: Path) -> Path:
    return Path(f"{hub.place(HUB_NAME, folder)}.failures")
