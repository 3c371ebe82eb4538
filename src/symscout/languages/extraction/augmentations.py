"""Read the interfaces in `declare module "web" { ... }` as additions to that module's own."""

from collections.abc import Iterable

from symscout.core import expressions as x
from symscout.core.facts import Alias, Declaration, Extension
from symscout.core.symbols import Kind


def augmentations(aliases: Iterable[Alias], declarations: Iterable[Declaration]) -> list[Extension]:
    """Such a block is known by importing all the names of the module that it is named after."""
    augmented = {a.scope for a in aliases if not a.name and a.target == (x.MODULE, a.scope)}
    found = []
    for each in declarations if augmented else ():
        steps = each.qualified_name.split(".") if each.kind is Kind.INTERFACE else []
        for cut in range(1, len(steps)):
            if (module := ".".join(steps[:cut])) in augmented:
                target: x.Expr = (x.MODULE, module)
                for step in steps[cut:]:
                    target = (x.MEMBER, target, step, x.WANT_TYPE)
                found.append(Extension(each.qualified_name, target, each.bases))
    return found
