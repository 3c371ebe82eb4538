"""The web frameworks that are recognised, and which files may use each."""

import re
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Framework:
    name: str
    # Names the query that all the frameworks of a language share.
    language: str
    # A regular expression. A file in which it is not found is not searched for routes.
    # One that starts with plain text is sought ten times as fast.
    clue: str
    # Whether "/" under "/users" is "/users/", and not "/users".
    keeps_slash: bool = False

    @property
    def query(self) -> str:
        return f"{re.sub('[^a-z]', '', self.name)}.scm"


FRAMEWORKS = (
    Framework("express", "javascript", r"express(?:['\"(]|\.Router)"),
    Framework("hono", "javascript", r"['\"/@]hono['\"/]"),
    Framework("fastify", "javascript", r"[Ff]astify"),
    Framework("elysia", "javascript", r"elysia['\"]"),
    Framework("nestjs", "javascript", r"@nestjs/"),
    Framework("trpc", "javascript", r"@trpc/server|trpc['\"]|rocedure\s*\.(?:input|query|mutat)"),
    Framework("convex", "javascript", r"_generated/server|convex/server"),
    Framework("socket.io", "javascript", r"socket\.io['\"]|['\"]ws['\"]"),
    Framework(
        "fastapi", "python", r"fastapi\b(?:(?<=from fastapi)|(?<=import fastapi))", keeps_slash=True
    ),
    Framework("flask", "python", r"flask(?:(?<=from flask)|(?<=import flask))", keeps_slash=True),
    Framework("django", "python", r"django\.(?:conf\.)?urls", keeps_slash=True),
    Framework("spring", "java", r"springframework\.(?:web|messaging)", keeps_slash=True),
    Framework("actix", "rust", r"actix_web", keeps_slash=True),
    Framework("axum", "rust", r"axum"),
    Framework("chi", "go", r"go-chi/chi"),
    Framework("gin", "go", r"gin-gonic/gin", keeps_slash=True),
    Framework("net/http", "go", r"\.Handle(?:Func)?\(|ServeMux", keeps_slash=True),
    Framework("rails", "ruby", r"routes\.(?:draw|append|prepend)"),
    Framework("sinatra", "ruby", r"[Ss]inatra|\n *(?:get|post|put|delete)[ (]+['\"]/.* do\b"),
    Framework("ktor", "kotlin", r"io\.ktor\.(?:server\.)?routing"),
    Framework("vapor", "swift", r"import Vapor"),
)
KEEPS_SLASH = frozenset(framework.name for framework in FRAMEWORKS if framework.keeps_slash)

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


def frameworks_in(data: bytes, language: str) -> list[Framework]:
    return [f for f in FRAMEWORKS if f.language == language and _compiled(f.clue).search(data)]


def may_use_outside_router(data: bytes, language: str) -> bool:
    return any(_compiled(clue).search(data) for clue in _OUTSIDE_ROUTER_CLUES.get(language, ()))


@cache
def _compiled(clue: str) -> re.Pattern[bytes]:
    return re.compile(clue.encode())
