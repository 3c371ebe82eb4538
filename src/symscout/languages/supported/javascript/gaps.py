"""Valid JavaScript and TypeScript that the grammars do not know."""

from symscout.languages.gaps import TRIVIA, Gap

_IMPORT = r"""import\(["'][^"'\n]*+["']\)"""

_SHARED_GAPS = (
    Gap(r"""\bfrom\s*+["'][^"'\n]*+["']( *+(?:assert|with)\s*+\{[^{}]*+\})"""),
    Gap(r"\bimport (defer) (?=\*)"),
    Gap(r"\bfor ?\(((?:await )?using) (?=\w++ of )", b"const"),
)
JSX_GAPS = (
    # In JSX, an ampersand that starts no entity. As an operator, `|` fits wherever it does.
    Gap(r"(?<!&)(&)(?!&|#?\w++;)", b"|"),
    Gap(r"""(?<=[\w-]=)"([^"\n&]*+&[^"\n]*+)(?=")""", filler=b"x"),
)
JAVASCRIPT_GAPS = (*_SHARED_GAPS, *JSX_GAPS)
TYPESCRIPT_GAPS = (
    *_SHARED_GAPS,
    # A call signature's type parameters are taken for arguments of the type on the line above.
    Gap(
        rf"""(?<=[\w)\]}}>'"])(?<!=>)(?<!\breturn)(?=[ \t\r]*+[\n/]){TRIVIA}(?<=([ \t]))"""
        r"(?=<(?:\s|const |[A-Z]\w*+(?:,| extends | = |>\()))",
        b";",
    ),
    Gap(r"\n[ \t]*+(in|instanceof|abstract)(?=\??:)", filler=b"x"),
    Gap(r"\bexport (type) (?=\*)"),
    Gap(rf"(?:<\s*+typeof |\bkeyof |(?={_IMPORT}(?:\.[A-Z]\w*+)++[<\[]))({_IMPORT})", filler=b"x"),
    # The variance of a type parameter.
    Gap(r"[<,]\s*+(in out|in|out) (?=[A-Z]\w*+\s*+(?:[,>=]|extends))"),
    Gap(r"\b(?:static|override) (accessor) (?=[\w#])"),
)
