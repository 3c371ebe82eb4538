"""The commands that run tests. They are only ever shown, never run."""

import posixpath
import re
import shlex
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from pathlib import PurePosixPath

from symscout.analysis.impact.reach import Read
from symscout.analysis.impact.suites import Selection
from symscout.core.files import FileRecord
from symscout.core.paths import folders_above, folders_from

Tests = list[Selection]


@dataclass(frozen=True)
class Runner:
    languages: tuple[str, ...]
    program: str
    # The arguments that pick these tests.
    select: Callable[[Tests], Iterable[str]]
    # A pattern for the file in whose folder it is run; without one it is run at the root.
    manifest: str = ""
    # A pattern for what that file must mention, and one for the test's own path.
    mentions: str = ""
    paths: str = ""
    # A script that stands in for the program, where the repository has it.
    wrapper: str = ""
    one_file_at_a_time: bool = False


def _pytest(tests: Tests) -> Iterator[str]:
    for test in tests:
        yield "::".join(filter(None, (test.path, *test.suites, test.case)))


def _files(tests: Tests) -> list[str]:
    return list(dict.fromkeys(test.path for test in tests))


def _lines(tests: Tests) -> list[str]:
    return [f"{test.path}:{test.line}" if test.line else test.path for test in tests]


def _any_of(names: Iterable[str]) -> str:
    """A pattern for any of the names, escaped so that every runner reads it alike."""
    return "|".join(
        re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", name) for name in dict.fromkeys(names)
    )


def _titled(flag: str, tests: Tests) -> Iterator[str]:
    yield from _files(tests)
    # A title with a placeholder or an escape is not the one that the runner sees.
    if all(test.case and not re.search(r"[%$\\]", test.case) for test in tests):
        yield f"{flag}={_any_of(test.case for test in tests)}"


def _go(tests: Tests) -> Iterator[str]:
    folders = (posixpath.dirname(posixpath.normpath(test.path)) for test in tests)
    yield from dict.fromkeys(f"./{folder}" if folder else "." for folder in folders)
    if all(test.case and not test.suites for test in tests):
        yield from ("-run", f"^({_any_of(test.case for test in tests)})$")


def _cargo(tests: Tests) -> Iterator[str]:
    if all(test.case for test in tests):
        yield "--"
        yield from dict.fromkeys("::".join((*test.suites, test.case)) for test in tests)


def _suite(test: Selection, nesting: str) -> str:
    return nesting.join(test.suites) or PurePosixPath(test.path).stem


def _named(tests: Tests, separator: str, nesting: str = "$") -> list[str]:
    return [separator.join(filter(None, (_suite(test, nesting), test.case))) for test in tests]


def _maven(tests: Tests) -> list[str]:
    return ["-Dtest=" + ",".join(_named(tests, "#"))]


def _each(flag: str, separator: str, tests: Tests) -> list[str]:
    return [word for name in _named(tests, separator) for word in (flag, name)]


def _dotnet(tests: Tests) -> list[str]:
    names = (".".join(filter(None, (*test.suites[-1:], test.case))) for test in tests)
    wanted = "|".join(f"FullyQualifiedName~{name}" for name in names)
    return ["--filter", wanted] if all(test.line for test in tests) else []


def _swift(tests: Tests) -> list[str]:
    names = ("/".join(filter(None, (*test.suites, test.case))) for test in tests)
    return ["--filter", _any_of(names)] if all(test.line for test in tests) else []


def _minitest(tests: Tests) -> Iterator[str]:
    yield from _files(tests)
    if all(re.fullmatch(r"test_\w+", test.case) for test in tests):
        yield from ("-n", f"/^({_any_of(test.case for test in tests)})$/")


