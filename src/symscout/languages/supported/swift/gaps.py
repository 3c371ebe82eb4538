"""Valid Swift that the grammar does not know."""

from symscout.languages.gaps import Gap

GAPS = (
    # The empty tuple. A name can stand for it as a value, a pattern and a type.
    Gap(
        r"(?:[(\[{,:;=\n]|\s\?\??|\b(?:return|in|case))[ \t]*+(\(\))(?!\s*+(?:->|async|throws))",
        filler=b"x",
    ),
    Gap(r"\bnonisolated(\((?:unsafe|nonsending)\))"),
    Gap(r"\bthrows(\([\w. ]++\))"),
    Gap(r"(?::|->)\s*+(sending) (?=[\w@(\[])"),
    Gap(r"[=(,:] *+(consume|copy) (?=[a-z_]\w*+[\s),])"),
    # A condition that awaits takes its block for a trailing closure.
    Gap(r"\b(?:if|while|switch|for)\b[^{}\n]{0,300}?\b(await) "),
)
