"""Sinatra."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework(
    "sinatra",
    routes=RouteQuery("ruby", r"[Ss]inatra|\n *(?:get|post|put|delete)[ (]+['\"]/.* do\b"),
)
