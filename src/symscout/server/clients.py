"""Who has used the daemon lately."""

from collections import OrderedDict
from datetime import UTC, datetime

from pydantic import BaseModel

_MOST_KEPT = 100
_LONGEST_NAME = 100


class Client(BaseModel):
    name: str
    # `mcp`, `api` or `cli`.
    way: str
    requests: int = 0
    first_seen: datetime
    last_seen: datetime
    last_operation: str = ""
    last_repo: str | None = None


class Clients:
    """The recent clients. Use it only from the event loop's thread."""

    def __init__(self) -> None:
        self._seen: OrderedDict[tuple[str, str], Client] = OrderedDict()

    def note(self, way: str, name: str, operation: str, repo: object = None) -> None:
        name, now = name[:_LONGEST_NAME] or "unknown", datetime.now(UTC)
        new = Client(name=name, way=way, first_seen=now, last_seen=now)
        client = self._seen.setdefault((way, name), new)
        client.requests += 1
        client.last_seen, client.last_operation = now, operation[:_LONGEST_NAME]
        client.last_repo = str(repo) if repo else client.last_repo
        self._seen.move_to_end((way, name))
        if len(self._seen) > _MOST_KEPT:
            self._seen.popitem(last=False)

    def recent(self) -> list[Client]:
        return list(reversed(self._seen.values()))
