"""SuperTest."""

from symscout.core.http import VERBS
from symscout.languages.frameworks.client_spec import HttpClient, RequestCall
from symscout.languages.frameworks.spec import Framework

FRAMEWORK = Framework(
    "supertest",
    client=HttpClient(
        "javascript",
        (RequestCall(f"(?P<verb>{VERBS}|del)"),),
        makers=r"(?:request|supertest)(?:\.agent)?",
        is_for_tests=True,
    ),
)
