"""Bash, with POSIX shell scripts, Zsh and Bats tests.

Limits: a name from a script that is not visibly sourced is matched by name alone, as a guess; only
upper-case variables are symbols; commands inside `eval` or `trap` strings are not seen. Zsh
is read with Bash's grammar, so an edit to it has no syntax check.
"""

from dataclasses import replace

from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec, Visibility
from symscout.languages.supported.bash.imports import BashImports
from symscout.languages.supported.bash.zsh import as_bash

SEMANTICS = Semantics(
    family="bash",
    imports=BashImports,
    global_names=True,
    loads_files=True,
    passes_on_wildcards=True,
    builtins=words(
        "alias builtin cd command echo eval exec exit false printf pwd read return set shift "
        "source test trap true type wait"
    ),
)

_BASH = LanguageSpec(
    name="bash",
    grammar="bash",
    queries=("bash/symbols.scm", "bash/references.scm"),
    semantics=SEMANTICS,
    extensions=(".sh", ".bash", ".ksh"),
    filenames=(".bash_profile", ".bashrc", ".profile"),
    interpreters=("ash", "bash", "dash", "ksh", "sh"),
    visibility=Visibility.UNLESS_UNDERSCORE,
    empty_statement=":",
    # The patterns of a `case` close brackets that nothing opened, which misleads a repair.
    repairable=False,
)

SPECS = (
    replace(
        _BASH,
        queries=("bash/bats.scm", *_BASH.queries),
        extensions=(".bats",),
        filenames=(),
        interpreters=("bats",),
        test_globs=("*.bats",),
    ),
    replace(
        _BASH,
        extensions=(".zsh", ".zsh-theme"),
        filenames=(".zlogin", ".zprofile", ".zshrc"),
        interpreters=("zsh",),
        preprocess=as_bash,
        is_approximate=True,
    ),
    _BASH,
)
