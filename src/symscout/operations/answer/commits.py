"""Answer "why" and "when" with the commit that made the deciding lines."""

import re
from collections.abc import Mapping, Sequence

from symscout.core.deadline import Deadline
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.history.line_history import LineCommit, line_history
from symscout.history.process import HistoryError
from symscout.history.repository import Repository, locate
from symscout.operations.answer.evidence import DecidingCommit
from symscout.operations.answer.packer import Packer
from symscout.operations.framework.text import clipped, place, to_text
from symscout.operations.history.blame import GetBlame
from symscout.search.questions import HistoryQuestion
from symscout.search.snippets import best_matching_lines
from symscout.search.vocabulary import rarity_in
from symscout.view.notebooks import has_lines_of_file

# The answer stands without a commit, so a long history must not hold it up.
_MOST_SECONDS = 5
_LONGEST_BODY = 300
_TRAILER = re.compile(r"(?im)^[a-z-]+-(?:by|id): .*")
# A later commit is preferred to the first only if its message has this share of the question.
_LEAST_COVER = 0.3


def add_commit(
    packer: Packer,
    asked: HistoryQuestion,
    rarity: Mapping[str, float],
    path: str,
    lines: Sequence[int],
) -> None:
    """Nothing is added where the lines have no history."""
    context = packer.context
    if not has_lines_of_file(context, path):
        return
    (key_line,) = best_matching_lines(context.lines(path), lines, rarity, 1)
    cite = place(path, lines[0], lines[-1]).text
    root, inner_path = locate(context.root, path)
    try:
        repository = Repository(root, Deadline(_MOST_SECONDS, within=context.deadline))
        history = line_history(repository, inner_path, lines[0], lines[-1], key_line)
    except HistoryError:
        return
    except SymscoutError as error:
        if error.code is not ErrorCode.TIMEOUT:
            raise
        packer.note_missing("the commit that made these lines, which took too long to find")
        packer.follow("their commits", GetBlame(symbol=cite))
        return
    # The lines are the index's, so the file that git read must still be the indexed one.
    context.text(path)
    if history:
        chosen, reason = _chosen(history, asked, rarity)
        body = clipped(_TRAILER.sub("", chosen.body), _LONGEST_BODY)
        commit = DecidingCommit.of(chosen.commit, body=body, cite=cite, reason=reason)
        packer.commits.append(commit)
        packer.room -= len(to_text(commit.lines()))


def _chosen(
    history: list[LineCommit], asked: HistoryQuestion, rarity: Mapping[str, float]
) -> tuple[LineCommit, str]:
    """The last commit to touch a line often only reformats it, so its message has to earn it."""

    def cover(each: LineCommit) -> float:
        return rarity_in(f"{each.commit.subject} {each.body[:_LONGEST_BODY]}", rarity)

    if asked.wants_latest:
        return history[0], "last changed"
    first = next((each for each in history if each.is_origin), None)
    best = max(reversed(history), key=cover)
    if first and (cover(best) < _LEAST_COVER or cover(best) <= cover(first)):
        return first, "added"
    return best, "changed"
