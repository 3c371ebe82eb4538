"""Recognise secrets by their shape in any text: private keys, tokens and passwords."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import re2

from symscout.core.redaction import KEY_MARK, Redaction, disjoint, redacted

_PASSWORD = r"""[^\s"'`\\{}<>%s]+"""
_ASSIGNED = r"""["']?[ \t]*[:=][ \t]*["']?"""
# The public start of each kind, which is kept, and the secret after it. Neither has a group.
_TOKENS = {
    "Age": (r"\bAGE-SECRET-KEY-(?:PQ-)?1", r"[0-9A-Z]{50,}"),
    "Anthropic, OpenAI": (r"\bsk-(?:ant-\w+|proj|svcacct|admin|or-v1)-", r"[\w-]{20,}"),
    "Atlassian": (r"\bATATT3", r"[\w-]{40,}(?:=[0-9A-F]{8})?"),
    "AWS key id": (r"\b(?:AKIA|ASIA)", r"[0-9A-Z]{16}\b"),
    "AWS secret": (
        rf"(?i:secret_?access_?key|aws_?secret_?key|session_?token){_ASSIGNED}",
        r"[A-Za-z0-9+/]{40,}=*",
    ),
    "Azure": (r"\b(?:Account|SharedAccess)Key=", r"[A-Za-z0-9+/]{40,}=*"),
    "Databricks": (r"\bdapi", r"[0-9a-f]{32}\b"),
    "DigitalOcean": (r"\bdo[opr]_v1_", r"[0-9a-f]{64}"),
    "Discord": (r"discord(?:app)?\.com/api/webhooks/\d+/", r"[\w-]{40,}"),
    "Docker": (r"\bdckr_[po]at_", r"[\w-]{20,}"),
    "GitHub": (r"\b(?:gh[pousr]|github_pat)_", r"[A-Za-z0-9]{20}\w*"),
    "GitLab": (r"\bgl(?:pat|ptt|dt|rt|cbt|oas)-", r"[\w-]{20,}(?:\.\w+)*"),
    "Google": (r"\b(?:AIza|GOCSPX-|ya29\.)", r"[\w-]{28,}"),
    "Grafana": (r"\bgl(?:sa|c)_", r"[A-Za-z0-9+/]{32}[\w+/]*=*"),
    "HTTP": (
        r"\bBearer |(?i:authorization)\W{1,6}(?:Basic|[Tt]oken) ",
        r"(?:[\w+/.~-]{16,}\d[\w+/.~-]*|[\w+/.~-]*\d[\w+/.~-]{16,})=*",
    ),
    "Hugging Face, Groq, npm, Replicate": (r"\b(?:hf|gsk|npm|r8)_", r"[A-Za-z0-9]{30,}\b"),
    "JSON Web Token": (r"\beyJ", r"[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}"),
    "Kubernetes": (rf"\bclient-key-data{_ASSIGNED}", r"[A-Za-z0-9+/]{20,}=*"),
    "Linear, Notion, Supabase": (r"\b(?:lin_api|ntn|sbp|sb_secret)_", r"[A-Za-z0-9]{30,}\b"),
    "npm settings": (r"\b_auth(?:Token)?=", r"[\w+/.-]{16,}=*"),
    "OpenAI, xAI, Perplexity": (r"\b(?:sk|xai|pplx)-", r"[A-Za-z0-9]{32,}"),
    # How `-----BEGIN ` and each label of a private key begin in base64.
    "PEM in base64": (
        r"LS0tLS1CRUdJTiB(?:QUklWQVRF|SU0EgUFJJ|FQyBQUklW|EU0EgUFJJ|PUEVOU1NI|FTkNSWVBU)",
        r"[A-Za-z0-9+/]{20,}=*",
    ),
    "PyPI": (r"\bpypi-Ag", r"[\w-]{40,}"),
    "RubyGems": (r"\brubygems_", r"[0-9a-f]{48}"),
    "SendGrid": (r"\bSG\.", r"[\w-]{22}\.[\w-]{43}"),
    "Shopify": (r"\bshp(?:at|ca|pa|ss)_", r"[0-9a-fA-F]{32}"),
    "Slack": (r"\b(?:xox[abeoprs]|xapp)-", r"\d[A-Za-z0-9-]{16,}"),
    "Slack webhook": (r"hooks\.slack\.com/(?:services|workflows|triggers)/", r"T[\w/]{24,}"),
    "Stripe": (r"\b(?:[sr]k_(?:live|test)|whsec)_", r"[A-Za-z0-9]{16,}\b"),
    "Telegram": (r"\d{8}:AA", r"[\w-]{33}"),
    "Terraform, Vault": (r"\.atlasv1\.|\bhv[sb]\.", r"[A-Za-z0-9-]{20}[\w-]*"),
    "Connection string": (
        r"""(?i:\b(?:server|data source|host|user id|uid)=[^"'\n;]*;(?:[^"'\n;]*;)* ?"""
        r"(?:password|pwd)=)",
        _PASSWORD % ";",
    ),
    "URL parameter": (r"[?&](?:password|client_secret)=", _PASSWORD % r"&;,()\[\]"),
}
_URL_USER = r"""://[^\s"'`/:\[(]*:"""
# A variable, a format, a pattern or an example in the place of a password is no secret.
_PLACEHOLDER = re.compile(
    r"[$(\[.]|\d+[?#,]|%(?:\(|\w+%$|\d?\$?[a-z@]$)|(?i:pass(?:word)?|pwd|secret|x+|\W+)$"
)

_BEGIN = (
    r"-{4}[- ]BEGIN (?:[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?|OpenVPN Static key V1)[- ]-{4}"
    r"|Private-Lines: \d+"
)
_END = r"-{4}[- ]END |Private-MAC"
_KEY_ALONE = re.compile(rf"\s*(?:{_BEGIN}|PuTTY-User-Key-File-\d)")
# The end line may be missing; no key is longer than this.
_KEY_BLOCK = re.compile(rf"(?:{_BEGIN})((?s:(?!{_END}).){{0,13000}})(?=({_END})?)")
_FULL_LINE = re.compile(r"[A-Za-z0-9+/]{32}")
_LONGEST_HEADERS = 400
_LONG_ENCODED = re.compile(r"(?<!\\)(?:\\?/|[A-Za-z0-9+]){32,}=*")
# A shorter run is the key's last line if it fills a line or a string; else it is code.
_SHORT_ENCODED = re.compile(
    r"""(?m)(?:^[ \t#*>;-]*(?:// )?|\\n|["'`]|(?<=[\w+/]{32}) )((?:\\/|[A-Za-z0-9+/=]){4,})"""
    r"""(?=["'`]|\\[nr]|[ \t\\]*$)"""
)


def is_only_a_key(text: str) -> bool:
    return _KEY_ALONE.match(text) is not None


def without_secrets(text: str) -> str:
    return redacted(text, disjoint(shaped_secrets(text)))


def shaped_secrets(text: str) -> Iterator[Redaction]:
    """The spans of the secrets in a text. They may overlap."""
    if "PRIVATE KEY" in text or "Private-Lines" in text or "Static key" in text:
        yield from _key_lines(text)
    for found in _tokens().finditer(text):
        start, end = found.span(found.lastindex)
        if not _PLACEHOLDER.match(text[start:end]):
            yield Redaction(start, end)


def lead_of_secret(before: str) -> str:
    """The public prefix that this text ends in, if a secret would follow it; otherwise empty."""
    if lead := _token_lead().search(before.rpartition("\n")[2]):
        return str(lead[0])
    last_block = re.split(_END, before)[-1]
    return found[-1] if (found := re.findall(_BEGIN, last_block)) else ""


def _key_lines(text: str) -> Iterator[Redaction]:
    for block in _KEY_BLOCK.finditer(text):
        start, end = block.span(1)
        # Code that only mentions the markers has no encoded line after the first.
        if not _FULL_LINE.search(text, start, min(end, start + _LONGEST_HEADERS)):
            continue
        spans = [run.span() for run in _LONG_ENCODED.finditer(text, start, end)]
        if spans and block[2]:
            spans += [run.span(1) for run in _SHORT_ENCODED.finditer(text, spans[0][1], end)]
        yield from (Redaction(*span, KEY_MARK) for span in spans)


@cache
def _tokens() -> Any:
    """RE2 finds all the kinds in one pass, in time that is linear in the text."""
    shapes = (f"(?:{lead})({secret})" for lead, secret in _TOKENS.values())
    # Only the sign after it tells a URL's password from its port.
    return re2.compile("|".join([*shapes, f"{_URL_USER}({_PASSWORD % '/'})@"]))


@cache
def _token_lead() -> Any:
    leads = "|".join([*(lead for lead, _ in _TOKENS.values()), _URL_USER])
    return re2.compile(f"(?:{leads})$")
