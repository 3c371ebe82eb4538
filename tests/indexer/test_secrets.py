"""No secret leaves by any route, and what is not a secret is left as it is."""

import base64
import json
import random
import string

import pytest

import symscout as s
from symscout.core.secret_shapes import without_secrets
from tests.indexer.asking import outline, skipped
from tests.support import Project, files_in


def made_up(length, letters=string.ascii_letters + string.digits):
    """Tokens are put together here, so that no scanner takes this file for a leak."""
    return "".join(random.Random(length).choices(letters, k=length))


# Every secret is `hush`, and every file shows the name `shown`.
CREDENTIALS = files_in('''
    #- home/.aws/credentials
    [default]
    # aws_secret_access_key = hush
    shown = hush
    #- .npmrc
    //registry.example/:shown=hush
    #- .pypirc
    [pypi]
    shown: hush
      hush
    #- _netrc
    machine shown login hush
      password "hush hush"
    #- .htpasswd
    shown:$apr1$hush$hush
    #- env.production
    shown=hush
    #- config/env
    shown=hush
    #- .streamlit/secrets.toml
    [db."a.b"]
    shown = "hush" # hush
    long = """
    hush = hush
    """
    list = [1234, 'hush', { a = "hush" }]
    nested = [
    ["hush"]
    ]
    #- prod.auto.tfvars
    shown = "hush"
    text = <<-EOT
      hush = hush
      EOT
    #- terraform.tfstate.backup
    {"outputs": {"shown": {"value": "hush"}}}
    #- .docker/config.json
    {"auths": {"shown": {"auth": "hush"}}}
    #- pull.json
    {"auths": {"shown": {"auth": "hush"}}}
    #- project-4f2a.json
    {"shown": 1, "client_email": "hush", "private_key": "hush"}
    #- auth.json
    {"http-basic": {"shown": {"password": "hush"}}}
    #- cluster.yaml
    apiVersion: v1
    kind: Config
    users:
    - name: hush
      user:
        shown: hush
    #- deploy/db.yaml
    apiVersion: v1
    kind: ConfigMap
    data:
      colour: shown
    ---
    apiVersion: v1
    data:
      one: hush
    kind: Secret
    stringData:
      two: |
        hush: hush

        # hush
      three: {a: hush}
    #- deploy/db.json
    {"kind": "Secret", "metadata": {"name": "shown"}, "data": {"one": "hush"}}
    #- config/secrets.yml
    base: &base
      shown: "hush
        hush"
      list:
        - hush
        - key: 'hush'
          other: hush:hush
    #- .gem/credentials
    ---
    :shown: hush
    #- .cargo/credentials.toml
    [registry]
    shown = "hush"
    #- .my.cnf
    [client]
    shown=hush
    #- ci/settings.xml
    <settings><servers><server><id>shown</id><password>hush</password></server></servers></settings>
    #- NuGet.Config
    <configuration><add key="shown" value="hush" /></configuration>
    #- gradle.properties
    version=shown
    signing.password=hush
    #- .env.local.php
    <?php return array('shown' => 'hush');
    #- .env.json
    {"shown": "hush"}
    #- deploy/tabs.tpl
    kind:\tSecret
    type: shown
    "data":
    \tone: hush
    \tother: |
    \t\thush
    #- k3s.yaml
    users:
    - user:
        shown: hush
    kind: Config
    #- .npmrc.ci
    shown=hush
    #- .Renviron
    shown=hush
    #- res/values/secrets.xml
    <resources><string name="shown">hush</string></resources>
    #- token.json
    {"shown": 1, "access_token": "hush", "refresh_token": "hush"}
    #- .config/any-tool/config.toml
    region = "shown"
    oauth_token = "hush hush"
    #- .hgrc
    [shown]
    host.password = hush-hush
    #- config/database.yml
    adapter: shown
    password: hush-hush
''')
ORDINARY = files_in("""
    #- bin/env
    #!/bin/sh
    NAME=value exec "$@"
    #- .env.d.ts
    interface Env { MODE: "test" }
    #- env.nim
    proc home(): string = "x"
    #- secrets.py
    def token(size=32): ...
    #- locales/en/credentials.json
    {"title": "Sign in"}
    #- .github/workflows/ci.yml
    permissions: {id-token: write}
    token: ${{ secrets.TOKEN }}
    key: cache-of-the-build
    #- api.json
    {"definitions": {"auths": {"kind": "Secret", "about": "text"}}}
    #- urls.py
    A = f"postgres://{user}:{password}@host"
    B = "postgres://%s:%s@host", "redis://:$PASSWORD@host", "http://localhost:80?to=a@b"
    C = "ftp://user:password@host", r"://(.*):(.*)@", "sk-fading-circle-with-a-long-class-name"
    D = "Bearer authentication_token_of_the_user", "?password=" + password
""")
TOKENS = [
    ("gh" + "p_", made_up(36)),
    ("github" + "_pat_", made_up(22) + "_" + made_up(59)),
    ("gl" + "pat-", made_up(20)),
    ("AK" + "IA", made_up(16, string.ascii_uppercase)),
    ("aws_secret_access_key=", made_up(40)),
    ("xo" + "xb-", "1234567890-" + made_up(24)),
    ("sk" + "_live_", made_up(25)),
    ("sk" + "-ant-api03-", made_up(90)),
    ("AI" + "za", made_up(35)),
    ("np" + "m_", made_up(37)),
    ("ey" + "J", f"{made_up(17)}.eyJ{made_up(30)}.{made_up(43)}"),
    ("AGE-SECRET" + "-KEY-1", made_up(58, string.ascii_uppercase)),
    ("Server=db;User Id=sa;Password=", "hush!1"),
    ("jdbc:mysql://db/x?user=a&password=", "hush%21"),
]
URL = "postgres://app:" + "hush@$1" + "@db/shop"
KEY_LINES = base64.encodebytes(random.Random(1).randbytes(183)).decode().split()
BODY, PRIVATE = "\n".join(KEY_LINES), "PRIVATE" + " KEY"
SSH2 = (
    f'---- BEGIN SSH2 ENCRYPTED {PRIVATE} ----\nComment: "a"\n{BODY}\n---- END SSH2 {PRIVATE} ----'
)
PEM = f"-----BEGIN {PRIVATE}-----\n{BODY}\n-----END {PRIVATE}-----"
PUTTY = f"PuTTY-User-Key-File-3: ssh-rsa\nPrivate-Lines: 4\n{BODY}\nPrivate-MAC: 0"
ENCODED_PEM = base64.b64encode(PEM.encode()).decode()
SOURCES = {
    "tokens.py": "".join(
        f'def use_{n}(token="{lead}{secret}"):\n    """As {lead}{secret} does."""\n'
        for n, (lead, secret) in enumerate(TOKENS)
    ),
    "db.js": f'// é {URL}\nexport const connect = (url = "{URL}") => open(url);\n',
    "flow.yaml": f"job: {{token: {''.join(TOKENS[0])}, key: {ENCODED_PEM}}}\n",
    "keys.md": f"# Keys\n\n{SSH2}\n\n{PUTTY}\n",
    "Keys.java": "class Keys { void fill() {\n"
    + "".join(f'  builder.append("{line}\\n");\n' for line in PEM.split("\n"))
    + "} }\n",
}
KEY_FILES = {"identity": SSH2, "putty.txt": PUTTY}
SECRETS = ["hush", ENCODED_PEM[60:80], *(line[:12] for line in KEY_LINES)]
SECRETS += [secret[-12:] for _, secret in TOKENS]


