"""Rust.

Limits: macros are not expanded, though their arguments are read as code. Associated types
and `Deref` are followed only into libraries, and `cfg` is ignored.
"""

from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec, Visibility
from symscout.languages.supported.rust.gaps import GAPS
from symscout.languages.supported.rust.imports import RustImports
from symscout.languages.supported.rust.standard import STANDARD_CALLS

SEMANTICS = Semantics(
    family="rust",
    imports=RustImports,
    lexical_imports=True,
    parent_module="super",
    passes_on_wildcards=True,
    separate_calls=True,
    overloads=True,
    infers_from_calls=True,
    standard_calls=STANDARD_CALLS,
    extends_outside_types=True,
    self_names=words("self"),
    self_type_names=words("Self"),
    transparent_types=words(
        "Arc Box Cell Cow Lazy ManuallyDrop Mutex MutexGuard Ok Option Pin Rc Ref RefCell "
        "RefMut Result RwLock Some"
    ),
    final_types={"str": words("str"), "String": words("String"), "list": words("list")},
    result_types={"to_vec": "Vec", "to_string": "String", "as_bytes": "list", "as_slice": "list"},
    builtins=words("Box Default Err None Ok Option Result Some String Vec core drop std"),
    common_members=words(
        "all and_then any as_bytes as_mut as_mut_ptr as_ptr as_ref as_slice as_str borrow "
        "borrow_mut capacity chain chunks clear clone cmp collect contains copy_from_slice "
        "count default deref drain eq expect extend extend_from_slice filter find first flush "
        "fmt from get get_mut get_ref hash insert into into_inner into_iter is_empty iter join "
        "last len load lock map max min new next partial_cmp poll pop push read remove reserve "
        "resize send set_len split split_off store take to_string to_vec truncate unwrap write"
    ),
)

SPECS = (
    LanguageSpec(
        name="rust",
        grammar="rust",
        queries=("rust/symbols.scm", "rust/references.scm"),
        switch_queries=("rust/switches.scm",),
        semantics=SEMANTICS,
        extensions=(".rs",),
        visibility=Visibility.PRIVATE,
        member_visibility=Visibility.PRIVATE,
        gaps=GAPS,
    ),
)
