"""Take a pasted bug report apart: what it says, and the traces that the code left in it."""

import re
from typing import NamedTuple

# Repeats are bounded, or a long run of blanks or letters would take minutes to read.
_NOISE = re.compile(
    r"(?s:<!--(?:(?!<!--).)*?-->)|https?://\S+|<link>"
    # The headings and tick boxes of a template.
    r"|^\s{0,80}+(?:#+ .{0,40}|\*\*[^*\n]{1,40}\*\*:?|- \[[ xX]\] .*)\s*$"
    # Lists of versions.
    r"|^[-* \t]{0,20}[\w .-]{1,30}(?::|==|  )\s{0,80}+v?\d+\.\d[\w.+-]*\s*$"
    r"|^(?:platform|plugins:|rootdir:) .*",
    re.MULTILINE,
)
_ENVIRONMENT = re.compile(
    r"^\W{0,200}+(?:environment|system info|versions?\b|your project|screenshots).{0,25}$"
    r"(?:\n(?!\s*(?:#+ |\*\*)).*){0,40}",
    re.IGNORECASE | re.MULTILINE,
)
_CODE_BLOCK = re.compile(r"^\s{0,80}+```(?s:.*?)(?:```|\Z)|^(?: {4}|\t).*", re.MULTILINE)
_FRAME = re.compile(
    # Python's own, then `path:line`, which most other runtimes and test runners print.
    r'File "(?P<quoted>[^"\n]+)", line \d+(?:, in (?P<inside>\w+))?'
    r"|(?:\bat (?:async |new )?[\w$.<>]{0,200}?(?P<caller>[\w$]{1,100}+) ?\()?"
    r"(?<![\w./\\-])(?P<path>[\w./\\@-]{1,200}\.[a-z]{1,5}):\d+(?::\d+)?"
    r"(?::? ?in [`']?(?P<within>\w+))?"
)
_QUOTED = re.compile(r"(?<!`)``?([^`\n]{2,80})``?(?!`)")
_MESSAGE = re.compile(r"(?i)(?:error|warning|exception|fatal|panic)\w{0,80}+\]?: +(.{15,200})")
_VARIABLE_PART = re.compile(r"""'[^']*'|"[^"]*"|<[^>]*>|\S*[/\\\d]\S*""")
_MOST_MESSAGES = 3


class Frame(NamedTuple):
    path: str
    function: str


class Report(NamedTuple):
    title: str
    # What the reporter wrote, apart from what they pasted.
    prose: str
    pasted: str
    quoted: list[str]
    frames: list[Frame]
    # Logged messages, without the parts that vary.
    messages: list[str]


def read_report(text: str) -> Report:
    title, _, body = text.partition("\n")
    frames = [
        Frame(
            (found["quoted"] or found["path"]).replace("\\", "/"),
            found["inside"] or found["caller"] or found["within"] or "",
        )
        for found in _FRAME.finditer(text)
    ]
    messages = (_VARIABLE_PART.sub(" ", message) for message in _MESSAGE.findall(text))
    body = _NOISE.sub("", _ENVIRONMENT.sub("", body))
    prose = _CODE_BLOCK.sub("", body)
    return Report(
        title=title,
        prose=prose,
        pasted=_FRAME.sub(" ", "\n".join(_CODE_BLOCK.findall(body))),
        quoted=_QUOTED.findall(f"{title}\n{prose}"),
        frames=list(dict.fromkeys(frames)),
        messages=list(dict.fromkeys(" ".join(m.split()) for m in messages))[:_MOST_MESSAGES],
    )
