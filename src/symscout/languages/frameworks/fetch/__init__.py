"""The Fetch API, and the functions that are called as it is."""

from symscout.languages.frameworks.client_spec import HttpClient, RequestCall
from symscout.languages.frameworks.spec import Framework

_FUNCTIONS = r"[$o]?fetch|use(?:Lazy)?Fetch|Request|EventSource"

FRAMEWORK = Framework(
    "fetch",
    client=HttpClient(
        "javascript",
        (RequestCall(_FUNCTIONS),),
        functions=_FUNCTIONS,
        module="window|globalThis",
    ),
)
