"""R, with R6, S4 and reference classes, and testthat's tests.

Limits: a script sees its own names, those that it `source`s, and those in the nearest `R` folder.
S3 and S4 dispatch is not followed: a call goes to the generic. A column that a formula or dplyr
names is taken for a variable of that name, if there is one.
"""

from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.r.imports import RImports

SEMANTICS = Semantics(
    family="r",
    imports=RImports,
    global_names=True,
    passes_on_wildcards=True,
    hoists=True,
    self_names=words("self private .self"),
    super_names=words("super"),
    builtins=words(
        "c cat character function invisible is.na is.null lapply length library list message names "
        "paste paste0 print require return sapply source stop structure vapply warning"
    ),
    common_members=words("clone get length name names new print set value"),
)

SPECS = (
    LanguageSpec(
        name="r",
        grammar="r",
        queries=("r/symbols.scm", "r/references.scm"),
        semantics=SEMANTICS,
        extensions=(".r",),
        filenames=(".Rprofile",),
        interpreters=("Rscript",),
        test_globs=("test-*.R", "test-*.r"),
        constructors=("initialize",),
    ),
)
