"""Valid Kotlin that the grammar does not know."""

from symscout.languages.gaps import TRIVIA, Gap

_GENERICS = r"(?:<[^(){}\n]{1,200}>)?"
_MODIFIERS = r"(?:(?:@[\w.:]++(?:\([^()]*+\))?|actual|internal|private|protected|public)\s++)*+"
_SOFT_KEYWORDS = "abstract|actual|data|expect|external|final|inline|inner|open|operator|override"

GAPS = (
    # A member needs a line feed or a semicolon after it, even before the closing brace.
    Gap(r"(?<=[^\s{;,])(?<!->)([ \t])[ \t]*+(?=\})", b";"),
    Gap(r"(?<=[^\s{;,])()(?=\}(?!'))", b" ", is_insertion=True),
    # A primary constructor on a line of its own.
    Gap(rf"\bclass \w++{_GENERICS}((?=[ \t\r]*+\n){TRIVIA}{_MODIFIERS}constructor\s*+\()", b"("),
    # The body after a delegate is taken for a lambda.
    Gap(rf"(?:[ )]|\bobject):\s*+[A-Z][\w.]*+{_GENERICS}( by (?!lazy)[\w.]++)(?=\s*+\{{)"),
    Gap(rf"(?<![\w.])({_SOFT_KEYWORDS})(?= *+[-+]?=[^=])", filler=b"x"),
    Gap(r"\b(0[bB][01_]++)", filler=b"1"),
    Gap(r"\b(actual) (?=va[lr] \w++:[^=\n]*?(?:[,)]|\s*+\n\s*+\)))"),
    # A branch of a `when` is taken to continue the line above.
    Gap(r"(?<=[^\s{,|&])\s*?\n[ \t]*([ \t])(?=(?:!|in )[^\n]*?->)", b";"),
    Gap(r"\.\.(<)"),
    Gap(r"\n[ \t]*+(as\?? [\w.]++" + _GENERICS + r"\??)(?=\s)"),
    Gap(r'(?<![\w$"])(\$++)(?=")'),
    Gap(r"(?<=[\w)\"'])(,)(?=\s*+(?:\]|->|\) (?:in|=|->) ))"),
    Gap(r"\b(context\(\w++:[^()]*+\))(?=\s++[@a-z])"),
    Gap(r"\b(suspend) (?=fun ?\()"),
    # An explicit backing field, whose value is then read as the property's.
    Gap(r"\bval \w++:[^={}\n]{1,200}?\s++(field(?::[^=\n]++)?)(?= ?=[^=])"),
    # A guard in a `when`.
    Gap(r"\bis [\w.]++" + _GENERICS + r"( if)(?= [^\n]*?->)", b","),
    Gap(r"(;)(?=\s*+else\b(?!\s*+->))"),
)
