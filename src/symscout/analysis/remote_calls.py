"""Give a request's context the calls that cross processes."""

from collections.abc import Callable

from symscout.storage.snapshot import Snapshot
from symscout.view.remote import RemoteCalls


def remote_calls(index: Snapshot, text_of: Callable[[str], str]) -> list[RemoteCalls]:
    # Imported here, since most operations follow no calls.
    from symscout.analysis.http.links import HttpLinks

    return [HttpLinks(index, text_of)]
