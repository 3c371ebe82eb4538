"""A MyBatis mapper as Java: a use of each method that it implements, and each class it names."""

from symscout.languages.semantics import words
from symscout.languages.templates.markup import ATTRIBUTE, COMMENT, TAG, value_span
from symscout.languages.templates.translation import NAME, Translation, pattern

# `MyBatisImports` locates this package, followed by an alias.
ALIASES = "$alias"

_TOKEN = pattern(rf"{COMMENT}|<!\[CDATA\[.*?(?:\]\]>|\Z)|{TAG}")
_PATH = pattern(rf"{NAME}(?:\.{NAME})*+")
_STEP = pattern(r"[^.$]+")
_STATEMENTS = words("delete insert select update")
_TYPE_ATTRIBUTES = words("javaType ofType parameterType resultType type typeHandler")
_BUILT_IN = words(
    "arraylist bigdecimal biginteger boolean byte char character collection date decimal double "
    "float hashmap int integer iterator list long map object resultset short string"
)


def write_mybatis(out: Translation) -> None:
    writer = _Writer(out)
    out.write("class _Mapper { void _bind() { ")
    for token in _TOKEN.finditer(out.text):
        for attribute in (
            ATTRIBUTE.finditer(out.text, *token.span("attributes")) if token["tag"] else ()
        ):
            if _PATH.fullmatch(out.text, *(span := value_span(attribute))):
                writer.attribute(token["tag"], attribute[1], *span)
    out.write("} }")
    for alias in sorted(writer.aliases):
        out.write(f"\nimport {ALIASES}.{alias}.{alias};")


class _Writer:
    def __init__(self, out: Translation) -> None:
        self._out = out
        self._mapper = ""
        self.aliases: set[str] = set()

    def attribute(self, tag: str, name: str, start: int, end: int) -> None:
        out = self._out
        if (tag, name) == ("mapper", "namespace"):
            self._mapper = out.spelling(start, end).replace("$", ".")
            # MyBatis finds the file by this name too, so a rename may not simply rewrite it.
            package, _, interface = self._mapper.rpartition(".")
            out.write(f"{package}." if package else "")
            out.stand_in(interface, end - len(interface.encode()), end)
            out.write(" _mapper; ")
        elif name == "select" or (name == "id" and tag in _STATEMENTS):
            self._statement(start, end)
        elif name in _TYPE_ATTRIBUTES:
            self._type(start, end)

    def _statement(self, start: int, end: int) -> None:
        out = self._out
        if "." in out.text[start:end]:
            self._steps(start, end)
            out.write("(); ")
        elif self._mapper:
            out.write("_value = _mapper::")
            out.copy(start, end)
            out.write("; ")

    def _type(self, start: int, end: int) -> None:
        out, written = self._out, self._out.spelling(start, end)
        if written.lstrip("_").lower() in _BUILT_IN:
            return
        if "." in written:
            self._steps(start, end)
        else:
            # An alias is by default the name of its class, in any case, but may be declared.
            self.aliases.add(alias := written[0].upper() + written[1:])
            out.stand_in(alias, start, end)
        out.write(" _value; ")

    def _steps(self, start: int, end: int) -> None:
        """A nested class follows a `$`."""
        for step in _STEP.finditer(self._out.text, start, end):
            self._out.write("." * (step.start() > start))
            self._out.copy(*step.span())
