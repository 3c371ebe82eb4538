"""What can be wrong with a store of published indexes."""

from symscout.core.errors import ErrorCode, SymscoutError


class StoreError(SymscoutError):
    """The store is unreachable, slow, damaged or of another version."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(ErrorCode.WORKSPACE_UNAVAILABLE, message, hint)

    def __reduce__(self) -> tuple[type["StoreError"], tuple[str, str]]:
        return type(self), (self.message, self.hint)


class MissingObjectError(StoreError):
    pass


class UnreadableIndexError(StoreError):
    """The store answers, but a published index in it is damaged or of another version."""


def damaged(what: str) -> UnreadableIndexError:
    hint = "`symscout publish --force` replaces it."
    return UnreadableIndexError(f"The published index is damaged: {what}.", hint)
