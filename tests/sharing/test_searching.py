"""`search-all` over published repositories: what it chooses, cites, and says that it left out."""

import pytest

import symscout as s
from symscout.sharing.errors import StoreError
from symscout.sharing.object_store import ObjectStore
from tests.server.daemons import running_daemon
from tests.sharing.company import SECRET, fetched, names_in, search
from tests.sharing.team import head_of
from tests.support import Project

REFUNDS = "pay a customer back for an invoice"


def test_only_likely_repositories_are_fetched_and_the_rest_are_counted(company, project, tmp_path):
    result = search(company.user(project), REFUNDS, context="full")
    hit, label = result.hits[0], company.label("billing")
    assert (hit.repo, hit.commit) == (label, head_of(company.projects["billing"]))
    assert (hit.path, hit.start_line, hit.end_line) == ("billing/refunds.py", 3, 5)
    assert "return invoice.total" in hit.source
    assert (len(names_in(result)), result.not_searched) == (3, 3)
    assert fetched(tmp_path / "data") == names_in(result)
    (warning,) = result.warnings
    assert warning.startswith("Not searched: 3 of 6 published repositories")
    assert warning.endswith("published 6 searches that many, and repos names any.")


def test_all_of_them_rank_as_their_clones_do(company, project):
    def ranking(repo, **arguments):
        result = search(repo, "def board invoice message road title", limit=30, **arguments)
        assert (result.warnings, result.not_searched) == ([], 0)
        return sorted((hit.score, hit.repo.partition("@")[0], hit.id) for hit in result.hits)

    roots = [each.root for each in company.projects.values()]
    published = ranking(company.user(project), published=6)
    assert published == ranking(company.user(project, shared_index="", repo_roots=roots))
    assert len({name for _, name, _ in published}) >= 5


@pytest.mark.parametrize(
    ("query", "arguments", "expected"),
    [
        ("is_checkmate", {}, "chess"),
        ("inbox recipient", {"mode": "vector"}, "mailer"),
        (REFUNDS, {"language": "go"}, "maps"),
        (REFUNDS, {"kind": "struct"}, "maps"),
        (REFUNDS, {"path": "routing"}, "maps"),
        (REFUNDS, {"path": "**/*.inc"}, "index"),
    ],
)
def test_names_meaning_and_filters_steer_the_choice(company, project, query, arguments, expected):
    assert names_in(search(company.user(project), query, published=1, **arguments)) == {expected}


def test_repositories_that_a_filter_rules_out_are_not_missed(company, project):
    result = search(company.user(project), "quickest road", language="go")
    assert (result.hits[0].language, result.not_searched, result.warnings) == ("go", 0, [])


def test_a_weak_match_goes_on_and_never_speaks_for_those_not_searched(company, project):
    user = company.user(project)
    result = search(user, "zygomorphic_flower", published=2)
    assert (
        next(result.lines())[0].text == "Weak match in the 3 searched, but 4 more may have better."
    )
    result = search(user, "zygomorphic_flower", path="routing")
    assert (len(names_in(result)), result.not_searched, result.match) == (6, 0, "weak")


def test_pages_do_not_depend_on_the_cache(company, project):
    user, query = company.user(project), "def invoice refund dispute message"

    def page(**arguments):
        return [(hit.repo, hit.id) for hit in search(user, query, **arguments).hits]

    whole, first = page(limit=4), page(limit=2)
    search(user, "road", published=6)
    assert (first + page(limit=2, offset=2), len(whole)) == (whole, 4)


def test_a_registered_clone_is_searched_once_from_its_own_tree(company, project, tmp_path):
    project.git("clone", "-q", str(company.projects["billing"].root), str(tmp_path / "money"))
    clone = Project(tmp_path / "money").write({"new.py": "def issue_refund_twice(): ...\n"})
    clone.git("remote", "set-url", "origin", "elsewhere")
    user = company.user(project, repo_roots=[clone.root])
    result = search(user, "issue refund", published=6)
    assert {(hit.repo, hit.commit) for hit in result.hits[:3]} == {("money", None)}
    assert ("billing" in names_in(result), result.not_searched) == (False, 0)
    assert search(user, "refund", repos="billing").searched == ["money"]
    assert search(user, "refund", repos=(label := company.label("billing"))).searched == [label]
    rows = user.run(s.ListRepos(published=True)).published
    assert {row.name: row.clone for row in rows if row.clone} == {"billing": str(clone.root)}


