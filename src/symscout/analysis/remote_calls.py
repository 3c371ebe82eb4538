"""Give a request's context the calls that cross processes."""

from collections.abc import Callable

from symscout.core.memory import once_for_each
from symscout.storage.snapshot import Snapshot
from symscout.view.remote import RemoteCalls


def remote_calls(index: Snapshot, text_of: Callable[[str], str]) -> list[RemoteCalls]:
    # Imported here, since most operations follow no calls.
    from symscout.analysis.http.links import HttpLinks

    found: list[RemoteCalls] = [HttpLinks(index, text_of)]
    if _has_schemas(index):
        from symscout.analysis.grpc.codebase import Codebase
        from symscout.analysis.grpc.links import GrpcLinks, OneCodebase

        found.append(GrpcLinks(OneCodebase(Codebase("", index, text_of))))
    return found


@once_for_each
def _has_schemas(index: Snapshot) -> bool:
    return any(file.language == "protobuf" for file in index.indexed_files)
