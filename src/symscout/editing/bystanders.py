"""Check that an edit leaves the rest of its file as it was."""

from collections import Counter
from collections.abc import Callable, Sequence

from symscout.core.errors import unsafe_edit
from symscout.core.symbols import Kind
from symscout.editing.document import Revision
from symscout.languages.inspection.extents import Located
from symscout.workspace.context import Context


def check_bystanders(
    context: Context,
    revision: Revision,
    claims: Sequence[Located],
    located: Callable[[str, str], list[Located]],
) -> None:
    path = revision.document.path
    before = located(path, revision.document.text)
    had = Counter(each.definition.qualified_name for each in before)
    after = located(path, revision.text)
    has = Counter(each.definition.qualified_name for each in after)
    for each in before:
        name = each.definition.qualified_name
        if name not in has and not any(c is each or c.holds(each) for c in claims):
            hint = "Nothing is changed. If it shares a declaration with the symbol, use `edit`."
            raise unsafe_edit(f"The edit would also remove or move {path}::{name}.", hint)
    for name, kind in {
        each.definition.qualified_name: each.definition.kind for each in after
    }.items():
        if has[name] > had[name] and had[name] == 1:
            if kind is Kind.KEY and revision.document.language != "toml":
                raise unsafe_edit(f"{path} has the key {name} already.", "Nothing is changed.")
            context.warn(f"{path} would define {name} more than once.")
