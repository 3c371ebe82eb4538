"""Change code by naming it: replace, insert, delete, edit within, and several at once."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from symscout.core.errors import SymscoutError, invalid_argument, unknown_name
from symscout.core.validation import Texts
from symscout.editing import deleting, inserting, replacing
from symscout.editing.claims import Action, Claim
from symscout.editing.plan import Plan
from symscout.editing.targets import Target, find_target
from symscout.operations.edit.broken_references import SymbolEditResult, finish_edit
from symscout.operations.edit.results import DryRunOption, EditOptions
from symscout.operations.framework.base import SYMBOL_HELP, Model, Request
from symscout.operations.framework.registry import operation
from symscout.view.context import Context
from symscout.view.symbol_lists import split_symbols

_MOST_EDITS = 1000


class SymbolEdit(Request[SymbolEditResult], EditOptions):
    action: ClassVar[Action]

    def targets(self, plan: Plan) -> list[Target]:
        raise NotImplementedError

    def stage(self, target: Target) -> None:
        raise NotImplementedError

    def claim(self, plan: Plan) -> list[Target]:
        """Declare what the edit may change.

        Every edit does so before any is staged, because how one is made can depend on the others.
        """
        targets = self.targets(plan)
        for target in targets:
            plan.claim(target.document.path, Claim(self.action, target.place))
        return targets


class ReplaceSymbolBody(SymbolEdit):
    action = Action.REPLACE
    symbol: str = Field(min_length=1, description=SYMBOL_HELP)
    source: str = Field(
        description="The whole new definition, with its decorators, at any indentation. A comment "
        "at its start replaces the doc comment. A key may be given only its value."
    )

    def targets(self, plan: Plan) -> list[Target]:
        return [find_target(plan, self.symbol, self.etag)]

    def stage(self, target: Target) -> None:
        replacing.replace(target, self.source)


class InsertSymbol(SymbolEdit):
    action = Action.INSERT
    symbol: Texts = Field(
        min_length=1, max_length=_MOST_EDITS, description="The symbols to insert beside."
    )
    source: str = Field(description="The new code, at any indentation.")
    position: Literal["after", "before"] = Field(
        default="after", description="`before` is also before the symbol's doc comment."
    )

    def targets(self, plan: Plan) -> list[Target]:
        names = split_symbols(plan.context, self.symbol)
        targets = {each.id: each for each in (find_target(plan, n, self.etag) for n in names)}
        if not targets:
            raise invalid_argument("No symbol is named.")
        return list(targets.values())

    def stage(self, target: Target) -> None:
        inserting.insert(target, self.source, before=self.position == "before")


class DeleteSymbol(SymbolEdit):
    action = Action.DELETE
    symbol: str = Field(min_length=1, description=SYMBOL_HELP)

    def targets(self, plan: Plan) -> list[Target]:
        return [find_target(plan, self.symbol, self.etag)]

    def stage(self, target: Target) -> None:
        deleting.delete(target)


class EditWithinSymbol(SymbolEdit):
    action = Action.EDIT
    symbol: str = Field(min_length=1, description=SYMBOL_HELP)
    find: str = Field(min_length=1, description="Literal text, in the symbol or its doc comment.")
    replace: str = Field(description="What to put in its place, as it is.")
    all: bool = Field(
        default=False, description="Replace every match; else there must be only one."
    )

    def targets(self, plan: Plan) -> list[Target]:
        return [find_target(plan, self.symbol, self.etag)]

    def stage(self, target: Target) -> None:
        replacing.replace_within(target, self.find, self.replace, every=self.all)


_KINDS: dict[str, type[SymbolEdit]] = {
    "replace": ReplaceSymbolBody,
    "insert": InsertSymbol,
    "delete": DeleteSymbol,
    "edit": EditWithinSymbol,
}
_COMMANDS = {
    "replace_symbol_body": "replace",
    "insert_symbol": "insert",
    "delete_symbol": "delete",
    "edit_within_symbol": "edit",
}


class Edit(Model):
    """One edit of a batch, with the arguments of that operation."""

    op: str = Field(description="replace, insert, delete or edit.")
    symbol: str | list[str] = Field(description="For insert, several may be named.")
    source: str | None = Field(default=None, description="For replace and insert.")
    position: Literal["after", "before"] | None = Field(default=None, description="For insert.")
    find: str | None = Field(default=None, description="For edit.")
    replace: str | None = Field(default=None, description="For edit.")
    all: bool | None = Field(default=None, description="For edit.")
    etag: str | None = None

    def request(self) -> SymbolEdit:
        if (command := _COMMANDS.get(self.op, self.op)) not in _KINDS:
            raise unknown_name("edit", self.op, _KINDS)
        return _KINDS[command](**self.model_dump(exclude={"op"}, exclude_none=True))


def _decode_edits(value: Any) -> Any:
    """Read edits from a command line, which gives JSON text: one list, or one edit in each word."""
    edits: list[Any] = []
    for item in value if isinstance(value, list | tuple) else [value]:
        try:
            decoded = json.loads(item) if isinstance(item, str) else item
        except json.JSONDecodeError as error:
            raise ValueError(f"edits[{len(edits)}] is not JSON ({error})") from None
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
        edits += decoded if isinstance(decoded, list) else [decoded]
    return edits


class BatchEdit(Request[SymbolEditResult], DryRunOption):
    edits: Annotated[list[Edit], BeforeValidator(_decode_edits)] = Field(
        min_length=1,
        max_length=_MOST_EDITS,
        description='Each has `op` and its arguments, as in {"op": "delete", "symbol": "a.b"}. '
        "All name the code as it is before the batch.",
    )


def _run_edit(context: Context, request: SymbolEdit) -> SymbolEditResult:
    plan = Plan(context)
    return finish_edit(plan, request, _staged(request, request.claim(plan)))


def _staged(request: SymbolEdit, targets: list[Target]) -> list[Target]:
    """Gives those whose users may be affected."""
    for target in targets:
        request.stage(target)
    return [] if request.action is Action.INSERT else targets


@operation("replace", "edit", main="symbol", piped="source", writes=True)
def replace_symbol_body(context: Context, request: ReplaceSymbolBody) -> SymbolEditResult:
    """Replace a definition, re-indented, and list its callers if the signature changed."""
    return _run_edit(context, request)


@operation("insert", "edit", main="symbol", piped="source", writes=True)
def insert_symbol(context: Context, request: InsertSymbol) -> SymbolEditResult:
    """Insert code after a symbol, or before it and its doc comment."""
    return _run_edit(context, request)


@operation("delete", "edit", main="symbol", writes=True)
def delete_symbol(context: Context, request: DeleteSymbol) -> SymbolEditResult:
    """Delete a symbol with its doc comment and decorators, and list what still refers to it."""
    return _run_edit(context, request)


@operation("edit", "edit", main="symbol", writes=True)
def edit_within_symbol(context: Context, request: EditWithinSymbol) -> SymbolEditResult:
    """Find and replace text inside one symbol."""
    return _run_edit(context, request)


@operation("batch-edit", "edit", main="edits", piped="edits", writes=True)
def batch_edit(context: Context, request: BatchEdit) -> SymbolEditResult:
    """Make several edits across files: all of them, or none."""
    plan = Plan(context)
    claimed, changed = [], []
    for number, edit in enumerate(request.edits, 1):
        with _numbered(number, len(request.edits)):
            claimed.append((single := edit.request(), single.claim(plan)))
    for number, (single, targets) in enumerate(claimed, 1):
        with _numbered(number, len(claimed)):
            changed += _staged(single, targets)
    return finish_edit(plan, request, changed)


@contextmanager
def _numbered(number: int, total: int) -> Iterator[None]:
    try:
        yield
    except SymscoutError as error:
        message = f"Edit {number} of {total}: {error.message}"
        raise error.reworded(message, error.hint) from None
