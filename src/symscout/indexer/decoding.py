"""From a file's bytes to its text, whatever editor saved it."""

import codecs
import re
from typing import NamedTuple

BYTE_ORDER_MARK = "\ufeff"

_DECLARATION = re.compile(
    rb"\A(?:.*\n)?(?:#|<\?xml|@).*?(?:coding\s*[:=]|charset)(?!\W*(?i:utf-?8))"
    rb"|(?i:<meta\b[^<>]*charset(?!\W*utf-?8)[^<>]*>)"
)
# A `meta` tag in any other file is part of a template, and says nothing about the file.
_WEB_PAGE = re.compile(r"(?i)\.(?:[psx]?html?|php|jsp|aspx?)$")
_DECLARED_WITHIN = 4096
_LETTERS_PER_STRAY_BYTE = 4


class Encoding(NamedTuple):
    # Of a codec that neither reads nor writes a byte-order mark by itself.
    name: str
    is_guessed: bool = False


UTF_8 = Encoding("utf-8")


def decode(data: bytes, encoding: Encoding | None = None) -> str | None:
    """The text with LF line ends, or None if the bytes are not text."""
    if not (encoding := encoding or encoding_of(data)):
        return None
    text = data.decode(encoding.name, "replace").removeprefix(BYTE_ORDER_MARK)
    if "\r" not in text:
        return text
    return text.replace("\r\n" if line_feed_of(text) == "\n" else "\r", "\n")


def line_feed_of(text: str) -> str:
    """A lone carriage return ends a line only in a file that ends its lines no other way."""
    return "\r" if "\n" not in text and "\r" in text else "\n"


def encoding_of(data: bytes) -> Encoding | None:
    """The encoding to read these bytes in; None if they are not text."""
    return UTF_8 if b"\0" not in data and _is_utf_8(data) else _detected(data)


def _is_utf_8(data: bytes) -> bool:
    """Allow a few stray bytes. Chardet allows none, and would misread every other letter."""
    if data.isascii():
        return True
    valid = data.decode(errors="ignore")
    if not (stray := len(data) - len(valid.encode())) or data.startswith(codecs.BOM_UTF8):
        return True
    return len(valid) - len(valid.encode("ascii", "ignore")) > _LETTERS_PER_STRAY_BYTE * stray


def encoding_to_write(path: str, data: bytes) -> Encoding:
    """ASCII reads alike in most encodings, but new text has to be in the one that is declared."""
    if not data.isascii():
        return encoding_of(data) or UTF_8
    return _detected(data, is_page=bool(_WEB_PAGE.search(path))) or UTF_8


def _detected(data: bytes, *, is_page: bool = True) -> Encoding | None:
    if not (sample := _sample_of(data)):
        return UTF_8
    # Imported here, for it is slow to load and most repositories never need it.
    import chardet

    found = chardet.detect(
        sample,
        encoding_era=chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME,
        # These would read plain ASCII, such as `a+b-c`, as something else.
        exclude_encodings=["utf-7", "hz"],
        prefer_superset=False,
        compat_names=False,
    )
    name, kind = found["encoding"], found["mime_type"]
    if name is None:
        return None
    if name in ("utf-16", "utf-32"):
        is_little_endian = data.startswith(codecs.BOM_UTF16_LE)
        return Encoding(f"{name}-{'le' if is_little_endian else 'be'}")
    # Without a byte-order mark, any short binary file may pass for a line of Chinese.
    if name.startswith(("utf-16", "utf-32")) and not _has_lines(data.decode(name, "replace")):
        return None
    is_declared = kind != "text/plain" and (is_page or kind != "text/html")
    if name.startswith("utf-8") or (not is_declared and name[:3] != "utf" and data.isascii()):
        return UTF_8
    return Encoding(name, is_guessed=not (is_declared or name.startswith("utf")))


def _has_lines(text: str) -> bool:
    return text.isascii() or (line_feed_of(text) in text and "\ufffd" not in text)


def _sample_of(data: bytes) -> bytes:
    """The lines that show the encoding. The ASCII that fills most source would outweigh them."""
    if b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data
    head = data[:_DECLARED_WITHIN]
    declaration = _DECLARATION.search(head)
    lines = data.splitlines()
    declaring = len(head[: declaration.end()].splitlines()) if declaration else 0
    non_ascii = (line for line in lines[declaring:] if not line.isascii())
    return b"".join(line + b"\n" for line in (*lines[:declaring], *non_ascii))
