"""Read and parse one file, and make its facts and search documents. This runs in a worker."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from symscout.core.documents import Documents, documents_of
from symscout.core.facts import Facts
from symscout.core.files import FileRecord, Role
from symscout.core.units import line_count
from symscout.indexer.reading import SkippedFileError, read_bytes, read_text, too_large
from symscout.languages.env import env_facts, is_env_file
from symscout.languages.registry import ENV, PLAIN_TEXT, SPECS, parsing_name, spec_for
from symscout.languages.roles import role_of
from symscout.languages.spec import LanguageSpec
from symscout.system.time_limit import cpu_time_limit

T = TypeVar("T")

_AMPLE_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Job:
    root: Path
    path: str
    stamp: str
    max_bytes: int
    parse_seconds: float
    # Set when parsing it killed a worker: the reason to index it as plain text instead.
    unparsable: str = ""
    # Read in place of the file, as an old revision is. It gets no search documents.
    content: bytes | None = None
    # Whether the bundled table embeds its units too. Otherwise a search does, when it needs them.
    embeds: bool = False
    # The language that the settings give it, if they give one.
    language: str = ""


@dataclass(slots=True)
class Analysis:
    file: FileRecord
    facts: Facts | None = None
    documents: Documents | None = None


def analyse(job: Job) -> Analysis:
    file = FileRecord(job.path, job.stamp)
    try:
        if (data := job.content) is None:
            data, file.digest = read_bytes(job.root, job.path, job.max_bytes)
        text, file.guessed_encoding = read_text(job.path, data)
        # Only a notebook gets this far. Its empty lines stand for its outputs.
        if len(text) - text.count("\n") > job.max_bytes:
            raise SkippedFileError(too_large(job.max_bytes))
    except SkippedFileError as skipped:
        file.skipped = str(skipped)
        return Analysis(file)

    is_env = is_env_file(job.path, text)
    spec = None if is_env else spec_for(parsing_name(job.path, job.language, text), text)
    file.role = role_of(job.path, text, spec)
    if is_env:
        file.language, facts = ENV, env_facts(text)
    elif spec:
        file.language, facts = spec.name, _parse(text, spec, file.role, job)
    else:
        file.language, facts = PLAIN_TEXT, Facts()
    file.lines = line_count(text)
    file.parse_problem, file.omission = facts.problem, facts.omission
    if job.content is not None:
        return Analysis(file, facts)
    return Analysis(file, facts, documents_of(job.path, text, facts.definitions))


def _parse(text: str, spec: LanguageSpec, role: Role, job: Job) -> Facts:
    # Imported here so that only workers load the grammars.
    from symscout.languages.extraction.extract import extract
    from symscout.languages.parsing.grammar import load_grammar

    if job.unparsable:
        return Facts(problem=job.unparsable)
    if not spec.scanner:
        load_grammar(spec)
    elif role & (Role.GENERATED | Role.VENDORED) and not (Role.PROSE in role or spec.semantics):
        return Facts(omission="no outline is made of generated or vendored data")
    with cpu_time_limit(job.parse_seconds):
        facts = extract(text, spec, path=job.path)
    facts.extents.clear()
    return facts


def load_parsers(languages: list[str]) -> None:
    """Do the imports and compile the queries that a first file of each language would."""
    for spec in SPECS:
        if spec.name in languages:
            _parse("", spec, Role.SOURCE, Job(Path(), "", "", 0, _AMPLE_SECONDS))


def within(seconds: float, task: Callable[[], T]) -> tuple[T]:
    """Run a task under a CPU time limit. The result is wrapped, since None means a dead worker."""
    with cpu_time_limit(seconds):
        return (task(),)
