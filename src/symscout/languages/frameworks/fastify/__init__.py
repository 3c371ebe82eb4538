"""Fastify."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework("fastify", routes=RouteQuery("javascript", r"[Ff]astify"))
