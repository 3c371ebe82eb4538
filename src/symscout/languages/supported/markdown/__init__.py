"""Markdown and MDX.

Limits: Headings written as HTML or inside quotes are not sections, and code blocks give none.
"""

from symscout.core.symbols import Kind
from symscout.languages.scanner import Scanner
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.markdown.sections import scan_sections

SPECS = (
    LanguageSpec(
        name="markdown",
        scanner=Scanner(scan_sections, (Kind.SECTION,), has_paths=True),
        extensions=(".md", ".markdown", ".mdx"),
    ),
)
