"""Install, uninstall and migrate. Each only drafts its changes; `finish` checks and writes all."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Literal

from symscout.agents import entries
from symscout.agents.clients import CLIENTS, Approval, Client
from symscout.agents.drafts import Draft, Drafts
from symscout.agents.instructions import Instructions
from symscout.agents.layout import Layout
from symscout.agents.migration import Migration, without_root
from symscout.agents.originals import Originals
from symscout.agents.parts import Part, Server
from symscout.agents.places import Places, Scope
from symscout.core.errors import SymscoutError
from symscout.languages.jsonc import read_object


@dataclass(frozen=True)
class InstallOptions:
    guidance: bool = True
    hooks: bool = False
    approvals: bool = False


@dataclass(frozen=True)
class Tools:
    read_only: Sequence[str]
    # Those that a server lists, given its `--tools`.
    listed: Callable[[str | None], Sequence[str]]


@dataclass(frozen=True)
class Change:
    action: Literal["create", "change", "remove"]
    file: str
    parts: list[str]
    clients: list[str]


class Setup:
    def __init__(self, places: Places, scope: Scope, tools: Tools, data_folder: Path) -> None:
        self._places, self._scope, self._tools = places, scope, tools
        self._drafts, self._originals = Drafts(places, scope), Originals(data_folder)
        self._instructions = Instructions(places, scope, self._drafts, self._originals)
        # For each file: which of its parts changed, and for whom.
        self._reasons: dict[Path, list[tuple[str, str]]] = defaultdict(list)
        self.notes: list[str] = []

    def install(self, clients: Sequence[Client], install_options: InstallOptions) -> None:
        """Set up the named clients, and move any client's block that is in the wrong place."""
        for client in clients:
            self._upgrade(layout := self._layout(client))
            for part in self._wanted(layout, install_options):
                is_new = self._apply(client, part, part.add) and isinstance(part, Server)
                if is_new and self._scope in client.advice:
                    self.notes.append(client.advice[self._scope])
        self._place_instructions(clients if install_options.guidance else [])

    def uninstall(self, clients: Iterable[Client]) -> None:
        for client in clients:
            every = self._layout(client).every_part(self._tools.read_only)
            for part in (*self._instructions.held(client.name), *every):
                if self._drafts[part.path].mentions_us:
                    self._apply(client, part, part.remove)
        self._place_instructions([])

    def migrate(self, client: Client, migration: Migration) -> bool:
        """Change a client's transport, and return whether it has an entry."""
        servers = [each for each in self._layout(client).servers if self._entry(each)]
        for server in servers:
            if self._apply(client, server, partial(migration.apply, server)):
                self._drafts[server.path].holds_token = migration.writes_token
                self.notes += migration.notes(client, self._entry(server) or {})
        return bool(servers)

    def samples(self, client: Client, install_options: InstallOptions) -> dict[str, str]:
        """What each file would hold if it were new."""
        texts: dict[str, str] = {}
        for part in self._wanted(self._layout(client), install_options):
            shown = self._places.shown(self._scope, part.path)
            texts[shown] = part.add(texts.get(shown, ""))
        return texts

    def finish(self, *, is_dry: bool = False) -> list[Change]:
        for draft in self._drafts.changed:
            self._keep_original(draft)
        self._drafts.check()
        self._instructions.note_named_files()
        changes = [self._described(draft) for draft in self._drafts.changed]
        if not is_dry:
            self._drafts.write(self._originals.empty_folders)
            try:
                self._originals.save()
            except SymscoutError as error:
                self.notes.append(f"{error.message} Uninstalling may drop what was empty before.")
        return changes

    def _upgrade(self, layout: Layout) -> None:
        """Bring what is there up to date, whichever parts are asked for this time."""
        client = layout.client
        for former in filter(self._entry, layout.former_servers):
            self._move_entry(client, former, layout.servers[0])
        if self._scope is Scope.PROJECT:
            for server in filter(self._entry, layout.servers):
                self._apply(client, server, partial(without_root, server, self._places.root))
        for hooks in layout.hooks:
            if self._drafts[hooks.path].mentions_us:
                self._apply(client, hooks, hooks.upgrade)

    def _move_entry(self, client: Client, old: Server, new: Server) -> None:
        if self._entry(new) is None:
            # `find` keeps numbers in a form that only compares.
            entry = read_object(self._drafts[old.path].text)["mcpServers"][entries.SERVER]
            self._apply(client, new, partial(new.update, new=entry))
            self._drafts[new.path].holds_token = self._scope is Scope.USER
        self._apply(client, old, old.remove)

    def _place_instructions(self, named: Sequence[Client]) -> None:
        """Give the named clients a block, and move those of the others if need be."""
        found = self._instructions
        names = [name for name in found.clients if CLIENTS[name] in named or found.held(name)]
        for name, wanted in {name: found.wanted(name, names) for name in names}.items():
            client, unwanted = CLIENTS[name], found.unwanted(name, wanted)
            for part in unwanted:
                self._apply(client, part, part.remove)
            for part in wanted if unwanted or client in named else ():
                self._apply(client, part, part.add)
            if not wanted:
                self.notes.append(
                    f"{client.title} gets no block of instructions, "
                    "since any place for it would hide rules of yours."
                )

    def _wanted(self, layout: Layout, install_options: InstallOptions) -> Iterator[Part]:
        servers = layout.chosen_servers(lambda server: self._entry(server) is not None)
        yield from servers
        if install_options.guidance:
            yield from layout.skill
        if install_options.hooks:
            yield from layout.hooks
        if install_options.approvals:
            for server in servers:
                yield from self._approvals(layout, server)

    def _approvals(self, layout: Layout, server: Server) -> list[Part]:
        client = layout.client
        listed = self._tools.listed(entries.tools_of(self._entry(server) or {}))
        safe = [tool for tool in listed if tool in self._tools.read_only]
        if client.approval is None:
            self.notes.append(f"{client.title} takes approvals only in its own settings.")
        elif client.approval is Approval.TRUST and len(safe) < len(listed):
            self.notes.append(f"{client.title} is not told to trust an entry whose tools write.")
            return []
        return layout.approvals(server, safe)

    def _entry(self, server: Server) -> entries.Entry | None:
        if not (draft := self._drafts[server.path]).mentions_us:
            return None
        with draft.refusing():
            return server.find(draft.text)

    def _apply(self, client: Client, part: Part, change: Callable[[str], str]) -> bool:
        draft = self._drafts[part.path]
        if has_changed := draft.apply(change):
            self._reasons[draft.path].append((part.label, client.name))
        return has_changed

    def _keep_original(self, draft: Draft) -> None:
        """Restore a file once our last part is gone; until then, record how to restore it."""
        with draft.refusing():
            was_bare, bare = self._bare(draft, draft.old_text), self._bare(draft, draft.text)
        original = None if draft.old is None else draft.old_text
        if was_bare != draft.old_text:
            original = self._originals.original_of(draft.path, was_bare)
        if bare == draft.text:
            draft.text, draft.stays = original or "", original is not None
            self._originals.forget(draft.path)
        else:
            self._originals.remember(draft.path, bare, original)

    def _bare(self, draft: Draft, text: str) -> str:
        """The text without any client's parts."""
        for part in self._every_part[draft.path]:
            text = part.remove(text) if entries.SERVER in text else text
        return text

    @cached_property
    def _every_part(self) -> dict[Path, list[Part]]:
        by_file = defaultdict(list)
        for client in CLIENTS.values():
            every = self._layout(client).every_part(self._tools.read_only)
            for part in (*self._instructions.possible(client.name), *every):
                by_file[Path(os.path.realpath(part.path))].append(part)
        return by_file

    def _described(self, draft: Draft) -> Change:
        reasons = zip(*self._reasons[draft.path], strict=True)
        parts, clients = (list(dict.fromkeys(each)) for each in reasons)
        if draft.old is None:
            return Change("create", draft.shown, parts, clients)
        return Change("remove" if draft.new is None else "change", draft.shown, parts, clients)

    def _layout(self, client: Client) -> Layout:
        return Layout(client, self._scope, self._places)
