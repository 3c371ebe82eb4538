"""What users of the graph rely on, beyond the edges of each language."""

from symscout import FindReferences, GetIndexStats, SearchCode


def test_an_overload_signature_stands_for_its_implementation(project):
    project.write("""
        #- parse.py
        from typing import overload
        @overload
        def parse(text: str): ...
        def parse(text): ...
        parse("1")
    """)
    found = project.run(FindReferences(symbol="parse.py:3"))
    assert (found.symbol.start_line, [row.line for row in found.references]) == (4, [5])


def test_same_named_symbols_are_counted_as_possible_and_not_multiplied(project):
    classes = "".join(f"class C{n}:\n    def run(self, x): x.run(1)\n" for n in range(400))
    project.write({"many.py": classes})
    assert project.run(GetIndexStats()).edges == 0
    found = project.run(FindReferences(symbol="C7.run"))
    assert (found.total, found.possible) == (0, 400)
    assert project.run(FindReferences(symbol="C7.run", min_confidence=0)).total == 400


def test_a_call_through_an_interface_reaches_only_types_that_the_receiver_may_have(project):
    project.write("""
        #- shapes.py
        class Shape:
            def area(self): ...
        class Square(Shape):
            def area(self): ...
        class Blob(Shape): ...
        def use(shape: Shape, blob: Blob):
            shape.area()
            blob.area()
    """)
    (row,) = project.run(FindReferences(symbol="Square.area")).references
    assert (row.line, row.confidence) == (7, 0.5)


def test_search_expands_to_callers_and_callees(project):
    project.write("""
        #- pay.py
        def refund_customer(order):
            return qq(order)
        def qq(o): ...
        #- other.py
        from pay import refund_customer as go
        def zz(): go(1)
    """)
    request = {"query": "refund customer", "mode": "keyword", "kind": ["function"]}
    (plain,) = project.run(SearchCode(**request)).hits
    first, *added = project.run(SearchCode(**request, expand=1)).hits
    assert first == plain
    assert {(hit.name, hit.via) for hit in added} == {
        ("qq", "called by pay.py::refund_customer"),
        ("zz", "calls pay.py::refund_customer"),
    }
    assert all(hit.score < first.score for hit in added)
