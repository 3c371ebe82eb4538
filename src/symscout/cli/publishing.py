"""`symscout publish` and `prune`. They are not operations, so that no tool can write to a store."""

import math
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING

from symscout.cli.arguments import Options, Parser
from symscout.cli.session import Session
from symscout.core.deadline import Deadline
from symscout.core.errors import invalid_argument
from symscout.operations.framework.text import count_of

if TYPE_CHECKING:
    from symscout.multirepo.publishing.publish import Published
    from symscout.sharing.object_store import ObjectStore

PUBLISH = "Write the current commit's index to a store, for a team to start from."
PRUNE = "Remove the older commits from a store of published indexes."
STORE_HELP = "A folder, or s3://bucket/prefix."
_LONGEST_NAME = 200


def opened_store(session: Session, options: Options, url: str) -> "ObjectStore":
    from symscout.sharing.errors import StoreError
    from symscout.sharing.object_store import ObjectStore, store_location

    try:
        location = store_location(url, session.folder)
    except StoreError as error:
        raise invalid_argument(error.message, error.hint) from None
    settings = session.preferences(options).settings(None)
    return ObjectStore(location, settings, Deadline(options.timeout), writes=True)


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 100_000 else f"{math.ceil(size / 1e3)} kB"


def run_publish(session: Session, words: list[str]) -> int:
    parser = Parser("publish", PUBLISH)
    parser.add_argument("--to", metavar="URL", help=STORE_HELP)
    parser.add_argument("--name", help="What to call the repository; by default as its origin is.")
    parser.add_argument(
        "--force", action="store_true", help="Upload it all again, reusing nothing in the store."
    )
    options, flags = parser.read_flags(words)
    if not flags["to"]:
        parser.error("name the store with --to")
    if len(name := flags["name"] or "") > _LONGEST_NAME or not name.isprintable():
        parser.error(f"--name must be one line of at most {_LONGEST_NAME} characters")
    from symscout.multirepo.publishing.publish import publish

    root, settings = session.root(options), session.preferences(options).settings(None)
    with opened_store(session, options, flags["to"]) as store:
        published = publish(
            root, store, settings, name=name, force=flags["force"], listener=session.listener
        )
    session.listener(0, 0)
    if not options.json:
        session.output.warnings(published.warnings)
    lines = _published_lines(published, store.location)
    return session.reply(options, "publish", asdict(published), lines)


def _published_lines(published: "Published", location: str) -> Iterator[str]:
    what = f"{published.name} at {published.commit[:12]}"
    size = f"{count_of(published.files, 'file')}, {megabytes(published.size_bytes)}"
    if published.was_there:
        yield f"{location} already has {what}: {size}."
        return
    yield f"Published {what} to {location}: {size}."
    work = f"Uploaded {megabytes(published.uploaded_bytes)}"
    work += f" and embedded {count_of(published.embedded, 'unit')}" * bool(published.embedded)
    yield f"{work}, starting from {published.base[:12]}." if published.base else f"{work}."


def run_prune(session: Session, words: list[str]) -> int:
    parser = Parser("prune", PRUNE)
    parser.add_argument("--from", metavar="URL", help=STORE_HELP)
    parser.add_argument(
        "--keep",
        type=int,
        default=20,
        metavar="COUNT",
        help="How many of each repository's newest commits stay. Default: 20.",
    )
    parser.add_argument(
        "--grace-hours",
        type=float,
        default=1,
        metavar="HOURS",
        help="How long data must have been unused before it is deleted. It has to be longer than "
        "any upload. Default: 1.",
    )
    options, flags = parser.read_flags(words)
    if not flags["from"]:
        parser.error("name the store with --from")
    if flags["keep"] < 1:
        parser.error("--keep must be at least 1")
    if not 0 <= (hours := flags["grace_hours"]) < math.inf:
        parser.error("--grace-hours must be 0 or more")
    from symscout.multirepo.publishing.prune import prune

    with opened_store(session, options, flags["from"]) as store:
        pruned = prune(store, flags["keep"], hours * 3600)
    lines = [
        f"Removed {count_of(pruned.removed, 'commit')} and kept {pruned.kept:,}. "
        f"Freed {megabytes(pruned.freed_bytes)}."
    ]
    if pruned.waiting_bytes:
        wait = f"{hours:g} hour{'s' * (hours != 1)}"
        lines.append(f"A prune after {wait} will free {megabytes(pruned.waiting_bytes)} more.")
    if not options.json:
        session.output.warnings(pruned.warnings)
    return session.reply(options, "prune", asdict(pruned), lines)
