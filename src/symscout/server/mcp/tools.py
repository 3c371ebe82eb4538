"""The operations as tools: their listing, what a call asks for, and the text of its reply."""

import json
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from mcp_types import Tool, ToolAnnotations

from symscout.core.errors import SymscoutError, invalid_argument
from symscout.core.hints import Spelling, spelt_by
from symscout.core.validation import read_switch
from symscout.operations.framework.base import Request, Result
from symscout.operations.framework.choosing import advice_on
from symscout.operations.framework.dispatch import Reply, error_envelope, plain_envelope
from symscout.operations.framework.registry import Operation, catalogue, find_operation
from symscout.operations.framework.text import Line, to_text
from symscout.server.mcp.schemas import Schema, arguments_schema
from symscout.server.mcp.selection import DEFAULT_TOOLS, RUNNER, Listing, Selection

_REPO = {"type": "string", "description": "Another registered repository."}
_FORMAT = {"type": "string", "enum": ["text", "json"]}
_READ_ONLY = ToolAnnotations(read_only_hint=True, open_world_hint=False)
# These write, but nothing is lost by them.
_ADDITIVE = ("refresh_index", "report_selection", "report_file_access")
_RUNNER_ARGUMENTS = {
    "operation": {"type": "string", "description": "Leave it out to list what each one does."},
    # Some providers refuse an object whose properties are not declared.
    "arguments": {"type": "string", "description": 'A JSON object, such as {"symbol": "a.b"}.'},
    "describe": {"type": "boolean", "description": "List its arguments instead of running it."},
}
_RUNNER_EXAMPLE = '{"operation": "get_definition", "arguments": {"symbol": "Cart.add"}}'
_OPERATION_KEYS = ("operation", "op", "operation_name", "tool", "command")
_ARGUMENTS_KEYS = ("arguments", "args", "params", "parameters")


def list_tools(selection: Selection) -> list[Tool]:
    tools = [_tool(operation.name) for operation in selection.operations]
    if selection.has_runner:
        names = ", ".join(operation.name for operation in selection.unlisted)
        description = (
            "Describe or run any read-only operation. Most take `symbol`, `query` or `path`. "
            f"Beside the other tools there are: {names}."
        )
        properties = _RUNNER_ARGUMENTS | {"repo": _REPO, "format": _FORMAT}
        schema = {"type": "object", "properties": properties}
        tools.append(
            Tool(name=RUNNER, description=description, input_schema=schema, annotations=_READ_ONLY)
        )
    return tools


@cache
def _tool(name: str) -> Tool:
    operation, listing = find_operation(name), DEFAULT_TOOLS.get(name, Listing())
    schema = arguments_schema(operation)
    declared = schema["properties"]
    optional = declared if listing.arguments is None else listing.arguments
    properties = {each: declared[each] for each in (*schema.get("required", ()), *optional)}
    properties |= ({} if operation.is_global else {"repo": _REPO}) | {"format": _FORMAT}
    writing = ToolAnnotations(
        read_only_hint=False, destructive_hint=name not in _ADDITIVE, open_world_hint=False
    )
    return Tool(
        name=name,
        description=f"{operation.description} {listing.advice}".strip(),
        input_schema=schema | {"properties": properties},
        annotations=writing if operation.writes else _READ_ONLY,
        _meta={"anthropic/alwaysLoad": True} if listing.is_always_loaded else None,
    )


