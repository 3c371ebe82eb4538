"""Queries that ask for one particular thing get it first."""

import pytest

from symscout import SearchCode

APP = '''
    #- app/models.py
    class User:
        name: str

    class UserSchema:
        fields = ("name",)

    #- app/auth.py
    from app.models import User

    def user(request):
        """The user of a request: every user has a user name, and a class of user."""
        return User()

    def verify(secret):
        return len(secret) > 8

    def login(request):
        return verify(request.secret)

    def describe_login():
        """Who calls login? Login calls are made by whoever calls login."""

    #- app/views.py
    from flask import Flask
    from app.auth import login

    app = Flask(__name__)

    @app.post("/sessions/<kind>")
    def begin(request):
        return login(request)

    @app.get("/sessions/<kind>")
    def list_sessions(request):
        """All sessions: POST makes sessions."""

    #- tests/test_entry.py
    from app.auth import login

    def test_a_short_secret_is_refused():
        assert not login(None)
'''


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("class User", "User"),
        ("function user", "user"),
        ("who calls login", "begin"),
        ("what does login call", "verify"),
        ("User schema", "UserSchema"),
        ("tests for login", "test_a_short_secret_is_refused"),
        ("POST /sessions/guest", "begin"),
    ],
)
def test_the_answer_comes_first(project, query, first):
    assert project.write(APP).run(SearchCode(query=query)).hits[0].name == first


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("ClosingQueue", "ClosingQueue"),
        ("ClosingQueue.close", "close"),
        ("QUEUE_LIMIT", "QUEUE_LIMIT"),
        ("is_closed", "Pipe"),
        # Only a test has a field of this name, and the source says more about it.
        ("drain_first", "close_queue"),
    ],
)
def test_a_name_of_several_words_finds_what_spells_it(project, query, first):
    project.write('''
        #- app/queue.py
        def close_queue(queue, drain_first):
            """Closing a queue: close the queue if it is not closed, whatever the queue limit."""
            return drain_first and queue.limit and queue.is_closed

        def queue_limit(queue):
            return close_queue(queue, True)

        #- app/old/parts/pipe.py
        class Pipe:
            is_closed: bool

        #- tests/helpers.py
        QUEUE_LIMIT = 3

        class ClosingQueue:
            drain_first = True

            def close(self): ...
    ''')
    assert project.run(SearchCode(query=query)).hits[0].name == first


def test_a_report_is_anchored_on_its_frames_and_messages(project):
    project.write('''
        #- ledger/reader.py
        def next_record(stream):
            return stream.pop()

        #- ledger/codec.py
        def convert(row):
            raise ValueError(f"cannot decode entry {row} without its checksum")

        #- ledger/help.py
        def describe_bug():
            """Describe the bug, the expected behaviour and the environment."""
    ''')
    report = """It stops halfway
### Describe the bug
### Expected behaviour
```
  File "/srv/site-packages/ledger/reader.py", line 80, in next_record
ValueError: cannot decode entry 17 without its checksum
```"""
    hits = project.run(SearchCode(query=report)).hits
    assert {hit.name for hit in hits[:2]} == {"next_record", "convert"}
