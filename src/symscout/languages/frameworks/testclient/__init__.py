"""The test clients of FastAPI, Flask and Django."""

from symscout.core.http import VERBS
from symscout.languages.frameworks.client_spec import HttpClient, RequestCall
from symscout.languages.frameworks.spec import Framework

FRAMEWORK = Framework(
    "test-client",
    client=HttpClient(
        "python",
        (
            RequestCall(f"(?P<verb>{VERBS})"),
            RequestCall("request|generic|stream", 1, 0),
            RequestCall("open"),
        ),
        makers=r"TestClient|APIClient|.*\.test_client",
        types="TestClient|APIClient|FlaskClient",
        is_for_tests=True,
    ),
)
