"""The files in which well-known tools keep credentials, by their names or their content."""

import json
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.redaction import Redaction
from symscout.languages import secret_values

Finder = Callable[[str], Iterable[Redaction]]

_STAGE = r"(?:[._-][\w-]+)?"
# As in `.npmrc.ci`. Any other ending may be that of source code.
_STAGE_OF_COPY = r"(?:[._-](?:ci|dev|development|prod|production|staging|test|work|personal))?"
_SECRETS = (
    rf"(?:(?:[\w.-]*[._-])?(?:secrets|credentials)|\.?secret|\.?creds|\.env(?:\.[\w-]+)*){_STAGE}"
)


def _by_first_line(text: str) -> Iterable[Redaction]:
    """For a name that tools use with different formats. A script holds no credentials."""
    if text.startswith("#!"):
        return ()
    if text.lstrip().startswith("{"):
        return secret_values.braced_values(text)
    return (
        secret_values.yaml_values(text)
        if text.startswith("---")
        else secret_values.ini_values(text)
    )


def _yaml_secrets(text: str) -> Iterable[Redaction]:
    """A Kubernetes manifest says for itself which of its values are secret."""
    return _manifest_values(text) if _MANIFEST.search(text) else secret_values.yaml_values(text)


# The end of a path, from the start of one of its parts.
_NAMED: dict[Finder, str] = {
    secret_values.netrc_values: rf"[._]?netrc{_STAGE_OF_COPY}|\.authinfo|\.fetchmailrc",
    secret_values.ini_values: (
        rf"\.?(?:npmrc|pypirc){_STAGE_OF_COPY}|\.renviron|\.pause|\.?secrets\.txt"
        r"|\.subversion/auth/.*|(?:[^/]*_)?(?:credentials|accesskeys)\.csv|rootkey\.csv"
        r"|\.(?:s3cfg|boto|databrickscfg|snowsql/config|oci/config|pg_service\.conf)"
        r"|[\w.-]*\.?ht(?:passwd|digest)|\.passwd-s3fs|\.(?:my|mylogin)\.cnf|rclone\.conf"
        r"|\.gradle/gradle\.properties|(?:key|keystore|signing)\.properties|\.sentryclirc"
        rf"|\.smbcredentials|etc/shadow|wg\d+\.conf|{_SECRETS}\.(?:ini|cfg|conf|properties|xcconfig)"
    ),
    _by_first_line: rf"\.?credentials{_STAGE_OF_COPY}|\.secrets?|\.aws/config",
    secret_values.braced_values: (
        r"\.dockercfg|\.?dockerconfigjson|\.docker/config\.json|(?:(?<=^/)|\.[\w-]+/)auth\.json"
        r"|\.terraformrc|terraform\.rc|[^/]*\.tf(?:vars|state)(?:\.json)?"
        r"|(?:\.aws/\w+/cache|\.config/gcloud)/.*\.json|\.azure/\w*(?:token|principal)\w*\.json"
        r"|kaggle\.json|\.vscode/sftp\.json|\.ftpconfig|hcloud/cli\.toml|client_secrets?[^/]*\.json|auth\.toml"
        r"|[\w.-]*private\.env\.json|cypress\.env\.json|\.hex/hex\.config|\.jfrog/[^/]*\.conf[^/]*"
        rf"|local\.settings\.json|{_SECRETS}\.(?:json|toml)"
    ),
    secret_values.yaml_values: (
        r"\.kube/config|(?:[^/]*\.)?kubeconfig(?:\.ya?ml)?|gh/hosts\.yml|\.config/hub|clouds\.yaml"
        r"|(?:doctl|glab-cli)/config\.ya?ml|\.dbt/profiles\.yml|\.?gem/credentials"
        r"|\.bundle/config|\.fly/config\.yml|talosconfig|\.talos/config"
    ),
    _yaml_secrets: rf"{_SECRETS}\.ya?ml",
    secret_values.xml_values: (
        r"nuget\.config|\.m2/settings[\w-]*\.xml|settings-security\.xml"
        r"|(?:secrets|credentials)\.(?:xml|plist)|[^/]*\.(?:publishsettings|pubxml\.user)"
    ),
    secret_values.secret_settings: (
        r"(?:gradle|local|sonar-project)\.properties|\.yarnrc(?:\.yml)?|my\.(?:cnf|ini)"
        r"|\.msmtprc|\.dvc/config\.local"
    ),
    secret_values.named_secrets: r"config/database\.yml|ngrok\.yml",
    secret_values.string_values: (
        r"\.env(?:\.[\w-]+)*(?<!\.d)\.(?:[cm]?[jt]s|php|py|rb)"
        r"|\.lein/credentials\.clj|\.luarocks/upload_config\.lua"
    ),
}
_COPY = r"(?:\.(?:bak|backup|old|orig|save|local|\d+))*~?"
# These are sought in `/path`: a pattern that starts with plain text skips to it, many times faster.
_NAMES = {finder: lazy_pattern(rf"/(?i:(?:{names}){_COPY})$") for finder, names in _NAMED.items()}
# Translations, schemas and workflows are named for their subject.
_ABOUT_SECRETS = lazy_pattern(
    r"(?i)(?:^|/)(?:locales?|i18n|l10n|lang|translations|messages|\.github/workflows)/"
    r"|[.-]schema\.\w+$"
)
_DATA_EXTENSIONS = ("", ".json", ".yaml", ".yml", ".xml", ".conf", ".config", ".tpl", ".j2")
# Tools keep their settings, and often a login, in a file or folder whose name starts with a dot.
_TOOL_SETTINGS = lazy_pattern(
    r"/\.(?:[\w-]+|[^/]+/(?:.*/)?[\w-]+)(?i:\.(?:cfg|conf|config|ini|json|toml|ya?ml))?$"
)

