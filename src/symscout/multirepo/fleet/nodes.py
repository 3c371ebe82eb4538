"""Check each node before any work starts, so that its fault is told once and by name."""

import pickle
from collections.abc import Callable
from functools import partial
from typing import Any

import ray
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from symscout import __version__
from symscout.core.deadline import Deadline
from symscout.core.errors import unavailable
from symscout.multirepo.fleet.failures import cause_of
from symscout.multirepo.fleet.job import Job
from symscout.multirepo.fleet.tasks import check_worker

_POLL_SECONDS = 0.5


def on_node(node_id: str) -> Any:
    return NodeAffinitySchedulingStrategy(node_id, soft=False)


def check_nodes(job: Job, deadline: Deadline) -> None:
    check, call = ray.remote(num_cpus=0)(_checker()), pickle.dumps(partial(check_worker, job))
    waiting = {
        check.options(scheduling_strategy=on_node(node["NodeID"])).remote(__version__, call): node
        for node in ray.nodes()
        if node["Alive"] and node["Resources"].keys() & {"CPU", "GPU"}
    }
    while waiting:
        deadline.check()
        for task in ray.wait(list(waiting), timeout=_POLL_SECONDS)[0]:
            node = waiting.pop(task)
            if fault := _fault_of(task):
                name = f"{node['NodeManagerHostname']} ({node['NodeManagerAddress']})"
                raise unavailable(f"The node {name} cannot take part. {fault}")


def _fault_of(task: Any) -> str:
    try:
        return str(ray.get(task))
    except ray.exceptions.RayTaskError as error:
        return cause_of(error)
    except ray.exceptions.RayError:
        # The node has just gone, and the others will do its work.
        return ""


def _checker() -> Callable[[str, bytes], str]:
    """Ray sends an inner function's code, so it runs on a node with another symscout, or none."""

    def check(wanted: str, call: bytes) -> str:
        try:
            from symscout import __version__ as found
        except ImportError:
            return f"It lacks symscout. Install symscout[ray]=={wanted} there."
        if found != wanted:
            return f"It has symscout {found}, but this is {wanted}. Install the same on every node."
        pickle.loads(call)()
        return ""

    return check
