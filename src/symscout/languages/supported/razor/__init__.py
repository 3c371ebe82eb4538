"""Razor's views and Blazor's components, each of which is read as a C# class.

Limits: A component's class is in no namespace, and stands below its code-behind instead of being
one with it, so the code-behind's uses of `@code` members are not resolved. Partial views and tag
helpers other than `asp-for` are not references, and only the syntax of `@code` is checked.
"""

from dataclasses import replace

from symscout.core.edges import Reason
from symscout.languages.supported import csharp
from symscout.languages.supported.razor.imports import RazorImports
from symscout.languages.templates.razor import write_razor
from symscout.languages.templates.translation import Template

SPECS = (
    replace(
        csharp.SPECS[0],
        name="razor",
        template=Template(write_razor, Reason.RAZOR),
        # So the usings of an imports file reach the files below it.
        semantics=replace(csharp.SEMANTICS, imports=RazorImports, passes_on_wildcards=True),
        switch_queries=(),
        extensions=(".razor", ".cshtml"),
        test_globs=(),
    ),
)
