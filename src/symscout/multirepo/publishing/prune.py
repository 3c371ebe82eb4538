"""Remove old commits from a store, and then the packs that no commit uses.

There is no lock. A publisher may be about to use a pack that looks unused, so one prune only
writes such packs down. A later one deletes those that are still unused.
"""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass, field

from symscout.core.relations import grouped
from symscout.sharing.backends import Listed
from symscout.sharing.errors import MissingObjectError, StoreError, UnreadableIndexError
from symscout.sharing.object_store import ObjectStore
from symscout.sharing.packs import PACKS
from symscout.sharing.publications import HISTORY, Publication, publications

_UNUSED = "unused"
# Nothing of another name is ever deleted, for the folder may hold more than a store.
_PACK = re.compile(rf"{PACKS}/{HISTORY}/(?:[0-9a-f]{{32}}|\.[0-9a-f]+\.symscout-tmp)")
_LIST = re.compile(rf"{_UNUSED}/[0-9a-f]{{16}}")


@dataclass
class Pruned:
    kept: int = 0
    removed: int = 0
    freed_bytes: int = 0
    # What a prune after the grace period will free.
    waiting_bytes: int = 0
    warnings: list[str] = field(default_factory=list)


def prune(store: ObjectStore, keep: int, grace_seconds: float) -> Pruned:
    """Keep the newest `keep` commits of each repository."""
    pruned = Pruned()
    # In this order, so that every pack's manifest is seen if it was written before the listing.
    listed = store.listing(PACKS, with_unfinished=True)
    packs = {each.name: each for each in listed if _PACK.fullmatch(each.name)}
    if not ((every := publications(store)) or packs):
        raise StoreError(f"Nothing has been published to {store.location}.")
    series = grouped(((each.history, each.series), each) for each in every)
    old = {each for own in series.values() for each in own[:-keep]}
    # A publisher may have just chosen an old commit as its base, so that counts until next time.
    used, still_used = set[str](), set[str]()
    for each in every:
        names = _packs_of(store, each, packs, pruned, is_old=each in old)
        used |= names
        still_used |= set() if each in old else names
    store.delete([each.name for each in old])
    pruned.kept, pruned.removed = len(every) - len(old), len(old)

    unused = packs.keys() - still_used
    deleted = _sweep(store, unused, packs.keys() - used if grace_seconds else unused, grace_seconds)
    pruned.freed_bytes = sum(packs[name].size for name in deleted)
    pruned.waiting_bytes = sum(packs[name].size for name in unused - deleted)
    return pruned


def _packs_of(
    store: ObjectStore, each: Publication, packs: dict[str, Listed], pruned: Pruned, *, is_old: bool
) -> set[str]:
    folder = f"{PACKS}/{each.history}/"
    try:
        return {folder + blob.name for blob in each.read(store).blobs}
    except MissingObjectError:
        return set()
    except UnreadableIndexError as error:
        if not is_old:
            pruned.warnings.append(f"No pack of {each.series} is deleted. {error.message}")
        return {name for name in packs if name.startswith(folder)}


def _sweep(
    store: ObjectStore, unused: set[str], deletable: set[str], grace_seconds: float
) -> set[str]:
    """Write down the `unused`, and delete the `deletable` that were written down long ago."""
    own = f"{_UNUSED}/{secrets.token_hex(8)}"
    if unused:
        store.write(own, "\n".join(sorted(unused)).encode(errors="replace"))
    lists = [each for each in store.listing(_UNUSED) if _LIST.fullmatch(each.name)]
    # The store's clock, which this machine's may differ from.
    now = max((each.written_at for each in lists), default=0)
    due = [each for each in lists if not unused or now - each.written_at >= grace_seconds]
    condemned = set[str]()
    for each in due:
        with suppress(MissingObjectError):
            condemned.update(store.read(each.name, each.size).decode(errors="replace").split("\n"))
    store.delete(sorted(deleted := condemned & deletable))
    spent = {each.name for each in due} - {own}
    store.delete([*spent, own] if unused and deleted == unused else list(spent))
    return deleted
