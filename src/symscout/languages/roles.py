"""Tell tests, examples, generated and vendored code, prose and data from a project's source."""

import re
from functools import lru_cache

from symscout.core.files import FileRecord, Role
from symscout.core.globs import matches_glob
from symscout.languages.registry import PLAIN_TEXT, spec_for
from symscout.languages.spec import LanguageSpec

# Each alternative must match within the folders or within the name, which are searched apart.
_BY_PATH = {
    Role.TEST: re.compile(
        r"(?i:(?:^|/)(?:_*tests?_*|__tests_\w+|specs?|testdata|test[-_]\w+|e2e|cypress|regress|_*fixtures?_*"
        r"|__mocks__|__snapshots__|[\w.-]+[-_.]tests?)/)|[a-z]Tests?/|^testing/"
        r"|(?:^|/)tests?(?:_[^/]*)?\.\w+$|[._-](?:test|spec|unittest)s?\.\w+$"
    ),
    Role.EXAMPLE: re.compile(
        r"(?i)(?:^|/)_*(?:examples|samples?|demos?|playgrounds?|bench(?:es|marks?)?|docs_src)/"
        # Below the top, `example` is usually part of a package name such as `com.example`.
        r"|^_*example/"
    ),
    Role.VENDORED: re.compile(
        r"(?i)(?:^|/)(?:_?vendor(?:ed)?|third[-_]?party|node_modules|site-packages)/|^deps/"
        # A library that is copied in keeps its version in its name.
        r"|-\d+\.\d+\.\d+\.(?:js|css)$"
    ),
    Role.GENERATED: re.compile(
        r"(?:^|/)(?:_*generated_*|dist|docsets)/|[._](?:pb2?|pb2_grpc|gen|generated)\.\w+$"
        r"|[.-]lock(?:\.json|\.yaml)?$|(?:^|/)go\.sum$|\.(?:map|snap|g\.\w+)$"
        r"|(?:^|/)npm-shrinkwrap\.json$|\.min\.css$"
    ),
    Role.PROSE: re.compile(
        r"(?i)\.(?:md|mdx|markdown|rst|txt|adoc|rdoc|tex|pod|[1-9])$"
        r"|(?:^|/)(?:readme|licen[cs]e|copying|notice|authors|change(?:s|log)|news|history)$"
    ),
    Role.DATA: re.compile(
        r"(?i)\.(?:json[cl5]?|ya?ml|toml|xml|csv|tsv|svg|pot?|ini|cfg|conf|properties|log"
        r"|lock|dat|out|patch|diff|pem|crt|webmanifest)$|(?:^|/)\.[^/.]+$"
    ),
}
_GENERATED_NOTICE = re.compile(
    r"(?im)^\W{1,6}(?:.{0,80}\bgenerated\b.{0,160}\bdo not (?:edit|modify)|@generated\b"
    r"|(?:this (?:file|code) (?:is|was) )?(?:auto-?|automatically )generated\b)"
)
_HEADER_CHARS = 1000
# These folders spell a package, and many an application's is like `com.example.demo`.
_JVM_PACKAGE = re.compile(
    r"(?:^|/)src/\w*[mM]ain/(?:java|kotlin|scala|groovy)/(?!(?:.*/)?examples/)"
)


def role_of(path: str, text: str, spec: LanguageSpec | None) -> Role:
    folder, slash, name = path.rpartition("/")
    role = _role_by_path(folder + slash) | _role_by_path(name)
    if spec and any(matches_glob(name, glob) for glob in spec.test_globs):
        role |= Role.TEST
    header = text[:_HEADER_CHARS]
    if "generated" in header.lower() and _GENERATED_NOTICE.search(header):
        role |= Role.GENERATED
    return role


def record_by_name(path: str) -> FileRecord:
    """The language and the role of a file that has not been read, as far as its path tells."""
    spec = spec_for(path)
    language = spec.name if spec else PLAIN_TEXT
    return FileRecord(path, language=language, role=role_of(path, "", spec))


@lru_cache(maxsize=1024)
def _role_by_path(part: str) -> Role:
    role = Role(sum(flag for flag, pattern in _BY_PATH.items() if pattern.search(part)))
    package = _JVM_PACKAGE.search(part) if Role.EXAMPLE in role else None
    if package and not _BY_PATH[Role.EXAMPLE].search(part[: package.end()]):
        return role & ~Role.EXAMPLE
    return role
