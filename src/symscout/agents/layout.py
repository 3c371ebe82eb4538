"""Which parts a client has in one scope, and in which files; `instructions.py` has the rest."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from symscout.agents import guidance
from symscout.agents.clients import Approval, Client, Files
from symscout.agents.entries import SERVER
from symscout.agents.parts import AllowKeys, AllowRules, EntryApproval, Hooks, Part, Server
from symscout.agents.places import Places, Scope
from symscout.agents.rule_parts import Guidance


@dataclass(frozen=True)
class Layout:
    client: Client
    scope: Scope
    places: Places

    @cached_property
    def servers(self) -> list[Server]:
        """A server entry for each file that may hold one."""
        templates = (*self._files.servers, *self._files.older_servers)
        return [self._server_in(self._path(each)) for each in templates] + self.former_servers

    @cached_property
    def former_servers(self) -> list[Server]:
        return [self._server_in(self._path(each)) for each in self._files.former_servers]

    def chosen_servers(self, has_entry: Callable[[Server], bool]) -> list[Server]:
        """The file with the entry; else one that exists; else the first."""
        count = len(self._files.servers)
        ranked = sorted(
            self.servers[:count],
            key=lambda each: (not has_entry(each), not os.path.exists(each.path)),
        )
        older = self.servers[count : count + len(self._files.older_servers)]
        return ranked[:1] + [each for each in older if os.path.isdir(each.path.parent)]

    @property
    def recipe(self) -> str:
        """The entry in a file of its own, for the user to paste."""
        return self._server_in(Path("mcp.json")).add("")

    @property
    def skill(self) -> list[Part]:
        if self.scope not in self.client.files:
            return []
        path, name = self._path(self._files.skills) / SERVER / "SKILL.md", self.client.name
        return [Guidance("skill", path, name, guidance.SKILL, guidance.SKILL_FRONT_MATTER)]

    @property
    def hooks(self) -> list[Hooks]:
        if self.client.has_hooks and self._files.settings:
            return [Hooks(self._path(self._files.settings), self._command)]
        return []

    def approvals(self, server: Server, tools: Sequence[str]) -> list[Part]:
        path = self._path(self._files.settings) if self._files.settings else server.path
        match self.client.approval:
            case Approval.RULES:
                return [AllowRules(path, [f"mcp__{SERVER}__{tool}" for tool in tools])]
            case Approval.KEYS:
                return [AllowKeys(path, [f"{SERVER}_{tool}" for tool in tools])]
            case Approval.BY_ANNOTATION:
                return [EntryApproval(server, {"default_tools_approval_mode": "writes"})]
            case Approval.TRUST:
                return [EntryApproval(server, {"trust": True})]
            case None:
                return []

    def every_part(self, tools: Sequence[str]) -> list[Part]:
        approvals = [part for server in self.servers for part in self.approvals(server, tools)]
        return [*self.servers, *self.skill, *self.hooks, *approvals]

    @property
    def _files(self) -> Files:
        return self.client.files.get(self.scope, Files())

    @cached_property
    def _command(self) -> tuple[str, ...]:
        return self.places.command(self.scope)

    def _server_in(self, path: Path) -> Server:
        return Server(path, self.client.dialect, self._command, self.places.may_run)

    def _path(self, template: str) -> Path:
        return self.places.path(self.scope, template)
