"""What a reader sees, through a pipe and on a terminal."""

import os
import subprocess
import sys
import textwrap

import pytest

from symscout.cli.progress import ProgressBar


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "symbols total --limit 1",
            """
            billing/invoice.py:14-16 method Invoice.total  def total(self)
            1-1 of 2 symbols; next: --offset 1
            """,
        ),
        ("grep backoff", "\nshipping/parcel.py\n9:[retry_delivery] backoff(attempt)\n"),
        ("grep backoff --offset 5", "\nNo matches at offset 5, of 1.\n"),
        (
            "grep weight --group-by symbol --context-lines 1",
            """
            shipping/parcel.py::Parcel.total (1)
              2      def total(self):
              3          return self.weight
              4
            """,
        ),
        (
            "definition Restock",
            """
            shipping/depot.go:8 method Depot.Restock
            7  // Restock fills the shelves.
            8  func (d *Depot) Restock() {}
            """,
        ),
        (
            "outline shipping/parcel.py",
            """
            shipping/parcel.py
              1-3 class Parcel
                2-3 def total(self)
              6-9 def retry_delivery(parcel, attempts=3)
            """,
        ),
        (
            "read odd/numbers.txt:9-10",
            """
            odd/numbers.txt:9-10 of 500
             9  row 9
            10  row 10
            """,
        ),
    ],
)
def test_text_forms(cli, line, expected):
    assert cli(*line.split()).out == textwrap.dedent(expected).lstrip("\n")


def test_warnings_go_to_stderr(cli):
    outcome = cli("read", ".env")
    assert outcome.err.startswith("warning: ")
    assert "warning" not in outcome.out


@pytest.mark.parametrize(
    "line", ["read odd/escape.py", "definition alarm", "grep [2J", "search alarm --context full"]
)
def test_source_cannot_command_the_terminal(cli, line):
    assert r"\x1b[2J\x07\u202e" in cli(*line.split()).out
    assert r"\u001b[2J\u0007\u202e" in cli(*line.split(), "--json").out


@pytest.mark.parametrize(
    ("variables", "has_colour"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_a_terminal_has_colour_unless_it_declines(cli, monkeypatch, variables, has_colour):
    for name, value in ({"NO_COLOR": "", "TERM": "xterm"} | variables).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert ("\x1b[" in cli("symbols", "Cart").out) is has_colour


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_on_a_terminal(capsys, monkeypatch, is_terminal):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    bar = ProgressBar()
    bar(1, 100)
    bar(100, 100)
    out, err = capsys.readouterr()
    assert (out, "Indexing" in err) == ("", is_terminal)


def test_output_is_utf8_in_any_locale(shop):
    done = shop.cli("grep", "Gr", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.stdout == "NOTES.md\n3:Größe 価格\n"


def test_a_closed_pipe_ends_the_command_quietly(shop):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = shop.cli("grep", "row", capture_output=False, stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, "")
