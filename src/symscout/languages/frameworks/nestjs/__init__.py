"""NestJS."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework("nestjs", routes=RouteQuery("javascript", r"@nestjs/"))
