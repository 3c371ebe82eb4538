"""Axum."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework("axum", routes=RouteQuery("rust", r"axum"))
