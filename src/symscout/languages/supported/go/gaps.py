"""Valid Go that the grammar does not know."""

from symscout.languages.gaps import Gap

_LITERAL = r"""[\d"'`&!^+-]|(?:\[\w*+\]|map\[[\w.]++\])[\w.*\[\]]++(?:\(|\{(?!\}\)))"""
_OPERATION = r"(?!(?:chan|func|interface|struct)\b)(?:[\w.]++ *+[-+*/%|&^<>=!({]|\w++\.\w++\.)"

# `new` may be given a value in place of a type.
GAPS = (Gap(rf"(?<![\w.])(new)(?=\((?:{_LITERAL}|{_OPERATION}))", filler=b"x"),)
