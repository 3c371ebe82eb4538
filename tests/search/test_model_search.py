"""Search with the real default transformer, before and after it has read the whole repository."""

from contextlib import closing

import pytest

from symscout import (
    AskCode,
    ExplainSearch,
    FindSimilarCode,
    GetIndexStats,
    RefreshIndex,
    SearchAcrossRepos,
    SearchCode,
)
from symscout.core.preferences import Preferences
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.dispatch import dispatch
from symscout.search.neural.model_search import SHORTLIST
from symscout.workspace.repository_cache import RepositoryCache
from tests.server.daemons import wait_until

APP = '''
    #- app/throttle.py
    class Throttle:
        """Slow down a caller who sends too many requests each second."""

        def allow(self, caller):
            return self.bucket[caller].take_token()

    #- app/prices.py
    def exchange_rate(currency):
        """The rate at which a currency is exchanged for euros."""
        return RATES[currency]

    #- app/accounts.py
    def digest(secret, salt):
        return bcrypt.hashpw(secret, salt)

    def farewell(account):
        account.session.destroy()
        account.cookies.clear()
'''
# Enough that a search cannot embed them all at once.
FILLER = {
    f"app/shapes{n}.py": "".join(
        f"def area_{n}_{m}(width):\n    return width * {m}\n" for m in range(20)
    )
    for n in range(10)
}


def first(repo, query, **arguments):
    return repo.run(SearchCode(query=query, **arguments)).hits[0].qualified_name


def test_a_small_repository_is_searched_by_meaning_at_once(project, model_folder):
    repo = project.write(APP).open(default_model_folder=model_folder)
    # The other is `exchange_rate`, which has one of the two words.
    assert "Throttle" in [hit.name for hit in repo.run(SearchCode(query="rate limit")).hits[:2]]
    assert first(repo, "log the user out") == "farewell"
    assert first(repo, "how are passwords encrypted") == "digest"
    answer = repo.run(AskCode(question="how are passwords encrypted"))
    assert (answer.evidence[0].symbol, answer.coverage.status) == (
        "app/accounts.py::digest",
        "partial",
    )
    assert repo.run(AskCode(question="how is video transcoded")).coverage.status == "no_hits"
    assert repo.run(SearchAcrossRepos(query="log the user out")).hits[0].name == "farewell"

    for hit in repo.run(ExplainSearch(query="rate limit")).hits:
        assert sum(term.contribution for term in hit.signals) == pytest.approx(hit.score, abs=0.01)


def test_first_use_embeds_a_shortlist_and_nothing_is_embedded_twice(
    project, model_folder, embedded
):
    repo = project.write(APP).write(FILLER).open(default_model_folder=model_folder)
    for name in "farewell", "who calls digest":
        repo.run(SearchCode(query=name))
    repo.run(SearchCode(query="the area of a shape", mode="keyword"))
    assert embedded == []

    page = repo.run(SearchCode(query="the area of a shape")).hits
    assert len(embedded) == SHORTLIST
    assert 0 < repo.run(GetIndexStats()).embedded < 0.5
    assert repo.run(SearchCode(query="the area of a shape")).hits == page
    before = repo.run(FindSimilarCode(symbol="digest", min_similarity=0)).hits

    repo.run(RefreshIndex(wait=True))
    assert len(embedded) == repo.run(GetIndexStats()).symbols
    assert (repo.run(GetIndexStats()).embedded, first(repo, "log the user out")) == (1, "farewell")
    after = repo.run(FindSimilarCode(symbol="digest", min_similarity=0)).hits
    assert [hit.meaning for hit in after] != [hit.meaning for hit in before]
    snippet = "def end(visitor):\n    visitor.session.destroy()"
    assert repo.run(FindSimilarCode(snippet=snippet)).hits[0].name == "farewell"
    repo.close()

    embedded.clear()
    project.write({"app/mail.py": "def post(letter):\n    smtp.sendmail(letter)\n"})
    assert first(project.open(default_model_folder=model_folder), "deliver an email") == "post"
    assert len(embedded) == 1


def test_only_the_daemon_embeds_in_the_background(project, model_folder, embedded):
    project.write(APP).write(FILLER).open(default_model_folder=model_folder).run(GetIndexStats())
    assert embedded == []
    with closing(RepositoryCache(watch=True, in_background=True)) as cache:

        def ask(request):
            scope = RequestScope(cache, Preferences({"default_model_folder": model_folder}))
            return dispatch(scope, request, project.root).result

        assert ask(SearchCode(query="rate limit")).warnings == []
        wait_until(lambda: ask(GetIndexStats()).embedded == 1)
        assert ask(SearchCode(query="log the user out")).hits[0].name == "farewell"
