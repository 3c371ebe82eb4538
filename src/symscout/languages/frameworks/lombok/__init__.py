"""Lombok, whose annotations give fields their getters and setters."""

from symscout.core.edges import Reason
from symscout.languages.frameworks.spec import Framework, ReferenceQuery

FRAMEWORK = Framework("lombok", references=(ReferenceQuery(("java",), r"lombok\.", Reason.LOMBOK),))
