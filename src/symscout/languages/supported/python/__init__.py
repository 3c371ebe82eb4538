"""Python.

Limits: types come from annotations, constructors, returned values and descriptors' `__get__`.
What a decorator returns, attributes set by `setattr`, and `__getattr__` are not followed.
"""

from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec, Visibility
from symscout.languages.supported.python.imports import PythonImports

SEMANTICS = Semantics(
    family="python",
    imports=PythonImports,
    passes_on_wildcards=True,
    hoists=True,
    class_scope=True,
    self_names=words("self"),
    self_type_names=words("cls"),
    injected_from="conftest",
    descriptor_getter="__get__",
    transparent_types=words("Annotated Awaitable ClassVar Final Optional Type Union type"),
    # What `with` gives of a declared context manager, or of a generator that is made into one.
    content_types=words(
        "AbstractAsyncContextManager AbstractContextManager AsyncContextManager AsyncGenerator "
        "AsyncIterator ContextManager Generator Iterator"
    ),
    # Listed, for the running interpreter's own vary with its version and its host program.
    builtins=words(
        "ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup "
        "BlockingIOError BrokenPipeError BufferError BytesWarning ChildProcessError "
        "ConnectionAbortedError ConnectionError ConnectionRefusedError ConnectionResetError "
        "DeprecationWarning EOFError Ellipsis EncodingWarning EnvironmentError Exception "
        "ExceptionGroup False FileExistsError FileNotFoundError FloatingPointError FutureWarning "
        "GeneratorExit IOError ImportError ImportWarning IndentationError IndexError "
        "InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError "
        "ModuleNotFoundError NameError None NotADirectoryError NotImplemented NotImplementedError "
        "OSError OverflowError PendingDeprecationWarning PermissionError ProcessLookupError "
        "PythonFinalizationError RecursionError ReferenceError ResourceWarning RuntimeError "
        "RuntimeWarning StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError "
        "SystemExit TabError TimeoutError True TypeError UnboundLocalError UnicodeDecodeError "
        "UnicodeEncodeError UnicodeError UnicodeTranslateError UnicodeWarning UserWarning "
        "ValueError Warning WindowsError ZeroDivisionError __debug__ __doc__ __import__ "
        "__loader__ __name__ __package__ __spec__ abs aiter all anext any ascii bin bool "
        "breakpoint bytearray bytes callable chr classmethod compile complex delattr dict dir "
        "divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr "
        "hash help hex id input int isinstance issubclass iter len list locals map max memoryview "
        "min next object oct open ord pow print property quit range repr reversed round set "
        "setattr slice sorted staticmethod str sum super tuple type vars zip"
    ),
    common_members=words(
        "add append appendleft clear close copy count decode discard encode endswith exists "
        "extend find findall flush format get group groups index insert isatty items join keys "
        "lower lstrip match name open partition pop popleft put read readline readlines remove "
        "replace reverse rsplit rstrip search seek send setdefault sort split splitlines start "
        "startswith strip sub tell update upper value values wait write writelines"
    ),
)

SPECS = (
    LanguageSpec(
        name="python",
        grammar="python",
        queries=("python/symbols.scm", "python/references.scm"),
        switch_queries=("python/switches.scm",),
        semantics=SEMANTICS,
        extensions=(".py", ".pyi", ".pyw"),
        interpreters=("python", "pypy", "uv"),
        test_globs=("conftest.py",),
        visibility=Visibility.UNLESS_UNDERSCORE,
        member_visibility=Visibility.UNLESS_UNDERSCORE,
        constructors=("__init__", "__new__"),
        empty_statement="pass",
    ),
)
