"""Mockito, whose calls give back the mock that they are passed."""

from symscout.core.edges import Reason
from symscout.languages.frameworks.spec import Framework, ReferenceQuery

FRAMEWORK = Framework(
    "mockito", references=(ReferenceQuery(("java",), r"org\.mockito", Reason.MOCKITO),)
)
