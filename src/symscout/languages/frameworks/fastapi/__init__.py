"""FastAPI."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework(
    "fastapi",
    routes=RouteQuery("python", r"(?:from|import) fastapi\b", keeps_slash=True),
)
