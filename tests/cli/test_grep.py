"""`symscout grep`, typed as grep and ripgrep have taught."""

import shlex

import pytest

INVOICE, PARCEL = "billing/invoice.py", "shipping/parcel.py"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (f"-iw tax_rate {INVOICE}", [f"{INVOICE}:4"]),
        (f"-w tax_rate {INVOICE}", []),
        ("-rn 'def total' shipping/ NOTES.md", [f"{PARCEL}:2"]),
        ("'def total' -g '*.py' -g '!billing/**' -g '!odd/**'", [f"{PARCEL}:2"]),
        ("'def total' --include=parcel.py", [f"{PARCEL}:2"]),
        ("'def total' --exclude-dir billing --exclude-dir odd -t py", [f"{PARCEL}:2"]),
        ("TAX_RATE backoff", [f"{INVOICE}:4", f"{PARCEL}:9"]),
        ("TAX_RATE backoff shipping", [f"{PARCEL}:9"]),
        ("-e 'TAX.*2' -e --nothing -e 'back.ff' billing shipping", [f"{INVOICE}:4", f"{PARCEL}:9"]),
        ("--regex 'back.ff' shipping", [f"{PARCEL}:9"]),
        ("-E 'back.ff'", [f"{PARCEL}:9"]),
        ("-F -e 'back.ff' -e 'a.*b'", ["NOTES.md:2"]),
        ("backoff shipping/parcl.py", []),
    ],
)
def test_flags_and_paths(cli, line, expected):
    matches = cli("grep", "--json", *shlex.split(line)).json["result"]["matches"]
    assert [f"{match['path']}:{match['line']}" for match in matches] == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("-l attempt shipping", [PARCEL]),
        ("-c attempt shipping", [f"{PARCEL}:3"]),
        (
            f"-w attempt {PARCEL}",
            [PARCEL, "8:[retry_delivery] for attempt in range(attempts):", "9:backoff(attempt)"],
        ),
        (f"'def total' {PARCEL}", [PARCEL, "2:def total(self):"]),
        (
            "-C1 -A0 backoff",
            [
                PARCEL,
                "[retry_delivery]",
                "8-for attempt in range(attempts):",
                "9:    backoff(attempt)",
            ],
        ),
    ],
)
def test_text_form(cli, line, expected):
    assert cli("grep", *shlex.split(line)).out.splitlines() == expected


@pytest.mark.parametrize(
    ("line", "count", "warning"),
    [
        ("'TAX_RATE|backoff'", 2, ""),
        (r"'def \w+_delivery' shipping", 1, ""),
        ("'bac?koff' shipping", 1, "Read as a regex,"),
        (r"'TAX_RATE\|backoff('", 2, r"\| means or"),
        ("-e 'backoff(attempt'", 1, "Read as literal text"),
        ("back.ff", 0, "As a regex it matches 1 line: `grep --regex back.ff`"),
        ("'a.*b'", 1, "As a regex it matches"),
        ("-F 'TAX_RATE|backoff'", 0, ""),
        ("'left || right'", 0, ""),
    ],
)
def test_the_other_reading_is_never_passed_over(cli, line, count, warning):
    outcome = cli("grep", "-l", *shlex.split(line))
    assert (len(outcome.out.splitlines()) if outcome.status == 0 else 0) == count
    assert warning in outcome.err if warning else "regex" not in outcome.err


def test_a_program_gets_literal_terms_and_a_warning(cli):
    envelope = cli("grep", "TAX_RATE|backoff", "--json").json
    assert envelope["result"]["total"] == 0
    assert "As a regex it matches 2 lines" in envelope["warnings"][0]


def test_a_path_that_the_regex_flag_would_swallow_is_an_error(cli):
    assert cli("grep", "back.ff", "--regex", "shipping").status == 2
