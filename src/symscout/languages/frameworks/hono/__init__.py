"""Hono."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework("hono", routes=RouteQuery("javascript", r"['\"/@]hono['\"/]"))
