"""`symscout fleet index`. It is not an operation, so that no tool can clone or publish."""

import os
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from symscout.cli.arguments import Parser, split_command
from symscout.cli.output import Output
from symscout.cli.publishing import STORE_HELP, megabytes, opened_store
from symscout.cli.session import Session
from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument, unknown_name
from symscout.core.settings import Settings
from symscout.operations.framework.text import Line, columns, count_of, some_of, to_text

if TYPE_CHECKING:
    from symscout.multirepo.fleet.outcomes import Outcome
    from symscout.multirepo.fleet.progress import Stage
    from symscout.multirepo.fleet.sources import Source
    from symscout.sharing.object_store import ObjectStore

DESCRIPTION = "Index and publish many repositories on Ray: `fleet index --repos FILE --to URL`."
_PURPOSES = {"index": "Clone, index and publish each repository of a list, as Ray tasks."}
_MOST_STAGES = 4


def run(session: Session, words: list[str]) -> int:
    verb, rest = split_command(words)
    if verb not in _PURPOSES:
        parser = Parser("fleet", DESCRIPTION, verbs=_PURPOSES)
        if positional := parser.read(words)[2]:
            raise unknown_name("action", positional[0], _PURPOSES)
        parser.error("name an action: index")
    parser = Parser("fleet index", _PURPOSES[verb])
    parser.add_argument(
        "--repos",
        metavar="FILE",
        help="A git URL or a path on each line. `-` reads them from standard input.",
    )
    parser.add_argument("--to", metavar="URL", help=STORE_HELP)
    parser.add_argument(
        "--ray", metavar="ADDRESS", help="A Ray cluster; by default Ray is started on this machine."
    )
    options, flags = parser.read_flags(rest)
    if not (flags["repos"] and flags["to"]):
        parser.error("name the list with --repos, and the store with --to")
    if (address := flags["ray"]) == "":
        parser.error("--ray is empty")
    # Ray's own word for no address.
    address = None if address == "local" else address
    sources = _sources(flags["repos"])
    settings, log = session.preferences(options).settings(None), _Log(session.output, len(sources))
    with opened_store(session, options, flags["to"]) as store:
        outcomes = _index(sources, store, settings, log, address)
    counts = Counter(outcome.status for outcome in outcomes)
    result = {status: counts[status] for status in ("published", "skipped", "failed")}
    rows = {"repositories": list(map(asdict, outcomes))}
    session.reply(options, "fleet", result | rows, _summary(outcomes, result, store.location))
    return 1 if counts["failed"] else 0


def _index(
    sources: "list[Source]",
    store: "ObjectStore",
    settings: Settings,
    log: "_Log",
    address: str | None,
) -> "list[Outcome]":
    from symscout.multirepo.fleet.cluster import connected, require_ray
    from symscout.multirepo.publishing.work_folder import clear_abandoned_work

    require_ray()
    try:
        with connected(address):
            from symscout.multirepo.fleet.run import index_all

            return index_all(sources, store, settings, log, is_local=address is None)
    except SymscoutError as error:
        if error.code is not ErrorCode.TIMEOUT:
            raise
        message = f"The time ran out after {log.done:,} of {len(sources):,} repositories."
        raise error.reworded(message, "Another run skips those that are published.") from None
    finally:
        clear_abandoned_work(settings)


def _sources(file: str) -> "list[Source]":
    from symscout.multirepo.fleet.sources import MOST_LIST_BYTES, read_sources

    if file == "-":
        return read_sources(sys.stdin.buffer.read(MOST_LIST_BYTES + 1), os.getcwd())
    path = os.path.abspath(os.path.expanduser(file))
    try:
        with open(path, "rb") as stream:
            data = stream.read(MOST_LIST_BYTES + 1)
    except OSError as error:
        hint = "--repos takes a file with a git URL or a path on each line."
        # A URL given here by mistake may hold a password.
        shown = "" if "://" in file else f" {path}"
        raise invalid_argument(f"Cannot read the list{shown}: {error.strerror}.", hint) from None
    # A pipe, as from a shell's `<(...)`, is in no folder.
    return read_sources(data, os.path.dirname(path) if os.path.isfile(path) else os.getcwd())


class _Log:
    """Plain lines on stderr, since a run is long and is mostly read in a log."""

    def __init__(self, output: Output, total: int) -> None:
        self._output, self.done, self._total = output, 0, total

    def finished(self, outcome: "Outcome") -> None:
        self.done += 1
        if outcome.status == "failed":
            self._say(f"{outcome.name} failed. {outcome.error}")
        elif outcome.status == "skipped":
            self._say(f"{outcome.name} is already published at {outcome.commit:.12}.")
        else:
            size = f"{count_of(outcome.lines, 'line')}, {megabytes(outcome.uploaded_bytes)}"
            self._say(f"Published {outcome.name} at {outcome.commit:.12}: {size}.")
        self._output.warnings(f"{outcome.name}: {warning}" for warning in outcome.warnings)

    def running(self, stages: Mapping[str, "Stage"], cores: int) -> None:
        longest = sorted(stages.items(), key=lambda each: each[1].done - each[1].total)
        told = [
            f"{name} ({label.lower()}{f' {100 * done // total}%' if done < total else ''})"
            for name, (label, done, total) in longest
        ]
        if not cores:
            self._say("Waiting for the cluster to have a node with CPUs.")
        else:
            self._say(f"Working on {some_of(told, _MOST_STAGES)}." if told else "Waiting.")

    def _say(self, text: str) -> None:
        print(to_text([f"[{self.done}/{self._total}] {text}"]), file=self._output.err, flush=True)


def _summary(
    outcomes: Sequence["Outcome"], counts: Mapping[str, int], location: str
) -> Iterator[Line]:
    yield (
        f"{counts['published']:,} published to {location}, {counts['skipped']:,} already there, "
        f"{counts['failed']:,} failed."
    )
    if failed := [(each.repository, each.error) for each in outcomes if each.error]:
        yield ""
        yield from columns([("repository", "why it failed"), *failed])
