"""Spread one repository's embedding over the cluster, on its GPUs if it has any."""

import platform
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

import numpy as np
import ray

from symscout.core.deadline import Deadline
from symscout.core.errors import SymscoutError
from symscout.core.settings import Settings
from symscout.models.choices import wanted_embedder
from symscout.models.interface import Vectors, model_unavailable
from symscout.models.loading import load_embedder, load_gpu_embedder
from symscout.models.model_cache import lease_model
from symscout.models.presets import STATIC
from symscout.multirepo.fleet.failures import RETRIES, cause_of
from symscout.multirepo.fleet.job import Job
from symscout.multirepo.publishing.embedding import LocalEmbedder

# A task on a GPU is a new process that imports PyTorch, which takes as long as a core needs for
# a few batches.
_FEWEST_GPU_BATCHES, _MOST_GPU_BATCHES = 4, 64
_POLL_SECONDS = 5

_Batches = list[list[str]]


def embed(job: Job, space: str, batches: _Batches, device: str) -> Vectors:
    """A task. Its process keeps the model for the next one."""
    choice = wanted_embedder(job.settings(device))
    assert choice
    lease = lease_model(load_gpu_embedder if device == "cuda" else load_embedder, choice)
    try:
        with lease.use(Deadline(None)) as model:
            if model.space != space:
                raise model_unavailable(f"Its files of {model.name} differ from other workers'.")
            return np.concatenate([model.embed_documents(texts) for texts in batches])
    except SymscoutError as error:
        raise error.reworded(f"On {platform.node()}: {error.message}", error.hint) from None


_on_core = ray.remote(num_cpus=1, max_retries=RETRIES)(embed)
# It asks for no core, so that a GPU never waits for a repository to be parsed.
_on_gpu = ray.remote(num_cpus=0, num_gpus=1, max_retries=RETRIES)(embed)


def count_of_resource(name: str) -> int:
    return int(ray.cluster_resources().get(name, 0))


class ClusterEmbedder:
    """Ray takes back the core of a task that waits for others, so they cannot block each other."""

    def __init__(self, job: Job, settings: Settings) -> None:
        local, choice = LocalEmbedder(settings, Deadline(None)), wanted_embedder(settings)
        self.space, self.dimensions = local.space, local.dimensions
        self.warnings: list[str] = []
        self._job = job
        self._wants_gpus = job.may_use_gpus and choice is not None and choice.backend != STATIC

    def embed(self, batches: Iterator[list[str]]) -> Iterator[Vectors]:
        while self._wants_gpus and (gpus := count_of_resource("GPU")):
            taken = list(islice(batches, gpus * _MOST_GPU_BATCHES))
            if len(taken) < _FEWEST_GPU_BATCHES:
                batches = chain(taken, batches)
                break
            yield from self._on_gpus(taken, gpus)
        yield from self._on_cores(batches)

    def _on_cores(self, batches: Iterator[list[str]]) -> Iterator[Vectors]:
        running: deque[Any] = deque()
        for texts in batches:
            running.append(_on_core.remote(self._job, self.space, [texts], "cpu"))
            # Enough to fill the cluster, without holding a whole repository's texts.
            if len(running) > 2 * count_of_resource("CPU"):
                yield ray.get(running.popleft())
        yield from map(ray.get, running)

    def _on_gpus(self, batches: _Batches, gpus: int) -> Iterator[Vectors]:
        size = max(-(-len(batches) // gpus), _FEWEST_GPU_BATCHES)
        shares = [batches[start : start + size] for start in range(0, len(batches), size)]
        tasks = [_on_gpu.remote(self._job, self.space, share, "cuda") for share in shares]
        for share, task in zip(shares, tasks, strict=True):
            try:
                yield _result_of_gpu(task)
            except (SymscoutError, ray.exceptions.RayError) as error:
                if self._wants_gpus:
                    self.warnings.append(f"Cores did the work of a GPU. {cause_of(error)}")
                self._wants_gpus = False
                yield from self._on_cores(iter(share))


def _result_of_gpu(task: Any) -> Any:
    """Ray would keep it waiting for good if the last GPU had gone."""
    while True:
        with suppress(ray.exceptions.GetTimeoutError):
            return ray.get(task, timeout=_POLL_SECONDS)
        if not count_of_resource("GPU"):
            ray.cancel(task)
            raise model_unavailable("The cluster has lost its GPUs.")
