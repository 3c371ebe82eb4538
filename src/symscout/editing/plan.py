"""The one write path. Edits gather splices here; all are checked before any file is written."""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from symscout.core.errors import unsafe_edit
from symscout.editing.claims import Action, Claim
from symscout.editing.document import Document, Revision
from symscout.editing.joins import Joins
from symscout.editing.restoring import written_text
from symscout.editing.splices import Offsets, Splice
from symscout.editing.syntax import added_problems, syntax_problems
from symscout.editing.unintended_changes import check_no_unintended_changes
from symscout.indexer.reading import SkippedFileError, text_of, verified_bytes
from symscout.languages.inspection.extents import Located, locate
from symscout.languages.notebooks.script import most_bytes
from symscout.storage.journal import Rewrite
from symscout.system.paths import extended
from symscout.view.context import Context

_UNCHANGED = "Nothing is changed."


class Plan:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._documents: dict[str, Document] = {}
        self._splices: defaultdict[str, list[Splice]] = defaultdict(list)
        self._located: dict[tuple[str, str], list[Located]] = {}
        self._claims: dict[str, list[Claim]] = {}
        # By path, once the revisions are made.
        self.offsets: dict[str, Offsets] = {}
        # By path: where a file that is changed then goes, within its folder.
        self.moves: dict[str, str] = {}

    def document(self, path: str) -> Document:
        if path not in self._documents:
            context, file = self.context, self.context.index.files[path]
            data = verified_bytes(context.root, file, context.settings.max_file_bytes)
            self._documents[path] = Document(path, file.language, data)
        return self._documents[path]

    def located(self, path: str, text: str) -> list[Located]:
        if (path, text) not in self._located:
            self._located[path, text] = self.context.parsed(locate, path, text)
        return self._located[path, text]

    def add(self, path: str, *splices: Splice) -> None:
        self._splices[path] += splices

    def claim(self, path: str, claim: Claim) -> None:
        """Record what an edit may change. The file's other definitions must stay as they are."""
        self._claims.setdefault(path, []).append(claim)

    def deleted(self, path: str) -> list[Located]:
        return [claim.place for claim in self._claims[path] if claim.action is Action.DELETE]

    def revisions(self) -> list[Revision]:
        """The new versions of the changed files. It fails unless every one is safe to write."""
        found = []
        for path, splices in sorted(self._splices.items()):
            self.context.deadline.check()
            document = self.document(path)
            joins = Joins(self.context, document, splices, self._claims.get(path, ()))
            written = written_text(self.context.index, document, joins.splices)
            if written != document.written:
                found.append(revision := Revision(document, written))
                self.offsets[path] = joins.offsets
                self._check_indexable(revision)
                self._check_syntax(revision)
                if path in self._claims:
                    check_no_unintended_changes(
                        self.context, revision, self._claims[path], self.located
                    )
                    joins.check()
                self._note_other_names(path)
        self.context.services.journal.check(self._rewrites(found))
        return found

    def commit(self, revisions: Sequence[Revision]) -> None:
        self.context.deadline.check()
        self.context.services.journal.write(self._rewrites(revisions), self.context.deadline)

    def _rewrites(self, revisions: Sequence[Revision]) -> list[Rewrite]:
        return [
            Rewrite(r.document.path, r.document.data, r.data, self.moves.get(r.document.path))
            for r in revisions
        ]

    def _note_other_names(self, path: str) -> None:
        """Writing through a hard link would change a file that was not named, such as a backup."""
        with suppress(OSError):
            if os.stat(extended(self.context.root / path)).st_nlink > 1:
                self.context.warn(f"{path} has other hard links, which keep the old content.")

    def _check_indexable(self, revision: Revision) -> None:
        path = revision.document.path
        try:
            if len(revision.data) > most_bytes(path, self.context.settings.max_file_bytes):
                raise SkippedFileError("larger than max_file_bytes")
            text_of(path, revision.data)
        except SkippedFileError as reason:
            raise unsafe_edit(
                f"{path} would drop out of the index: {reason}.", _UNCHANGED
            ) from None

    def _check_syntax(self, revision: Revision) -> None:
        path = revision.document.path
        if not (after := syntax_problems(self.context, path, revision)):
            return
        before = syntax_problems(self.context, path, revision.document) or []
        if added := added_problems(before, after, revision):
            line, column, message = added[0]
            stop = "" if message.endswith((".", "?")) else "."
            raise unsafe_edit(
                f"The edit would leave a syntax error at {path}:{line}:{column}: {message}{stop}",
                _UNCHANGED,
                ["".join(revision.text.split("\n")[line - 1 : line]).strip()[:200]],
            )
        self.context.warn(f"{path} has syntax errors from before, which may hide new ones.")
