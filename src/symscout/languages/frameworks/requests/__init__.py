"""Requests, HTTPX and aiohttp, which are called alike."""

from symscout.core.http import VERBS
from symscout.languages.frameworks.client_spec import HttpClient, RequestCall
from symscout.languages.frameworks.spec import Framework

FRAMEWORK = Framework(
    "requests",
    client=HttpClient(
        "python",
        (RequestCall(f"(?P<verb>{VERBS})"), RequestCall("request|stream|build_request", 1, 0)),
        module="requests|httpx",
        makers=r"requests\.[sS]ession|httpx\.(?:Async)?Client|AsyncClient|(?:aiohttp\.)?ClientSession",
        types=r"requests\.Session|httpx\.(?:Async)?Client|AsyncClient|(?:aiohttp\.)?ClientSession",
        base="base_url",
    ),
)
