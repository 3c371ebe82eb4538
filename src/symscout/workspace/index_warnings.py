"""What every reply must say about the index that it came from."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel

from symscout.core import hints
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.memory import once_for_each
from symscout.core.settings import Settings
from symscout.indexer.retries import CHANGING
from symscout.languages.registry import family_of
from symscout.storage.snapshot import Snapshot

_MOST_NAMED = 5


def index_warnings(index: Snapshot, root: str, settings: Settings) -> Iterator[str]:
    if not index.indexed_files:
        cause = (
            f"all {len(index.files)} files are skipped ({hints.call('get_index_stats')} says why)"
            if index.files
            else "the folder is empty, or every file in it is ignored"
        )
        yield f"Nothing is indexed in {root}: {cause}."
    yield from _parse_warnings(index, settings).values()
    if notice := _changing_files_notice(index):
        yield notice


def _parse_warnings(index: Snapshot, settings: Settings) -> dict[str, str]:
    return {
        language: f"{failed} of {total} {language} files did not parse cleanly, so symbols may "
        f"be missing ({hints.call('get_index_stats')} lists them)."
        for language, (failed, total) in index.parse_failures.items()
        if failed > total * settings.parse_failure_share
    }


def unrelated_warnings(index: Snapshot, settings: Settings, reply: BaseModel) -> set[str]:
    """Those about languages that a reply is not about. One that cites no file may be about any."""
    if not (warnings := _parse_warnings(index, settings)):
        return set()
    paths = {text.partition("::")[0] for text in _texts(reply)} & index.files.keys()
    cited = {family_of(index.files[path].language) for path in paths}
    return {text for name, text in warnings.items() if cited and family_of(name) not in cited}


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, BaseModel | dict | list | tuple):
        for part in value.items() if isinstance(value, dict) else value:
            yield from _texts(part)


@contextmanager
def naming_changing_files(index: Snapshot) -> Iterator[None]:
    """What was not found may be in a file that is left out, so the error says which those are."""
    try:
        yield
    except SymscoutError as error:
        is_unexplained = error.code is ErrorCode.NOT_FOUND and CHANGING not in error.message
        if is_unexplained and (notice := _changing_files_notice(index)):
            raise error.with_hint(notice) from None
        raise


@once_for_each
def _changing_files(index: Snapshot) -> list[str]:
    return [file.path for file in index.files.values() if file.skipped == CHANGING]


def _changing_files_notice(index: Snapshot) -> str:
    if not (paths := _changing_files(index)):
        return ""
    more = len(paths) - _MOST_NAMED
    rest = f" and {more} more (see {hints.call('get_index_stats')})" * (more > 0)
    return f"Left out while still being written: {', '.join(paths[:_MOST_NAMED])}{rest}."
