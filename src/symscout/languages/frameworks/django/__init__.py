"""Django."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework(
    "django", routes=RouteQuery("python", r"django\.(?:conf\.)?urls", keeps_slash=True)
)
