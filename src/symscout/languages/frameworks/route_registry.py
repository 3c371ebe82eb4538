"""The frameworks that have routes, and the queries to run on a file."""

from symscout.languages.frameworks.registry import FRAMEWORKS, compiled_clue
from symscout.languages.frameworks.spec import Framework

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
        and compiled_clue(query.clue).search(data)
    ]


def may_use_outside_router(data: bytes, language: str) -> bool:
    return any(compiled_clue(clue).search(data) for clue in _OUTSIDE_ROUTER_CLUES.get(language, ()))
