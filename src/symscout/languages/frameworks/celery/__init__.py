"""Celery."""

from symscout.core.edges import Reason
from symscout.languages.frameworks.spec import Framework, ReferenceQuery

_QUEUED = r"\.(?:delay|apply_async|si?\(|(?:signature|subtask|starmap|chunks|send_task)\()"
_NAMED = r"task(?:['\"]:|=) *['\"]|celery|tasks import|import tasks"

FRAMEWORK = Framework(
    "celery", references=(ReferenceQuery(("python",), f"{_QUEUED}|{_NAMED}", Reason.CELERY),)
)
