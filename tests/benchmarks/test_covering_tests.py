"""What counts as a covered function, and as a hit."""

from benchmarks.covering_tests import Outcome, covered_functions, judge


def test_the_strict_reading_counts_tests_and_the_other_files():
    assert judge(["a", "a", "a", "b"], {"b"}) == Outcome(False, False, True, True)
    assert judge(["a", "a", "b"], {"b"}) == Outcome(False, True, True, True)
    assert judge([], {"b"}) == Outcome(False, False, False, False)


def test_a_function_is_covered_if_its_body_ran_within_a_test(tmp_path):
    (tmp_path / "app.py").write_text("def f():\n    pass\ndef g():\n    pass\ndef h():\n    pass\n")
    ran = {"tests/test_a.py"}
    executed = {"app.py": {1: ran, 2: ran, 3: ran, 6: set()}, "tests/helper.py": {2: ran}}
    assert list(covered_functions(tmp_path, executed)) == [("app.py:1", ran)]