# A JSON file is a credential file if it has all the keys of one of these at its top.
_JSON_KEYS = (
    {"private_key", "client_email"},
    {"refresh_token", "client_secret"},
    {"refresh_token", "access_token"},
    {"clientSecret", "tenantId"},
    {"terraform_version", "lineage"},
    {"auths"},
    {"http-basic"},
    {"github-oauth"},
    {"gitlab-token"},
    {"clusters", "users", "contexts"},
    {"kty", "d"},
)
_MANIFEST = lazy_pattern(r"(?m)^apiVersion:")
_KUBECONFIG = lazy_pattern(r"""(?m)^kind: ["']?Config\b""")
_SECRET_KIND = lazy_pattern(r"""(?m)^( *(?:- )?)kind:[ \t]*["']?Secret["']?[ \t]*(?:#.*)?$""")
_YAML_DOCUMENT = lazy_pattern(r"(?m)(?:^(?!---).*\n?)+")
_LAST_APPLIED = r"kubectl\.kubernetes\.io/last-applied-configuration"
_JSON_SECRET_KIND = lazy_pattern(r'"kind"\s*:\s*"Secret"')
_JSON_SECRET_DATA = lazy_pattern(
    rf'"(?:data|stringData)"\s*:\s*\{{(?:"(?:[^"\\]|\\.)*+"|[\s:,])*+\}}|"{_LAST_APPLIED}".*'
)


def finder_named(path: str) -> Finder | None:
    """What finds the secret values of a file, if its name says that it has any."""
    rooted = f"/{path}"
    found = next((finder for finder, name in _NAMES.items() if name.search(rooted)), None)
    return None if found and _ABOUT_SECRETS.search(path) else found


def credential_values(path: str, text: str) -> Iterable[Redaction]:
    if finder := finder_named(path):
        return finder(text)
    logins = secret_values.named_secrets(text) if _TOOL_SETTINGS.search(f"/{path}") else ()
    return [*_by_content(path, text), *logins]


def _by_content(path: str, text: str) -> Iterable[Redaction]:
    if posixpath.splitext(path)[1].lower() not in _DATA_EXTENSIONS:
        return ()
    if text.lstrip().startswith("{"):
        return _json_values(text)
    if "<settings" in text and "<servers>" in text:
        return secret_values.xml_values(text)
    if "\nusers:" in f"\n{text}" and _KUBECONFIG.search(text):
        return secret_values.yaml_values(text)
    return _manifest_values(text)


def _json_values(text: str) -> Iterator[Redaction]:
    suspected = [keys for keys in _JSON_KEYS if all(f'"{key}"' in text for key in keys)]
    if suspected and any(map(_top_keys(text).issuperset, suspected)):
        yield from secret_values.braced_values(text)
    elif _JSON_SECRET_KIND.search(text):
        for data in _JSON_SECRET_DATA.finditer(text):
            for start, end, mark in secret_values.braced_values(data[0]):
                yield Redaction(data.start() + start, data.start() + end, mark)


def _top_keys(text: str) -> set[str]:
    try:
        return set(json.loads(text, strict=False))
    except (ValueError, RecursionError):
        # In broken or commented JSON, keys at any depth count, so that no secret is missed.
        return set(re.findall(r'"([\w-]+)"\s*:', text))


def _manifest_values(text: str) -> Iterator[Redaction]:
    """The data of each Kubernetes Secret. The rest of a manifest is ordinary configuration."""
    for document in _YAML_DOCUMENT.finditer(text) if "Secret" in text else ():
        for indent in {len(margin) for margin in _SECRET_KIND.findall(document[0])}:
            data = re.compile(
                rf"(?m)^[ -]{{{indent}}}[\"']?(?:data|stringData)[\"']?:.*"
                rf"(?:\n(?: {{{indent + 1}}}.*| *(?:#|\t|\{{\{{).*| *$))*"
                rf"|^ *{_LAST_APPLIED}:.*(?:\n *\{{.*)?"
            )
            for block in data.finditer(text, *document.span()):
                yield from secret_values.yaml_values(text, *block.span())
