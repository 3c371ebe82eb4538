"""A view gathers what a page shows in one request. Those about code are in `*_views.py`."""

from typing import Any, TypeVar

from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.base import Request, Result
from symscout.operations.framework.dispatch import check_lengths, dispatch
from symscout.operations.repositories.index import GetIndexStats
from symscout.storage.registrations import Registration

RequestT = TypeVar("RequestT", bound=Request[Result])


def stats(scope: RequestScope, repo: Registration | None, arguments: dict[str, Any]) -> Result:
    return dispatch(scope, GetIndexStats(**arguments), repo.root if repo else None).result


def checked(scope: RequestScope, request: RequestT) -> RequestT:
    check_lengths(request, scope.preferences.settings(None).max_query_chars)
    return request
