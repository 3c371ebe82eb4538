"""The options and scoring that the reports on coupling and large types share."""

import math
from dataclasses import replace

from pydantic import Field

from symscout.core.files import FileRecord, Role
from symscout.core.filters import Filter
from symscout.history.log import Log, log_since, start_of
from symscout.history.process import HistoryError
from symscout.history.repository import Repository
from symscout.operations.framework.base import FileFiltering
from symscout.operations.rows.graph import ConfidenceFilter
from symscout.operations.rows.history import SHALLOW
from symscout.view.context import Context


def damped(count: int) -> float:
    """A count as a factor of a score: 1 for none, and one more each time that it doubles."""
    return round(math.log2(2 + count), 2)


class ReportOptions(ConfidenceFilter, FileFiltering):
    exclude_tests: bool = Field(default=True, description="Leave out tests and examples.")
    exclude_generated: bool = Field(
        default=True, description="Leave out generated and vendored code."
    )
    days: int = Field(default=365, ge=1, le=10_000, description="How far back churn is counted.")

    def scope(self, context: Context) -> Filter:
        """The code that is reported on."""
        return self._without_secondary(self.filter(context))

    def _without_secondary(self, only: Filter) -> Filter:
        secondary = Role.EXAMPLE if self.exclude_tests else Role.SOURCE
        return replace(only, hidden=only.hidden | secondary | Role.PROSE | Role.DATA)

    def counted_files(self, context: Context) -> list[FileRecord]:
        """The files that are counted.

        `path` only chooses rows, and does not change their counts.
        """
        anywhere = self._without_secondary(self.filter_without_path())
        return list(filter(anywhere.admits_file, context.index.indexed_files))

    def ignored_symbols(self, context: Context) -> set[int]:
        """The keys of the tests that are written inside source files."""
        catalog = context.index.catalog
        is_test = catalog.roles & ~catalog.file_roles[catalog.file_rows] & Role.TEST.value > 0
        return set(catalog.symbols[is_test].tolist()) if self.exclude_tests else set()

    def log(self, context: Context) -> Log | None:
        """The commits of the last `days` days. Warns if the history is missing or incomplete."""
        start = start_of(self.days)
        try:
            log = log_since(Repository(context.root, context.deadline), start)
        except HistoryError as error:
            context.warn(f"Churn is left out. {error}")
            return None
        if log.is_cut:
            context.warn(SHALLOW)
        return Log([entry for entry in log.entries if entry[0].time >= start], log.is_cut)
