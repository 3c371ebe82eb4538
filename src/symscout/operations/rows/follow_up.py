"""A call that a reply suggests, for what it left out."""

import shlex
from typing import Self

from symscout.operations.framework.base import Model, Request, Result
from symscout.operations.framework.registry import operation_of
from symscout.operations.framework.text import Line, faint


class FollowUp(Model):
    # What this call would return.
    why: str
    operation: str
    arguments: dict[str, str | int | float | bool | list[str]]

    @classmethod
    def of(cls, why: str, request: Request[Result]) -> Self:
        arguments = request.model_dump(mode="json", exclude_unset=True)
        return cls(why=why, operation=operation_of(request).name, arguments=arguments)

    def line(self) -> Line:
        words = [self.operation]
        for name, value in self.arguments.items():
            text = ",".join(value) if isinstance(value, list) else str(value)
            words += [f"--{name.replace('_', '-')}", *[text] * (value is not True)]
        return [faint(f"  {self.why}: "), shlex.join(words)]
