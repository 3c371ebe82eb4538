"""FastAPI."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework(
    "fastapi",
    routes=RouteQuery("python", r"(?:from|import) fastapi\b|APIRouter\(", keeps_slash=True),
)
