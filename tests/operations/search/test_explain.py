"""What `explain` says of a query, its hits and a symbol."""

import pytest

from symscout import ExplainSearch, SearchCode
from symscout.operations.framework.text import to_text

FILES = '''
    #- mail/queue.py
    class Queue:
        limit: int = 3

    def retry_delivery(message):
        """Send a failed message again."""

    def drop_delivery(message):
        """Give up on a message."""

    #- art/colours.py
    def blend(hue, saturation):
        return hue * saturation

    #- tests/test_queue.py
    def test_retry_delivery():
        """Send a failed message again."""
'''


def explain(project, query="retry a failed delivery", **arguments):
    return project.write(FILES).run(ExplainSearch(query=query, **arguments))


def test_the_terms_add_up_to_the_scores_of_the_search(project):
    explained = explain(project, limit=10).hits
    hits = project.run(SearchCode(query="retry a failed delivery", limit=10)).hits
    assert [(hit.id, hit.score) for hit in explained] == [(hit.id, hit.score) for hit in hits]
    for hit in explained:
        assert sum(term.contribution for term in hit.signals) == pytest.approx(hit.score, abs=1e-4)
    assert any(term.signal == "crowding" for hit in explained for term in hit.signals)


def test_it_says_how_the_query_was_read(project):
    result = explain(project, "retry_delivery and zeppelins")
    assert (result.query.kind, result.query.names) == ("prose", ["retry_delivery"])
    assert result.query.absent_words == ["zeppelin"]
    assert "not in the code  zeppelin" in to_text(result.lines())


@pytest.mark.parametrize(
    ("symbol", "filters", "why"),
    [
        ("retry_delivery", {}, "it ranks first"),
        ("test_retry_delivery", {}, "loses to the first hit most on unwanted_test"),
        ("test_retry_delivery", {"exclude_tests": True}, "the filters leave it out"),
        ("blend", {}, "it holds none of the query's terms; its cosine is"),
        ("Queue.limit", {}, "searched as part of the symbol"),
    ],
)
def test_it_says_why_a_symbol_ranks_where_it_does(project, symbol, filters, why):
    assert why in explain(project, symbol=symbol, **filters).symbol.why


def test_later_hits_are_paged_to(project):
    first_two = explain(project, "retry a failed request", limit=2).hits
    page = explain(project, "retry a failed request", limit=1, offset=1)
    assert (page.hits, page.offset) == (first_two[1:], 1)
    assert page.hits[0].rank == 2
