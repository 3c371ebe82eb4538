"""Answer a question from the library, or the repository, that has the best match for it."""

from collections.abc import Callable, Iterator

from symscout.core.filters import Filter
from symscout.multirepo.libraries.searching.scope import IndexedLibrary, SearchScope
from symscout.multirepo.multi_repo_search import MultiRepoSearch
from symscout.operations.answer.packer import A, Packer
from symscout.operations.answer.question_router import QuestionRouter
from symscout.operations.framework.registry import find_operation
from symscout.operations.rows.follow_up import FollowUp
from symscout.operations.rows.graph import name_in
from symscout.operations.search.grep import SearchText
from symscout.search.pipeline import read_query
from symscout.search.questions import QuestionKind, parse_question
from symscout.storage.registrations import Registration
from symscout.view.context import Context

# Whoever asks these about a library, and includes the repository, means the repository's uses.
ABOUT_USES = (QuestionKind.CALLERS, QuestionKind.IMPACT, QuestionKind.TESTS)


def answer_from_libraries(
    scope: SearchScope, question: str, packer_of: Callable[[Context], Packer], result: type[A]
) -> A:
    def answer(context: Context, library: str = "") -> A:
        packer = packer_of(context)
        QuestionRouter(packer, question, None, "", None).answer()
        if library:
            packer.follow_ups = [new for old in packer.follow_ups for new in _within(library, old)]
        return packer.answer(result)

    parsed = parse_question(read_query(question).text)
    if scope.includes_repository and parsed.kind in ABOUT_USES:
        scope.warn("Only this repository's uses are listed, and not those in libraries.")
        return scope.answer_with_libraries(answer)
    is_named = parsed.subject and parsed.kind is not QuestionKind.EXPLANATION
    place = _best_place(scope, parsed.subject if is_named else question)
    library = place.name if isinstance(place, IndexedLibrary) else ""
    if len(scope.places) > 1:
        scope.warn(f"This is from {library or 'the repository'} alone, which has the best match.")
    return scope.answer(place.root, lambda context: answer(context, library))


def _best_place(scope: SearchScope, text: str) -> Registration:
    if len(scope.places) == 1:
        return scope.places[0]
    search = MultiRepoSearch(
        scope.request_scope, read_query(text), "hybrid", lambda *_: Filter(), 1
    )
    best, _ = search.run(
        scope.places, lambda scores: (range(len(scores))[:1], 1), lambda _, hits, __: list(hits)
    )
    return best[0][0] if best else scope.places[0]


def _within(library: str, follow_up: FollowUp) -> Iterator[FollowUp]:
    """A call that gives the same when it is made from the repository, if there is one."""
    operation, arguments = find_operation(follow_up.operation), follow_up.arguments
    if operation.in_libraries:
        yield follow_up.model_copy(update={"arguments": {**arguments, "library": [library]}})
    elif operation.sees_libraries and (
        operation.group == "read" or arguments.get("direction") == "callees"
    ):
        yield follow_up
    elif "::" in (symbol := str(arguments.get("symbol", ""))):
        # The graph that a repository sees has only its own uses of a library's symbol.
        name = name_in(symbol).rpartition(".")[2].partition("#")[0]
        request = SearchText(query=[name], whole_words=True, library=[library])
        yield FollowUp.of(f"{follow_up.why}, among the lines with its name", request)