_JS, _JVM = ("javascript", "typescript"), ("java", "kotlin", "scala")
_PACKAGE, _BY_TITLE = r"package\.json", partial(_titled, "--testNamePattern")
# The first that fits a test is used.
RUNNERS = (
    Runner(("python",), "pytest", _pytest),
    Runner(("go",), "go test", _go, r"go\.mod"),
    Runner(("go",), "go test", _go),
    Runner(("rust",), "cargo test", _cargo, r"Cargo\.toml"),
    Runner(_JS, "npx vitest run", _BY_TITLE, _PACKAGE, r"\bvitest\b"),
    Runner(_JS, "npx jest", _BY_TITLE, _PACKAGE, r"\bjest\b"),
    Runner(_JS, "npx mocha", partial(_titled, "--grep"), _PACKAGE, r"\bmocha\b"),
    Runner(_JS, "npm test --", _files, _PACKAGE, r'"test"\s*:'),
    Runner(_JVM, "mvn test", _maven, r"pom\.xml", wrapper="mvnw"),
    Runner(
        _JVM,
        "gradle test",
        partial(_each, "--tests", "."),
        r"build\.gradle(\.kts)?",
        wrapper="gradlew",
    ),
    Runner(("ruby",), "bundle exec rspec", _lines, "Gemfile", paths=r"_spec\.rb$"),
    Runner(("ruby",), "rspec", _lines, paths=r"_spec\.rb$"),
    Runner(("ruby",), "ruby -Ilib -Itest", _minitest, one_file_at_a_time=True),
    Runner(("php",), "vendor/bin/phpunit", partial(_titled, "--filter"), one_file_at_a_time=True),
    Runner(("elixir",), "mix test", _lines, r"mix\.exs"),
    Runner(("csharp",), "dotnet test", _dotnet, r".*\.csproj"),
    Runner(("swift",), "swift test", _swift, r"Package\.swift"),
    Runner(("dart",), "flutter test", partial(_titled, "--name"), r"pubspec\.yaml", "flutter_test"),
    Runner(("dart",), "dart test", partial(_titled, "--name"), r"pubspec\.yaml"),
)


class Commands:
    def __init__(self, files: Mapping[str, FileRecord], read: Read) -> None:
        self._files = files
        self._read = read
        self._runner_of = cache(self._find_runner)
        self._working_folders = cache(self._find_working_folders)

    def running(self, tests: Iterable[Selection]) -> list[str]:
        """The fewest commands that run these tests, each for a POSIX shell at the root.

        Tests with no known runner get none.
        """
        batches: defaultdict[tuple[Runner, str, str], Tests] = defaultdict(list)
        for test in dict.fromkeys(tests):
            if found := self._runner_of(test.path):
                runner, folder = found
                path = _no_flag(test.path.removeprefix(f"{folder}/"))
                batch = runner, folder, path if runner.one_file_at_a_time else ""
                batches[batch].append(test._replace(path=path))
        return [
            self._command(runner, folder, batch) for (runner, folder, _), batch in batches.items()
        ]

    def _command(self, runner: Runner, folder: str, tests: Tests) -> str:
        words = [*runner.program.split(), *runner.select(tests)]
        for steps, above in enumerate(folders_from(folder) if runner.wrapper else ()):
            if posixpath.join(above, runner.wrapper) in self._files:
                words[0] = ("../" * steps or "./") + runner.wrapper
                break
        command = shlex.join(words)
        return f"(cd {shlex.quote(_no_flag(folder))} && {command})" if folder else command

    def _find_runner(self, path: str) -> tuple[Runner, str] | None:
        for runner in RUNNERS:
            if self._files[path].language in runner.languages and re.search(runner.paths, path):
                for folder in folders_above(path):
                    if folder in self._working_folders(runner):
                        return runner, folder
        return None

    def _find_working_folders(self, runner: Runner) -> set[str]:
        if not runner.manifest:
            return {""}
        manifest = re.compile(rf"(?:^|/)(?:{runner.manifest})$")
        return {
            posixpath.dirname(path)
            for path, file in self._files.items()
            if not file.skipped
            and manifest.search(path)
            and (not runner.mentions or re.search(runner.mentions, "\n".join(self._read(path))))
        }


def _no_flag(path: str) -> str:
    return f"./{path}" if path.startswith(("-", "@")) else path
