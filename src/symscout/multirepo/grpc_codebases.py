"""The registered repositories that gRPC clients, servers and schemas are looked for in."""

from functools import cached_property

from symscout.analysis.grpc.codebase import Codebase
from symscout.analysis.grpc.links import GrpcLinks
from symscout.core.memory import Memo
from symscout.core.symbols import POSITION_BITS
from symscout.multirepo.other_repositories import OtherRepositories, OtherRepository
from symscout.storage.registrations import Registration
from symscout.view.context import Context
from symscout.view.remote import RemoteCalls


class RegisteredCodebases:
    """No repository is indexed just for this, since nothing says beforehand that it is related."""

    def __init__(self, own: Codebase, others: OtherRepositories) -> None:
        self._own, self._others = own, others
        self._codebases = Memo[OtherRepository, Codebase](_codebase)

    def holding(self, key: int) -> Codebase | None:
        if other := self._others.with_key(key):
            return self._codebases[other]
        return self._own if key >> POSITION_BITS in self._own.index.files_by_id else None

    def with_schemas(self) -> list[Codebase]:
        return self._opened(self._with_schemas)

    def all(self) -> list[Codebase]:
        return self._opened(self._others.indexed)

    @cached_property
    def _with_schemas(self) -> list[Registration]:
        others = self._others
        return [
            known
            for known in others.registered
            if others.is_indexed(known)
            and any(p.endswith(".proto") for p in others.paths_of(known))
        ]

    def _opened(self, wanted: list[Registration]) -> list[Codebase]:
        return [self._own, *(self._codebases[other] for other in self._others.open(wanted))]


def with_registered_grpc(
    own: list[RemoteCalls], context: Context, others: OtherRepositories
) -> list[RemoteCalls]:
    """Widen the gRPC links among a repository's remote calls to all registered repositories."""
    if not others.registered:
        return own
    codebase = Codebase(context.root.name, context.index.own, context.text)
    links = GrpcLinks(RegisteredCodebases(codebase, others))
    return [*(each for each in own if not isinstance(each, GrpcLinks)), links]


def _codebase(other: OtherRepository) -> Codebase:
    name = other.registration.name
    return Codebase(name, other.index, other.text, other.cite(""), other.offset)
