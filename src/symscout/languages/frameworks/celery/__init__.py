"""Celery."""

from symscout.core.edges import Reason
from symscout.languages.frameworks.spec import Framework, ReferenceQuery

_CLUE = r"\.(?:delay(?:_on_commit)?|apply_async(?:_on_commit)?|si?)\("

FRAMEWORK = Framework("celery", references=(ReferenceQuery(("python",), _CLUE, Reason.CELERY),))
