"""The guard and the token, in process. `test_api.py` checks that every route is behind them."""

from pathlib import Path

import anyio
import pytest

from symscout import SymscoutError
from symscout.client.record import TOKEN, daemon_file
from symscout.server.dashboard.access import Access
from symscout.server.guard import Guard, is_still_admitted
from symscout.server.token import ensure_token
from symscout.system.privacy import admits_others
from tests.system.sharing import share

SECRET = "s" * 43
HOST = ("host", "127.0.0.1:4000")
BEARER = ("authorization", f"Bearer {SECRET}")


class Guarded:
    """An application that notes what reaches it, behind a guard that allows ten bytes."""

    def __init__(self):
        self.access, self.scopes, self.received = Access(), [], []

    async def app(self, scope, receive, send):
        self.scopes.append(scope)
        self.received += [await receive(), await receive()]
        await send({"status": 200})

    def status(self, *headers, parts=(b"",), path="/api/status"):
        self.unread = [{"body": part, "more_body": True} for part in parts]
        self.unread[-1]["more_body"] = False
        sent = []

        async def receive():
            return self.unread.pop(0) if self.unread else {"type": "http.disconnect"}

        async def send(message):
            sent.append(message)

        encoded = [(name.encode(), value.encode()) for name, value in headers]
        scope = {"type": "http", "method": "POST", "path": path, "headers": encoded}
        anyio.run(Guard(self.app, 4000, SECRET, self.access, 10), scope, receive, send)
        return sent[0]["status"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ([HOST, BEARER], 200),
        ([("host", "LocalHost:4000"), ("origin", "HTTP://localhost:4000"), BEARER], 200),
        ([HOST, ("authorization", f"bearer  {SECRET} ")], 200),
        ([BEARER], 421),
        ([("host", "127.0.0.1"), BEARER], 421),
        ([("host", "localhost:4001"), BEARER], 421),
        ([HOST, ("origin", "https://127.0.0.1:4000"), BEARER], 403),
        ([HOST, ("origin", "http://127.0.0.1:4000"), ("origin", "null"), BEARER], 403),
        ([HOST, ("authorization", f"Basic {SECRET}")], 401),
        ([HOST, ("authorization", f"Bearer {SECRET[:-1]}")], 401),
        ([HOST, ("authorization", "Bearer")], 401),
    ],
)
def test_only_an_admitted_request_reaches_the_application(headers, status):
    guarded = Guarded()
    assert guarded.status(*headers) == status
    assert bool(guarded.scopes) == (status == 200)


def test_a_body_in_parts_arrives_whole_and_then_the_disconnect_does():
    guarded = Guarded()
    assert guarded.status(HOST, BEARER, parts=[b"01234", b"56789"]) == 200
    assert guarded.received == [
        {"type": "http.request", "body": b"0123456789", "more_body": False},
        {"type": "http.disconnect"},
    ]


def test_a_long_body_is_read_to_its_end_and_refused():
    guarded = Guarded()
    assert guarded.status(HOST, BEARER, parts=[b"01234", b"567890", b""]) == 413
    assert (guarded.unread, guarded.scopes) == ([], [])


def test_a_running_request_learns_that_its_key_has_signed_out():
    guarded = Guarded()
    key = guarded.access.sign_in(guarded.access.new_code())
    assert guarded.status(HOST, ("authorization", f"Bearer {key}")) == 200
    assert is_still_admitted(guarded.scopes[0])
    guarded.access.sign_out(key)
    assert not is_still_admitted(guarded.scopes[0])


def test_a_short_token_is_replaced_and_a_readable_one_is_made_private():
    first, file = ensure_token(), Path(daemon_file(TOKEN))
    share(file)
    assert ensure_token() == first
    assert not admits_others(file)
    file.write_text("short")
    assert len(ensure_token()) >= 32
    assert [path.name for path in file.parent.glob(f"{TOKEN}*")] == [TOKEN]


def test_a_token_that_cannot_be_stored_names_its_folder(tmp_path):
    (tmp_path / "data").write_text("a file in the place of the data folder")
    with pytest.raises(SymscoutError, match=r"Cannot keep the token in .*daemon"):
        ensure_token()
