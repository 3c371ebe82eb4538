""".NET's HttpClient."""

from symscout.core.http import VERBS
from symscout.languages.frameworks.client_spec import HttpClient, RequestCall
from symscout.languages.frameworks.spec import Framework

FRAMEWORK = Framework(
    "HttpClient",
    client=HttpClient(
        "csharp",
        (
            RequestCall(f"(?P<verb>(?i:{VERBS}))(?:FromJson|AsJson|String|Stream|ByteArray)?Async"),
            RequestCall("HttpRequestMessage", 1, 0),
        ),
        functions="HttpRequestMessage",
        makers=r"HttpClient|.*\.CreateClient",
        types="HttpClient",
        base="BaseAddress",
    ),
)
