"""A list of repositories, as people write and save one."""

import pytest

from symscout import SymscoutError
from symscout.multirepo.fleet.sources import MOST_LIST_BYTES, read_sources

LIST = (
    "# Ours\nhttps://example.com/team/café.git\n\n  git@example.com:team/shop.git  # the big one\n"
)


def read(text, folder="/lists"):
    return read_sources(text.encode(), str(folder))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_list_reads_alike_however_it_was_saved(encoding, line_end):
    sources = read_sources(LIST.replace("\n", line_end).encode(encoding), "/lists")
    assert [(each.name, each.location) for each in sources] == [
        ("café", "https://example.com/team/café.git"),
        ("shop", "git@example.com:team/shop.git"),
    ]


def test_paths_start_at_the_list_or_at_home(tmp_path):
    (tmp_path / "issue #1").mkdir()
    text = '~/code/app/\n../other\n"with space # and more" # why\nissue #1\nC#\n\ufeffjoined'
    wanted = ["user/code/app", "../other", "with space # and more", "issue #1", "C#", "joined"]
    found = [each.location for each in read(text, tmp_path)]
    assert found == [str((tmp_path / path).resolve()) for path in wanted]


def test_a_repository_counts_once_under_any_spelling(tmp_path):
    text = """
        https://example.com/team/shop
        https://example.com/team/shop.git/
        https://me:hunter22@example.com/team/shop
        git@example.com:team/shop.git
        ssh://git@example.com/team/shop
        app
        ./app/
        app/.git
    """
    assert [each.name for each in read(text, tmp_path)] == ["shop", "app"]


def test_namesakes_are_told_apart_by_their_owners():
    text = (
        "https://a.example/x/utils\nhttps://a.example/y/Utils\nhttps://b.example/y/utils\nh://a/app"
    )
    names = ["x/utils", "a.example/y/Utils", "b.example/y/utils", "app"]
    assert [each.name for each in read(text)] == names


@pytest.mark.parametrize("line", ["--upload-pack=x", "-oProxyCommand=x:y", "ext::sh -c x", "fd::7"])
def test_what_git_would_obey_is_only_a_path(line, tmp_path):
    assert [each.location for each in read(line, tmp_path)] == [str(tmp_path / line)]


@pytest.mark.parametrize(
    "line",
    [
        "https://me:hunter22@example.com/shop",
        "https://hunter22@example.com/shop",
        "https://hunter22:x-oauth-basic@example.com/shop",
        "https://me:hunter22/a@b@example.com/shop",
        "https://me:hunter22%21@example.com/shop",
        "https://example.com/shop?token=hunter22",
        "ssh://me:hunter22@example.com/shop",
        "- https://me:hunter22@example.com/shop",
        "git clone https://me:hunter22@example.com/shop",
    ],
)
def test_credentials_are_in_nothing_that_is_shown(line):
    (source,) = read(line)
    assert source.name == "shop"
    assert "hunter22" not in repr(source) + source.without_secrets(f"no {source.location}/ here")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"# nothing yet\n\n", "names no repository"),
        (b"PK\3\4\0\0\1\0" + bytes(range(256)), "not text"),
        (b"shop\n" + b"x" * 5000, "Line 2"),
        (b"\n" * (MOST_LIST_BYTES + 1), "over 16 MB"),
    ],
    ids=["empty", "binary", "long line", "large"],
)
def test_what_is_no_list_is_refused(data, message):
    with pytest.raises(SymscoutError, match=message):
        read_sources(data, "/lists")
