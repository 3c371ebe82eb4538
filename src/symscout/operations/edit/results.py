"""What the requests and the results of edits have in common."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

from pydantic import Field

from symscout.editing.document import Revision
from symscout.editing.plan import Plan
from symscout.operations.framework.base import Model, Result
from symscout.operations.framework.text import Line, Span, Style, count_of, faint, strong

_STYLES = {"+": Style.ADDED, "-": Style.ERROR, "@": Style.FAINT}


class DryRunOption(Model):
    dry_run: bool = Field(
        default=False, description="Check the edit and show it, but write nothing."
    )


class EditOptions(DryRunOption):
    etag: str = Field(
        default="", description="From the symbol's card: refuse if its source has changed since."
    )


class EditedFile(Model):
    path: str
    added: int
    removed: int
    # Its new path, if the edit also moves it.
    moved_to: str | None = None


class EditResult(Result):
    # False for a dry run, and if there was nothing to change.
    applied: bool
    files: list[EditedFile]
    diff: str

    @classmethod
    def of(
        cls,
        plan: Plan,
        request: DryRunOption,
        revisions: Sequence[Revision] | None = None,
        **more: Any,
    ) -> Self:
        """Check the plan and commit it. A handler must do nothing after this that can fail."""
        revisions = plan.revisions() if revisions is None else revisions
        result = cls(
            applied=bool(revisions) and not request.dry_run,
            files=[_edited(each, plan.moves.get(each.document.path)) for each in revisions],
            diff="".join(_diff(each, plan.moves.get(each.document.path)) for each in revisions),
            **more,
        )
        if result.applied:
            plan.commit(revisions)
        return result

    @property
    def written_paths(self) -> Sequence[str]:
        files = self.files if self.applied else []
        return [path for file in files for path in (file.path, file.moved_to) if path]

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
        for file in self.files:
            if file.moved_to:
                yield f"{'Moved' if self.applied else 'Would move'} {file.path} to {file.moved_to}"
        for line in self.diff.removesuffix("\n").split("\n"):
            yield [Span(_STYLES[line[0]], line)] if line[:1] in _STYLES else line


def _edited(revision: Revision, moved_to: str | None) -> EditedFile:
    added, removed = revision.counts
    return EditedFile(path=revision.document.path, added=added, removed=removed, moved_to=moved_to)


def _diff(revision: Revision, moved_to: str | None) -> str:
    """A move is written as git writes it, so that `git apply` makes it too."""
    path, diff = revision.document.path, revision.diff()
    if not moved_to:
        return diff
    header = f"diff --git a/{path} b/{moved_to}\nrename from {path}\nrename to {moved_to}\n"
    return header + diff.replace(f"+++ b/{path}\n", f"+++ b/{moved_to}\n", 1)
