"""Questions, and the evidence that answers each kind."""

import pytest

from symscout import AskCode, GetContextBundle, Investigate, SymscoutError
from symscout.operations.framework.registry import find_operation
from symscout.operations.framework.text import to_text
from symscout.search.questions import Question, QuestionKind, parse_question
from tests.support import Project

BANK = '''
    #- bank/ledger.py
    class Ledger:
        """Keeps the balance of an account."""

        def __init__(self):
            self.balance = 0

        def withdraw(self, amount):
            """Refuse an overdraft, else take the money out."""
            if amount > self.balance:
                raise ValueError("insufficient funds for this withdrawal")
            self.balance -= amount
            audit(amount)

    def audit(amount):
        print(amount)

    def filter(rows): ...
    def run(): ...
    INFO = 20

    #- bank/payments.py
    from bank.ledger import Ledger

    def settle_invoice(invoice, ledger: Ledger):
        """Pay an invoice that is due."""
        if invoice.is_due:
            ledger.withdraw(invoice.total)

    def refund_fee(settings):
        return settings["fee_percent"]

    def drain(thing):
        thing.cash.withdraw(1)

    #- bank/machine.py
    class Machine:
        def withdraw(self, notes): ...
    class Safe:
        def withdraw(self, notes): ...
    class Till:
        def withdraw(self, notes): ...

    #- bank/logs.py
    def drop_noise(lines):
        """Filter out INFO lines during a run."""
        return [line for line in lines if "INFO" not in line]

    #- bank/web.py
    from flask import Flask
    from bank.payments import settle_invoice

    app = Flask(__name__)

    @app.post("/invoices/pay")
    def handle_checkout(request):
        """Receive a checkout request from the browser."""
        settle_invoice(request.invoice, request.ledger)

    #- tests/test_payments.py
    from bank.payments import settle_invoice

    def test_a_due_invoice_is_paid():
        settle_invoice(None, None)
'''


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ask")
    with Project(folder / "bank") as project:
        yield project.write(BANK).open(home=folder / "data")


def roles(answer):
    """Each role's quotations, as the first line of each."""
    found = {}
    for item in answer.evidence:
        found.setdefault(item.role, []).append(item.source.strip().partition("\n")[0])
    return found


@pytest.mark.parametrize(
    ("question", "reading"),
    [
        ("Who calls the `send()` method?", Question(QuestionKind.CALLERS, "send")),
        ("what does Client.send call", Question(QuestionKind.CALLEES, "Client.send")),
        (
            "how does a click reach the database?",
            Question(QuestionKind.PATH, "click", "database"),
        ),
        ("what breaks if I change parse_url", Question(QuestionKind.IMPACT, "parse_url")),
        ("which tests cover parse_url", Question(QuestionKind.TESTS, "parse_url")),
        ("where is timeout set?", Question(QuestionKind.DATA, "timeout")),
        ("what depends on src/http", Question(QuestionKind.DEPENDENTS, "src/http")),
        ("what's in src/http", Question(QuestionKind.MODULE, "src/http")),
        ("where is Client defined", Question(QuestionKind.DEFINITION, "Client")),
        ("how are failed requests retried", Question(QuestionKind.EXPLANATION)),
    ],
)
def test_the_wording_says_what_is_wanted(question, reading):
    assert parse_question(question) == reading


def test_an_explanation_has_the_deciding_function_whole_with_its_caller_and_callee(bank):
    answer = bank.run(AskCode(question="how is an overdraft refused?"))
    first = answer.evidence[0]
    assert (first.role, first.cite) == ("match", "bank/ledger.py:7-12")
    assert answer.finding == "Best match: Ledger.withdraw (bank/ledger.py:7-12)."
    by_role = {item.role: item.symbol for item in answer.evidence}
    assert by_role["caller"] == "bank/payments.py::settle_invoice"
    assert by_role["callee"] == "bank/ledger.py::audit"
    assert answer.coverage.status == "complete"
    assert "\n 9     if amount > self.balance:\n" in to_text(answer.lines())


def test_the_one_caller_of_an_explanation_says_that_there_are_others(bank, project):
    question = AskCode(question="how is an overdraft refused?")
    assert " callers" not in to_text(bank.run(question).lines())
    project.write(BANK).write("""
        #- bank/fees.py
        from bank.ledger import Ledger
        def charge(ledger: Ledger): ledger.withdraw(1); ledger.withdraw(2)
    """)
    notes = [item.note for item in project.run(question).evidence if item.role == "caller"]
    assert notes == ["1 of 2 callers"]


