"""The pages of a search neither repeat nor skip a hit."""

import random

import pytest

from symscout import ExplainSearch, RefreshIndex, SearchAcrossRepos, SearchCode
from symscout.search import paging
from symscout.search.gathering import DEPTH

QUERY = "send the parcel to a customer"
WORDS = ["parcel", "customer", "send", "post", "client", "box", "weight", "stamp", "order", "van"]
FILES, FUNCTIONS = 20, 10


def depot(folder=""):
    """Every function matches, each in its own way, and there are more than one ranking holds."""
    pick = random.Random(folder).sample

    def function(number):
        first, second, *others = pick(WORDS, 3 + number % 4)
        return f"def {first}_{second}_{number}(parcel):\n    return {' + '.join(others)}\n"

    return {
        f"{folder}{WORDS[n % len(WORDS)]}{n}.py": "".join(map(function, range(FUNCTIONS)))
        for n in range(FILES)
    }


@pytest.mark.parametrize("search", [SearchCode, SearchAcrossRepos])
def test_pages_from_separate_processes_join_into_one_list(project, search):
    project.write(depot("east/")).write(depot("west/"))
    roots = [project.root / "east", project.root / "west"]
    repo = project.open(repo_roots=roots)
    asked = {"query": QUERY} | ({"repos": ["east", "west"]} if search is SearchAcrossRepos else {})
    whole = repo.run(search(**asked, limit=1000))
    assert whole.total == 2 * FILES * FUNCTIONS > 4 * DEPTH
    scores = [hit.score for hit in whole.hits]
    assert scores == sorted(scores, reverse=True)

    paged, is_cut = [], True
    while is_cut:
        paging._served.cache_clear()
        page = repo.run(search(**asked, limit=25, offset=len(paged)))
        paged, is_cut = paged + page.hits, page.truncated
    assert paged == whole.hits


def test_a_late_page_is_explained_as_it_is_listed(project):
    asked = {"query": QUERY, "offset": DEPTH - 5, "limit": 20}
    found = project.write(depot()).run(SearchCode(**asked)).hits
    explained = project.run(ExplainSearch(**asked)).hits
    assert [(hit.id, hit.score) for hit in explained] == [(hit.id, hit.score) for hit in found]
    sums = [sum(term.contribution for term in hit.signals) for hit in explained]
    assert sums == pytest.approx([hit.score for hit in found], abs=1e-3)


@pytest.mark.parametrize("search", [SearchCode, SearchAcrossRepos])
def test_a_page_goes_on_from_the_last_although_vectors_have_arrived(project, model_folder, search):
    repo = project.write(depot()).open(default_model_folder=model_folder)

    def ids(offset, limit):
        return [hit.id for hit in repo.run(search(query=QUERY, offset=offset, limit=limit)).hits]

    first = ids(0, 30)
    repo.run(RefreshIndex(wait=True))
    second, now = ids(30, 30), ids(0, 60)
    assert set(now[:30]) != set(first)
    assert second == [each for each in now if each not in first][:30]
