"""How far an update has come, and a way for other threads to ask for what is done so far."""

from typing import Protocol


class Listener(Protocol):
    def __call__(self, done: int, total: int, label: str = "Indexing", /) -> None:
        """Equal numbers end the work."""


class Progress:
    def __init__(self, listener: Listener | None = None) -> None:
        self.listener = listener
        self.done = self.total = 0
        # How many of these files readers can see, thanks to a checkpoint.
        self.committed = 0
        # Readers can see them all, and only their vectors are still to come.
        self.is_all_committed = False
        self.is_checkpoint_wanted = False

    @property
    def is_unfinished(self) -> bool:
        return self.done < self.total

    def restart(self) -> None:
        self.done = self.total = self.committed = 0
        self.is_all_committed = self.is_checkpoint_wanted = False

    def advance(self, done: int, total: int) -> None:
        """Both numbers count from the last checkpoint."""
        self.done, self.total = self.committed + done, self.committed + total
        if self.listener:
            self.listener(self.done, self.total)

    def ask_for_checkpoint(self) -> None:
        # A checkpoint resolves most references again, so the gaps between them must grow.
        if self.done >= 2 * self.committed:
            self.is_checkpoint_wanted = True

    def note_checkpoint(self) -> None:
        self.committed, self.is_checkpoint_wanted = self.done, False
