"""PHP.

Limits: `@property`, `@method` and `@mixin` in doc comments are not read, and a class that a doc
comment names is no reference to it; a closure's untyped parameters have no type; a method whose
name is in a variable is not followed; `new static` is not listed as a call; names are matched with
their case; a file with several namespaces is resolved only within itself.
"""

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec, Visibility
from symscout.languages.supported.php.imports import PhpImports
from symscout.languages.supported.php.phpdoc import read_tags

SEMANTICS = Semantics(
    family="php",
    imports=PhpImports,
    global_names=True,
    separate_calls=True,
    doc_tags=read_tags,
    self_names=words("$this static"),
    self_type_names=words("self __CLASS__"),
    super_names=words("parent"),
    # With no argument to stand for, they say nothing of what a value is.
    transparent_types=words("mixed object"),
    builtins=words(
        "compact count current date define empty end extract file filter header isset join key "
        "list max min next range reset round serialize sleep sort time trim unserialize unset"
    ),
    common_members=words(
        "add bind call close count current diff execute expects fetch format get getArguments "
        "getAttribute getAttributes getCode getFile getIterator getLine getMessage getMethod "
        "getName getParameters getPath getPrevious getProperty getType getValue has invoke key "
        "method modify name next once prepare query rewind set setValue valid value with"
    ),
)

_DRUPAL = (".engine", ".inc", ".install", ".module", ".profile", ".test", ".theme")

SPECS = (
    LanguageSpec(
        name="php",
        grammar="php",
        queries=("php/symbols.scm", "php/callables.scm", "php/references.scm"),
        switch_queries=("php/switches.scm",),
        semantics=SEMANTICS,
        extensions=(".php", ".phtml", *_DRUPAL),
        ambiguous_extensions=(_DRUPAL, lazy_pattern(r"<\?php\b")),
        interpreters=("php",),
        test_globs=("*[a-z0-9]Test.php",),
        member_visibility=Visibility.PRIVATE,
        constructors=("__construct",),
    ),
)
