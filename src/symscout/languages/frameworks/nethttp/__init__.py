"""Go's net/http."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework(
    "net/http", routes=RouteQuery("go", r"\.Handle(?:Func)?\(|ServeMux", keeps_slash=True)
)
