"""Spring."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework(
    "spring", routes=RouteQuery("java", r"springframework\.(?:web|messaging)", keeps_slash=True)
)
