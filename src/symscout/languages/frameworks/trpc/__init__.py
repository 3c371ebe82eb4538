"""tRPC."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework(
    "trpc",
    routes=RouteQuery("javascript", r"@trpc/server|trpc['\"]|rocedure\s*\.(?:input|query|mutat)"),
)
