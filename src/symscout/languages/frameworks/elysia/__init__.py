"""Elysia."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework("elysia", routes=RouteQuery("javascript", r"elysia['\"]"))
