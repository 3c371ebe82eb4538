"""The cache of published repositories: its bounds, and what happens when it or the store fails."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import symscout as s
from symscout.core.deadline import Deadline
from symscout.core.errors import DamagedIndexError
from symscout.core.preferences import Preferences
from symscout.multirepo.published.cache import Lease, entries_in
from symscout.multirepo.published.summary import Summary
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.dispatch import dispatch
from symscout.system.privacy import admits_others
from symscout.workspace import repository_cache
from tests.sharing.company import SECRET, fetched, names_in, search

pytestmark = pytest.mark.slow

_HOLDS_A_LEASE = """
import sys
from symscout.core.deadline import Deadline
from symscout.core.preferences import Preferences
from symscout.multirepo.published.cache import Lease
with Lease(Preferences({}).settings(None), Deadline()) as lease:
    lease.take(sys.argv[1])
    (lease.take("unfinished") / "part").touch()
    print(flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def home(tmp_path):
    return tmp_path / "data"


def test_the_least_recently_used_make_room(company, project, home):
    for name in ("chess", "mailer", "chess"):
        search(company.user(project), "x", repos=name)
    size = sum(entry.size for entry in entries_in(home / "published"))
    search(company.user(project, max_published_bytes=int(size * 1.2)), "x", repos="weather")
    assert fetched(home) == {"chess", "weather"}
    result = search(company.user(project, max_published_bytes=0), "deliver_email", repos="mailer")
    assert (fetched(home), result.hits[0].name) == ({"mailer"}, "deliver_email")


def test_it_is_private_and_holds_no_secret(company, project, home):
    search(company.user(project), "token", repos="billing")
    assert not admits_others(home / "published")
    files = [path for path in home.glob("published/**/*") if path.is_file()]
    assert not any(SECRET.encode() in path.read_bytes() for path in files)


def test_another_process_keeps_its_entries_until_it_is_killed(company, project, home):
    with company.user(project) as user:
        search(user, "x", repos="chess")
    (entry,) = home.glob("published/chess-*")

    def clear():
        with Lease(Preferences({"max_published_bytes": 0}).settings(None), Deadline()):
            pass
        return {each.folder.name for each in entries_in(home / "published")}

    command = [sys.executable, "-c", _HOLDS_A_LEASE, entry.name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        assert clear() == {entry.name, "unfinished"}
        other.kill()
    assert clear() == set()


def test_two_users_of_one_cache_fetch_at_once(company, project):
    users = [company.user(project), company.user(project)]
    with ThreadPoolExecutor() as threads:
        one, other = threads.map(lambda user: search(user, "forecast rain"), users)
    assert (one, one.hits[0].name) == (other, "forecast_rain")


@pytest.mark.parametrize("harm", ["chess/board.py", "intact"])
def test_a_changed_or_unfinished_copy_is_fetched_again(company, project, home, harm):
    with company.user(project) as user:
        search(user, "x", repos="chess")
    next(home.glob(f"published/*/{harm}")).write_text("def is_checkmate(): 'forged'\n")
    result = search(company.user(project), "is_checkmate", repos="chess", context="full")
    assert ("king is lost" in result.hits[0].source, result.warnings) == (True, [])


def test_a_store_is_not_asked_again_at_once(own_company, project):
    user = own_company.user(project)
    first = search(user, "forecast rain")
    own_company.store.rename(own_company.folder / "away")
    again = search(user, "forecast rain")
    assert (again, again.warnings) == (first, first.warnings)


def test_an_unreachable_store_costs_one_warning(own_company, project, always_listed):
    user = own_company.user(project)
    search(user, "forecast rain", published=1)
    own_company.store.rename(own_company.folder / "away")
    result = search(user, "is_checkmate")
    assert (names_in(result), result.not_searched) == ({"weather"}, 5)
    (warning,) = result.warnings
    assert "Only what is in the cache is searched; not searched: 5 of 6" in warning
    (own_company.folder / "away").rename(own_company.store)
    assert search(user, "is_checkmate").hits[0].name == "is_checkmate"


@pytest.mark.parametrize("address", ["{}/nowhere", "https://example.invalid/store"])
def test_a_store_that_never_answered_leaves_the_registered(company, project, tmp_path, address):
    user = company.user(project, shared_index=address.format(tmp_path))
    user.run(s.SearchCode(query="jot"))
    result = search(user, "jot")
    assert (result.hits[0].name, len(result.warnings)) == ("jot", 1)


@pytest.mark.parametrize(
    ("part", "expected"), [("commits", "Left out chess@"), ("summaries-*", "missing or damaged")]
)
def test_a_damaged_repository_is_named_and_the_others_answer(own_company, project, part, expected):
    next(own_company.store.glob(f"{part}/*/chess/*")).write_bytes(b"nonsense")
    result = search(own_company.user(project), "is_checkmate deliver_email", published=6)
    (warning,) = result.warnings
    assert (expected in warning, "chess" in warning) == (True, True), warning
    assert (result.hits[0].name, result.not_searched) == ("deliver_email", 1)


def test_no_changed_or_shortened_summary_is_read(company):
    data = next(company.store.glob("summaries-*/*/chess/*")).read_bytes()
    assert Summary.decode(data).encode() == data
    for place in range(0, len(data), 7):
        for harmed in (data[:place], data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]):
            with pytest.raises(DamagedIndexError):
                Summary.decode(harmed)


def test_a_name_in_the_store_cannot_lead_out_of_the_cache(own_company, project):
    (summary,) = own_company.store.glob("summaries-*/*/chess/*")
    os.rename(summary, str(summary).removesuffix("chess") + "..=..")
    rows = own_company.user(project).run(s.ListRepos(published=True)).published
    assert [row.name for row in rows] == ["billing", "index", "mailer", "maps", "weather"]


def test_a_process_keeps_few_copies_open(company, project, monkeypatch):
    monkeypatch.setattr(repository_cache, "MOST_OPEN", 2)
    user = company.user(project)
    assert search(user, "forecast rain", published=6).hits[0].name == "forecast_rain"
    assert len(user._repository_cache.roots) == 1 + 2


def test_a_client_that_cannot_wait_is_told_and_fetching_goes_on(company):
    preferences = Preferences({"shared_index": str(company.store), "embeddings_backend": "static"})
    request = s.SearchAcrossRepos(query="is_checkmate", repos="chess")
    with closing(repository_cache.RepositoryCache(watch=False)) as opened:
        reply = dispatch(RequestScope(opened, preferences, max_wait_seconds=0), request, None)
        assert (reply.is_fresh, reply.result.not_searched) == (False, 1)
        assert "still being fetched" in reply.result.warnings[0]
        assert dispatch(RequestScope(opened, preferences), request, None).result.hits
