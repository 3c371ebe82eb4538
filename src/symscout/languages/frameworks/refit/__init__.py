"""Refit."""

from symscout.languages.frameworks.client_spec import HttpClient, RequestCall
from symscout.languages.frameworks.spec import Framework

FRAMEWORK = Framework(
    "refit",
    client=HttpClient(
        "csharp",
        (RequestCall("(?P<verb>Get|Post|Put|Patch|Delete|Head)"),),
        annotations="Get|Post|Put|Patch|Delete|Head",
    ),
)
