"""Other ways in which code spells a word: its agent noun, a prefixed form, an abbreviation."""

from collections import defaultdict
from functools import cache, lru_cache

from symscout.core.words import stem

# Each group is one meaning. These are programmers' habits in general, not any project's.
_ABBREVIATIONS = """
    address addr, allocate alloc, application app, argument arg, asynchronous async asynchronously,
    attribute attr, authentication auth, authorization auth, boolean bool, buffer buf,
    calculate calc, callback cb, certificate cert, character char, column col, command cmd,
    compare cmp, condition cond, configuration config cfg conf, connection conn, constant const,
    context ctx, conversion convert, current cur, database db, declaration decl,
    definition def define, delete del, dependency dep, destination dest dst, dictionary dict,
    difference diff, directory dir folder, document doc, duplicate dup dupe,
    element elem, environment env, error err,
    evaluate eval, exception exc, execute exec, expression expr, extension ext, filesystem fs,
    format fmt, function func fn, generate gen, header hdr, identifier id, image img,
    implementation impl, index idx, information info, initialize init, integer int, iterator iter,
    javascript js, language lang, length len, library lib, manager mgr, maximum max, memory mem,
    message msg, minimum min, module mod, namespace ns, number num, object obj, operation op,
    option opt, package pkg, parameter param, password passwd pwd, pointer ptr, position pos,
    previous prev, process proc, property prop, receive recv, reference ref, regular regex regexp,
    remove rm, repository repo, request req, resolution resolve, response resp res, source src,
    specification spec, standard std, statistics stats, string str, synchronous sync synchronize,
    system sys, template tmpl tpl, temporary tmp temp, transaction tx txn, typescript ts,
    utility util, value val, variable var
"""
_SHORTEST_ROOT = 4


@cache
def _synonyms() -> dict[str, set[str]]:
    groups: dict[str, set[str]] = defaultdict(set)
    for group in _ABBREVIATIONS.split(","):
        stems = set(map(stem, group.split()))
        for word in stems:
            groups[word] |= stems
    return groups


@lru_cache(maxsize=1 << 12)
def other_forms(word: str) -> tuple[str, ...]:
    """The stems that may stand for this stem. Most will be in no repository, and cost a look-up."""
    forms = set(_synonyms().get(word, ()))
    if len(word) >= _SHORTEST_ROOT - 1 and word.isalpha():
        # watch, watcher; pars(e), parser; log, logger
        forms |= {stem(word + ending) for ending in ("er", "or", f"{word[-1]}er")}
    if len(word) >= _SHORTEST_ROOT:
        forms.add(f"re{word}")
    if word.startswith("re") and len(word) > _SHORTEST_ROOT + 2:
        forms.add(word[2:])
    if word.endswith(("er", "or")) and len(word) > _SHORTEST_ROOT:
        forms |= {stem(f"{word[:-2]}ing")}
    return tuple(sorted(forms - {word}))
