"""A progress bar that costs nothing until there is progress to show."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rich.progress import Progress

# Fewer files are done before a bar could be read.
_FEWEST_FILES_FOR_A_BAR = 20


class ProgressBar:
    """Shows indexing on a terminal, and leaves no trace."""

    def __init__(self) -> None:
        self._bar: Progress | None = None

    def __call__(self, done: int, total: int, label: str = "Indexing") -> None:
        if self._bar is None and total - done >= _FEWEST_FILES_FOR_A_BAR and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import MofNCompleteColumn, Progress

            self._bar = Progress(
                *Progress.get_default_columns(),
                MofNCompleteColumn(),
                console=Console(stderr=True),
                transient=True,
            )
            self._bar.add_task(label, total=total)
            self._bar.start()
        if done == total:
            self.close()
        elif self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done, total=total, description=label)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
