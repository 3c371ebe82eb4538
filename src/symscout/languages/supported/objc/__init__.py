"""Objective-C. It shares a family, most patterns and the treatment of macros with C.

A `.h` or `.m` file is read as Objective-C only if its text shows that it is, since C and MATLAB
have those extensions too.

Limits: those of C. A method is named by its selector, as in `Cart.addItem:count:`. Members are not
renamed. `@selector` and key paths are not references, and a message to a property's setter is not
linked to the property. In Objective-C++, a C++ class is not a symbol, and an edit has no syntax
check.
"""

import re
from dataclasses import replace

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.semantics import words
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported import c
from symscout.languages.supported.objc.preprocessor import preprocess, preprocess_cpp

_KEYWORD = r"@(?:interface|implementation|protocol|import)[ \t]+\w|@class[ \t]+[\w, ]+;"
_IN_HEADER = lazy_pattern(rf'^(?:{_KEYWORD}|#import[ \t]*[<"].*\.h[>"])', re.MULTILINE)
_IN_SOURCE = lazy_pattern(
    rf'^[ \t]*(?:{_KEYWORD}|#[ \t]*(?:import|include)[ \t]*[<"])', re.MULTILINE
)

SEMANTICS = replace(
    c.SEMANTICS,
    self_names=words("self"),
    self_type_names=words("instancetype"),
    super_names=words("super"),
    extends_outside_types=True,
    builtins=c.SEMANTICS.builtins | words("NO Nil YES _cmd nil"),
    common_members=words(
        "addObject: array cancel copy count description hash init isEqual: length name new "
        "objectForKey: resume setObject:forKey: start string value"
    ),
)

_OBJC = LanguageSpec(
    name="objc",
    grammar="objc",
    queries=(
        *("objc/symbols.scm", "c/symbols.scm", "c/plain.scm"),
        *("objc/references.scm", "c/references.scm"),
    ),
    switch_queries=("c/switches.scm",),
    semantics=SEMANTICS,
    extensions=(".m",),
    shared_extension=(".h", _IN_HEADER),
    ambiguous_extensions=((".m",), _IN_SOURCE),
    test_globs=("*Tests.m", "*Tests.mm"),
    repairable=False,
    preprocess=preprocess,
)

SPECS = (
    replace(
        _OBJC,
        extensions=(".mm",),
        shared_extension=None,
        preprocess=preprocess_cpp,
        is_approximate=True,
    ),
    _OBJC,
)
