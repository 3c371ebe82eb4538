"""Express."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework("express", routes=RouteQuery("javascript", r"express(?:['\"(]|\.Router)"))
