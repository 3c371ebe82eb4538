"""What is known of an MCP client beside its messages, and the repository that follows from it."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError

from symscout.client.relay import SURROUNDINGS_HEADER
from symscout.core.deadline import read_seconds
from symscout.core.errors import SymscoutError, invalid_argument
from symscout.core.validation import explain_invalid
from symscout.server.daemon import locate
from symscout.server.mcp.selection import Selection, select
from symscout.workspace.caller import Caller
from symscout.workspace.location import find_root


class Surroundings(BaseModel):
    """Where a stdio client runs. One that comes over HTTP has none."""

    project: str | None = None
    folder: str | None = None
    environment: dict[str, str] | None = None


@dataclass(frozen=True)
class Peer:
    tools: Selection
    repo: str | None
    timeout: float | None
    surroundings: Surroundings

    @classmethod
    def of_request(cls, query: Mapping[str, str], headers: Mapping[str, str]) -> Self:
        try:
            # Pydantic's own parser refuses a folder whose name is not UTF-8.
            facts = json.loads(headers.get(SURROUNDINGS_HEADER, "{}"))
            surroundings = Surroundings.model_validate(facts)
        except ValidationError as error:
            raise explain_invalid(error, "field", f" in {SURROUNDINGS_HEADER}") from None
        except (ValueError, RecursionError):
            raise invalid_argument(f"{SURROUNDINGS_HEADER} is not JSON.") from None
        timeout = read_seconds(query.get("timeout"), "timeout")
        return cls(select(query.get("tools")), query.get("repo"), timeout, surroundings)

    def repository(self, caller: Caller, argument: object, roots: Sequence[str]) -> Path | None:
        """None leaves the only registered one."""
        if argument in (None, ""):
            return self._own(caller, roots)
        # The argument may name the client's own folder, even in its first call.
        with suppress(SymscoutError):
            self._own(caller, roots)
        return locate(caller, argument, None)

    def _own(self, caller: Caller, roots: Sequence[str]) -> Path | None:
        if self.repo:
            return locate(caller, None, self.repo)
        usable = [root for each in roots if (root := _registered(caller, each))]
        found = usable[0] if usable else None
        if not found and self.surroundings.project:
            found = _registered(caller, self.surroundings.project)
        if not found and self.surroundings.folder:
            found = _registered(caller, None, self.surroundings.folder)
        return found


def _registered(caller: Caller, folder: str | None, current: str = ".") -> Path | None:
    """Clients start servers in the home folder or in `/`, which is no reason to fail."""
    with suppress(SymscoutError):
        caller.register(root := find_root(folder, current))
        return root
    return None
