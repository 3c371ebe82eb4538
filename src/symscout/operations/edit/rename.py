"""Rename a symbol wherever it is meant."""

import re
from collections.abc import Iterator, Sequence

from pydantic import Field

from symscout.core import hints
from symscout.core.validation import Names
from symscout.editing.renaming.choices import Choices
from symscout.editing.renaming.planning import plan_rename, text_at
from symscout.editing.renaming.sites import Site
from symscout.editing.targets import check_etag
from symscout.operations.edit.results import EditOptions, EditResult
from symscout.operations.framework.base import SYMBOL_HELP, Model, Request, limit_field
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, place, some_of, strong
from symscout.view.context import Context
from symscout.view.lookup import find_implementation

_MOST_DEFINITIONS = 8


class UnchangedSite(Model):
    path: str
    # Null for a file that is not indexed.
    line: int | None
    # For a mention, what kind of text it is in; for an excluded site, why it was uncertain.
    reason: str
    text: str


class BatchRenameResult(EditResult):
    # The ids that the renamed definitions had before.
    definitions: list[str]
    # How many times the name was changed.
    sites: int
    excluded: list[UnchangedSite]
    excluded_total: int
    mentions: list[UnchangedSite]
    mentions_total: int

    def lines(self) -> Iterator[Line]:
        yield from super().lines()
        names = some_of(self.definitions, _MOST_DEFINITIONS)
        yield [strong(count_of(self.sites, "site")), f" of {names}"]
        yield from _listing("Uncertain, and excluded", self.excluded, self.excluded_total)
        yield from _listing("Mentioned, and not changed", self.mentions, self.mentions_total)


def _listing(title: str, rows: Sequence[UnchangedSite], total: int) -> Iterator[Line]:
    if total:
        yield [strong(title)]
    for row in rows:
        yield ["  ", place(row.path, row.line), faint(f" ({row.reason})"), f" {row.text}".rstrip()]
    if total > len(rows):
        yield [
            faint(f"  {total - len(rows):,} more; a higher {hints.argument('limit')} lists them")
        ]


class BatchRename(Request[BatchRenameResult], EditOptions):
    symbol: str = Field(min_length=1, description=SYMBOL_HELP)
    new_name: str = Field(min_length=1, max_length=200, description="The new name, unqualified.")
    include: Names = Field(
        default=[], description="Uncertain sites to rename: `path:line`, a file, a folder or `all`."
    )
    exclude: Names = Field(default=[], description="Uncertain sites to leave, written likewise.")
    limit: int = limit_field(20)


def _rows(context: Context, sites: Sequence[Site]) -> list[UnchangedSite]:
    return [
        UnchangedSite(
            path=site.path,
            line=site.line or None,
            reason=site.verdict.reason,
            text=text_at(context, site),
        )
        for site in sites
    ]


@operation("rename", "edit", main="symbol", second="new_name", writes=True)
def batch_rename(context: Context, request: BatchRename) -> BatchRenameResult:
    """Rename a symbol with its overrides, imports and references, unless some are uncertain."""
    symbol = find_implementation(context, request.symbol)
    check_etag(context, symbol, request.etag)
    choices = Choices(_sites(context, request.include), _sites(context, request.exclude))
    renaming = plan_rename(context, symbol, request.new_name, choices)
    mentions = list({(site.path, site.line): site for site in renaming.mentions}.values())
    return BatchRenameResult.of(
        renaming.plan,
        request,
        definitions=[definition.id for definition in renaming.definitions],
        sites=len(renaming.changed),
        excluded=_rows(context, renaming.excluded[: request.limit]),
        excluded_total=len(renaming.excluded),
        mentions=_rows(context, mentions[: request.limit]),
        mentions_total=len(mentions),
    )


def _sites(context: Context, choices: list[str]) -> list[str]:
    """Each choice with its path from the root. One that names nothing is reported later."""
    spelt = []
    for choice in choices:
        path, lines = re.split(r"(?=(?::\d+){0,2}$)", choice, maxsplit=1)
        is_path = choice != "all" and context.paths.find(path)
        spelt.append((context.paths.place(path) or "all") + lines if is_path else choice)
    return spelt
