"""Tell from a question's wording what kind of answer it wants, and about what."""

import re
from enum import Enum, auto
from typing import Literal, NamedTuple

Mode = Literal["discover", "trace", "data", "impact", "dependency", "module"]


class QuestionKind(Enum):
    EXPLANATION = auto()
    DEFINITION = auto()
    CALLERS = auto()
    CALLEES = auto()
    PATH = auto()
    DATA = auto()
    IMPACT = auto()
    TESTS = auto()
    DEPENDENCIES = auto()
    DEPENDENTS = auto()
    MODULE = auto()


MODES: dict[QuestionKind, Mode] = {
    QuestionKind.EXPLANATION: "discover",
    QuestionKind.DEFINITION: "discover",
    QuestionKind.CALLERS: "trace",
    QuestionKind.CALLEES: "trace",
    QuestionKind.PATH: "trace",
    QuestionKind.DATA: "data",
    QuestionKind.IMPACT: "impact",
    QuestionKind.TESTS: "impact",
    QuestionKind.DEPENDENCIES: "dependency",
    QuestionKind.DEPENDENTS: "dependency",
    QuestionKind.MODULE: "module",
}


class ParsedQuestion(NamedTuple):
    ask: QuestionKind
    # A name, a path or a few words; for a path, also where it ends.
    subject: str = ""
    end: str = ""


_X, _Y, _NAME = r"(?P<subject>.+?)", r"(?P<end>.+?)", r"(?P<subject>\S+)"
_WHICH = r"(?:who|what|which)(?: \w+)?"
_DOES = r"(?:does|do|did|can|would|will)"
_CHANGE = r"(?:chang|modif|edit|renam|remov|delet|refactor|touch)\w*"
_ARRIVES = r"(?:reach|get to|lead to|end up (?:in|at|calling)|call|invoke|trigger|arrive at)"
_FORMS = (
    (
        QuestionKind.TESTS,
        rf"{_WHICH} (?:tests|specs) (?:covers?|exercises?|tests?|reach(?:es)?|for) {_X}",
    ),
    (QuestionKind.TESTS, rf"(?:tests?|specs?) (?:for|of|covering) {_X}"),
    (QuestionKind.TESTS, rf"(?:how |where )?(?:is|are) {_X} tested"),
    (
        QuestionKind.IMPACT,
        rf"what.* (?:breaks?|affected|happens?) (?:if|when) (?:i|we|you) {_CHANGE} {_X}",
    ),
    (
        QuestionKind.IMPACT,
        rf"what.* (?:breaks?|affected) (?:if|when) {_X} (?:is |was |gets )?{_CHANGE}",
    ),
    (QuestionKind.IMPACT, rf"what {_DOES} (?:{_CHANGE}|a change (?:to|in)) {_X} (?:break|affect)"),
    (
        QuestionKind.IMPACT,
        rf"(?:what.* )?(?:impact of|blast radius of|affected by) (?:{_CHANGE} )?{_X}",
    ),
    (QuestionKind.IMPACT, rf"(?:is it safe to|can (?:i|we)(?: safely)?) {_CHANGE} {_X}"),
    (QuestionKind.PATH, rf"how {_DOES} .*?(?:get|go|flow|travel)s? from {_X} to {_Y}"),
    (QuestionKind.PATH, rf"(?:.* )?(?:path|chain|trace|flow|route|calls) from {_X} to {_Y}"),
    (QuestionKind.PATH, rf"(?:trace|from) {_X} to {_Y}"),
    (QuestionKind.PATH, rf"(?:how )?{_DOES} {_X} (?:ever |eventually )?{_ARRIVES} {_Y}"),
    (QuestionKind.PATH, rf"how is {_Y} (?:reached|called) from {_X}"),
    (QuestionKind.PATH, rf"{_X} (?:->|→) {_Y}"),
    (QuestionKind.CALLEES, rf"(?:what|which \w+) {_DOES} {_X} (?:call|invoke)"),
    (QuestionKind.CALLEES, rf"callees of {_X}"),
    (QuestionKind.DEPENDENCIES, rf"(?:what|which \w+) {_DOES} {_X} (?:depend on|import)"),
    (QuestionKind.DEPENDENCIES, rf"(?:what are the )?(?:dependencies|imports) of {_X}"),
    (QuestionKind.DEPENDENTS, rf"(?:{_WHICH} (?:depends? on|imports?)|dependents of) {_X}"),
    (QuestionKind.CALLERS, rf"{_WHICH} (?:calls?|invokes?|uses?|references?) {_X}"),
    (QuestionKind.CALLERS, rf"(?:\w+ ){{0,3}}(?:callers|call sites|usages|uses) of {_X}"),
    (
        QuestionKind.CALLERS,
        rf"where (?:is|are) {_NAME} (?:called|invoked|used|referenced)(?: from)?",
    ),
    (
        QuestionKind.DATA,
        rf"where (?:is|are) {_NAME} (?:set|assigned|written|read|modified|updated)\b.*",
    ),
    (
        QuestionKind.DATA,
        rf"{_WHICH} (?:sets?|writes?(?: to)?|reads?|modif(?:y|ies)|assigns?) {_NAME}",
    ),
    (
        QuestionKind.DATA,
        rf"where {_DOES} (?:the value of )?{_NAME} (?:come from|go|flow|get set)\b.*",
    ),
    (QuestionKind.DATA, rf"(?:data ?flow|reads and writes|writes and reads) of {_NAME}"),
    (QuestionKind.MODULE, rf"what(?:'s| is) in(?:side)? {_X}"),
    (
        QuestionKind.MODULE,
        rf"(?:(?:give me )?an? )?(?:overview of|structure of|summary of|summari[sz]e) {_X}",
    ),
    (QuestionKind.MODULE, rf"what {_DOES} {_X} (?:export|contain|provide|expose)"),
    (QuestionKind.DEFINITION, rf"where (?:is|are) {_NAME}(?: defined| declared| implemented)?"),
    (
        QuestionKind.DEFINITION,
        rf"(?:what is|what's|show(?: me)?|definition of|class|def|function) {_NAME}",
    ),
    (QuestionKind.DEFINITION, rf"what does {_NAME} do"),
    (QuestionKind.DEFINITION, _NAME),
)
_PATTERNS = [(ask, re.compile(form, re.IGNORECASE)) for ask, form in _FORMS]
_NOUN = re.compile(r"(?i)^(?:the |an? )?(\S+)(?: (?:function|method|class|field|module|package))?$")
# The patterns may backtrack, and no such question is longer.
_LONGEST = 200


def read_question(text: str) -> ParsedQuestion:
    text = " ".join(text.split()).rstrip("?!")
    for ask, pattern in _PATTERNS if len(text) <= _LONGEST else ():
        if found := pattern.fullmatch(text):
            return ParsedQuestion(
                ask, _bare(found["subject"]), _bare(found.groupdict().get("end") or "")
            )
    return ParsedQuestion(QuestionKind.EXPLANATION)


def _bare(subject: str) -> str:
    """Of "the `send()` method", only `send`."""
    return _NOUN.sub(r"\1", subject).strip("`'\"").removesuffix("()").rstrip(".")
