"""Where the name of a definition that is gone is still written."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from symscout.core.symbols import LABELS, Kind
from symscout.graph.mentions import Mention, Mentions
from symscout.history.symbol_changes import Part
from symscout.languages.registry import SEMANTICS, spec_for
from symscout.workspace.context import Context


def leftovers(context: Context, gone: Sequence[Part]) -> Iterator[tuple[Part, Mention]]:
    """No edge leads to what is gone, so these are words that resolve to nothing else."""
    index = context.index
    gone = [part for part in gone if _could_be_used(part)]
    names = {part.definition.name for part in gone}
    if not names:
        return
    paths = {index.files_by_id[file].path for file in index.graph.files_mentioning(names)}
    paths |= {file.path for file in index.indexed_files} & {part.path for part in gone}
    mentions = Mentions(index, lambda path: context.text(path) if path in paths else "", names)
    for part in gone:
        for mention in mentions.named(part.definition.name):
            if not mention.targets and _may_mean(context, part, mention):
                yield part, mention


def _could_be_used(part: Part) -> bool:
    kind = part.definition.kind
    return not (part.is_local or kind in LABELS or kind in (Kind.TEST, Kind.CONSTRUCTOR))


def _may_mean(context: Context, part: Part, mention: Mention) -> bool:
    """A common word counts only in a file that could have reached the definition."""
    spec, ours = spec_for(part.path), SEMANTICS.get(context.index.files[mention.path].language)
    if not (spec and spec.semantics and ours and spec.semantics.family == ours.family):
        return False
    name, lines = part.definition.name, context.lines(mention.path)
    holder = part.definition.qualified_name.removesuffix(name).rstrip(".").rpartition(".")[2]
    is_member = re.search(rf"(?:\.|->|::){re.escape(name)}\b", lines[mention.line - 1])
    if holder and not (is_member or ours.implicit_self):
        return False
    folder = posixpath.dirname(part.path)
    if folder == posixpath.dirname(mention.path):
        return True
    stem = posixpath.basename(part.path).partition(".")[0]
    homes = [holder] if holder else [posixpath.basename(folder), stem]
    return any(home in line for home in filter(None, homes) for line in lines)
