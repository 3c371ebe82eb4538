"""Which clients are in use, and which are set up, as their own files tell it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from symscout.agents import entries
from symscout.agents.clients import CLIENTS, Client
from symscout.agents.drafts import Drafts, RefusalError
from symscout.agents.entries import Transport
from symscout.agents.instructions import Instructions, Misplaced
from symscout.agents.layout import Layout
from symscout.agents.originals import Originals
from symscout.agents.parts import Part, Server
from symscout.agents.places import Places, Scope


@dataclass(frozen=True)
class Installation:
    client: str
    scope: Scope
    file: Path
    # None if there is no entry: the client has only guidance or hooks, or there is a `problem`.
    transport: Transport | None
    has_hooks: bool = False
    # The program that a stdio entry runs, or the port of the daemon that an HTTP entry calls.
    program: str | None = None
    port: int | None = None
    # Why one of the client's files cannot be read.
    problem: str = ""
    # The variables that the server needs, and that the client would not give it.
    withheld: tuple[str, ...] = ()


def detect(places: Places, scope: Scope) -> list[Client]:
    """The clients on this machine, and for a project also those whose files it has."""
    return [
        client
        for client in CLIENTS.values()
        if any(map(places.which, client.programs))
        or any(
            os.path.exists(places.path(where, sign))
            for where in {scope, Scope.USER}
            for sign in client.signs.get(where, ())
        )
    ]


def find_installations(places: Places, data_folder: Path) -> list[Installation]:
    """The installations in the project, and then those for the user."""
    found: list[Installation] = []
    for scope in _scopes(places):
        drafts = Drafts(places, scope)
        instructions = Instructions(places, scope, drafts, Originals(data_folder))
        for client in CLIENTS.values():
            blocks = [
                each for each in instructions.possible(client.name) if os.path.isfile(each.path)
            ]
            found += _inspect(Layout(client, scope, places), blocks, drafts)
    return found


def find_misplaced(places: Places, data_folder: Path) -> Iterator[tuple[Scope, Misplaced]]:
    """The blocks of instructions that the next installation would move."""
    for scope in _scopes(places):
        instructions = Instructions(places, scope, Drafts(places, scope), Originals(data_folder))
        # `find_installations` reports a file that cannot be read.
        with suppress(RefusalError):
            yield from ((scope, each) for each in instructions.misplaced())


def _scopes(places: Places) -> list[Scope]:
    return list(Scope) if places.has_project else [Scope.USER]


def _inspect(layout: Layout, blocks: list[Part], drafts: Drafts) -> Iterator[Installation]:
    name, scope = layout.client.name, layout.scope
    present: list[Part] = []
    parts: list[Part] = [*layout.servers, *layout.hooks, *blocks, *layout.skill]
    for part in parts:
        try:
            if (draft := drafts[part.path]).mentions_us:
                with draft.refusing():
                    present += [part] * (part.remove(draft.text) != draft.text)
        except RefusalError as error:
            yield Installation(name, scope, part.path, None, problem=error.reason)
    has_hooks = any(part in present for part in layout.hooks)
    servers = [part for part in present if isinstance(part, Server)]
    for server in servers:
        entry = server.find(drafts[server.path].text) or {}
        transport, port = entries.transport_of(entry), entries.port_of(entry)
        program = next(iter(entries.words_of(entry)), None)
        withheld = tuple(server.dialect.withheld_variables(entry))
        yield Installation(
            name, scope, server.path, transport, has_hooks, program, port, withheld=withheld
        )
    if present and not servers:
        yield Installation(name, scope, present[0].path, None, has_hooks)
