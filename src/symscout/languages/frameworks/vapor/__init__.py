"""Vapor."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework("vapor", routes=RouteQuery("swift", r"import Vapor"))
