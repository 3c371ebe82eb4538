"""The skipped files in which a text search may have missed a match."""

from collections.abc import Iterator, Sequence

from symscout.core.filters import Filter
from symscout.core.secret_shapes import is_only_a_key
from symscout.indexer.decoding import decode
from symscout.indexer.reading import SkippedFileError, hides_text, read_bytes
from symscout.indexer.retries import CHANGING
from symscout.indexer.secrets import shown_text
from symscout.languages.roles import record_by_name
from symscout.search.text_search import LineMatcher
from symscout.view.context import Context

# For all the files of one search. A file beyond that is named without a look.
_MOST_BYTES = 8 << 20


def skipped_with_matches(
    context: Context, only: Filter, matchers: Sequence[LineMatcher]
) -> Iterator[str]:
    """Those that match, and those that cannot be read to find out."""
    bytes_left = _MOST_BYTES
    for file in context.paths.files.values():
        # Every reply already names a file that keeps changing.
        if file.skipped == CHANGING or not hides_text(file):
            continue
        if not only.admits_file(record_by_name(file.path)):
            continue
        context.deadline.check()
        try:
            data, _ = read_bytes(context.root, file.path, bytes_left)
        except SkippedFileError:
            yield file.path
            continue
        bytes_left -= len(data)
        # Secrets are masked first, or the warning would confirm a guess at one.
        text = decode(data) or ""
        text = "" if is_only_a_key(text) else shown_text(file.path, text)
        if any(next(matcher.lines(text), None) for matcher in matchers):
            yield file.path
