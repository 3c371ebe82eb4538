"""An edit never writes a placeholder over a secret, nor one secret over another."""

import base64
import random

import pytest

import symscout as s


def key(seed):
    body = base64.encodebytes(random.Random(seed).randbytes(150)).decode()
    return f"-----BEGIN PRIVATE{' '}KEY-----\n{body}-----END PRIVATE KEY-----"


def signer(name, seed):
    return f'def {name}():\n    return """{key(seed)}"""\n'


ONE, TWO = ("gh" + "p_" + letter * 36 for letter in "ab")
CODE = f'def log_in():\n    first = "{ONE}"\n    second = "{TWO}"\n    return first, second\n'


def shown(scratch, symbol):
    return scratch.run(s.HydrateSymbols(ids=[symbol])).symbols[0].source


def saved(scratch, path):
    return (scratch.root / path).read_text()


def test_a_copy_in_the_same_file_gets_the_key(scratch):
    scratch.write({"a.py": f"{signer('sign', 1)}\n\n{signer('check', 2)}"})
    scratch.run(s.InsertSymbol(symbol="check", source=shown(scratch, "sign")))
    scratch.run(s.DeleteSymbol(symbol="a.py:1"))
    assert saved(scratch, "a.py") == f"{signer('check', 2)}\n\n{signer('sign', 1)}"


@pytest.mark.parametrize(
    ("origin", "text", "symbol", "target", "other"),
    [
        ("a.py", signer("sign", 1), "sign", "b.py", signer("anchor", 2)),
        ("a.py", CODE, "log_in", "b.py", "def anchor(): ...\n"),
        ("a.py", 'DB = "redis://:' + 'opal@db"\n', "DB", "b.py", "def anchor(): ...\n"),
        ("secrets.toml", 'pin = "opal"\n', "pin", "b.toml", "anchor = 1\n"),
        (".env", "PIN=opal\n", "PIN", ".env.local", "anchor=1\n"),
    ],
    ids=["key", "token", "url", "credential", "env"],
)
def test_a_copy_in_another_file_is_refused(scratch, origin, text, symbol, target, other):
    scratch.write({origin: text, target: other})
    with pytest.raises(s.SymscoutError) as refused:
        scratch.run(s.InsertSymbol(symbol="anchor", source=shown(scratch, symbol)))
    assert refused.value.code is s.ErrorCode.UNSAFE_EDIT
    assert saved(scratch, target) == other


def test_secrets_follow_their_lines_through_a_replacement(scratch):
    def swapped(text):
        head, first, second, rest = text.split("\n", 3)
        return "\n".join([head, second, first + "  # moved", rest])

    scratch.write({"a.py": CODE})
    result = scratch.run(
        s.ReplaceSymbolBody(symbol="log_in", source=swapped(shown(scratch, "log_in")))
    )
    assert saved(scratch, "a.py") == swapped(CODE)
    assert ONE not in result.diff


def test_of_two_lines_that_look_alike_the_right_one_goes(scratch):
    scratch.write({"a.py": f'def f():\n    use(\n        "{ONE}",\n        "{TWO}",\n    )\n'})
    first = 'use(\n        "ghp_REDACTED",'
    scratch.run(s.EditWithinSymbol(symbol="f", find=first, replace="use("))
    assert saved(scratch, "a.py") == f'def f():\n    use(\n        "{TWO}",\n    )\n'


def test_a_rename_changes_the_name_beside_a_secret(scratch):
    text = f'def send(*to): ...\n\n\nsend("{ONE}", send, """{key(1)}""", send)\n'
    scratch.write({"a.py": text})
    scratch.run(s.BatchRename(symbol="send", new_name="post"))
    assert saved(scratch, "a.py") == text.replace("send", "post")


def test_a_credential_file_is_edited_without_its_values(scratch):
    scratch.write({"secrets.yml": "db:\n  user: opal\n  note: |\n    jade\n    onyx\n  pin: '1'\n"})
    source = shown(scratch, "db").replace("  user: REDACTED\n", "") + "\n  port: 5"
    scratch.run(s.ReplaceSymbolBody(symbol="db", source=source))
    assert (
        saved(scratch, "secrets.yml")
        == "db:\n  note: |\n    jade\n    onyx\n  pin: '1'\n  port: 5\n"
    )


@pytest.mark.parametrize(
    ("symbol", "find", "replacement", "message"),
    [
        ("log_in", 'first = "ghp_RED', 'first = "', "cut into a secret"),
        ("log_in", 'first = "ghp_', 'first = "', "no longer be hidden"),
        ("log_in", "return first", 'return "ghp_REDACTED"', "in the place of a secret"),
        ("sign", "[redacted]\n[redacted]\n[redacted]", "[redacted]", "in the place of a secret"),
    ],
)
def test_what_would_damage_or_show_a_secret_is_refused(scratch, symbol, find, replacement, message):
    scratch.write({"a.py": CODE + signer("sign", 1)})
    with pytest.raises(s.SymscoutError, match=message):
        scratch.run(s.EditWithinSymbol(symbol=symbol, find=find, replace=replacement))
    assert saved(scratch, "a.py") == CODE + signer("sign", 1)


def test_code_may_spell_a_placeholder_and_give_a_secret(scratch):
    new = f'def mask():\n    return "[redacted]", "REDACTED", "{TWO}"\n'
    scratch.write({"a.py": CODE}).run(s.InsertSymbol(symbol="log_in", source=new))
    assert saved(scratch, "a.py") == f"{CODE}\n\n{new}"


def test_a_placeholder_does_not_hide_a_malformed_value(scratch):
    scratch.write({"secrets.json": '{"pin": "opal"}\n', "secrets.toml": "key = jade\n"})
    with pytest.raises(s.SymscoutError, match="syntax error"):
        scratch.run(s.ReplaceSymbolBody(symbol="pin", source="onyx"))
    checked = scratch.run(s.ValidateFileSyntax(path="secrets.toml"))
    assert checked.valid is False
    assert "jade" not in checked.model_dump_json()
