"""A command line that a thin client sends, and what comes back. The CLI supplies the runner."""

from collections.abc import Callable
from typing import NamedTuple, NotRequired, TypedDict

from symscout.client.relay import Plan
from symscout.core.deadline import Deadline
from symscout.indexer.progress import Listener
from symscout.multirepo.request_summary import RequestSummary
from symscout.workspace.repository_cache import RepositoryCache


class Invocation(NamedTuple):
    words: list[str]
    folder: str
    environment: dict[str, str]
    colours: tuple[bool, bool]
    # Only a hook sends any.
    stdin: str = ""


class DaemonContext(NamedTuple):
    """The daemon's resources that a command may use."""

    repository_cache: RepositoryCache
    listener: Listener
    port: int
    deadline: Deadline
    summary: RequestSummary


class Outcome(TypedDict):
    # None leaves the command to the client's own process.
    status: int | None
    out: str
    err: str
    # For `symscout mcp`: the client is to become a relay.
    relay: NotRequired[Plan | None]


Runner = Callable[[Invocation, DaemonContext], Outcome]
