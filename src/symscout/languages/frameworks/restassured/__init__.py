"""REST Assured."""

from symscout.core.http import VERBS
from symscout.languages.frameworks.client_spec import HttpClient, RequestCall
from symscout.languages.frameworks.spec import Framework

FRAMEWORK = Framework(
    "rest-assured",
    client=HttpClient(
        "java",
        (RequestCall(f"(?P<verb>{VERBS})"),),
        module=r"RestAssured\w*",
        makers=r"(?:RestAssured\w*\.)?given",
        chained=rf"(?!(?:{VERBS})$)\w+",
        is_for_tests=True,
    ),
)
