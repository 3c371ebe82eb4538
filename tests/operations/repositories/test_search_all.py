"""Searching several repositories at once."""

import pytest

from symscout import SearchAcrossRepos, SearchCode, SymscoutError
from symscout.core.deadline import Deadline
from symscout.core.filters import Filter
from symscout.core.preferences import Preferences
from symscout.multirepo.multi_repo_search import MultiRepoSearch
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.text import to_text
from symscout.operations.search.search import cite
from symscout.search.confidence import Strength
from symscout.search.gathering import QueryTermStats, gather
from symscout.search.query import analyse_query
from symscout.workspace.repository_cache import RepositoryCache
from tests.support import Project

FILES = '''
    #- bank/refunds.py
    def issue_refund(payment):
        """Refund a payment to the customer's card."""
        return payment.reverse()
    def refund_fee(payment):
        return payment.refund_total / 100
    #- bank/ledger.py
    def record_refund(refund, customer):
        return [refund, customer]
    #- bank/tests/test_refunds.py
    def test_refund_reaches_the_customer(): ...
    #- garden/plants.go
    package garden
    // Water soaks the beds before a customer comes.
    func Water(beds int) int { return beds }
    func Prune(roses int) int { return roses }
    #- garden/NOTES.md
    Sow the beans in spring.
'''
QUERY = "refund a customer payment"


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    """A folder that holds two registered repositories, and is an index of both."""
    folder = tmp_path_factory.mktemp("across")
    with Project(folder / "town") as project:
        roots = [project.root / name for name in ("bank", "garden", "gone")]
        yield project.write(FILES).open(home=folder / "home", repo_roots=roots)


@pytest.fixture
def scope(project):
    project.write(FILES)
    repository_cache = RepositoryCache(watch=False)
    roots = [project.root / "bank", project.root / "garden"]
    yield RequestScope(
        repository_cache, Preferences({"repo_roots": roots, "embeddings_backend": "none"})
    )
    repository_cache.close()


def search(town, query=QUERY, repos=("bank", "garden"), **arguments):
    return town.run(SearchAcrossRepos(query=query, repos=repos, **arguments))


def test_each_hit_says_its_repository(town):
    result = search(town, context="full")
    best = result.hits[0]
    assert (best.repo, best.repo_path) == ("bank", str(town.path / "bank"))
    assert best.id == "refunds.py::issue_refund"
    assert best.source.endswith("payment.reverse()")
    assert to_text(result.lines()).startswith(
        "Strong match.\n[bank] refunds.py:1-3 function issue_refund\n"
    )
    assert search(town, "prune the roses").hits[0].repo == "garden"


def test_signals_add_up_to_each_score_on_any_page(town):
    result = search(town, explain=True, offset=1, limit=20)
    assert {hit.repo for hit in result.hits} == {"bank", "garden"}
    sums = [sum(term.contribution for term in hit.signals) for hit in result.hits]
    assert sums == pytest.approx([hit.score for hit in result.hits], abs=1e-4)
    assert "holds the query's words" in to_text(result.lines())


@pytest.mark.parametrize("mode", ["hybrid", "keyword"])
def test_the_best_hit_of_an_unrelated_repository_stays_low(town, mode):
    (alone, *_) = search(town, repos=["garden"], mode=mode).hits
    hits = search(town, mode=mode, limit=20).hits
    together = next(hit for hit in hits if hit.repo == "garden")
    assert alone.id == together.id
    assert together.score < hits[0].score / 2 < alone.score
    assert {hit.repo for hit in search(town, mode=mode).hits} == {"bank"}


@pytest.mark.parametrize("query", [QUERY, "issue_refund", "ledger and fee", "who calls reverse"])
@pytest.mark.parametrize("mode", ["hybrid", "keyword", "vector"])
def test_one_repository_ranks_as_it_does_alone(town, query, mode):
    arguments = {"query": query, "mode": mode, "context": "snippets"}
    pooled = search(town, repos=["bank"], **arguments)
    with Project(town.path / "bank") as bank:
        alone = bank.open(home=town.path.with_name("home")).run(SearchCode(**arguments))
    of_hits = {"__all__": {"repo", "repo_path", "commit", "signals"}}
    more = {"searched": True, "not_searched": True, "hits": of_hits}
    assert pooled.model_dump(exclude=more) == alone.model_dump(exclude={"absent", "suggestions"})


