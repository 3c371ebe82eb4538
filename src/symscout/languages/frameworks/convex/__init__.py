"""Convex."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework("convex", routes=RouteQuery("javascript", r"_generated/server|convex/server"))
