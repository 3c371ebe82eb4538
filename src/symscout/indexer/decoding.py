"""From a file's bytes to its text, whatever editor saved it."""

import codecs
import re
from contextlib import suppress

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SNIFFED_BYTES = 8000
_DECLARED = re.compile(rb"\A(?:.*\n)?.{0,80}?coding[:=][ \t]*[\"']?([-\w.]+)")
_CONTROL = re.compile(rb"[\x00-\x07\x0e-\x1a\x1c-\x1f]")
_HIGH_RUN = re.compile(rb"[\x80-\xff]+")
_ACCENT = re.compile(rb"(?<![\x80-\xff])[\x80-\xff](?![\x80-\xff])|[a-z][\xc0-\xff]{2}[a-z]")
# In order of preference where the bytes fit several equally well.
_LEGACY = ("gb18030", "cp932", "euc_jp", "cp949", "big5", "cp1251")
_CLEARLY_WORSE = 0.05


def decode(data: bytes) -> str | None:
    """The text with LF line ends, or None if the bytes are not text."""
    if (found := encoding_of(data)) is None:
        return None
    mark, encoding = found
    text = data.removeprefix(mark).decode(encoding, "replace")
    return text.replace("\r\n" if line_feed_of(text) == "\n" else "\r", "\n")


def line_feed_of(text: str) -> str:
    """A lone carriage return ends a line only in a file that ends its lines no other way."""
    return "\r" if "\n" not in text and "\r" in text else "\n"


def encoding_of(data: bytes) -> tuple[bytes, str] | None:
    """The byte-order mark, which may be empty, and the encoding; None if this is not text."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return mark, encoding
    if wide := _wide_encoding(data):
        return b"", wide
    head = data[:_SNIFFED_BYTES]
    if b"\0" in head or len(_CONTROL.findall(head)) * 20 > max(len(head), 100):
        return None
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return b"", _declared_encoding(data) or _guessed_encoding(data)
    return b"", "utf-8"


def _wide_encoding(data: bytes) -> str | None:
    # Without a mark, UTF-16 source shows as ASCII with a zero in every other byte.
    head = data[:_SNIFFED_BYTES]
    if b"\0" in head:
        halves = head[0::2], head[1::2]
        for encoding, (low, high) in (("utf-16-le", halves), ("utf-16-be", halves[::-1])):
            if high.count(0) * 2 > len(high) and len(_CONTROL.findall(low)) * 20 < len(low):
                return encoding
    return None


def _declared_encoding(data: bytes) -> str | None:
    if declared := _DECLARED.match(data[:1000]):
        with suppress(LookupError, ValueError):
            encoding = declared[1].decode()
            # Escape codecs and the like do not read ASCII as ASCII.
            if b"a\\u0041+\n".decode(encoding) == "a\\u0041+\n":
                data.decode(encoding)
                return encoding
    return None


def _guessed_encoding(data: bytes) -> str:
    sample = b"\n".join(line for line in data.split(b"\n") if not line.isascii())
    lenient = sample.decode("utf-8", "replace")
    broken = lenient.count("\ufffd")
    if sum(character > "\x7f" for character in lenient) > 4 * broken:
        return "utf-8"
    # Western text has lone accents among ASCII letters; other scripts come in runs.
    if 4 * len(_ACCENT.findall(sample)) >= len(b"".join(_HIGH_RUN.findall(sample))):
        return "cp1252"

    from charset_normalizer import from_bytes

    chaos = {
        encoding: match.chaos
        for match in from_bytes(sample, cp_isolation=list(_LEGACY))
        for encoding in match.could_be_from_charset
    }
    tolerated = min(chaos.values(), default=0) + _CLEARLY_WORSE
    return next((name for name in _LEGACY if chaos.get(name, 1) <= tolerated), "cp1252")