def test_a_clone_hides_only_its_own_of_two_forks(own_company, project):
    fork = own_company.folder / "draughts"
    project.git("clone", "-q", str(own_company.projects["chess"].root), str(fork))
    own_company.publish(Project(fork).write({"a.py": "x = 1\n"}).commit().root, name="draughts")
    user = own_company.user(project, repo_roots=[own_company.projects["chess"].root])
    rows = user.run(s.ListRepos(published=True)).published
    assert [row.name for row in rows if row.clone] == ["chess"]


def test_a_clone_that_is_behind_hides_its_own_but_not_a_project_from_the_same_template(
    own_company, project
):
    chess, folder = own_company.projects["chess"], own_company.folder
    for name in ("behind", "draughts"):
        project.git("clone", "-q", str(chess.root), str(folder / name))
        project.git("-C", str(folder / name), "remote", "set-url", "origin", name)
    own_company.publish(chess.write({"clock.py": "def flag_falls(): ...\n"}).commit().root)

    def hidden_by(name):
        user = own_company.user(project, repo_roots=[folder / name])
        return [row.name for row in user.run(s.ListRepos(published=True)).published if row.clone]

    assert hidden_by("behind") == ["chess"]
    own_company.prune()
    Project(folder / "draughts").write({"kings.py": "def crown(): ...\n"}).commit()
    assert hidden_by("draughts") == []


def test_a_commit_dated_in_the_future_gives_way_to_the_next(own_company, project, monkeypatch):
    chess = own_company.projects["chess"]
    with monkeypatch.context() as wrong_clock:
        wrong_clock.setenv("GIT_COMMITTER_DATE", "2099-01-01T00:00:00Z")
        own_company.publish(chess.commit().root)
    own_company.publish(chess.write({"clock.py": "def flag_falls(): ...\n"}).commit().root)
    own_company.prune()
    hit = search(own_company.user(project), "flag_falls", repos="chess").hits[0]
    assert (hit.name, hit.commit) == ("flag_falls", head_of(chess))


def test_a_publisher_needs_no_right_to_delete(own_company, project, monkeypatch):
    def refuse(store, names):
        raise StoreError("Access denied.")

    monkeypatch.setattr(ObjectStore, "delete", refuse)
    chess = own_company.projects["chess"].write({"clock.py": "def flag_falls(): ...\n"}).commit()
    own_company.publish(chess.root)
    hit = search(own_company.user(project), "flag_falls", repos="chess").hits[0]
    assert (hit.name, hit.commit) == ("flag_falls", head_of(chess))


def test_two_of_one_name_are_told_apart(own_company, project):
    own_company.add("mailer", {"post.py": "def deliver_letter(): ...\n"}, "other-mailer")
    user = own_company.user(project)
    with pytest.raises(s.SymscoutError, match="2 published repositories are named") as caught:
        search(user, "deliver", repos="mailer")
    hits = [search(user, "deliver", repos=each).hits[0] for each in caught.value.candidates]
    assert {hit.name for hit in hits} == {"deliver_email", "deliver_letter"}
    for hit in hits:
        assert hit.name in user.run(s.GetFileContent(path=f"{hit.repo}/{hit.path}")).source


def test_naming_only_registered_ones_asks_no_store(company, project, tmp_path):
    user = company.user(project, shared_index=str(tmp_path / "nowhere"))
    for arguments in ({"repos": "project"}, {"published": 0}):
        result = search(user, "jot", **arguments)
        assert (result.searched, result.warnings) == (["project"], [])


def test_an_unknown_name_is_refused(company, project):
    with pytest.raises(s.SymscoutError, match="neither a registered repository nor a published"):
        search(company.user(project), "jot", repos="nonesuch")


