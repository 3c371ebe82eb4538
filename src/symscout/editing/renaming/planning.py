"""Decide which sites change, and put the changes in a plan."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from operator import ne
from typing import NamedTuple

from symscout.core import hints
from symscout.core.errors import SymscoutError, invalid_argument, unsafe_edit
from symscout.core.symbols import Kind, Symbol
from symscout.editing.document import Document
from symscout.editing.plan import Plan
from symscout.editing.renaming.choices import Choices, labels
from symscout.editing.renaming.clashes import check_free, check_legal, check_renamable
from symscout.editing.renaming.family import Family
from symscout.editing.renaming.occurrence_finder import OccurrenceFinder
from symscout.editing.renaming.sites import Site, SiteStatus
from symscout.editing.splices import Splice
from symscout.view.context import Context

_MOST_LISTED = 60
_MOST_FILES = 12
_SHOWN_AROUND = 70


class Renaming(NamedTuple):
    plan: Plan
    definitions: list[Symbol]
    changed: list[Site]
    excluded: list[Site]
    mentions: list[Site]


def plan_rename(context: Context, symbol: Symbol, new_name: str, choices: Choices) -> Renaming:
    check_renamable(symbol)
    family = Family(context, symbol)
    new = family.naming.bare(new_name) or new_name
    check_legal(family, new)
    if symbol.is_implicit and symbol.kind is Kind.METHOD:
        raise unsafe_edit(f"{symbol.qualified_name} is generated.", "Rename what it is made from.")
    finder = OccurrenceFinder(context, family)
    sites, doubted = _apply_choices(finder, family, choices)
    unsure = [site for site in sites if site.verdict.status is SiteStatus.UNCERTAIN]
    changed = [
        site
        for site in sites
        if site.verdict.status is SiteStatus.OURS
        or (site.verdict.status is SiteStatus.UNCERTAIN and site.spelling and choices.on(site))
    ]
    check_free(context, family, finder, changed, new)
    if unused := choices.unused(doubted):
        hint = "Lines move when a file is edited. Ask again without it to see the uncertain sites."
        raise invalid_argument(f"{unused[0]!r} names no uncertain site.", hint)
    if any(not _is_settled(site, choices) for site in unsure):
        raise _undecided(context, symbol, unsure, choices)
    if not symbol.is_implicit and not any(site.is_definition for site in changed):
        raise unsafe_edit(f"The name of {symbol.id} was not found in its definition.")

    plan = Plan(context)
    for path, inside in groupby(changed, lambda site: site.path):
        plan.add(path, *_splices(context, plan.document(path), inside, family.word, new))
    plan.moves = {m.path: m.target(new) for m in finder.moves if m.target(new) != m.path}
    if any(member.exported and not member.is_test for member in family.members.values()):
        context.warn(f"{symbol.qualified_name} is exported: other projects may use the old name.")
    return Renaming(
        plan,
        sorted(family.members.values(), key=lambda member: (member.path, member.start_line)),
        changed,
        [site for site in unsure if not choices.on(site)],
        [site for site in sites if site.verdict.status is SiteStatus.MENTION],
    )


def _apply_choices(
    finder: OccurrenceFinder, family: Family, choices: Choices
) -> tuple[list[Site], list[Site]]:
    """Add each included definition to the family.

    Returns the final sites, and all that were ever uncertain.
    """
    doubted: list[Site] = []
    while True:
        sites = finder.sites()
        unsure = [site for site in sites if site.verdict.status is SiteStatus.UNCERTAIN]
        doubted += unsure
        brought = (site.verdict.brings for site in unsure if choices.on(site))
        fresh = [symbol for symbol in brought if symbol and symbol.key not in family.members]
        if not fresh:
            return sites, doubted
        for symbol in fresh:
            family.add(symbol)


def _is_settled(site: Site, choices: Choices) -> bool:
    """A definition can only be included, and a file that cannot be edited only excluded."""
    choice = choices.on(site)
    if site.is_definition:
        return choice is True
    return choice is False if site.spelling is None else choice is not None


def _undecided(
    context: Context, symbol: Symbol, unsure: Sequence[Site], choices: Choices
) -> SymscoutError:
    named = zip(labels(unsure), unsure, strict=True)
    left = [(label, site) for label, site in named if not _is_settled(site, choices)]
    # Report first whatever prevents the whole rename.
    left.sort(key=lambda row: not row[1].is_definition)
    rows = [
        f"{label} ({_why(site)}) {text_at(context, site)}".rstrip()
        for label, site in left[:_MOST_LISTED]
    ]
    hint = (
        f"Ask again with each in `{hints.argument('include')}` (rename it) or "
        f"`{hints.argument('exclude')}` (leave it), as listed "
        f"({left[0][0]}), by file or folder, or as `all`; the narrowest counts."
    )
    if len(left) > _MOST_LISTED:
        counts = Counter(site.path for _, site in left[_MOST_LISTED:]).most_common()
        files = ", ".join(f"{path} ({count})" for path, count in counts[:_MOST_FILES])
        more = ", and elsewhere" * (len(counts) > _MOST_FILES)
        hint += f" The first {_MOST_LISTED} are listed; the rest are in {files}{more}."
    count = f"{len(left):,} sites are" if len(left) > 1 else "1 site is"
    message = f"{symbol.qualified_name} was not renamed: {count} uncertain."
    return unsafe_edit(message, hint, rows)


def _why(site: Site) -> str:
    if site.is_definition:
        return f"{site.verdict.reason}; a definition, so it must be included"
    return site.verdict.reason + "; it must be excluded" * (site.spelling is None)


def text_at(context: Context, site: Site) -> str:
    """The site's line, or as much of it as stands near the word."""
    if site.spelling is None:
        return ""
    line = context.lines(site.path)[site.line - 1]
    start, end = max(site.column - _SHOWN_AROUND, 0), site.column + _SHOWN_AROUND
    return "…" * bool(line[:start].strip()) + line[start:end].strip() + "…" * (end < len(line))


def _splices(
    context: Context, document: Document, sites: Iterable[Site], word: str, new_word: str
) -> Iterator[Splice]:
    text, indexed = document.text, context.lines(document.path)
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    # Columns are those of the indexed text, in which secrets are struck out.
    unlike = {n for n, pair in enumerate(zip(indexed, lines, strict=False), 1) if ne(*pair)}
    for site in sites:
        context.deadline.check()
        old, new = (site.spell(word), site.spell(new_word)) if site.spell else (word, new_word)
        where, start = f"{site.path}:{site.line}", starts[site.line - 1] + site.column
        end = start + len(old)
        if site.line in unlike or text[start:end].lower() != old.lower():
            raise unsafe_edit(f"{where} does not read as it was indexed.")
        if not new:
            hint = (
                "Choose a name of the same form, or exclude the site and change it with "
                f"{hints.call('edit_within_symbol')}."
            )
            raise unsafe_edit(f"{where} has {old}, and {new_word} has no such form.", hint)
        if site.spelling and (short := site.spelling.shorthand):
            key, value = (new, old) if site.verdict.is_key else (old, new)
            entry = start - short.before
            yield Splice(
                entry, end + short.after, key + short.separator + text[entry:start] + value
            )
        else:
            yield Splice(start, end, new)
