"""Gin."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework("gin", routes=RouteQuery("go", r"gin-gonic/gin", keeps_slash=True))
