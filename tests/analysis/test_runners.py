"""The command for a test, given the files around it."""

import pytest

from symscout.analysis.impact.runners import Commands
from symscout.analysis.impact.suites import Selection
from symscout.core.files import FileRecord

# A language, a path, suites and a case; other files; and the command.
CASES = [
    (("python", "-a b/test_x.py", "test_y"), {}, "pytest './-a b/test_x.py::test_y'"),
    (("go", "x_test.go", "TestY"), {}, "go test . -run '^(TestY)$'"),
    (
        ("rust", "c/src/lib.rs", "tests", "y"),
        {"c/Cargo.toml": ""},
        "(cd c && cargo test -- tests::y)",
    ),
    (
        ("typescript", "p/x.test.ts", "it's (1)"),
        {"package.json": '"vitest"', "p/package.json": "{}"},
        "npx vitest run p/x.test.ts '--testNamePattern=it'\"'\"'s \\(1\\)'",
    ),
    (("javascript", "x.test.js", "adds %d"), {"package.json": '"jest"'}, "npx jest x.test.js"),
    (("java", "XTest.java", "XTest", "In", "y"), {"pom.xml": ""}, "mvn test '-Dtest=XTest$In#y'"),
    (
        ("kotlin", "m/XTest.kt", "XTest", "y"),
        {"m/build.gradle.kts": "", "gradlew": ""},
        "(cd m && ../gradlew test --tests XTest.y)",
    ),
    (("ruby", "spec/x_spec.rb", "y"), {"Gemfile": ""}, "bundle exec rspec spec/x_spec.rb:7"),
    (("ruby", "x_test.rb", "X", "test_y"), {}, "ruby -Ilib -Itest x_test.rb -n '/^(test_y)$/'"),
    (("php", "XTest.php", "XTest", "testY"), {}, "vendor/bin/phpunit XTest.php --filter=testY"),
    (("elixir", "test/x_test.exs", "y"), {"mix.exs": ""}, "mix test test/x_test.exs:7"),
    (
        ("csharp", "X.cs", "X", "Y"),
        {"T.csproj": ""},
        "dotnet test --filter 'FullyQualifiedName~X.Y'",
    ),
    (("swift", "X.swift", "X", "testY"), {"Package.swift": ""}, "swift test --filter X/testY"),
    (("dart", "x_test.dart", "y"), {"pubspec.yaml": ""}, "dart test x_test.dart --name=y"),
    (("java", "XTest.java", "XTest", "y"), {}, None),
]


@pytest.mark.parametrize(("test", "others", "expected"), CASES)
def test_commands(test, others, expected):
    language, path, *suites, case = test
    files = {name: FileRecord(name) for name in others} | {
        path: FileRecord(path, language=language)
    }
    commands = Commands(files, lambda name: [others[name]])
    found = commands.running([Selection(path, 7, tuple(suites), case)])
    assert found == ([expected] if expected else [])
