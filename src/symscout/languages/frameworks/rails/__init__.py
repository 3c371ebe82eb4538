"""Rails."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework("rails", routes=RouteQuery("ruby", r"routes\.(?:draw|append|prepend)"))
