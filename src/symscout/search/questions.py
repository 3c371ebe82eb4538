"""Tell from a question's wording what kind of answer it wants, and about what.

Search and `ask` share this parser. A search is often no question at all, so it takes only the
strict wordings, which are about one name or route. `ask` takes the loose ones.
"""

import re
from enum import StrEnum
from functools import cache
from typing import NamedTuple


class QuestionKind(StrEnum):
    """What is asked for, in the words that `explain` shows."""

    TESTS = "tests"
    IMPACT = "the impact of a change"
    PATH = "a path of calls"
    CALLEES = "callees"
    DEPENDENCIES = "dependencies"
    DEPENDENTS = "dependents"
    CALLERS = "callers"
    DATA = "reads and writes"
    MODULE = "a module's contents"
    TYPE = "the definition of a type"
    FUNCTION = "the definition of a function"
    DEFINITION = "a definition"
    MODEL = "a data model"
    ROUTE = "a route's handler"
    # These two have no wording: a search for an identifier, and any other question.
    EXACT_NAME = "the symbol of just that name"
    EXPLANATION = "an explanation"


class Question(NamedTuple):
    kind: QuestionKind
    # A name, a path or a few words.
    subject: str = ""
    # For a path of calls, where it ends.
    end: str = ""
    # For a route, its HTTP method if the question gives one.
    method: str = ""


class HistoryQuestion(NamedTuple):
    # The words that describe the code, without those that only ask for its history.
    subject: str
    wants_latest: bool


class _Wordings(NamedTuple):
    strict: tuple[str, ...] = ()
    loose: tuple[str, ...] = ()


_NAME = r"(?:the )?`?(?P<subject>[\w$.:#]+?)(?:\(\))?`?(?: (?:function|method|class))?"
_X, _Y, _WORD = r"(?P<subject>.+?)", r"(?P<end>.+?)", r"(?P<subject>\S+)"
_WHICH = r"(?:who|what|which)(?: \w+)?"
_DOES = r"(?:does|do|did|can|would|will)"
_CHANGE = r"(?:chang|modif|edit|renam|remov|delet|refactor|touch)\w*"
_ARRIVES = r"(?:reach|get to|lead to|end up (?:in|at|calling)|call|invoke|trigger|arrive at)"
# The first wording that matches wins, so the order matters.
_WORDINGS = {
    QuestionKind.TESTS: _Wordings(
        strict=(rf"(?:(?:unit )?(?:tests?|specs?) (?:for|of|covering)|what tests) {_NAME}",),
        loose=(
            rf"{_WHICH} (?:tests|specs) (?:covers?|exercises?|tests?|reach(?:es)?|for) {_X}",
            rf"(?:tests?|specs?) (?:for|of|covering) {_X}",
            rf"(?:how |where )?(?:is|are) {_X} tested",
        ),
    ),
    QuestionKind.IMPACT: _Wordings(
        loose=(
            rf"what.* (?:breaks?|affected|happens?) (?:if|when) (?:i|we|you) {_CHANGE} {_X}",
            rf"what.* (?:breaks?|affected) (?:if|when) {_X} (?:is |was |gets )?{_CHANGE}",
            rf"what {_DOES} (?:{_CHANGE}|a change (?:to|in)) {_X} (?:break|affect)",
            rf"(?:what.* )?(?:impact of|blast radius of|affected by) (?:{_CHANGE} )?{_X}",
            rf"(?:is it safe to|can (?:i|we)(?: safely)?) {_CHANGE} {_X}",
        ),
    ),
    QuestionKind.PATH: _Wordings(
        loose=(
            rf"how {_DOES} .*?(?:get|go|flow|travel)s? from {_X} to {_Y}",
            rf"(?:.* )?(?:path|chain|trace|flow|route|calls) from {_X} to {_Y}",
            rf"(?:trace|from) {_X} to {_Y}",
            rf"(?:how )?{_DOES} {_X} (?:ever |eventually )?{_ARRIVES} {_Y}",
            rf"how is {_Y} (?:reached|called) from {_X}",
            rf"{_X} (?:->|→) {_Y}",
        ),
    ),
    QuestionKind.CALLEES: _Wordings(
        strict=(rf"what does {_NAME} call",),
        loose=(rf"(?:what|which \w+) {_DOES} {_X} (?:call|invoke)", rf"callees of {_X}"),
    ),
    QuestionKind.DEPENDENCIES: _Wordings(
        loose=(
            rf"(?:what|which \w+) {_DOES} {_X} (?:depend on|import)",
            rf"(?:what are the )?(?:dependencies|imports) of {_X}",
        ),
    ),
    QuestionKind.DEPENDENTS: _Wordings(
        loose=(rf"(?:{_WHICH} (?:depends? on|imports?)|dependents of) {_X}",),
    ),
    QuestionKind.CALLERS: _Wordings(
        strict=(
            rf"(?:(?:who|what) (?:calls|uses)|(?:callers|uses|usages) of) {_NAME}",
            rf"where is {_NAME} (?:called|used)(?: from)?",
        ),
        loose=(
            rf"{_WHICH} (?:calls?|invokes?|uses?|references?) {_X}",
            rf"(?:\w+ ){{0,3}}(?:callers|call sites|usages|uses) of {_X}",
            rf"where (?:is|are) {_WORD} (?:called|invoked|used|referenced)(?: from)?",
            rf"where (?:all |else )?(?:do|does) (?:we|i|(?:this|the|our) \w+) (?:use|call) {_WORD}",
        ),
    ),
    QuestionKind.DATA: _Wordings(
        loose=(
            rf"where (?:is|are) {_WORD} (?:set|assigned|written|read|modified|updated)\b.*",
            rf"{_WHICH} (?:sets?|writes?(?: to)?|reads?|modif(?:y|ies)|assigns?) {_WORD}",
            rf"where {_DOES} (?:the value of )?{_WORD} (?:come from|go|flow|get set)\b.*",
            rf"(?:data ?flow|reads and writes|writes and reads) of {_WORD}",
        ),
    ),
    QuestionKind.MODULE: _Wordings(
        loose=(
            rf"what(?:'s| is) in(?:side)? {_X}",
            rf"(?:(?:give me )?an? )?(?:overview of|structure of|summary of|summari[sz]e) {_X}",
            rf"what {_DOES} {_X} (?:export|contain|provide|expose)",
        ),
    ),
    QuestionKind.TYPE: _Wordings(
        strict=(rf"(?:class|struct|interface|trait|enum|type|protocol) {_NAME}",),
    ),
    QuestionKind.FUNCTION: _Wordings(strict=(rf"(?:def|fn|func|fun|function|method) {_NAME}",)),
    QuestionKind.DEFINITION: _Wordings(
        strict=(
            rf"(?:definition|declaration) of {_NAME}",
            rf"where is {_NAME} (?:defined|declared|implemented)",
        ),
        loose=(
            rf"where (?:is|are) {_WORD}(?: defined| declared| implemented)?",
            rf"(?:what is|what's|show(?: me)?|definition of|class|def|function) {_WORD}",
            rf"what does {_WORD} do",
            _WORD,
        ),
    ),
    QuestionKind.MODEL: _Wordings(
        strict=(rf"{_NAME} (?:schema|model|entity|table)", rf"(?:schema|model) (?:of|for) {_NAME}"),
    ),
    QuestionKind.ROUTE: _Wordings(
        strict=(
            r"(?:.* )?(?P<method>(?-i:[A-Z]{3,7})) (?P<subject>/\S*)(?: .*)?",
            r"(?:.* )?(?P<subject>/\S*)(?: .*)?",
        ),
    ),
}
_NOUN = re.compile(r"(?i)^(?:the |an? )?(\S+)(?: (?:function|method|class|field|module|package))?$")
_MADE = r"(?P<when>last |first )?(?:added|changed|introduced|modified|touched|written|wrote)"
_HISTORY_WORDINGS = (
    rf"(?:why|when|(?:in )?(?:which|what) commit) (?:was|were) {_X} {_MADE}",
    rf"(?:who|(?:which|what) commit) {_MADE} {_X}",
)
_WHY_OR_WHEN = re.compile(r"(?i)^(?:why|(?:since )?when|how come)\b|[,.;?] (?:and )?why\b")
# The loose wordings may backtrack, and no question of their forms is longer.
_LONGEST = 200


