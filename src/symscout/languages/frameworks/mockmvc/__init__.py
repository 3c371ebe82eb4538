"""Spring's MockMvc."""

from symscout.core.http import VERBS
from symscout.languages.frameworks.client_spec import HttpClient, RequestCall
from symscout.languages.frameworks.spec import Framework

FRAMEWORK = Framework(
    "mockmvc",
    client=HttpClient(
        "java",
        (RequestCall(f"(?P<verb>{VERBS})"),),
        module="MockMvcRequestBuilders",
        functions=VERBS,
        is_for_tests=True,
    ),
)