def test_keyword_scores_are_those_of_one_index_over_all(project, scope):
    # Documents of one length, since the average length is not pooled.
    texts = {"bank": ["amber slate"] * 40 + ["amber coral"], "garden": ["coral slate"] * 30}
    root = project.root / "pool"
    for name, lines in texts.items():
        project.write({f"pool/{name}/{n}.txt": line for n, line in enumerate(lines)})
    query = analyse_query("amber coral")

    def scores(folder, term_stats=None):
        return scope.answer(
            folder, lambda c: gather(c.index, query, None, 0, term_stats=term_stats, text_of=c.text)
        )

    counts = [scope.answer(root / n, lambda c: QueryTermStats.take(c.index, query)) for n in texts]
    pooled = [
        s for name in texts for s in scores(root / name, QueryTermStats.pooled(counts)).keyword
    ]
    apart = [s for name in texts for s in scores(root / name).keyword]
    together = pytest.approx(sorted(scores(root).keyword), rel=0.05)
    assert sorted(pooled) == together
    assert sorted(apart) != together


def test_filters_apply_in_every_repository(town):
    assert {hit.repo for hit in search(town, language="go").hits} == {"garden"}
    assert {hit.path for hit in search(town, path="ledger.py").hits} == {"ledger.py"}
    assert not search(town, language="go").warnings
    assert search(town, language="rust").warnings == ["Nothing in the index passes the filters."]


def test_pages_follow_one_another(town):
    whole = search(town, limit=50)
    pages = [search(town, limit=2, offset=offset) for offset in range(0, whole.total, 2)]
    assert [hit for page in pages for hit in page.hits] == whole.hits
    assert [page.truncated for page in pages] == [True] * (len(pages) - 1) + [False]
    assert search(town, min_score=whole.hits[1].score).total == 2
    assert not search(town, offset=500).truncated


def test_a_missing_repository_is_a_warning(town):
    result = search(town, repos=[])
    # The one that it is asked from counts too.
    assert result.searched == ["town", "bank", "garden"]
    assert result.hits == search(town, repos=result.searched).hits
    (warning,) = result.warnings
    assert warning.startswith("Left out gone: ")
    assert search(town, repos=["gone"]).found_nothing


def test_a_name_that_is_not_registered_is_an_error(town):
    with pytest.raises(SymscoutError, match="'bnak' is not a registered repository"):
        search(town, repos=["bank", "bnak"])


def test_same_named_repositories_go_by_path_and_their_own_weights_do_not_count(project):
    code = "def refund(payment): ...\n"
    project.write({"a/app/pay.py": code, "b/app/pay.py": code})
    project.write({"b/app/.symscout.toml": "rank_exported_boost = 9.0\n"})
    project.write({"a/app/.symscout.toml": "rank_exported_boost = 1.0\n"})
    roots = [project.root / "a/app", project.root / "b/app"]
    hits = project.open(repo_roots=roots).run(SearchAcrossRepos(query="refund", limit=2)).hits
    assert [hit.repo for hit in hits] == list(map(str, roots))
    assert hits[0].score == hits[1].score


def search_while(scope, interfere):
    """`interfere` runs between each ranking and the reading of its source."""
    request = SearchAcrossRepos(query=QUERY, context="full")

    def pager(scores):
        interfere()
        return range(1), len(scores)

    pooled = MultiRepoSearch(scope, analyse_query(QUERY), "hybrid", lambda *_: Filter(), 1)
    ((repo, hit),), _ = pooled.run(
        scope.registered.all(),
        pager,
        lambda context, *rest: cite(context, request, *rest, Strength.LIKELY),
    )
    return repo.name, hit


def test_a_hit_that_is_edited_during_the_search_is_ranked_again(project, scope):
    edited = "\n\ndef refund_customer(payment): ...\n"
    _, hit = search_while(scope, lambda: project.write({"bank/refunds.py": edited}))
    assert (hit.name, hit.start_line, hit.source) == ("refund_customer", 3, edited.strip())


def test_a_repository_is_left_out_only_if_its_hits_keep_changing(project, scope):
    def grow(path):
        with (project.root / path).open("a") as file:
            file.write("def more(): ...\n")

    assert search_while(scope, lambda: grow("bank/ledger.py"))[1].name == "issue_refund"
    assert not scope.warnings
    assert search_while(scope, lambda: grow("bank/refunds.py"))[0] == "garden"
    assert scope.warnings[0].startswith("Left out bank: Its files change faster")


def test_running_out_of_time_fails_the_request(scope):
    scope.deadline = Deadline()
    with pytest.raises(SymscoutError, match="cancelled"):
        search_while(scope, scope.deadline.cancel)


def test_a_page_that_is_cut_to_size_gives_each_warning_once(project):
    roots = [project.write(FILES).write({"bank/broken.py": "def (((:\n"}).root / "bank"]
    repo = project.open(repo_roots=roots, max_context_bytes=100)
    warnings = repo.run(
        SearchAcrossRepos(query=QUERY, context="full", limit=5, repos=["bank"])
    ).warnings
    assert [warning.split()[0] for warning in warnings] == ["bank:", "Source"]


def test_an_absolute_path_selects_from_its_own_repository_alone(town):
    result = search(town, path=str(town.path / "garden"))
    assert {hit.repo for hit in result.hits} == {"garden"}
    assert result.searched == ["bank", "garden"]