def test_citations_are_read_outlined_and_hydrated(company, project):
    user, billing, maps = company.user(project), company.label("billing"), company.label("maps")
    path = f"{billing}/billing/refunds.py"
    read = user.run(s.GetFileContent(path=f"{path}:1-3"))
    assert (read.path, read.end_line) == (path, 3)
    assert read.source.startswith("TOKEN = ")
    assert SECRET not in read.source
    assert f"{path}::issue_refund" in user.run(s.GetFileSymbols(path=path)).model_dump_json()
    ids = [f"{path}::issue_refund", f"{maps}/routing/path.go::Road", "notes.py::jot"]
    hydrated = user.run(s.HydrateSymbols(ids=ids))
    assert [path for path, _ in hydrated.quotations()] == [each.partition("::")[0] for each in ids]


def test_a_wrong_citation_says_which_part_is_wrong(company, project):
    user, chess = company.user(project), company.label("chess")
    with pytest.raises(s.SymscoutError, match=f"No file 'bord.py' in {chess}") as caught:
        user.run(s.GetFileContent(path=f"{chess}/bord.py"))
    assert caught.value.candidates == [f"{chess}/board.py"]
    with pytest.raises(s.SymscoutError, match="nor a published one"):
        user.run(s.GetFileContent(path="go@0123456789ab/board.py"))
    project.write({"go@0123456789ab/board.py": "stones = 361\n"})
    assert "361" in user.run(s.GetFileContent(path="go@0123456789ab/board.py")).source


@pytest.mark.slow
def test_other_operations_take_it_as_their_repository(company, project, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_SHARED_INDEX", str(company.store))
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "static")
    label = company.label("billing")
    assert "settle_dispute" in project.cli("callers", "issue_refund", "--repo", label).stdout
    refused = project.cli("callers", f"{label}/billing/refunds.py::issue_refund").stderr
    assert f"Set --repo to {label}" in refused
    assert "read-only" in project.cli("rename", "issue_refund", "x", "--repo", label).stderr
    assert [row["name"] for row in project.envelope("repos")["result"]["repos"]] == ["project"]
    text = project.cli("search-all", "issue_refund", "--repos", "billing").stdout
    assert f"\n{label}/billing/refunds.py:3-5 function issue_refund\n" in text


def test_the_newest_commit_is_searched_and_old_citations_still_open(
    own_company, project, always_listed
):
    user, chess, old = (
        own_company.user(project),
        own_company.projects["chess"],
        own_company.label("chess"),
    )
    own_company.publish(chess.write({"board.py": "def is_stalemate(): ...\n"}).commit().root)
    assert search(user, "is_stalemate").hits[0].repo == own_company.label("chess")
    assert len(list(own_company.store.glob("summaries-*/*/chess/*"))) == 1
    assert "is_checkmate" in user.run(s.GetFileContent(path=f"{old}/board.py")).source
    own_company.prune()
    assert "is_checkmate" in user.run(s.GetFileContent(path=f"{old}/board.py")).source
    with pytest.raises(s.SymscoutError, match="is not in the store") as caught:
        user.run(s.GetFileContent(path=f"chess@{'0' * 12}/board.py"))
    assert caught.value.candidates == [own_company.label("chess")]


def test_publishing_an_older_commit_leaves_the_newest_summary(own_company, project, monkeypatch):
    chess, newest = own_company.projects["chess"], own_company.label("chess")
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2001-01-01T00:00:00Z")
    own_company.publish(chess.write({"old.py": "x = 1\n"}).commit().root)
    assert own_company.publish(chess.root).was_there
    assert search(own_company.user(project), "is_checkmate").hits[0].repo == newest


def test_a_publish_that_died_before_its_summary_is_finished_by_the_next(own_company):
    (summary,) = own_company.store.glob("summaries-*/*/chess/*")
    summary.unlink()
    assert not own_company.publish(own_company.projects["chess"].root).was_there
    assert summary.exists()


@pytest.mark.slow
def test_a_tools_repo_argument_names_a_published_commit(company, tmp_path):
    settings = {"shared_index": str(company.store), "embeddings_backend": "static"}
    with running_daemon(tmp_path / "served", **settings) as daemon:
        label = company.label("chess")
        answer = daemon.query("definition", symbol="is_checkmate", repo=label)
        assert answer["result"]["symbol"]["path"] == "board.py"
        answer = daemon.query("read", path=f"{label}/board.py")
        assert "king is lost" in answer["result"]["source"]
        refused = daemon.query("rename", symbol="is_checkmate", new_name="x", repo=label)
        assert "read-only" in refused["error"]["message"]
