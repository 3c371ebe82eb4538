"""FastAPI."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework(
    "fastapi",
    routes=RouteQuery(
        "python", r"fastapi\b(?:(?<=from fastapi)|(?<=import fastapi))", keeps_slash=True
    ),
)
