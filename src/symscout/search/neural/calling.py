"""Call a model for a request. One that is not ready costs a warning, never the answer."""

from collections.abc import Callable
from typing import TypeVar

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.models import default_model
from symscout.models.model_cache import ModelLease
from symscout.view.context import Context

M = TypeVar("M")
T = TypeVar("T")

# How long after its download began a request to the daemon still waits for the default model.
_DOWNLOAD_SECONDS = 10
_POLL_SECONDS = 0.05


def call_model(
    context: Context,
    lease: ModelLease[M],
    what: str,
    ask: Callable[[M], T],
    *,
    must_wait: bool = False,
) -> T | None:
    """In the daemon, a chosen model is waited for only with `must_wait`, for it may be large."""
    must_wait |= context.services.waits_for_models
    if lease.choice.is_default:
        if not wait_for_default(context, lease, must_wait=must_wait):
            return None
    elif lease.is_loading and not must_wait:
        context.warn(f"This is without {what}, which is still loading.")
        return None
    try:
        with lease.use(context.deadline) as model:
            return ask(model)
    except default_model.NotDownloadedError:
        return None
    except SymscoutError as error:
        if error.code is not ErrorCode.MODEL_UNAVAILABLE:
            raise
        context.warn(f"This is without {what}. {error}")
        return None


def wait_for_default(context: Context, lease: ModelLease[M], *, must_wait: bool) -> bool:
    """False if the answer is to do without it."""
    folder, listener = lease.choice.folder, context.services.indexer.progress.listener
    download = default_model.downloads[folder]
    while lease.is_loading and (must_wait or not _is_slow(lease)):
        context.deadline.check()
        if listener:
            listener(download.done >> 20, download.total >> 20, "Downloading the model (MiB)")
        lease.join(_POLL_SECONDS)
    if listener:
        listener(0, 0)
    for notice in download.take_notices():
        context.warn(notice)
    if lease.is_loading and download.total:
        share = f"{download.done / download.total:.0%}"
        context.warn(f"This is without the transformer, whose download is at {share}.")
    return not lease.is_loading


def _is_slow(lease: ModelLease[M]) -> bool:
    choice = lease.choice
    if default_model.is_at_hand(choice):
        return False
    return lease.age > _DOWNLOAD_SECONDS or bool(default_model.failures(choice.folder))
