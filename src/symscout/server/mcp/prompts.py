"""Prompts: a task, and the operations that do it, in order."""

from collections.abc import Mapping
from typing import NamedTuple

from mcp_types import GetPromptResult, Prompt, PromptArgument, PromptMessage, TextContent

from symscout.core.errors import invalid_argument, unknown_name
from symscout.operations.framework.registry import find_operation
from symscout.server.mcp.selection import RUNNER, Selection


class Plan(NamedTuple):
    description: str
    argument: str
    argument_description: str
    # What the task is about when the argument is left out; None if it is required.
    fallback: str | None
    task: str
    # Each is an operation, and what it is used for.
    steps: Mapping[str, str]
    outcome: str


PROMPTS = {
    "review": Plan(
        "Review a change together with the code that depends on it.",
        "target",
        "The files, symbols or commits to review; by default the uncommitted change.",
        "the uncommitted change",
        "Review this",
        {
            "analyze_change_impact": "list the changed symbols, callers at risk and tests to run",
            "get_symbol_context": "read each changed symbol beside its callers and callees",
            "find_tests_for_symbol": "find which of them have no test",
            "predict_impact": "look for files that usually change with these, and have not",
            "find_similar_code": "look for code that it repeats, or that needs the same change",
        },
        "Report the faults, gravest first.",
    ),
    "architecture": Plan(
        "Explain how the repository, or a part of it, is put together.",
        "focus",
        "A folder or a subject; by default the whole repository.",
        "the whole repository",
        "Explain the architecture of this",
        {
            "get_repo_map": "see the main files and symbols; pass any part as its focus",
            "get_communities": "see the parts, and the call chains from the entry points",
            "explore_dependency_graph": "see what each folder depends on, and any cycles",
            "search_framework_patterns": "find the routes by which requests come in",
            "summarize_file": "look into the files that most others depend on",
            "get_call_hierarchy": "follow one typical request from its entry point",
        },
        "Give each part's job, the main flow, and where a newcomer should start reading.",
    ),
    "triage": Plan(
        "Find the cause of a bug from its report.",
        "report",
        "The bug report, error message or stack trace.",
        None,
        "Find the cause of this",
        {
            "search_code": "pass the whole report as the query",
            "search_text": "find where any quoted message is produced",
            "get_symbol_context": "read each suspect beside its callers",
            "trace_data_flow": "follow a wrong value back to where it is written",
            "diff_symbols": "if it once worked, see what has changed since that ref or date",
            "get_blame": "find the commits that last changed the faulty lines",
            "find_tests_for_symbol": "find where a test for the fix belongs",
        },
        "Give the likeliest cause, the evidence for it, and the smallest fix.",
    ),
}


def list_prompts() -> list[Prompt]:
    return [
        Prompt(name=name, description=plan.description, arguments=[_argument(plan)])
        for name, plan in PROMPTS.items()
    ]


def _argument(plan: Plan) -> PromptArgument:
    return PromptArgument(
        name=plan.argument, description=plan.argument_description, required=plan.fallback is None
    )


def get_prompt(name: str, arguments: Mapping[str, str], tools: Selection) -> GetPromptResult:
    """Steps that the client's tools cannot take are left out."""
    if name not in PROMPTS:
        raise unknown_name("prompt", name, PROMPTS)
    plan = PROMPTS[name]
    for unknown in arguments.keys() - {plan.argument}:
        raise unknown_name("argument", unknown, [plan.argument])
    if not (subject := arguments.get(plan.argument) or plan.fallback):
        raise invalid_argument(f"Missing argument {plan.argument!r}.")
    lines = [f"{plan.task}: {subject}", "", "Use symscout:"]
    for step, purpose in plan.steps.items():
        if tools.reaches(operation := find_operation(step)):
            way = "" if operation in tools.operations else f" (through {RUNNER})"
            lines.append(f"- {step}{way}: {purpose}.")
    lines += ["", f"{plan.outcome} Cite path:line for each claim."]
    message = PromptMessage(role="user", content=TextContent(text="\n".join(lines)))
    return GetPromptResult(description=plan.description, messages=[message])
