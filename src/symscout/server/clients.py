"""Who has used the daemon lately."""

from collections import OrderedDict
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel

from symscout.workspace.location import repository_id

_MOST_KEPT = 100
_LONGEST_NAME = 100


class Client(BaseModel):
    name: str
    # `mcp`, `api`, `cli` or `dashboard`.
    way: str
    requests: int = 0
    first_seen: datetime
    last_seen: datetime
    last_operation: str = ""
    # The path and the id of the last repository that it asked about.
    last_repo: str | None = None
    last_repo_id: str | None = None


class Clients:
    """The recent clients. Use it only from the event loop's thread."""

    def __init__(self) -> None:
        self._seen: OrderedDict[tuple[str, str], Client] = OrderedDict()

    def note(self, way: str, name: str, operation: str, repo: Path | None = None) -> None:
        name, now = name[:_LONGEST_NAME] or "unknown", datetime.now(UTC)
        new = Client(name=name, way=way, first_seen=now, last_seen=now)
        client = self._seen.setdefault((way, name), new)
        client.requests += 1
        client.last_seen, client.last_operation = now, operation[:_LONGEST_NAME]
        if repo:
            client.last_repo, client.last_repo_id = str(repo), repository_id(repo)
        self._seen.move_to_end((way, name))
        if len(self._seen) > _MOST_KEPT:
            self._seen.popitem(last=False)

    def recent(self) -> list[Client]:
        return list(reversed(self._seen.values()))
