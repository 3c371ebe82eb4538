"""Run the commands that write to a store, and read back all that a store shows."""

import subprocess
import sys
import time
from contextlib import contextmanager

from symscout.core.deadline import Deadline
from symscout.core.preferences import Preferences
from symscout.sharing.object_store import ObjectStore
from symscout.sharing.packs import Packs
from symscout.sharing.publications import publications

PATIENCE_SECONDS = 300


@contextmanager
def started(*words, **options):
    command = [sys.executable, "-P", "-m", "symscout", *map(str, words)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def finished(process):
    out, err = process.communicate(timeout=PATIENCE_SECONDS)
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def run(*words, **options):
    with started(*words, **options) as process:
        return finished(process)


def wait_for(find, process=None, seconds=PATIENCE_SECONDS):
    """What `find` gives once that is true. The process must not end before."""
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline
        assert process is None or process.poll() is None, finished(process)
        time.sleep(0.05)
    return found


def contents(url):
    """Each visible commit's source, edges and vectors. Every pack is checked as it is read."""
    found = {}
    with ObjectStore(str(url), Preferences({}).settings(None), Deadline(), writes=True) as store:
        for publication in publications(store):
            manifest, packs = publication.read(store), Packs(store, publication.history)
            kinds = {"source": manifest.source, "edges": manifest.edges, "facts": manifest.facts}
            kinds |= {each.kind: each.packs for each in manifest.vectors}
            found[manifest.commit] = {
                kind: {key: data for pack in packs.records(own) for key, data in pack.items()}
                for kind, own in kinds.items()
            }
    return found
