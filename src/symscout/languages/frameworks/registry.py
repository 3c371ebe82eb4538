"""The frameworks that are recognised, and which files may use each."""

import re
from functools import cache
from importlib import import_module
from pathlib import Path

from symscout.languages.frameworks.spec import Framework, ReferenceQuery

_FOLDERS = sorted(path.parent.name for path in Path(__file__).parent.glob("*/__init__.py"))
FRAMEWORKS: tuple[Framework, ...] = tuple(
    import_module(f"{__package__}.{folder}").FRAMEWORK for folder in _FOLDERS
)
ROUTING_FRAMEWORKS = frozenset(framework.name for framework in FRAMEWORKS if framework.routes)
KEEPS_SLASH = frozenset(f.name for f in FRAMEWORKS if f.routes and f.routes.keeps_slash)

# A file may add to a router that it imports or is passed, and never name the framework.
_OUTSIDE_ROUTER_CLUES = {
    "javascript": (r"\.(?:get|post|put|patch|delete|all|use|route|register)\(\s*['\"`]/",),
    "python": (
        r"@[\w.]+\.(?:route|get|post|put|patch|delete|websocket)\(\s*['\"][/'\"]",
        r"\.(?:include_router|register_blueprint|add_url_rule)\(",
    ),
}


def query_language(language: str) -> str:
    return "javascript" if language == "typescript" else language


def routing_frameworks(data: bytes, language: str) -> list[Framework]:
    """Those whose routes a file may declare."""
    return [
        framework
        for framework in FRAMEWORKS
        if (query := framework.routes)
        and query.language == language
        and _compiled(query.clue).search(data)
    ]


def reference_queries(data: bytes, grammar: str) -> list[tuple[Framework, ReferenceQuery]]:
    """Those that may match in a file."""
    return [
        (framework, query)
        for framework in FRAMEWORKS
        for query in framework.references
        if grammar in query.grammars and _compiled(query.clue).search(data)
    ]


def may_use_outside_router(data: bytes, language: str) -> bool:
    return any(_compiled(clue).search(data) for clue in _OUTSIDE_ROUTER_CLUES.get(language, ()))


@cache
def _compiled(clue: str) -> re.Pattern[bytes]:
    return re.compile(clue.encode())
