"""Whatever a file holds and however it was saved, it is read rightly or skipped with a reason."""

import base64
import random

import pytest

from symscout import (
    GetFileContent,
    GetFileSymbols,
    RefreshIndex,
    SearchCode,
    SearchText,
    SymscoutError,
)
from symscout.indexer.decoding import encoding_of
from tests.indexer.asking import found, function, outline, skipped

SOURCE = "# {}\n\nclass Shop:\n    def pay(self):\n        return 1\n"
CHINESE, FRENCH = "解析配置文件并返回结果", "Crée le café déjà payé"
SAVED_AS = {
    "utf-8-sig": CHINESE,
    "utf-16": CHINESE,
    "utf-16-be": CHINESE,
    "utf-32": CHINESE,
    "gbk": CHINESE,
    "latin-1": FRENCH,
    "cp1251": "Читает файл настроек и возвращает результат",
    "shift_jis": "設定ファイルを読み込んで結果を返す",
    "utf-8": "🎉🎉 \f \u2028 \x85 end",
}


def test_every_encoding_gives_the_same_symbols_and_text(project):
    endings = {"lf": "\n", "crlf": "\r\n", "cr": "\r"}
    for encoding, comment in SAVED_AS.items():
        for name, ending in endings.items():
            text = SOURCE.format(comment).replace("\n", ending)
            project.write({f"{encoding}/{name}.py": text.encode(encoding)})
    for encoding, comment in SAVED_AS.items():
        for path in (f"{encoding}/{name}.py" for name in endings):
            assert outline(project.repo, path) == [("Shop", 3, 5), ("Shop.pay", 4, 5)], path
            assert project.run(GetFileContent(path=path)).source + "\n" == SOURCE.format(comment)
    assert "gbk/crlf.py" in found(project.repo, "配置")


def test_no_awkward_file_stops_the_run(project):
    body = "".join(f"    total += weigh(parcel, {n})  # one more step\n" for n in range(40))
    large = "".join(f"def step_{n}(parcel):\n{body}" for n in range(220))
    assert len(large) > 400_000
    project.write(
        {
            "nested.js": "{\n" * 16_000 + "}\n" * 16_000,
            "nested_line.js": "{" * 16_000 + "}" * 16_000,
            "line.py": "x" * 5_000_000,
            "binary.py": random.Random(0).randbytes(4000),
            "empty.py": "",
            "large.py": large,
        }
    )
    repo = project.open(parse_timeout_seconds=600)
    assert skipped(repo) == {
        "binary.py": "binary",
        "line.py": "larger than 4,194,304 bytes (max_file_bytes)",
    }
    assert outline(repo, "empty.py") == outline(repo, "nested.js") == []
    assert len(outline(repo, "large.py")) == 220


def test_query_syntax_is_only_text(project):
    project.write({"a.py": function("heron")})
    for query in ['"heron', "body:heron", "heron AND walrus", "heron*", "-heron", "(heron^2 [~"]:
        assert found(project.repo, query) == {"a.py"}, query
    for query in ["*", '"":', "AND"]:
        assert found(project.repo, query) == set()


KEY_LINES = base64.encodebytes(random.Random(0).randbytes(200)).decode().split()
KEY = "\n".join(["-----BEGIN RSA PRIVATE KEY-----", *KEY_LINES, "-----END RSA PRIVATE KEY-----"])
ENV = f"""\
# the old one was hush0
export API_TOKEN=hush1 # hush2
QUOTED="hush3
hush4=hush5"
CONTINUED=hush6\\
hush7=hush8
SIGNING_KEY={KEY}
hush9
"""
ENV_FILES = [".env", "app/.env.local", "prod.env", ".env~", ".env copy", "prod.env.bak", "#.env#"]
KEY_FILES = {"id_rsa": KEY, "tls.key": KEY_LINES[0], "server.pem": KEY}
HOLDING_KEYS = {
    "settings.py": f'SIGNER = """{KEY}"""\n',
    "account.json": '{"private_key": "' + KEY.replace("\n", "\\n") + '"}\n',
    "cut.yaml": "key: |\n  " + "\n  ".join(KEY.split("\n")[:3]),
}


@pytest.mark.parametrize("added_later", [False, True])
def test_no_secret_reaches_a_reply_a_store_or_a_log(project, tmp_path, capfd, added_later):
    if added_later:
        project.write({"a.py": function("heron")}).run(RefreshIndex())
    files = dict.fromkeys(ENV_FILES, ENV) | KEY_FILES | HOLDING_KEYS
    project.write(files)

    requests = [SearchText(regex=".", limit=1000), SearchCode(query="key token", context="full")]
    requests += [kind(path=path) for path in files for kind in (GetFileContent, GetFileSymbols)]
    shown = []
    for request in requests:
        try:
            shown.append(project.run(request).model_dump_json())
        except SymscoutError as error:
            shown.append(str(error))
    stores = [path.read_bytes() for path in (tmp_path / "data").rglob("*") if path.is_file()]
    everything = b"".join([*stores, "".join([*shown, *capfd.readouterr()]).encode()]).lower()

    for secret in ["hush", *(line[start:][:10] for line in KEY_LINES for start in (0, 20))]:
        assert secret.lower().encode() not in everything
    assert b"api_token" in b"".join(stores).lower()
    assert skipped(project.repo).keys() == KEY_FILES.keys()
    for path in ENV_FILES:
        names = [(name, line) for name, line, _ in outline(project.repo, path)]
        assert names == [("API_TOKEN", 2), ("QUOTED", 3), ("CONTINUED", 5), ("SIGNING_KEY", 7)]


def test_source_that_only_mentions_secrets_is_left_whole(project):
    text = 'const BEGIN = "-----BEGIN PRIVATE KEY-----";\nconst END = "-----END PRIVATE KEY-----";'
    project.write({"config.env.ts": text})
    assert project.run(GetFileContent(path="config.env.ts")).source == text


def test_a_short_binary_file_is_not_taken_for_wide_text():
    packed = (bytes([0x1F, 0x8B, 8, 8, 1, 2, 3, 4, 0, 3]) + b"page.html\0" for _ in range(50))
    files = [head + random.Random(n).randbytes(81) for n, head in enumerate(packed)]
    assert set(map(encoding_of, files)) == {None}
