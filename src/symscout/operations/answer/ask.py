"""Questions, answered with evidence and a plain statement of what is missing."""

from typing import Any, Literal

from pydantic import Field

from symscout.core.filters import Filter
from symscout.core.symbols import CALLABLES, PASSAGES, Symbol
from symscout.multirepo.libraries.searching.scope import SearchScope
from symscout.operations.answer.calls import add_tree
from symscout.operations.answer.evidence import Answer, Part, Step
from symscout.operations.answer.explanation import explain
from symscout.operations.answer.libraries import ABOUT_USES, answer_from_libraries
from symscout.operations.answer.packer import Packer, StopReason
from symscout.operations.answer.question_router import Mode, QuestionRouter
from symscout.operations.answer.quotes import show
from symscout.operations.answer.reach import add_tests
from symscout.operations.answer.subjects import code_words
from symscout.operations.framework.base import Model, Request
from symscout.operations.framework.budget import allowed_budget
from symscout.operations.framework.library_choice import LibraryChoice
from symscout.operations.framework.registry import operation
from symscout.operations.rows.graph import DEEPEST
from symscout.operations.search.similar import FindSimilarCode, find_similar_code
from symscout.search.questions import QuestionKind, parse_question
from symscout.view.context import Context
from symscout.view.lookup import find_symbol
from symscout.view.remote import read_route

_FOLLOWING_CALLS = (
    QuestionKind.CALLERS,
    QuestionKind.CALLEES,
    QuestionKind.PATH,
    QuestionKind.IMPACT,
    QuestionKind.TESTS,
)
_MOST_EDGES = 200
_MOST_SIMILAR, _LEAST_SIMILARITY = 3, 0.55


def budget_field(default: int) -> Any:
    return Field(default=default, ge=20, le=1_000_000, description="Most tokens in the reply.")


class Budgeted(Model):
    budget: int = budget_field(2000)

    def packer(self, context: Context) -> Packer:
        is_chosen = "budget" in self.model_fields_set
        return Packer(context, allowed_budget(context, self.budget, is_chosen=is_chosen), is_chosen)


class AskCodeResult(Answer):
    pass


class AskCode(Request[AskCodeResult], Budgeted, LibraryChoice):
    question: str = Field(description="In plain words; names and paths may be among them.")

    @property
    def may_cross_repositories(self) -> bool:
        """Only a question that follows calls from a name or a route, and so needs no search."""
        kind, *ends, _ = parse_question(self.question)
        return kind in _FOLLOWING_CALLS and all(" " not in end or read_route(end) for end in ends)

    @property
    def subjects_in_words(self) -> list[str]:
        kind, subject, *_ = parse_question(self.question)
        is_name = code_words(subject) == [subject]
        is_word = kind is QuestionKind.CALLERS and " " not in subject
        return [subject] if kind in ABOUT_USES and (is_name or is_word) else []


def _ask_libraries(scope: SearchScope, request: AskCode) -> AskCodeResult:
    return answer_from_libraries(scope, request.question, request.packer, AskCodeResult)


@operation(
    "ask",
    "answer",
    main="question",
    in_libraries=_ask_libraries,
    sees_repositories=True,
    takes_library_subjects=True,
)
def ask_code(context: Context, request: AskCode) -> AskCodeResult:
    """Answer a question about the code with the lines that decide it, and say what is missing."""
    packer = request.packer(context)
    QuestionRouter(packer, request.question, None, "", None).answer()
    return packer.answer(AskCodeResult)


class InvestigateResult(Answer):
    mode_used: Mode
    # The first 200 of the `total_edges` that were followed, whether or not they are quoted.
    edges: list[Step]
    total_edges: int
    stop_reason: StopReason


class Investigate(Request[InvestigateResult], Budgeted):
    question: str = Field(default="", description="As for ask_code; optional with a target.")
    mode: Literal["auto", "discover", "trace", "data", "impact", "dependency", "module"] = Field(
        default="auto", description="What to look for; auto tells from the question."
    )
    target: str = Field(default="", description="The symbol, file or folder that it is about.")
    max_hops: int | None = Field(
        default=None, ge=1, le=DEEPEST, description="How many calls to follow."
    )


@operation("investigate", "answer", main="question")
def investigate(context: Context, request: Investigate) -> InvestigateResult:
    """Answer a question, given the kind of answer, its subject and how far to go."""
    packer, chosen = request.packer(context), None if request.mode == "auto" else request.mode
    mode = QuestionRouter(
        packer, request.question, chosen, request.target, request.max_hops
    ).answer()
    return packer.answer(
        InvestigateResult,
        mode_used=mode,
        edges=packer.edges[:_MOST_EDGES],
        total_edges=len(packer.edges),
        stop_reason=packer.stop_reason,
    )


class GetContextBundleResult(Answer):
    pass


class GetContextBundle(Request[GetContextBundleResult], Budgeted):
    task: str = Field(description="The change to be made, or a bug report.")
    budget: int = budget_field(4000)


@operation("bundle", "answer", main="task")
def get_context_bundle(context: Context, request: GetContextBundle) -> GetContextBundleResult:
    """Gather what a task needs: the code to change, its call chains, its tests and similar code."""
    packer = request.packer(context)
    symbol = explain(packer, request.task, Filter(), share=0.6, is_task=True)
    if symbol and symbol.kind not in PASSAGES:
        add_tests(packer, symbol.id, share=0.35, most=4)
        add_tree(packer, symbol, 2, backward=True, share=0.3, is_needed=False)
        add_tree(packer, symbol, 1, backward=False, share=0.3, is_needed=False)
        if context.has_vectors and symbol.kind in CALLABLES:
            _add_similar(packer, symbol)
    return packer.answer(GetContextBundleResult)


def _add_similar(packer: Packer, symbol: Symbol) -> None:
    # With a threshold, `similar` would warn of an argument that `bundle` does not have.
    request = FindSimilarCode(symbol=symbol.id, min_similarity=0, exclude_tests=True)
    nearest = find_similar_code(packer.context, request).hits
    hits = [hit for hit in nearest if hit.similarity >= _LEAST_SIMILARITY]
    fresh = [hit for hit in hits if not packer.has(hit.path, hit.end_line)][:_MOST_SIMILAR]
    for hit in fresh:
        reason = f"like {symbol.qualified_name} ({hit.similarity:.2f})"
        show(packer, find_symbol(packer.context, hit.id), Part.SIMILAR, reason, packer.room / 3)
