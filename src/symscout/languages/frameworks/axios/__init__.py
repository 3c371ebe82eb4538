"""axios."""

from symscout.core.http import VERBS
from symscout.languages.frameworks.client_spec import HttpClient, RequestCall
from symscout.languages.frameworks.spec import Framework

FRAMEWORK = Framework(
    "axios",
    client=HttpClient(
        "javascript",
        (RequestCall(f"(?P<verb>{VERBS})(?:Form)?"), RequestCall("request|")),
        module="[aA]xios",
        makers=r"[aA]xios\.create",
        types="AxiosInstance",
        base="baseURL",
    ),
)
