"""What every task of a run is told, and what it checks of the machine that it runs on."""

import os
import platform
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from symscout import __version__
from symscout.core.deadline import Deadline
from symscout.core.errors import unavailable
from symscout.core.preferences import Preferences
from symscout.core.settings import Settings
from symscout.indexer.extractor_version import extractor_version
from symscout.sharing.errors import MissingObjectError
from symscout.sharing.object_store import ObjectStore

# These decide what is published. The others, such as its folders, are each machine's own.
_SHARED_SETTINGS = {
    "embeddings_backend",
    "embeddings_model",
    "embeddings_dimensions",
    "exclude_patterns",
    "max_file_bytes",
    "max_files",
    "parse_timeout_seconds",
    "shared_index_timeout_seconds",
}
# They say where the store is. Credentials never travel through Ray.
_STORE_VARIABLES = "AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_S3", "AWS_REGION", "AWS_DEFAULT_REGION"


def version() -> str:
    return f"symscout {__version__} (extractor {extractor_version()[:12]})"


@dataclass(frozen=True)
class Job:
    location: str
    # An object that is in the store during the run, and shows a worker that it sees that store.
    marker: str
    version: str
    overrides: Mapping[str, object]
    variables: Mapping[str, str]
    may_use_gpus: bool

    @classmethod
    def of(cls, store: ObjectStore, marker: str, settings: Settings, *, is_local: bool) -> "Job":
        overrides = settings.model_dump(include=None if is_local else _SHARED_SETTINGS)
        variables = {k: v for k, v in settings.aws_variables.items() if k in _STORE_VARIABLES}
        # A task has one core, so it gets one parser.
        overrides["workers"] = 1
        may_use_gpus = settings.embeddings_device != "cpu"
        return cls(store.location, marker, version(), overrides, variables, may_use_gpus)

    def settings(self, device: str = "cpu") -> Settings:
        if version() != self.version:
            raise unavailable(
                f"The worker {platform.node()} has {version()}, but this is {self.version}.",
                "Install the same release on every node.",
            )
        overrides = {**self.overrides, "embeddings_device": device}
        return Preferences(overrides, {**self.variables, **os.environ}).settings(None)

    @contextmanager
    def store(self, settings: Settings) -> Iterator[ObjectStore]:
        with ObjectStore(self.location, settings, Deadline(None), writes=True) as store:
            try:
                store.read(self.marker, 1)
            except MissingObjectError:
                raise unavailable(
                    f"{self.location} is another store on the worker {platform.node()}.",
                    "Use S3, or a folder that every node mounts at the same path.",
                ) from None
            yield store
