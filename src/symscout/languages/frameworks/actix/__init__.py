"""Actix."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework("actix", routes=RouteQuery("rust", r"actix_web", keeps_slash=True))
