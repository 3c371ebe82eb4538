"""The work on one repository, as a worker does it. Any task can safely be run again."""

from dataclasses import replace
from typing import Any

from symscout.core.deadline import Deadline
from symscout.models.choices import wanted_embedder
from symscout.multirepo.fleet.cloning import clone
from symscout.multirepo.fleet.embedding import ClusterEmbedder
from symscout.multirepo.fleet.job import Job
from symscout.multirepo.fleet.progress import Reporter
from symscout.multirepo.fleet.sources import Source
from symscout.multirepo.publishing.embedding import LocalEmbedder
from symscout.multirepo.publishing.publish import Published, publish
from symscout.multirepo.publishing.work_folder import work_folder


def check_worker(job: Job) -> None:
    """Raise whatever would make every repository fail here."""
    settings = job.settings()
    with job.store(settings):
        if wanted_embedder(settings):
            LocalEmbedder(settings, Deadline(None))


def index_repository(job: Job, source: Source, progress: Any) -> Published:
    settings, listener = job.settings(), Reporter(progress, source.name)
    with job.store(settings) as store, work_folder(settings) as folder:
        listener(0, 0, "Cloning")
        clone(source, root := folder / "clone.git")
        embedder = ClusterEmbedder(job, settings) if wanted_embedder(settings) else None
        published = publish(
            root, store, settings, name=source.name, embedder=embedder, listener=listener
        )
    return replace(published, warnings=published.warnings + (embedder.warnings if embedder else []))
