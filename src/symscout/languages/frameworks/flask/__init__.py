"""Flask."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework(
    "flask",
    routes=RouteQuery("python", r"(?:from|import) flask", keeps_slash=True),
)
