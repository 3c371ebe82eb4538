"""Lookups that lead back to one another are answered in little time."""

from collections import Counter

from symscout import FindReferences
from symscout.indexer.resolution.memo import CycleSafeMemo


def test_a_cycle_of_lookups_is_walked_once_for_each_that_is_asked():
    memo, asked = CycleSafeMemo(), Counter()

    def reach(number):
        def compute():
            asked[number] += 1
            return {number}.union(*map(reach, range(30)))

        return memo.answer(number, compute, set())

    assert reach(0) == set(range(30))
    assert set(asked.values()) == {1}
    # What the others gave while the first was open lacked it, and is not kept.
    assert reach(7) == set(range(30))


def test_ruby_modules_that_all_include_one_another(project):
    includes = "".join(f"    include Part{number}\n" for number in range(14))
    project.write(
        {
            f"part{n}.rb": f"module Web\n  module Part{n}\n{includes}"
            f"    def step{n}\n      step{n + 1}()\n    end\n  end\nend\n"
            for n in range(14)
        }
    )
    (found,) = project.run(FindReferences(symbol="step5")).references
    assert found.path == "part4.rb"


def test_look_ups_that_go_too_deep_give_up_and_the_rest_are_resolved(project):
    chain = "".join(f"class Step{n + 1}(Step{n}): ...\n" for n in range(1500))
    project.write(
        {
            "app.py": "from chain import Step1500, Step3\nStep1500().go()\nStep3().go()\n",
            "chain.py": f"class Step0:\n    def go(self): ...\n{chain}",
        }
    )
    found = project.run(FindReferences(symbol="Step0.go")).references
    assert [(each.path, each.line) for each in found] == [("app.py", 3)]
