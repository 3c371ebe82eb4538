"""Ktor."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework("ktor", routes=RouteQuery("kotlin", r"io\.ktor\.(?:server\.)?routing"))