def parse_strictly(text: str) -> Question | None:
    """The question that a search asks about one name or route, if it asks one."""
    return _match(text, strict=True)


def parse_question(text: str) -> Question:
    """A question in free words. One that fits no wording asks for an explanation."""
    text = " ".join(text.split()).rstrip("?!")
    if len(text) <= _LONGEST and (found := _match(text, strict=False)):
        return Question(found.kind, _bare(found.subject), _bare(found.end))
    return Question(QuestionKind.EXPLANATION)


def parse_history(text: str) -> HistoryQuestion | None:
    """None unless the question asks why, when or by whom."""
    short = " ".join(text.split()).rstrip("?!")
    for wording in _HISTORY_WORDINGS if len(short) <= _LONGEST else ():
        if found := re.fullmatch(wording, short, re.IGNORECASE):
            return HistoryQuestion(
                _bare(found["subject"]), (found["when"] or "").lower() == "last "
            )
    return HistoryQuestion(text, False) if "\n" not in text and _WHY_OR_WHEN.search(text) else None


def _match(text: str, *, strict: bool) -> Question | None:
    for kind, pattern in _patterns(strict):
        if found := pattern.fullmatch(text):
            return Question(kind, **found.groupdict())
    return None


@cache
def _patterns(strict: bool) -> list[tuple[QuestionKind, re.Pattern[str]]]:
    return [
        (kind, re.compile(rf"{wording}\??", re.IGNORECASE))
        for kind, wordings in _WORDINGS.items()
        for wording in (wordings.strict if strict else wordings.loose)
    ]


def _bare(subject: str) -> str:
    """Of "the `send()` method", only `send`."""
    return _NOUN.sub(r"\1", subject).strip("`'\"").removesuffix("()").rstrip(".")
