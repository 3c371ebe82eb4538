"""Which tools a client is offered."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from symscout.core.errors import unknown_name
from symscout.core.hints import Spelling
from symscout.core.validation import split_names
from symscout.operations.framework.registry import GROUPS, Operation, all_operations, find_operation

RUNNER = "run_operation"
EDIT_GROUP = "edit"


class Listing(NamedTuple):
    # When to choose the tool; it follows the operation's own description.
    advice: str = ""
    # The optional arguments that are advertised; None is all. The others are still accepted.
    arguments: tuple[str, ...] | None = None
    # Claude Code shows the model only the names of the others, until it looks one up.
    is_always_loaded: bool = False


# Every word here is paid for in each of an agent's turns.
DEFAULT_TOOLS = {
    "search_code": Listing(
        "Start here when you do not know the file or the exact name. If it calls the match weak, "
        "try other words.",
        ("path", "language", "exclude_tests", "context", "library", "limit", "offset"),
        is_always_loaded=True,
    ),
    "search_text": Listing(
        "Use it instead of grep.",
        (
            "query",
            "regex",
            "path",
            "ignore_case",
            "context_lines",
            "output",
            "library",
            "limit",
            "offset",
        ),
    ),
    "ask_code": Listing(
        "Use it first for how something works, who calls X, how A reaches B or where X is set. "
        "When unsure, it lists candidates.",
        ("budget", "library"),
    ),
    "investigate": Listing(arguments=("question", "mode", "target")),
    "get_symbol_context": Listing(
        "Use it before changing one, instead of reading its file.", ("verbosity",)
    ),
    "find_references": Listing(
        "It follows imports and types, so namesakes are left out. Uncertain ones are marked.",
        ("kinds", "path", "exclude_tests", "limit", "offset"),
    ),
    "hydrate_symbols": Listing("Use it to read search hits in full. An id is path::Name.", ()),
    "get_file_symbols": Listing(
        "It gives signatures and line ranges for far fewer tokens than the file.", ()
    ),
    "get_repo_map": Listing("Call it first in a repository that is new to you."),
}


@dataclass(frozen=True)
class Selection:
    operations: tuple[Operation, ...]
    has_runner: bool

    def reaches(self, operation: Operation) -> bool:
        """Whether an agent that sees only the listed tools can run it."""
        return operation in self.operations or (self.has_runner and not operation.writes)

    @property
    def unlisted(self) -> list[Operation]:
        """The read-only operations that have no tool of their own."""
        return [o for o in all_operations() if not o.writes and o not in self.operations]


@dataclass(frozen=True)
class ToolSpelling(Spelling):
    """Hints name a tool, or the way to an operation that has none."""

    catalogue = f"The tool list has the main ones, and `{RUNNER}` with no arguments the rest."
    selection: Selection

    def call(self, operation: str, arguments: Mapping[str, object]) -> str:
        if self.selection.has_runner and find_operation(operation) in self.selection.unlisted:
            return super().call(RUNNER, {"operation": operation, **arguments})
        return super().call(operation, arguments)


def select(text: str | None) -> Selection:
    """The tools named by a comma-separated list of groups, operations, `default` and `all`."""
    known = {each.name: each for each in all_operations()}
    meanings = {name: [name] for name in (*known, RUNNER)}
    meanings |= {group: [n for n, o in known.items() if o.group == group] for group in GROUPS}
    meanings["default"] = [*(name for name in DEFAULT_TOOLS if name in known), RUNNER]
    meanings["all"] = [name for name, each in known.items() if each.group != EDIT_GROUP]
    chosen: dict[str, None] = {}
    for word in split_names(text or "") or ["default"]:
        if word not in meanings:
            raise unknown_name("tool or group", word, meanings)
        chosen |= dict.fromkeys(meanings[word])
    return Selection(tuple(known[name] for name in chosen if name != RUNNER), RUNNER in chosen)
