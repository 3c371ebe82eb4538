"""Filters and settings read globs as git does. `indexer/test_discovery.py` compares with git."""

import pytest

from symscout import ErrorCode, SearchFiles, SearchText, SymscoutError
from symscout.core.globs import PatternList, matches_glob
from symscout.core.preferences import Preferences

PATHS = ["1.py", "a.py", "é.py", "src/2.py", "src/gen/b.py", "app/[id]/c.ts", "odd[/d.ts"]
MATCHES = {
    "[[:digit:]].py": {"1.py", "src/2.py"},
    "[![:digit:]].py": {"a.py", "é.py", "src/gen/b.py"},
    "[éè].py": {"é.py"},
    "src/*": {"src/2.py", "src/gen/b.py"},
    "src/*.py": {"src/2.py"},
    "src/***/b.py": {"src/gen/b.py"},
    "app/[id]": {"app/[id]/c.ts"},
    "odd[": {"odd[/d.ts"},
}
MISTAKES = {
    "*.[ch": "never closed",
    "[[:digits:]].py": r"no character class \[:digits:\]",
    "[z-a].py": "z-a runs backwards",
    "*\\": "ends in a backslash",
}


def test_path_filters(project):
    repo = project.write(dict.fromkeys(PATHS, "x = 1\n")).open(embeddings_backend="none")
    for glob, expected in MATCHES.items():
        assert {row.path for row in repo.run(SearchFiles(path=glob)).files} == expected, glob
    for glob, mistake in MISTAKES.items():
        for request in (SearchFiles(path=glob), SearchText(query="x", path=glob)):
            with pytest.raises(SymscoutError, match=mistake) as refusal:
                repo.run(request)
            assert refusal.value.code is ErrorCode.INVALID_ARGUMENT


@pytest.mark.parametrize("glob", MISTAKES)
def test_a_malformed_setting_is_refused(glob):
    with pytest.raises(SymscoutError, match=f"exclude_patterns.*{MISTAKES[glob]}"):
        Preferences({"exclude_patterns": ["docs/", glob]}).settings(None)


def test_a_folder_can_be_taken_out_of_a_selected_one():
    assert list(filter(PatternList(["src/", "!gen/"]).selects, PATHS)) == ["src/2.py"]


def test_many_stars_do_not_make_a_match_endless():
    assert not matches_glob("a" * 200, "*a" * 40 + "*b")
    assert not matches_glob("a/" * 200 + "a", "**/a/" * 40 + "b")
