"""What each language allows as a name, and which names mean something to it."""

import builtins
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from symscout.languages.registry import TEMPLATE_HOSTS
from symscout.languages.semantics import words


@dataclass(frozen=True, kw_only=True)
class Naming:
    keywords: frozenset[str]
    pattern: str = r"[^\W\d]\w*"
    # What may not stand before and after a whole name.
    edges: tuple[str, str] = (r"\w", r"\w")
    # Marks that a definition's name carries and its uses may not.
    sigils: str = ""
    # After a dot, a keyword is a name like any other.
    has_keyword_members: bool = False
    # A capital makes a name a constant or a module.
    is_case_bound: bool = False
    # Any value with the right members will do, whatever its type is declared to be.
    is_duck_typed: bool = False
    # A compiler or loader may find a type or module by the name of its file.
    names_files: bool = False
    # `{name}` in a string is code, though the grammar does not say so.
    interpolates: bool = False
    # A smart pointer or an implicit conversion may give an outside type the members of another.
    forwards_members: bool = False
    # Why no member of a type is renamed, if none is.
    members_are_kept: str = ""
    # Methods that the language or its standard library calls.
    protocols: frozenset[str] = frozenset()
    # Standard types that are often extended, each with all its members.
    standard_bases: Mapping[str, frozenset[str]] = field(default_factory=dict)

    def bare(self, name: str) -> str:
        return name.strip(self.sigils)

    def whole(self, word: str) -> re.Pattern[str]:
        before, after = self.edges
        return re.compile(rf"(?<!{before}){re.escape(word)}(?!{after})")


_C = """auto break case char const continue default do double else enum extern float for goto if
    inline int long register restrict return short signed sizeof static struct switch typedef union
    unsigned void volatile while bool true false"""
_THROWABLE = words(
    """addSuppressed fillInStackTrace getCause getLocalizedMessage getMessage getStackTrace
    getSuppressed initCause printStackTrace setStackTrace"""
)
_DOLLARS = r"(?:[^\W\d]|\$)[\w$]*"
_WITH_DOLLAR = r"[\w$]", r"[\w$]"
_WITH_MARK = r"\w", r"\w|[?!](?!=)"

_JAVASCRIPT = Naming(
    keywords=words(
        """arguments await break case catch class const continue debugger default delete do else
        enum eval export extends false finally for function if implements import in instanceof
        interface let new null package private protected public return static super switch this
        throw true try typeof undefined var void while with yield"""
    ),
    pattern=_DOLLARS,
    edges=_WITH_DOLLAR,
    sigils="#",
    has_keyword_members=True,
    is_duck_typed=True,
    protocols=words("next return throw"),
)

# The languages with references in which no rename is safe, and why.
NOT_RENAMED = {
    "dockerfile": "build commands name its stages and arguments",
    "graphql": "resolvers and clients use its names",
    "make": "commands and the environment name its targets and variables",
    "powershell": "its names match in any case, and manifests and strings hold them",
    "protobuf": "generated code and encoded JSON use its names",
    "sql": "the names in a database are changed by a migration",
    "terraform": "the state and the callers of a module hold its addresses",
}

