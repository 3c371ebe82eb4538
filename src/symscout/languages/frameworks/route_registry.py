"""The frameworks that have routes, and the queries to run on a file."""

from functools import cache

from symscout.languages.frameworks.registry import FRAMEWORKS, compiled_clue
from symscout.languages.frameworks.spec import RouteQuery

ROUTE_QUERIES = {framework.name: framework.routes for framework in FRAMEWORKS if framework.routes}

# A file may add to a router that it imports or is passed, and never name the framework.
_OUTSIDE_ROUTER_CLUES = {
    "javascript": (
        r"\.(?:get|post|put|patch|delete|all|use|route|register)\(\s*"
        r"(?:['\"`]/|`\$\{|(?i:[\w.]*(?:path|route|prefix))[\w.]* ?[,+])",
    ),
    "python": (
        r"@[\w.]+\.(?:route|get|post|put|patch|delete|websocket)\(\s*(?:f?['\"][/'\"{]|\w)",
        r"\.(?:include_router|register_blueprint|add_url_rule)\(",
    ),
}


def query_language(language: str) -> str:
    return "javascript" if language == "typescript" else language


def may_have_routes(data: bytes, language: str) -> bool:
    """Most files have none, and one search for all the clues shows that."""
    clue = _any_clue(language)
    return bool(clue and compiled_clue(clue).search(data))


def route_query_files(data: bytes, language: str) -> dict[str, str]:
    """The frameworks whose routes a file may declare, each with the path of its query."""
    return {
        framework.name: f"{framework.folder}/{name}.scm"
        for framework in FRAMEWORKS
        if (query := framework.routes)
        and _reads(query, language)
        and compiled_clue(query.clue).search(data)
        for name in ["routes" if language == query.language else f"routes.{language}"]
    }


def _reads(query: RouteQuery, language: str) -> bool:
    return language == query.language or language in query.other_languages


@cache
def _any_clue(language: str) -> str:
    clues = [query.clue for query in ROUTE_QUERIES.values() if _reads(query, language)]
    return "|".join(f"(?:{clue})" for clue in (*clues, *_OUTSIDE_ROUTER_CLUES.get(language, ())))
