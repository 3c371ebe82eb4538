"""The reasons for edges."""

from symscout.core.edges import Reason


def test_reasons_go_from_strongest_to_weakest():
    # A chain takes the greatest reason of its steps for its weakest.
    confidences = [reason.confidence for reason in Reason]
    assert confidences == sorted(confidences, reverse=True)
