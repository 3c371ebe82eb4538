"""What the requests and the results of edits have in common."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

from pydantic import Field

from symscout.editing.document import Revision
from symscout.editing.plan import Plan
from symscout.operations.base import Model, Result
from symscout.operations.text import Line, Span, Style, count_of, faint, strong

_STYLES = {"+": Style.ADDED, "-": Style.ERROR, "@": Style.FAINT}


class Previewing(Model):
    dry_run: bool = Field(
        default=False, description="Check the edit and show it, but write nothing."
    )


class Guarding(Model):
    etag: str = Field(
        default="", description="From the symbol's card: refuse if its source has changed since."
    )


class Editing(Guarding, Previewing):
    pass


class EditedFile(Model):
    path: str
    added: int
    removed: int


class EditResult(Result):
    # False for a dry run, and if there was nothing to change.
    applied: bool
    files: list[EditedFile]
    diff: str

    @classmethod
    def of(
        cls,
        plan: Plan,
        request: Previewing,
        revisions: Sequence[Revision] | None = None,
        **more: Any,
    ) -> Self:
        """Checks the plan, and commits it. A handler must do nothing after this that can fail."""
        revisions = plan.revisions() if revisions is None else revisions
        result = cls(
            applied=bool(revisions) and not request.dry_run,
            files=[
                EditedFile(path=each.document.path, added=each.counts[0], removed=each.counts[1])
                for each in revisions
            ],
            diff="".join(each.diff() for each in revisions),
            **more,
        )
        if result.applied:
            plan.commit(revisions)
        return result

    @property
    def written_paths(self) -> Sequence[str]:
        return [file.path for file in self.files if self.applied]

    def lines(self) -> Iterator[Line]:
        if not self.files:
            yield "Nothing to change."
            return
        added, removed = sum(f.added for f in self.files), sum(f.removed for f in self.files)
        verb = "Changed" if self.applied else "Dry run: would change"
        yield [
            strong(f"{verb} {count_of(len(self.files), 'file')}"),
            faint(f" +{added} -{removed}"),
        ]
        for line in self.diff.removesuffix("\n").split("\n"):
            yield [Span(_STYLES[line[0]], line)] if line[:1] in _STYLES else line