@pytest.fixture(scope="module")
def vault(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secrets")
    with Project(folder / "vault") as project:
        project.commit().write(CREDENTIALS | ORDINARY | SOURCES | KEY_FILES).git("add", "-Af")
        project.git("commit", "-qm", f"Use {''.join(TOKENS[0])} and {URL}")
        project.repo = project.open(home=folder / "data", embeddings_backend="none")
        yield project


def source(vault, path):
    return vault.run(s.GetFileContent(path=path)).source + "\n"


@pytest.mark.parametrize("path", CREDENTIALS)
def test_a_credential_file_gives_its_names_on_their_lines(vault, path):
    shown = source(vault, path)
    assert "hush" not in shown
    assert "shown" in shown
    assert shown.count("\n") == CREDENTIALS[path].count("\n")


@pytest.mark.parametrize("path", ORDINARY)
def test_what_is_no_secret_is_left_whole(vault, path):
    assert source(vault, path) == ORDINARY[path]


@pytest.mark.parametrize(("lead", "secret"), TOKENS, ids=range(len(TOKENS)))
def test_a_token_keeps_only_its_public_start(lead, secret):
    assert without_secrets(f'é = "{lead}{secret}";') == f'é = "{lead}REDACTED";'


def test_the_code_around_a_secret_still_parses(vault):
    data = [path for path in CREDENTIALS if path.endswith((".json", ".toml", ".yaml", ".yml"))]
    for path in [*data, *SOURCES.keys() - {"keys.md"}]:
        assert vault.run(s.ValidateFileSyntax(path=path)).errors == [], path
    assert len(outline(vault.repo, "tokens.py")) == len(TOKENS)
    assert source(vault, "Keys.java").count("builder.append(") == PEM.count("\n") + 1


def test_no_secret_reaches_a_reply_or_a_store(vault):
    requests = [
        s.SearchText(regex=".", limit=1000),
        s.SearchCode(query="token shown keys", context="full", limit=100),
        s.HydrateSymbols(ids=["connect", "use_0", "Keys"]),
        s.DiffSymbols(ref="HEAD~1", limit=1000),
        s.DiffSymbols(ref="HEAD..HEAD~1", limit=1000),
        s.GetBlame(symbol="connect"),
        s.GetChurn(),
        s.DeleteSymbol(symbol="use_1", dry_run=True),
        s.DeleteSymbol(symbol="config/secrets.yml::base.list", dry_run=True),
        *(s.GetFileSymbols(path=path) for path in CREDENTIALS | SOURCES),
    ]
    replies = json.dumps([vault.run(request).model_dump(mode="json") for request in requests])
    stores = [path.read_bytes() for path in vault.root.parent.glob("data/**/*") if path.is_file()]
    everything = b"".join([replies.encode(), *stores]).lower()
    assert "Use ghp_REDACTED and postgres://app:REDACTED@db/shop" in replies
    assert [secret for secret in SECRETS if secret.lower().encode() in everything] == []
    assert skipped(vault.repo).keys() == KEY_FILES.keys()
