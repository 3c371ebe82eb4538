"""What is known of an MCP client beside its messages, and the repository that follows from it."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError

from symscout.client.relay import CLIENT_CONTEXT_HEADER
from symscout.core.deadline import read_seconds
from symscout.core.errors import SymscoutError, invalid_argument
from symscout.core.validation import explain_invalid
from symscout.multirepo.request_scope import RequestScope
from symscout.server.daemon import locate
from symscout.server.mcp.selection import Selection, select
from symscout.workspace.location import find_root


class ClientContext(BaseModel):
    """Where a stdio client runs. One that comes over HTTP has none."""

    project: str | None = None
    folder: str | None = None
    environment: dict[str, str] | None = None


@dataclass(frozen=True)
class Peer:
    tools: Selection
    repo: str | None
    timeout: float | None
    client_context: ClientContext

    @classmethod
    def of_request(cls, query: Mapping[str, str], headers: Mapping[str, str]) -> Self:
        try:
            # Pydantic's own parser refuses a folder whose name is not UTF-8.
            facts = json.loads(headers.get(CLIENT_CONTEXT_HEADER, "{}"))
            client_context = ClientContext.model_validate(facts)
        except ValidationError as error:
            raise explain_invalid(error, "field", f" in {CLIENT_CONTEXT_HEADER}") from None
        except (ValueError, RecursionError):
            raise invalid_argument(f"{CLIENT_CONTEXT_HEADER} is not JSON.") from None
        timeout = read_seconds(query.get("timeout"), "timeout")
        return cls(select(query.get("tools")), query.get("repo"), timeout, client_context)

    def repository(
        self, scope: RequestScope, argument: object, roots: Sequence[str]
    ) -> Path | None:
        """The repository of a call. None means the only registered one."""
        if argument in (None, ""):
            return self._own(scope, roots)
        # The argument may name the client's own folder, even in its first call.
        with suppress(SymscoutError):
            self._own(scope, roots)
        return locate(scope, argument, None)

    def _own(self, scope: RequestScope, roots: Sequence[str]) -> Path | None:
        if self.repo:
            return locate(scope, None, self.repo)
        usable = [root for each in roots if (root := _registered(scope, each))]
        found = usable[0] if usable else None
        if not found and self.client_context.project:
            found = _registered(scope, self.client_context.project)
        if not found and self.client_context.folder:
            found = _registered(scope, None, self.client_context.folder)
        return found


def _registered(scope: RequestScope, folder: str | None, current: str = ".") -> Path | None:
    """Register a folder if possible. A client that starts in `~` or `/` must not fail."""
    with suppress(SymscoutError):
        scope.register(root := find_root(folder, current))
        return root
    return None