NAMING = {
    "bash": Naming(
        keywords=words(
            "case coproc do done elif else esac fi for function if in select then time until while"
        ),
        pattern=r"[A-Za-z_][\w:.-]*",
        edges=(r"(?:\w|(?<=\w)-)", r"\w|-\w"),
    ),
    "c": Naming(keywords=words(_C)),
    "cpp": Naming(
        keywords=words(
            f"""{_C} alignas alignof and asm catch class co_await co_return co_yield concept
            const_cast consteval constexpr constinit decltype delete dynamic_cast explicit export
            friend mutable namespace new noexcept not nullptr operator or private protected public
            reinterpret_cast requires static_assert static_cast template this thread_local throw
            try typeid typename using virtual wchar_t xor"""
        ),
        forwards_members=True,
        protocols=words("begin end swap"),
    ),
    "csharp": Naming(
        keywords=words(
            """abstract as base bool break byte case catch char checked class const continue
            decimal default delegate do double else enum event explicit extern false finally fixed
            float for foreach goto if implicit in int interface internal is lock long namespace new
            null object operator out override params private protected public readonly ref return
            sbyte sealed short sizeof stackalloc static string struct switch this throw true try
            typeof uint ulong unchecked unsafe ushort using virtual void volatile while"""
        ),
        protocols=words("Current Deconstruct GetAwaiter GetEnumerator MoveNext"),
    ),
    "dart": Naming(
        keywords=words(
            """assert break case catch class const continue default do else enum extends false
            final finally for if in is new null rethrow return super switch this throw true try var
            void while with"""
        ),
        pattern=_DOLLARS,
        protocols=words("call toJson"),
    ),
    "elixir": Naming(
        keywords=words("after and catch do else end false fn in nil not or rescue true when"),
        pattern=r"[^\W\d]\w*[?!]?",
        edges=_WITH_MARK,
        sigils="@",
        is_case_bound=True,
        protocols=words(
            "call child_spec code_change exception handle_call handle_cast handle_continue "
            "handle_info start start_link terminate"
        ),
    ),
    "go": Naming(
        keywords=words(
            """_ break case chan const continue default defer else fallthrough for func go goto if
            import interface map package range return select struct switch type var"""
        ),
        protocols=words(
            """Accept Addr As Deadline Format GoString Hijack Is Less MarshalBinary MarshalJSON
            MarshalText MarshalXML Open Pop Push ReadAt ReadByte ReadFrom RoundTrip Scan Seek
            ServeHTTP Swap Temporary Timeout UnmarshalBinary UnmarshalJSON UnmarshalText
            UnmarshalXML WriteAt WriteByte WriteTo"""
        ),
        standard_bases={
            "context.Context": words("Deadline Done Err Value"),
            "error": words("Error"),
            "fmt.Stringer": words("String"),
            "http.Handler": words("ServeHTTP"),
            "http.ResponseWriter": words("Header Write WriteHeader"),
            "io.Closer": words("Close"),
            "io.ReadCloser": words("Close Read"),
            "io.Reader": words("Read"),
            "io.WriteCloser": words("Close Write"),
            "io.Writer": words("Write"),
            "sync.Mutex": words("Lock TryLock Unlock"),
            "sync.RWMutex": words("Lock RLock RLocker RUnlock TryLock TryRLock Unlock"),
        },
    ),
    "java": Naming(
        keywords=words(
            """_ abstract assert boolean break byte case catch char class const continue default do
            double else enum extends false final finally float for goto if implements import
            instanceof int interface long native new null package private protected public return
            short static strictfp super switch synchronized this throw throws transient true try
            void volatile while"""
        ),
        pattern=_DOLLARS,
        edges=_WITH_DOLLAR,
        names_files=True,
        protocols=words("clone"),
        standard_bases={
            **dict.fromkeys(("Cloneable", "RandomAccess", "Serializable"), frozenset()),
            **dict.fromkeys(("AutoCloseable", "Closeable"), words("close")),
            **dict.fromkeys(("Exception", "RuntimeException"), _THROWABLE),
            "Comparable": words("compareTo"),
            "Iterable": words("forEach iterator spliterator"),
            "Iterator": words("forEachRemaining hasNext next remove"),
            "Runnable": words("run"),
        },
    ),
    "javascript": _JAVASCRIPT,
    "kotlin": Naming(
        keywords=words(
            """as break class continue do else false for fun if in interface is null object package
            return super this throw true try typealias typeof val var when while"""
        )
    ),
    "lua": Naming(
        keywords=words(
            """and break do else elseif end false for function goto if in local nil not or repeat
            return then true until while"""
        ),
        pattern=r"[A-Za-z_][A-Za-z0-9_]*",
        is_duck_typed=True,
    ),
    "objc": Naming(
        keywords=words(f"{_C} BOOL Class IMP NO Nil SEL YES id instancetype nil self super"),
        members_are_kept="selectors, key paths and generated accessors use its name",
    ),
    "perl": Naming(
        keywords=words(
            """and cmp do else elsif eq for foreach ge gt if last le local lt m my ne next no not
            or our package q qq qr qw qx redo require return s sub tr unless until use while x xor
            y"""
        ),
        sigils="$@%",
        has_keyword_members=True,
        is_duck_typed=True,
        names_files=True,
        protocols=words("AUTOLOAD BUILD BUILDARGS DEMOLISH DESTROY import unimport"),
    ),
    "php": Naming(
        keywords=words(
            """abstract and array as break callable case catch class clone const continue declare
            default do echo else elseif empty eval exit extends false final finally fn for foreach
            function global goto if implements include instanceof interface isset list match
            namespace new null or print private protected public readonly require return static
            switch throw trait true try unset use var while xor yield"""
        ),
        sigils="$",
        has_keyword_members=True,
        names_files=True,
        protocols=words("handle"),
    ),
    "python": Naming(
        keywords=words(
            """False None True and as assert async await break class continue def del elif else
            except finally for from global if import in is lambda nonlocal not or pass raise return
            try while with yield"""
        ),
        is_duck_typed=True,
        protocols=words("detach fileno readable readinto seekable writable"),
        standard_bases={
            name: frozenset(dir(value))
            for name, value in vars(builtins).items()
            if isinstance(value, type)
        },
    ),
    "r": Naming(
        keywords=words(
            "FALSE Inf NA NULL NaN TRUE break else for function if in next repeat while"
        ),
        pattern=r"(?:[^\W\d_]|\.(?!\d))[\w.]*",
        edges=(r"[\w.]", r"[\w.]"),
        is_duck_typed=True,
        interpolates=True,
        protocols=words("clone finalize format print show"),
    ),
    "ruby": Naming(
        keywords=words(
            """BEGIN END alias and begin break case class def defined? do else elsif end ensure
            false for if in module next nil not or redo rescue retry return self super then true
            undef unless until when while yield"""
        ),
        pattern=r"[^\W\d]\w*[?!]?",
        edges=_WITH_MARK,
        sigils="@=",
        is_case_bound=True,
        is_duck_typed=True,
        names_files=True,
        protocols=words(
            "call coerce each eql? extended hash included inherited inspect respond_to_missing? "
            "to_a to_h to_proc to_str"
        ),
    ),
    "rust": Naming(
        keywords=words(
            """Self _ abstract as async await become box break const continue crate do dyn else
            enum extern false final fn for gen if impl in let loop macro match mod move mut
            override priv pub ref return self static struct super trait true try type typeof unsafe
            unsized use virtual where while yield"""
        ),
        names_files=True,
        interpolates=True,
        forwards_members=True,
    ),
    "scala": Naming(
        keywords=words(
            """_ abstract case catch class def do else enum export extends false final finally for
            given if implicit import lazy match new null object override package private protected
            return sealed super then this throw trait true try type val var while with yield"""
        ),
        forwards_members=True,
        protocols=words("apply flatMap foreach map unapply update withFilter"),
    ),
    # `$store` reads the variable `store`.
    "svelte": replace(_JAVASCRIPT, edges=(r"\w", r"[\w$]"), interpolates=True),
    "swift": Naming(
        keywords=words(
            """Any Self _ as associatedtype break case catch class continue default defer deinit do
            else enum extension fallthrough false fileprivate for func guard if import in init
            inout internal is let nil operator private protocol public repeat rethrows return self
            static struct subscript super switch throw throws true try typealias var where while"""
        ),
        protocols=words("callAsFunction projectedValue wrappedValue"),
    ),
    "typescript": _JAVASCRIPT,
    "vue": _JAVASCRIPT,
}
NAMING |= {template: NAMING[host] for template, host in TEMPLATE_HOSTS.items()}
