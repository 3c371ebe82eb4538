"""Write a published commit's source and index to folders, where it can be searched without git."""

from pathlib import Path

from symscout.core.settings import Settings
from symscout.sharing.export_index import indexed_export, settings_of_export
from symscout.sharing.exported import write_new
from symscout.sharing.manifest import Manifest
from symscout.sharing.packs import Packs
from symscout.sharing.records import decode_source


def lay_out(
    packs: Packs, manifest: Manifest, root: Path, index_folder: Path, settings: Settings
) -> None:
    """Neither folder may exist. Open it with `settings_of_export`, and list it with `every_file`.

    The source of another version's index is parsed here, and its vectors are still taken.
    """
    root.mkdir(parents=True)
    for records in packs.records(manifest.source):
        for path, data in map(decode_source, records.values()):
            write_new(root, path, data)
    settings = settings_of_export(settings, manifest.languages)
    base, deadline = (packs, manifest), packs.store.deadline
    with indexed_export(root, index_folder, settings, base, deadline) as export:
        export.embeddings.save(export.index.catalog)
