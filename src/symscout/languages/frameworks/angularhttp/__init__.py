"""Angular's HttpClient."""

from symscout.core.http import VERBS
from symscout.languages.frameworks.client_spec import HttpClient, RequestCall
from symscout.languages.frameworks.spec import Framework

FRAMEWORK = Framework(
    "angular-http",
    client=HttpClient(
        "javascript",
        (RequestCall(f"(?P<verb>{VERBS})"), RequestCall("request", 1, 0)),
        types="HttpClient",
    ),
)
