"""Lua.

Limits: a global is resolved only in the file that defines it; inheritance through `__index` and
LuaLS annotations are not read; every function in a table counts as exported unless its name starts
with an underscore.
"""

from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec, Visibility
from symscout.languages.supported.lua.imports import LuaImports

SEMANTICS = Semantics(
    family="lua",
    imports=LuaImports,
    self_names=words("self"),
    builtins=words(
        "_G assert bit coroutine debug dofile error getmetatable io ipairs jit load math next "
        "ngx os package pairs pcall print rawequal rawget rawset require select setmetatable "
        "string table tonumber tostring type unpack utf8 vim xpcall"
    ),
    common_members=words(
        "byte close find flush format gmatch gsub len lines lower match read rep reverse seek "
        "start stop sub upper write"
    ),
)

SPECS = (
    LanguageSpec(
        name="lua",
        grammar="lua",
        queries=("lua/symbols.scm", "lua/references.scm"),
        semantics=SEMANTICS,
        extensions=(".lua",),
        interpreters=("lua", "luajit"),
        visibility=Visibility.PRIVATE,
        member_visibility=Visibility.UNLESS_UNDERSCORE,
    ),
)
