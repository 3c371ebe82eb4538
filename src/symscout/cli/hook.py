"""The daemon's side of `symscout hook`, whose own process runs only `client/hook.py`."""

from symscout.agents.hooks.answer import answer
from symscout.cli import daemon
from symscout.cli.arguments import Options, Parser
from symscout.cli.session import Session
from symscout.client.hook import EVENTS
from symscout.core.errors import SymscoutError

DESCRIPTION = "Answer a Claude Code hook on stdin with a few lines of context, or with nothing."


def run(session: Session, words: list[str]) -> int:
    """Read the arguments. Only a request for help reaches this function."""
    _read(words)
    return 0


def answer_for_client(session: Session, words: list[str], text: str) -> int | None:
    """Answer a hook in the daemon. None leaves it to the client, which reports bad settings."""
    try:
        options, event = _read(words)
        if not daemon.is_wanted(session, options):
            return None
    except SymscoutError:
        return None
    session.output.json(answer(session.scope(options), event, session.folder, options.repo, text))
    return 0


def _read(words: list[str]) -> tuple[Options, str]:
    parser = Parser("hook", DESCRIPTION, verbs=EVENTS)
    parser.usage = f"%(prog)s [{' | '.join(EVENTS)}]"
    options, _, positional = parser.read(words)
    if len(positional) != 1 or positional[0] not in EVENTS:
        parser.error("name one event")
    return options, positional[0]
