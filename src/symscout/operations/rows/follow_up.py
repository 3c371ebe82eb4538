"""A call that a reply suggests, for what it left out."""

from typing import Self

from symscout.core import hints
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
        return [faint(f"  {self.why}: "), hints.spelling().call(self.operation, self.arguments)]
