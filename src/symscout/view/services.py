"""The parts of an open repository that outlive a request, and that a request may use."""

from collections.abc import Callable
from dataclasses import dataclass

from symscout.indexer.update import Indexer
from symscout.storage.feedback import Feedback
from symscout.storage.journal import Journal
from symscout.storage.served import ServedCounter
from symscout.storage.snapshot import Snapshot
from symscout.storage.store import Store
from symscout.vectors.descriptions import Describer
from symscout.vectors.embeddings import Embeddings
from symscout.view.remote import RemoteCalls


@dataclass(frozen=True)
class Services:
    store: Store
    # For its worker processes, which parse text that is not in the index.
    indexer: Indexer
    embeddings: Embeddings
    describer: Describer
    feedback: Feedback
    journal: Journal
    served: ServedCounter
    # How changes are noticed: "events", "polling" or "off".
    watcher_state: Callable[[], str]
    # Otherwise an answer does without a model that is still loading.
    waits_for_models: bool
    # Given a snapshot and a way to read its files. A higher layer works these calls out.
    remote_calls: Callable[[Snapshot, Callable[[str], str]], list[RemoteCalls]]