@dataclass
class Call:
    """One use of a tool. What `read` has learned when it fails decides the form of the error."""

    name: str
    arguments: dict[str, Any] = field(default_factory=dict)
    operation: Operation | None = None
    repo: object = None
    as_json: bool = False

    def read(self, selection: Selection) -> Request[Result] | str:
        """The request to run; or the reply, if only a description is asked for."""
        name, is_runner = self.name, self.name == RUNNER
        self._take_common_arguments()
        if is_runner:
            name, describes = self._take_runner_arguments()
            if not name:
                return self._description(selection.unlisted, with_arguments=False)
        self.operation = operation = find_operation(name)
        if operation.writes and (is_runner or operation not in selection.operations):
            raise invalid_argument(
                f"{operation.name} writes, so it runs only as a listed tool of its own.",
                f"The user can list it with `--tools default,{operation.name}` or `?tools=`.",
            )
        if is_runner and describes:
            return self._description([operation], with_arguments=True)
        given = {key: value for key, value in self.arguments.items() if value is not None}
        try:
            return operation.request_for(name, given, as_text=not self.as_json)
        except SymscoutError as error:
            if not is_runner:
                raise
            # The agent has seen no schema, and this saves it asking.
            takes = f"{operation.name} takes: {', '.join(operation.request.model_fields)}."
            raise invalid_argument(error.message, f"{error.hint} {takes}".strip()) from None

    def _take_runner_arguments(self) -> tuple[str, bool]:
        """The operation's name, and whether to describe it. Its own arguments are left."""
        name = str(self._take(_OPERATION_KEYS) or "")
        describes = read_switch(self.arguments.pop("describe", None), "describe")
        for key, value in _read_object(self._take(_ARGUMENTS_KEYS)).items():
            if self.arguments.get(key) not in (None, value):
                raise invalid_argument(f"{key!r:.100} is given twice, with different values.")
            self.arguments[key] = value
        self._take_common_arguments()
        if not name and (strays := [k for k, value in self.arguments.items() if value is not None]):
            raise invalid_argument(
                f"Missing argument 'operation', beside {', '.join(map(repr, strays)):.200}.",
                f"Give {_RUNNER_EXAMPLE}, or no arguments to list the operations.",
            )
        return name, describes

    def _take(self, keys: Iterable[str]) -> object:
        """The value of one argument, which may go by any of these names."""
        given = {key: value for key in keys if (value := self.arguments.pop(key, None))}
        first = next(iter(given.values()), None)
        if any(value != first for value in given.values()):
            both = " and ".join(map(repr, given))
            raise invalid_argument(f"{both} are one argument, but their values differ.")
        return first

    def _take_common_arguments(self) -> None:
        self.repo = self.arguments.pop("repo", None) or self.repo
        form = self.arguments.pop("format", None)
        if form not in (None, "", "text", "json"):
            raise invalid_argument(f"Bad value {form!r:.80} for 'format'.", "Give text or json.")
        self.as_json |= form == "json"

    def _description(self, operations: list[Operation], *, with_arguments: bool) -> str:
        if self.as_json:
            names = {operation.name for operation in operations}
            rows = [row for row in catalogue() if row["name"] in names]
            return _compact(plain_envelope("operations", {"operations": rows}))
        lines: list[Line] = []
        for operation in operations:
            schema = arguments_schema(operation)
            main = dict.fromkeys(filter(None, [operation.main, *schema.get("required", ())]))
            lines.append(f"{operation.name}({', '.join(main)}): {operation.description}")
            lines += _argument_lines(schema, main) if with_arguments else ()
        # These names are what `operation` takes, so they need no way to reach them.
        with spelt_by(Spelling()):
            return to_text([*lines, *advice_on(each.name for each in operations)])

    def success(self, reply: Reply) -> str:
        if self.as_json:
            return _compact(reply.envelope())
        # Warnings lead, since clients cut a long reply at its end.
        warnings: Iterable[Line] = (f"warning: {each}" for each in reply.result.warnings)
        return to_text([*warnings, *reply.result.lines()])

    def failure(self, error: SymscoutError) -> str:
        if self.as_json:
            command = self.operation.command if self.operation else None
            return _compact(error_envelope(command, error))
        return to_text([f"error: {error}", *(f"  {each}" for each in error.choices)])


def _argument_lines(schema: Schema, first: Container[str]) -> Iterator[Line]:
    required = schema.get("required", ())
    for name, each in sorted(schema["properties"].items(), key=lambda p: p[0] not in first):
        item = each.get("items", each)
        kind = "list of " * ("items" in each) + "|".join(item.get("enum") or [item["type"]])
        yield f"  {name} ({kind}{', required' * (name in required)}): {each.get('description', '')}"


def _read_object(value: object) -> Mapping[str, Any]:
    try:
        decoded = json.loads(value) if value and isinstance(value, str) else value or {}
    except (ValueError, RecursionError):
        decoded = None
    if not isinstance(decoded, dict):
        hint = 'Give a JSON object, such as {"symbol": "Cart.add"}.'
        raise invalid_argument(f"Bad value {value!r:.80} for 'arguments'.", hint)
    return decoded


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
