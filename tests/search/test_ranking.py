"""What search must get right whatever the fitted weights are."""

import tomllib

from symscout import RefreshIndex, ReportFileAccess, ReportSelection, SearchCode
from symscout.search.query import QueryKind
from symscout.search.ranking import CROWDING, WEIGHTS_FILE
from symscout.search.signals import SIGNALS

SHOP = '''
    #- shop/billing.py
    def refund_payment(order):
        """Give the customer their money back."""
        return order.gateway.reverse(order.total)

    #- shop/accounts.py
    def check_password(user, password):
        """Verify the credentials of a user who signs in."""
        return hash_secret(password) == user.digest

    #- legacy/accounts.py
    def _check_password(user, password):
        """Verify the credentials of a user who signs in."""
        return hash_secret(password) == user.digest

    #- shop/images.py
    def resize_picture(picture, width, height):
        return picture.scale(width, height)

    #- tests/test_billing.py
    def test_refund_payment(order):
        """Give the customer their money back."""
        assert refund_payment(order) == order.total
'''


def names(repo, query, **arguments):
    return [hit.name for hit in repo.run(SearchCode(query=query, **arguments)).hits]


def score(repo, query, name):
    return next(hit.score for hit in repo.run(SearchCode(query=query)).hits if hit.name == name)


def test_every_signal_has_a_weight_of_the_right_sign():
    fitted = tomllib.loads(WEIGHTS_FILE.read_text())
    assert set(fitted) == set(QueryKind)
    for weights in (weights for stages in fitted.values() for weights in stages.values()):
        assert set(weights) == {CROWDING, *(signal.name for signal in SIGNALS)}
        assert all(weights[s.name] <= 0 if s.penalty else weights[s.name] >= 0 for s in SIGNALS)


def test_meaning_finds_what_shares_no_word_with_the_query(project):
    project.write(SHOP)
    assert names(project.repo, "photo resizing thumbnail", mode="vector")[0] == "resize_picture"
    assert names(project.repo, "login authentication", mode="keyword") == []
    assert "check_password" in names(project.repo, "login authentication passphrase")[0]


def test_a_name_finds_its_definition_in_any_spelling(project):
    project.write(SHOP)
    for spelling in ("refund_payment", "refundPayment", "billing.refund_payment"):
        assert names(project.repo, spelling)[0] == "refund_payment"


def test_tests_rank_below_the_code_unless_asked_for(project):
    project.write(SHOP)
    assert names(project.repo, "refunding a payment")[:2] == [
        "refund_payment",
        "test_refund_payment",
    ]
    assert names(project.repo, "tests for refunding a payment")[0] == "test_refund_payment"


def test_ranking_settings_move_the_scores_that_they_name(project):
    project.write(SHOP)
    plain = project.open(rank_test_penalty=0, rank_exported_boost=0)
    tested = "refund", "test_refund_payment"
    assert score(plain, *tested) > score(project.repo, *tested)
    assert score(plain, "password", "check_password") < score(
        project.repo, "password", "check_password"
    )
    assert score(plain, "password", "_check_password") == score(
        project.repo, "password", "_check_password"
    )
    assert names(project.open(hybrid_alpha=0), "login authentication passphrase") == []


def test_a_long_function_is_one_hit_that_points_at_the_matching_window(project):
    body = [f"    step_{number} = advance({number})" for number in range(300)]
    body[250] = "    notify_lighthouse_keeper()"
    project.write({"long.py": "\n".join(["def journey():", *body])})
    (hit,) = project.run(SearchCode(query="lighthouse keeper", context="snippets")).hits
    assert (hit.name, hit.symbol_start_line, hit.symbol_end_line) == ("journey", 1, 301)
    assert 200 < hit.start_line <= 252 <= hit.end_line < 300
    assert hit.remarks() == "  (part of 1-301)"
    assert {1, 252} <= {row.line for row in hit.snippet}


def test_gibberish_finds_nothing(project):
    assert names(project.write(SHOP).repo, "zqxjkv wvvxq") == []


def test_popularity_orders_same_named_symbols_and_its_setting_scales_it(project):
    users = {f"use{n}.py": f"from b import parse\ndef job{n}():\n    parse()\n" for n in range(8)}
    project.write({"a.py": "def parse(): ...\n", "b.py": "def parse(): ...\n", **users})

    def lead(weight):
        hits = project.open(rank_popularity_weight=weight).run(SearchCode(query="parse")).hits
        scores = {hit.path: hit.score for hit in hits}
        return scores["b.py"] - scores["a.py"]

    assert lead(3) > lead(1) > lead(0) >= 0


def test_a_matching_test_boosts_the_code_that_it_exercises(project):
    code = "def trim(text):\n    return text.strip()\n"
    test = "from b import trim\ndef test_whitespace_is_trimmed():\n    assert trim(' ') == ''\n"
    project.write({"a.py": code, "b.py": code, "tests/test_text.py": test})
    paths = [hit.path for hit in project.run(SearchCode(query="trim whitespace")).hits]
    assert paths.index("b.py") < paths.index("a.py")


def test_one_file_does_not_fill_the_page(project):
    many = "".join(f"def send_mail_{n}(mail): ...\n" for n in range(12))
    project.write({"a.py": many, "b.py": "def send_bulk_mail_later(mail): ...\n"})
    assert "b.py" in [hit.path for hit in project.run(SearchCode(query="send mail")).hits[:2]]


def test_each_side_of_a_conjunction_gets_a_hit(project):
    body = "(jar):\n    return jar.session.cookie.expiry\n"
    files = {f"store{n}.py": f"def session_cookie_expiry_{n}{body}" for n in range(8)}
    project.write({**files, "net.py": "def open_proxy(host):\n    return proxy(host)\n"})
    assert "open_proxy" in names(project.repo, "session cookie expiry and proxy")[:5]


def test_the_page_ends_at_a_score_drop_unless_a_limit_is_given(project):
    notes = {f"tests/test_{n}.py": "def test_it():\n    'refund'\n" for n in range(8)}
    project.write({"billing.py": "def refund_payment(order): ...\n", **notes})
    cut = project.run(SearchCode(query="refund_payment"))
    assert (len(cut.hits), cut.total, cut.truncated) == (3, 9, True)
    assert len(names(project.repo, "refund_payment", limit=10)) == 9


def test_what_was_learned_reorders_hits_and_survives_a_rebuild(project):
    project.write({f"{name}/x.py": "def parse_date(text): ...\n" for name in "abc"})
    repo = project.open(learning_enabled=True)
    repo.run(ReportSelection(query="parse a date", symbol="c/x.py::parse_date"))
    repo.run(ReportFileAccess(path="b/x.py"))
    repo.run(RefreshIndex(full=True))
    query = SearchCode(query="parse a date")
    assert [hit.path[0] for hit in repo.run(query).hits] == ["c", "b", "a"]
    assert [hit.path[0] for hit in project.open().run(query).hits] == ["a", "b", "c"]
