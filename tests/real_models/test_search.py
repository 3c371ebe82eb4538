"""Every tier at once, as a user meets them."""

from symscout import (
    ExplainSearch,
    FindUndocumentedSymbols,
    GetIndexStats,
    GetSymbolCard,
    RefreshIndex,
    SearchCode,
)

FILES = '''
    #- net.py
    def retry(request):
        """Send a failed request again, waiting longer each time."""
    #- shapes.py
    def area(radius):
        return math.pi * radius ** 2
    #- tables.py
    def read_rows(path):
        """Load the rows that a CSV file holds."""
'''
QUERY = "how is a request to load a file tried again after it failed"


def test_all_the_models_take_part_in_a_search(project, granite_gguf, reranker_gguf, smol_gguf):
    settings = {
        "embeddings_backend": "llamacpp",
        "embeddings_model": str(granite_gguf),
        "reranker_enabled": True,
        "reranker_model": str(reranker_gguf),
        "descriptions_enabled": True,
        "descriptions_model": str(smol_gguf),
    }
    repo = project.write(FILES).open(**settings)
    assert not repo.run(RefreshIndex(wait=True)).warnings
    stats = repo.run(GetIndexStats())
    assert (stats.backend, stats.model, stats.embedded) == ("llamacpp", granite_gguf.name, 1)

    (card,) = repo.run(GetSymbolCard(symbol=["area"])).cards
    assert card.summary_is_generated
    assert "circle" in card.summary
    assert not repo.run(FindUndocumentedSymbols()).symbols
    described = repo.run(ExplainSearch(query="circle")).hits[0]
    assert described.name == "area"
    assert "description" in {term.signal for term in described.signals}

    best = repo.run(ExplainSearch(query=QUERY)).hits[0]
    assert best.name == "retry"
    assert {"model_meaning", "reranker"} <= {term.signal for term in best.signals}

    drafted = project.open(hyde_enabled=True, **settings).run(SearchCode(query=QUERY))
    assert (drafted.hits[0].name, drafted.warnings) == ("retry", [])
    assert drafted.hits != repo.run(SearchCode(query=QUERY)).hits
