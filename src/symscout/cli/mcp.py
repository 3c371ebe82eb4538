"""`symscout mcp`. A running daemon reads the flags, as for any command, so the relay is light."""

from contextlib import suppress
from urllib.parse import urlencode

from symscout.cli import daemon
from symscout.cli.arguments import Options, Parser
from symscout.cli.session import Session
from symscout.client.relay import Plan, client_context
from symscout.core.errors import SymscoutError
from symscout.operations.framework.registry import GROUPS
from symscout.server.mcp.selection import select
from symscout.system.parent import watch_parent
from symscout.workspace.location import check_root

DESCRIPTION = "Serve MCP on stdin and stdout, for a coding agent."
_TOOLS_HELP = (
    f"The tools to list, comma-separated: default, all, groups ({', '.join(GROUPS)}) or operations."
)


def run(session: Session, words: list[str]) -> int:
    is_parent_alive = watch_parent()
    options, tools, repo = _read(session, words)
    if (status := daemon.hand_over(session, options, ["mcp", *words])) is not None:
        return status
    from symscout.server.mcp.peer import ClientContext, Peer
    from symscout.server.mcp.stdio import serve

    peer = Peer(select(tools), repo, options.timeout, ClientContext(**client_context()))
    serve(session.preferences(options), peer, is_parent_alive)
    return 0


def plan_relay(session: Session, words: list[str]) -> Plan | None:
    """In the daemon, tell the client how to relay.

    None leaves the command to the client, which also reports any mistake.
    """
    with suppress(SymscoutError):
        options, tools, repo = _read(session, words)
        if daemon.is_wanted(session, options):
            query = {"repo": repo, "tools": tools, "timeout": options.timeout}
            given = {name: value for name, value in query.items() if value}
            writing = (each for each in select(tools).operations if each.writes)
            return Plan(
                path=f"/mcp?{urlencode(given, errors='surrogateescape')}",
                port=session.daemon_port if "port" in options.settings else None,
                may_start=not options.no_start,
                unrepeatable=[name for each in writing for name in each.names],
            )
    return None


def _read(session: Session, words: list[str]) -> tuple[Options, str | None, str | None]:
    """The options, `--tools` and the folder of `--repo`, all checked."""
    parser = Parser("mcp", DESCRIPTION)
    parser.add_argument("--tools", metavar="NAMES", help=_TOOLS_HELP)
    options, flags = parser.read_flags(words)
    select(flags["tools"])
    if options.repo is None:
        return options, flags["tools"], None
    check_root(root := session.root(options), session.preferences(options).settings(None))
    return options, flags["tools"], str(root)
