"""XMLHttpRequest."""

from symscout.languages.frameworks.client_spec import HttpClient, RequestCall
from symscout.languages.frameworks.spec import Framework

FRAMEWORK = Framework(
    "xhr", client=HttpClient("javascript", (RequestCall("open", 1, 0),), makers="XMLHttpRequest")
)
