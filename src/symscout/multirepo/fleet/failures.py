"""How often Ray runs a task again, and what is said when it fails after all."""

import ray

from symscout.core.errors import SymscoutError

# Only a lost worker or node is a reason to. A task's own error would come again.
RETRIES = 3


def cause_of(error: BaseException) -> str:
    """Why a task failed, without Ray's traceback."""
    while isinstance(error, ray.exceptions.RayTaskError):
        error = error.cause
    if isinstance(error, SymscoutError):
        return str(error)
    if isinstance(error, ray.exceptions.OutOfMemoryError):
        return "Its worker ran out of memory."
    if isinstance(error, ray.exceptions.WorkerCrashedError | ray.exceptions.NodeDiedError):
        return f"Its worker was lost {RETRIES + 1} times."
    lines = str(error).strip().splitlines() or [""]
    return f"{type(error).__name__}: {lines[-1 if lines[0].startswith('System error') else 0]}"