def test_a_long_function_gives_its_relevant_lines_and_the_call_for_the_rest(project):
    body = [f"    step_{number} = advance({number})" for number in range(90)]
    body[60] = "    notify_lighthouse_keeper()"
    project.write({"long.py": "\n".join(["def journey():", *body])})
    answer = project.run(AskCode(question="when is the lighthouse keeper notified", budget=250))
    assert answer.evidence[0].source.startswith("def journey():")
    assert any("notify_lighthouse_keeper" in item.source for item in answer.evidence)
    assert answer.coverage.model_dump() == {"status": "partial", "missing": ["the rest of journey"]}
    rest = answer.follow_up[0]
    whole = project.run(find_operation(rest.operation).request(**rest.arguments))
    assert whole.symbol.end_line == 91


def test_one_exact_name_gets_a_few_hundred_tokens(project):
    methods = "".join(f"    def part_{n}(self):\n        return {n}\n" for n in range(300))
    answer = project.write({"big.py": f"class Engine:\n{methods}"}).run(AskCode(question="Engine"))
    assert set(roles(answer)) == {"definition"}
    assert len(to_text(answer.lines())) < 1700


def test_plain_words_are_not_taken_for_symbols(bank):
    answer = bank.run(Investigate(question="how do we filter out INFO lines during a run"))
    assert (answer.mode_used, answer.evidence[0].symbol) == ("discover", "bank/logs.py::drop_noise")


def test_a_pasted_report_is_anchored_on_its_frames_and_messages(bank):
    report = """Paying fails at the end of the month
### Describe the bug
### Steps to run, filter and logs
```
INFO starting
  File "/srv/app/bank/payments.py", line 60, in settle_invoice
ValueError: insufficient funds for this withdrawal
```"""
    symbols = [item.symbol for item in bank.run(AskCode(question=report)).evidence]
    assert {"bank/payments.py::settle_invoice", "bank/ledger.py::Ledger.withdraw"} <= {*symbols[:3]}


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("how does kafka sharding work", '"kafka", "sharding"'),
        ("where is the LedgerQL balance", '"LedgerQL"'),
        ("who calls settle_invoices", "settle_invoice?"),
    ],
)
def test_what_the_repository_lacks_is_said(bank, question, words):
    answer = bank.run(AskCode(question=question))
    assert (answer.coverage.status, answer.evidence, answer.found_nothing) == ("no_hits", [], True)
    assert answer.finding.startswith("Weak match: nothing here")
    assert words in answer.finding


def test_resolved_and_possible_callers_are_kept_apart(bank):
    answer = bank.run(AskCode(question="who calls Ledger.withdraw"))
    assert roles(answer) == {
        "caller": ["ledger.withdraw(invoice.total)"],
        "possible_caller": ["thing.cash.withdraw(1)"],
    }
    assert answer.finding.endswith("has 1 resolved call site, and 1 possible.")


def test_many_callers_fill_a_short_reply_unless_a_budget_is_given(project):
    calls = "".join(f"def caller_{number}(): target()\n" for number in range(50))
    project.write({"app.py": f"def target(): ...\n{calls}"})
    short = project.run(AskCode(question="who calls target"))
    assert len(to_text(short.lines())) < 1300
    assert short.coverage.missing == [f"{50 - len(short.evidence)} more call sites"]
    whole = project.run(AskCode(question="who calls target", budget=2000))
    assert (len(whole.evidence), whole.coverage.status) == (50, "complete")


def test_a_trace_between_things_named_in_prose_gives_each_hop(bank):
    question = "how does a checkout request reach the refusal of an overdraft"
    answer = bank.run(Investigate(question=question))
    assert answer.finding.startswith(
        "2 hops: handle_checkout -> settle_invoice -> Ledger.withdraw."
    )
    assert [(edge.path, edge.line) for edge in answer.edges] == [
        ("bank/web.py", 9),
        ("bank/payments.py", 6),
    ]
    assert "if invoice.is_due:" in roles(answer)["hop"]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"question": "trace from handle_checkout to audit", "max_hops": 2}, "max_hops"),
        ({"question": "trace from audit to handle_checkout"}, "no_path"),
    ],
)
def test_a_trace_that_is_not_found_says_why(bank, arguments, reason):
    answer = bank.run(Investigate(**arguments))
    assert (answer.stop_reason, answer.coverage.status) == (reason, "partial")
    assert answer.follow_up[0].operation == "find_call_path"


def test_impact_gives_users_routes_and_tests_with_their_command(bank):
    answer = bank.run(Investigate(question="what breaks if I change Ledger.withdraw?"))
    assert (answer.mode_used, set(roles(answer))) == (
        "impact",
        {"definition", "user", "possible_caller", "route", "test"},
    )
    test = next(item for item in answer.evidence if item.role == "test")
    assert test.reason == "calls settle_invoice, which calls Ledger.withdraw"
    assert answer.commands == ["pytest tests/test_payments.py::test_a_due_invoice_is_paid"]


