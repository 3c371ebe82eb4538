"""ky and got."""

from symscout.core.http import VERBS
from symscout.languages.frameworks.client_spec import HttpClient, RequestCall
from symscout.languages.frameworks.spec import Framework

FRAMEWORK = Framework(
    "ky",
    client=HttpClient(
        "javascript",
        (RequestCall(f"(?P<verb>{VERBS})"), RequestCall("")),
        module="ky|got",
        makers=r"(?:ky|got)\.(?:create|extend)",
        types="KyInstance",
        chained="extend",
        base="prefixUrl|prefix|baseUrl",
    ),
)
