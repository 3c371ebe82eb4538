"""Objects in a folder or an S3 bucket. This runs in the process that `ObjectStore` starts."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from symscout.system import busy_files
from symscout.system.atomic import write_atomically
from symscout.system.files import open_plain_file
from symscout.system.paths import extended

S3_SCHEME = "s3://"
_THREADS = 16
_ATTEMPTS = 3


class Listed(NamedTuple):
    name: str
    size: int
    # In seconds since 1970, by the store's clock.
    written_at: float


class Failure(NamedTuple):
    cause: str


class Folder:
    def __init__(self, path: str) -> None:
        self._top = Path(extended(path))

    def read(self, name: str, most_bytes: int) -> bytes:
        with open_plain_file(str(self._top / name)) as file:
            return file.read(min(most_bytes, os.fstat(file.fileno()).st_size))

    def write(self, name: str, data: bytes) -> None:
        (path := self._top / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)

    def delete(self, name: str) -> None:
        busy_files.remove(self._top / name)

    def list(self, prefix: str) -> list[Listed]:
        found = []
        for folder, _, names in os.walk(self._top / prefix, onerror=_unless_missing):
            for path in (Path(folder, name) for name in names):
                with suppress(FileNotFoundError):
                    status, name = path.lstat(), path.relative_to(self._top).as_posix()
                    found.append(Listed(name, status.st_size, status.st_mtime))
        return found

    def has(self, prefix: str) -> bool:
        return (self._top / prefix).is_dir()


def _unless_missing(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error


class Bucket:
    def __init__(self, path: str) -> None:
        from pyarrow import fs

        variable = os.environ.get
        endpoint = variable("AWS_ENDPOINT_URL_S3") or variable("AWS_ENDPOINT_URL") or None
        region = variable("AWS_REGION") or variable("AWS_DEFAULT_REGION") or None
        if not (region or endpoint):
            region = fs.resolve_s3_region(path.partition("/")[0])
        self._top, self._fs = path, fs
        self._s3 = fs.S3FileSystem(
            region=region,
            endpoint_override=endpoint,
            retry_strategy=fs.AwsStandardS3RetryStrategy(_ATTEMPTS),
            # The caller keeps the time, and the library's own limit is only three seconds.
            request_timeout=3600,
        )

    def read(self, name: str, most_bytes: int) -> bytes:
        with self._s3.open_input_file(f"{self._top}/{name}") as file:
            return bytes(file.read(min(most_bytes, file.size())))

    def write(self, name: str, data: bytes) -> None:
        with self._s3.open_output_stream(f"{self._top}/{name}", compression=None) as stream:
            stream.write(data)

    def delete(self, name: str) -> None:
        self._s3.delete_file(f"{self._top}/{name}")

    def list(self, prefix: str) -> list[Listed]:
        below = self._fs.FileSelector(f"{self._top}/{prefix}", allow_not_found=True, recursive=True)
        return [
            Listed(each.path.removeprefix(f"{self._top}/"), each.size, each.mtime_ns / 1e9)
            for each in self._s3.get_file_info(below)
            if each.is_file
        ]

    def has(self, prefix: str) -> bool:
        return bool(self._s3.get_file_info(f"{self._top}/{prefix}").type)


@cache
def _opened(location: str) -> Folder | Bucket:
    is_bucket = location.startswith(S3_SCHEME)
    return Bucket(location.removeprefix(S3_SCHEME)) if is_bucket else Folder(location)


def use_variables(variables: Mapping[str, str]) -> None:
    """The caller's AWS variables, if it has any, replace those that a daemon started with."""
    for name in [name for name in os.environ if variables and name.startswith("AWS_")]:
        del os.environ[name]
    os.environ.update(variables)


def call_each(location: str, method: str, calls: Sequence[tuple[Any, ...]]) -> list[Any] | Failure:
    """The result of each call, in order. It is None for an object that is not there."""

    def call(arguments: tuple[Any, ...]) -> Any:
        try:
            return getattr(backend, method)(*arguments)
        except FileNotFoundError:
            if method == "write":
                raise
            return None

    try:
        backend = _opened(location)
        with ThreadPoolExecutor(_THREADS) as threads:
            return list(threads.map(call, calls))
    except (OSError, ValueError) as error:
        return Failure(getattr(error, "strerror", None) or str(error))
