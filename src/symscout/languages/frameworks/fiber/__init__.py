"""Fiber."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework("fiber", routes=RouteQuery("go", r"gofiber/fiber"))
