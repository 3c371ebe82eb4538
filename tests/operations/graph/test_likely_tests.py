"""Which tests `find_tests_for_symbol` puts first, and what it does where no call is seen."""

from symscout import FindTestsForSymbol

FILES = """
    #- app/io.py
    import json
    from abc import ABC
    def quote(text): ...
    def run(text):
        quote(text)
    class Encoder(json.JSONEncoder):
        def default(self, value): ...
    class Plain(ABC):
        def __init__(self): ...
        def idle(self): ...
    #- tests/test_a.py
    from app.io import Encoder, Plain, quote, run
    def test_one(): run("")
    def test_two(): run("")
    def test_types(): print(Encoder, Plain)
    #- tests/test_b.py
    from app.io import run
    def test_three(): run("")
    #- tests/test_c.py
    from app.io import quote, run
    def test_quoting(): run("")
    def test_direct(): quote("")
"""


def test_order_and_unseen_calls(project):
    repo = project.write(FILES).open(embeddings_backend="none")

    def tests(symbol):
        return [(t.name, t.confidence) for t in repo.run(FindTestsForSymbol(symbol=symbol)).tests]

    order = ["test_direct", "test_quoting", "test_one", "test_three", "test_two"]
    assert tests("quote") == [(name, 1.0) for name in order]
    assert tests("Encoder.default") == [("test_types", 0.4)]
    assert tests("Plain.__init__") == [("test_types", 0.5)]
    assert tests("Plain.idle") == []
