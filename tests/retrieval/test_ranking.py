"""What search must get right whatever the fitted weights are."""

import tomllib

import pytest

from symscout import SearchCode
from symscout.retrieval.query import QueryKind, analyse_query
from symscout.retrieval.ranking import CROWDING, WEIGHTS_FILE
from symscout.retrieval.signals import SIGNALS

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


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("RetryMiddleware", QueryKind.IDENTIFIER),
        ("std::io::copy", QueryKind.IDENTIFIER),
        ("where are failed requests retried", QueryKind.PROSE),
        ("Crash on start\n" + "it fails again " * 20, QueryKind.REPORT),
    ],
)
def test_a_query_is_read_as_its_kind(text, kind):
    assert analyse_query(text).kind is kind


def test_every_signal_has_a_weight_of_the_right_sign():
    fitted = tomllib.loads(WEIGHTS_FILE.read_text())
    assert set(fitted) == set(QueryKind)
    for weights in fitted.values():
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
    assert (hit.name, hit.start_line, hit.end_line) == ("journey", 1, 301)
    assert 200 < hit.match_start_line <= 252 <= hit.match_end_line
    assert {1, 252} <= {row.line for row in hit.snippet}


def test_gibberish_finds_nothing(project):
    assert names(project.write(SHOP).repo, "zqxjkv wvvxq") == []
