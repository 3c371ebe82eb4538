"""A real Ray cluster on loopback. Each node has one core, and a data folder of its own."""

import os
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import psutil

from symscout.multirepo.fleet.cluster import KEEPING_WORKERS, private_variables, without_api_server

_SETTINGS = KEEPING_WORKERS | {
    # So that a lost node is noticed in five seconds, and a test can read at once what ran where.
    "health_check_period_ms": 1000,
    "task_events_report_interval_ms": 100,
    "worker_niceness": 0,
}


class RayCluster:
    def __init__(self, cluster, folder, variables):
        self._cluster, self._folder, self.variables = cluster, folder, variables

    @property
    def address(self):
        return self._cluster.address

    def add_node(self, variables=None, **options):
        home = tempfile.mkdtemp(dir=self._folder)
        # Only the cluster's variables, whichever test happens to add the node.
        own = {"PATH": os.environ["PATH"], "HOME": home, "SYMSCOUT_HOME": home}
        with patch.dict(os.environ, self.variables | own | (variables or {}), clear=True):
            return self._cluster.add_node(**options)

    def lose(self, node):
        """As if its power had been cut: nothing on it gets to say goodbye."""
        workers = _raylet_of(node).children(recursive=True)
        for process in [_raylet_of(node), *workers]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._cluster.remove_node(node, allow_graceful=False)

    def workers_at(self, task, node=None):
        """The processes that are running a task of this name."""
        nodes = [node] if node else self._cluster.list_all_nodes()
        return [p for each in nodes for p in titled(_raylet_of(each), f"ray::{task}")]

    def attempts(self, task):
        """The node and the resources of each attempt at such a task, in the latest job."""
        from ray.core.generated.gcs_pb2 import TaskEvents

        found = self._cluster.global_state._connect_and_get_accessor().get_task_events()
        events = list(map(TaskEvents.FromString, found))
        job = max((each.job_id for each in events), key=lambda id: int.from_bytes(id, "little"))
        return [
            (each.state_updates.node_id.hex(), set(each.task_info.required_resources))
            for each in events
            if (each.job_id, each.task_info.name) == (job, task) and each.state_updates.node_id
        ]


def titled(parent, title):
    found = []
    for process in parent.children(recursive=True):
        with suppress(psutil.Error):
            found += [process] * "".join(process.cmdline()[:1]).startswith(title)
    return found


def _raylet_of(node):
    return psutil.Process(node.all_processes["raylet"][0].process.pid)


@contextmanager
def running_ray_cluster(variables):
    """It has only its head so far."""
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as folder:
        variables = variables | private_variables() | {"RAY_TMPDIR": folder}
        with patch.dict(os.environ, variables):
            from ray.cluster_utils import Cluster

            nodes = Cluster(shutdown_at_exit=True)
            try:
                cluster = RayCluster(nodes, Path(folder), variables)
                with without_api_server():
                    cluster.head = cluster.add_node(_system_config=_SETTINGS)
                yield cluster
            finally:
                nodes.shutdown()
