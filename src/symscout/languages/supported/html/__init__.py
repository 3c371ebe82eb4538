"""HTML, also as an Angular or server-side template.

Limits: Symbols are ids, custom elements, and Angular's `#references` and `@` blocks. Inline scripts
and styles give none, and a template's uses of its component's members are not references.
"""

from symscout.core.symbols import Kind
from symscout.languages.scanner import Scanner
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.html.elements import scan_elements

SPECS = (
    LanguageSpec(
        name="html",
        scanner=Scanner(scan_elements, (Kind.ELEMENT, Kind.BLOCK), most_symbols=300),
        extensions=(".html", ".htm", ".xhtml"),
    ),
)
