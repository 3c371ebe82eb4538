"""`max_context_tokens` and `max_context_bytes` bound replies, which say when they were cut."""

import pytest

import symscout as s
from symscout.operations.framework.byte_limit import quoted_bytes
from symscout.operations.framework.text import to_text
from tests.operations.shop import failure
from tests.support import Project

BODY = "".join(f"    total += weigh('箱 {n}')\n" for n in range(60))
SOURCE = "def weigh(parcel): ...\n" + "".join(
    f"def load_{name}(total):\n{BODY}" for name in ("ship", "van", "train")
)
MOST_BYTES = 500


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ceilings")
    with Project(folder / "depot") as project:
        common = {"home": folder / "data", "repo_roots": [project.root], "watch_mode": "poll"}
        project.write({"cargo.py": SOURCE})
        yield lambda **settings: project.open(**common, **settings)


@pytest.fixture(scope="module")
def free(opened):
    return opened()


@pytest.fixture(scope="module")
def capped(opened):
    return opened(max_context_bytes=MOST_BYTES)


@pytest.mark.parametrize(
    "asked",
    [
        s.AskCode(question="how does load_ship work"),
        s.FindReferences(symbol="weigh"),
        s.FindSimilarCode(symbol="load_van", include_source=True),
        s.GetDefinition(symbol="load_van", context_lines=100),
        s.GetFileContent(path="cargo.py"),
        s.GetSymbolContext(symbol="load_van", verbosity="full"),
        s.GetUsageExamples(symbol="weigh"),
        s.HydrateSymbols(ids=["weigh", "load_van", "load_ship"]),
        s.SearchAcrossRepos(query="load", context="full"),
        s.SearchCode(query="load", context="full"),
        s.SearchText(query=["weigh"]),
    ],
    ids=lambda asked: type(asked).__name__,
)
def test_quoted_source_is_cut_to_whole_lines_and_says_so(free, capped, asked):
    assert quoted_bytes(free.run(asked)) > MOST_BYTES
    result = capped.run(asked)
    assert MOST_BYTES / 2 < quoted_bytes(result) <= MOST_BYTES
    assert result.warnings == ["Source is cut at 500 bytes (max_context_bytes)."]
    lines = {line.strip() for _, text in result.quotations() if text for line in text.split("\n")}
    assert lines <= set(map(str.strip, SOURCE.splitlines()))


def test_what_fits_is_left_alone(free, capped):
    asked = s.GetDefinition(symbol="weigh", context_lines=1)
    assert capped.run(asked) == free.run(asked)


def test_a_cut_symbol_cites_its_rest_and_the_pages_of_that_join_up(free, capped):
    result = capped.run(s.GetDefinition(symbol="load_van"))
    parts, rest, offset = [result.symbol.source], to_text(result.lines()).split()[-1], 0
    while offset < result.symbol.omitted_lines:
        parts.append(capped.run(s.GetFileContent(path=rest, offset=offset)).source)
        offset += parts[-1].count("\n") + 1
    assert "\n".join(parts) == free.run(s.GetDefinition(symbol="load_van")).symbol.source


@pytest.mark.parametrize(
    ("kind", "arguments"),
    [(s.GetContextBundle, {"task": "load the van"}), (s.GetRepoMap, {"view": "full"})],
)
def test_max_context_tokens_is_the_default_budget_and_the_largest(free, opened, kind, arguments):
    repo = opened(max_context_tokens=100)
    assert repo.run(kind(**arguments)) == free.run(kind(**arguments, budget=100))
    assert repo.run(kind(**arguments, budget=60)) == free.run(kind(**arguments, budget=60))
    lowered = repo.run(kind(**arguments, budget=5000))
    assert lowered.warnings == ["The budget is cut to 100 (max_context_tokens)."]
    assert len(to_text([f"warning: {lowered.warnings[0]}", *lowered.lines()])) <= 400


def test_too_few_tokens_for_any_reply_are_refused(opened):
    assert "at least 100" in failure(opened, max_context_tokens=5).message
