"""HTML, also as a server-side template.

Limits: Symbols are ids, custom elements, and Angular's `#references` and `@` blocks. Inline scripts
and styles give none, and a server-side template's expressions are not references.
"""

from symscout.core.symbols import Kind
from symscout.languages.scanner import Scanner
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.html.elements import scan_elements

HTML = LanguageSpec(
    name="html",
    scanner=Scanner(scan_elements, (Kind.ELEMENT, Kind.BLOCK), most_symbols=300),
    extensions=(".html", ".htm", ".xhtml"),
)
SPECS = (HTML,)
