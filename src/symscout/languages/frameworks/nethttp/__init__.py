"""Go's net/http."""

from symscout.languages.frameworks.client_spec import HttpClient, RequestCall
from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework(
    "net/http",
    routes=RouteQuery("go", r"\.Handle(?:Func)?\(|ServeMux", keeps_slash=True),
    client=HttpClient(
        "go",
        (
            RequestCall("(?P<verb>Get|Head|Post)(?:Form)?"),
            RequestCall("NewRequest", 1, 0),
            RequestCall("NewRequestWithContext", 2, 1),
        ),
        module=r"http|httptest|http\.DefaultClient",
        types=r"http\.Client",
    ),
)
