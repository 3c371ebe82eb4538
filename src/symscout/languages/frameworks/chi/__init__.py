"""chi."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework("chi", routes=RouteQuery("go", r"go-chi/chi"))
