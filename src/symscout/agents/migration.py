"""Turn an entry for stdio into one for HTTP, or back, with its options and the user's keys."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from symscout.agents import entries
from symscout.agents.clients import Client
from symscout.agents.entries import TOKEN_VARIABLE, Entry, Transport
from symscout.agents.formats.text import FormatError
from symscout.agents.parts import Server
from symscout.agents.places import Scope


@dataclass(frozen=True)
class Migration:
    transport: Transport
    scope: Scope
    root: Path
    # Asked for only if there is an entry that needs them.
    port: Callable[[], int]
    token: Callable[[], str]

    @property
    def writes_token(self) -> bool:
        """Whether entries hold the token.

        A project's files are shared, so they only name a variable.
        """
        return self.transport is Transport.HTTP and self.scope is Scope.USER

    def apply(self, server: Server, text: str) -> str:
        if self.scope is Scope.PROJECT:
            text = without_root(server, self.root, text)
        entry = server.find(text) or {}
        # An entry for our own daemon is written again, since its port or token may be out of date.
        if entries.transport_of(entry) is self.transport and not entries.port_of(entry):
            return text
        convert = self._for_http if self.transport is Transport.HTTP else self._for_stdio
        new = convert(server, entries.options_of(entry))
        return server.pass_variables(server.update(text, new, dropped=entries.TRANSPORT_KEYS))

    def notes(self, client: Client, entry: Entry) -> Iterator[str]:
        if self.transport is Transport.STDIO:
            return
        yield "Over HTTP nothing starts the daemon: run `symscout start`, or `symscout install`."
        if self.scope is Scope.PROJECT:
            yield f"Start the agent with {TOKEN_VARIABLE}=$(symscout token) in its environment."
            if Path(entries.repo_of(entry)).is_absolute():
                yield f"{client.title}'s entry names a folder on this machine, so do not commit it."
        elif not client.dialect.has_roots:
            yield f"{client.title} does not say which folder is open, so calls must name a `repo`."

    def _for_http(self, server: Server, options: dict[str, str]) -> Entry:
        repo = options.get("repo", "")
        # The daemon does not run in the client's folder.
        if repo and not repo.startswith(("~", "$", "{")) and not Path(repo).is_absolute():
            if self.scope is Scope.USER:
                raise FormatError(f"over HTTP its entry's --repo cannot be relative ({repo})")
            options["repo"] = str(self.root / repo)
        if self._needs_root(server):
            options.setdefault("repo", str(self.root))
        token = self.token() if self.writes_token else None
        return server.dialect.http_entry(self.port(), options, token)

    def _for_stdio(self, server: Server, options: dict[str, str]) -> Entry:
        if self._needs_root(server) and options.get("repo") == str(self.root):
            del options["repo"]
        flags = [word for name, value in options.items() for word in (f"--{name}", value)]
        return server.dialect.stdio_entry([*server.command, "mcp", *flags])

    def _needs_root(self, server: Server) -> bool:
        return self.scope is Scope.PROJECT and not server.dialect.has_roots


def without_root(server: Server, root: Path, text: str) -> str:
    """Take the project's path, which suits one machine, from an address that does not need it."""
    entry = server.find(text) or {}
    is_ours = server.dialect.was_given_root and entries.port_of(entry)
    if not is_ours or entries.repo_of(entry) != str(root):
        return text
    address, _, query = entries.url_of(entry).partition("?")
    kept = "&".join(each for each in query.split("&") if not each.startswith("repo="))
    return server.update(text, {"url": f"{address}?{kept}".rstrip("?")})