@pytest.mark.parametrize(
    ("mode", "target", "role", "line"),
    [
        ("discover", "drop_noise", "definition", "def drop_noise(lines):"),
        ("trace", "settle_invoice", "callee", "def withdraw(self, amount):"),
        ("data", "Ledger.balance", "write", "self.balance -= amount"),
        ("data", "fee_percent", "mention", 'return settings["fee_percent"]'),
        ("impact", "bank/payments.py", "test", "settle_invoice(None, None)"),
        ("dependency", "bank/payments.py", "dependency", "from bank.ledger import Ledger"),
        ("dependency", "Ledger", "dependent", "from bank.ledger import Ledger"),
        ("module", "bank", "member", "class Ledger:"),
    ],
)
def test_each_mode_takes_a_target(bank, mode, target, role, line):
    answer = bank.run(Investigate(mode=mode, target=target))
    assert answer.mode_used == mode
    assert line in roles(answer)[role]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({}, "invalid_argument"),
        ({"mode": "impact", "target": "withdraw"}, "ambiguous"),
        ({"mode": "impact", "target": "nowhere"}, "not_found"),
        ({"mode": "module", "target": "../elsewhere"}, "invalid_argument"),
    ],
)
def test_a_bad_target_is_an_error(bank, arguments, code):
    with pytest.raises(SymscoutError) as caught:
        bank.run(Investigate(**arguments))
    assert caught.value.code == code


def test_a_bundle_has_the_code_its_callers_and_its_tests(bank):
    answer = bank.run(GetContextBundle(task="only pay an invoice that is due and approved"))
    assert answer.finding == "Not sure. The likeliest is settle_invoice (bank/payments.py:3-6)."
    assert {"match", "caller", "callee", "test"} <= set(roles(answer))
    assert answer.commands


def test_a_bundle_says_nothing_of_similar_code_if_there_is_none(project):
    project.write("""
        #- tools.py
        def compress_archive(folder):
            return zlib.compress(folder.read_bytes())

        def greet(people):
            for person in people:
                print("Good morning", person)
    """)
    answer = project.run(GetContextBundle(task="compress the archive faster"))
    assert "compress_archive" in answer.finding
    assert "similar" not in roles(answer)
    assert not answer.warnings


def test_imports_and_licences_are_no_evidence_unless_they_are_asked_about(project):
    project.write("""
        #- LICENSE
        Permission is granted to compress and upload any archive.
        #- backup.py
        # Copyright 2020. Permission is granted to compress and upload any archive.
        from tools import (
            compress_archive,
            upload_archive,
        )

        def nightly(folder):
            upload_archive(compress_archive(folder))
    """)
    for more in ({}, {"budget": 2000}):
        answer = project.run(AskCode(question="compress and upload an archive", **more))
        assert {item.symbol for item in answer.evidence} == {"backup.py::nightly"}
    answer = project.run(AskCode(question="how is upload_archive imported", budget=2000))
    assert any("upload_archive," in item.source for item in answer.evidence)


def test_overloads_are_listed_with_their_signatures_and_share_their_callers(project):
    project.write("""
        #- Cart.java
        class Cart {
            int total(int count) { return count; }
            int total(int count, String code) { return 0; }
            void one() { total(1); }
            void two() { total(1, "sale"); }
        }
        #- Bill.java
        class Bill {
            int sum(int count) { return count; }
        }
        class Tab {
            int sum(long cents) { return 0; }
        }
    """)
    defined = project.run(AskCode(question="where is Cart.total defined"))
    assert [line.partition(" {")[0] for line in sorted(roles(defined)["definition"])] == [
        "int total(int count)",
        "int total(int count, String code)",
    ]
    called = project.run(AskCode(question="who calls Cart.total"))
    assert (len(roles(called)["caller"]), called.coverage.status) == (2, "complete")
    shared = project.run(AskCode(question="where is sum defined"))
    assert (len(roles(shared)["related"]), shared.coverage.status) == (1, "partial")


def test_a_trace_crosses_one_call_that_is_not_resolved_and_says_so(project):
    project.write("""
        #- jobs.py
        def submit(job): store(job)
        def store(job): job.shelf.keep(job)

        #- shelves.py
        class Disk:
            def keep(self, job): encode(job)
        class Memory:
            def keep(self, job): ...
        class Cloud:
            def keep(self, job): ...
        class Tape:
            def keep(self, job): ...
        def encode(job): ...
    """)
    answer = project.run(AskCode(question="how does submit reach encode"))
    assert answer.finding == "3 hops: submit -> store -> Disk.keep -> encode."
    assert answer.coverage.missing == ["proof of what is guessed at jobs.py:2"]
