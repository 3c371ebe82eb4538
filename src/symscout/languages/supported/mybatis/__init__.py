"""MyBatis's mapper files, whose statements refer to the methods that they implement.

Limits: An alias is taken for the name of its class. Properties, `#{parameters}` and the tests of
dynamic SQL are not references, and a mapper gives no symbols.
"""

from dataclasses import replace

from symscout.core.edges import Reason
from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.supported import java
from symscout.languages.supported.mybatis.imports import MyBatisImports
from symscout.languages.templates.mybatis import write_mybatis
from symscout.languages.templates.translation import Template

SPECS = (
    replace(
        java.SPECS[0],
        name="mybatis",
        template=Template(write_mybatis, Reason.MYBATIS, defines=False),
        semantics=replace(java.SEMANTICS, imports=MyBatisImports),
        switch_queries=(),
        extensions=(),
        shared_extension=(".xml", lazy_pattern(r"<mapper\s+namespace\s*=")),
        test_globs=(),
    ),
)
