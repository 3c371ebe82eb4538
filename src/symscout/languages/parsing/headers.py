"""Tell the comments that are about a file, or a stretch of it, from those about a definition."""

import re
from typing import Final

# A line feed is put before each comment, for a search skips quickly to one, and not to a `^`.
_START: Final = r"\n[ \t/*#!{<-]{0,40}"
# Each of these holds from its line on, or for the whole file, wherever it stands.
_DIRECTIVE: Final = re.compile(
    _START
    + r"""(?:
        (?:es|style|ox|ts)lint[-:](?:disable|enable)(?![\w-]) | eslint-env\b
      | @ts-(?:no)?check\b | @(?:no)?flow\b | @jsx\w*\s | @(?:jest|vitest)-environment\b
      | (?:biome-ignore-(?:all|start|end)|deno-(?:lint|fmt)-ignore-file|ignore_for_file)\b
      | (?:istanbul|c8|v8)\ ignore\ (?:file|start|stop)\b | coverage:ignore-(?:file|start|end)\b
      | reference\ (?:path|types|lib|no-default-lib)=
      | (?<=<)auto-generated\b
      | @(?:file(?:overview)?|overview|packageDocumentation|generated)\b
      | (?:ruff|flake8):\s*noqa | (?:fmt|isort|yapf):\s*(?:on|off|skip_file|disable|enable)\b
      | (?:mypy|pyright):\ (?!ignore\b) | pyre-(?:strict|unsafe|ignore-all-errors)\b
      | (?:rubocop|standard|swiftlint|swiftformat|phpcs):(?:disable|enable|todo|ignoreFile)(?![\w:])
      | frozen_string_literal: | shareable_constant_value: | swift-tools-version
      | \+build\s | lint:file-ignore\s
      | NOLINT(?:BEGIN|END)\b | clang-format\ o(?:n|ff)\b | @formatter:o(?:n|ff)\b
      | credo:disable-for-this-file | (?<=\#)(?:end)?region\b | endregion\b
      | (?<=\#\ ///)$ | yaml-language-server: | (?<=\#):schema\s | cloud-config$
      | vim?:\s*(?:set?\ |\w+=)
    )""",
    re.VERBOSE | re.MULTILINE,
)
_MODE_LINE: Final = re.compile(r"-\*-.{1,200}-\*-")
# These speak of the whole file only where no code comes before them.
_OPENING_DIRECTIVE: Final = re.compile(
    r"\A\n(?:\#! | \#.*coding[:=] | //! | /\*!) | "
    + _START
    + r"""(?:
        shellcheck\s | (?:pylint|luacheck|yamllint|typed|warn_indent)[:\s] | type:\s*ignore\b
      | (?:eslint|jshint|jslint)\s | (?<=/\*\ )globals?\s | no\ critic\b
      | @(?:module|meta|format|prettier|package|diagnostic\ disable(?![\w-]))\b | \\file\b
    )""",
    re.VERBOSE | re.MULTILINE,
)
_NOTICE: Final = re.compile(
    _START
    + r"(?:SPDX-|Copyright:?\s+(?:\(c\)|©|\d{4})|(?:©|\(c\))\s*\d{4}|Licensed (?:under|to)\b)",
    re.IGNORECASE,
)
_OPENING_NOTICE: Final = re.compile(
    _START
    + r"""(?:@?copyright\b | @?licen[cs]e\b | @preserve\b | © | \(c\)\s
      | authors?: | (?:plugin|theme|template)\ name: | created\ by\b | (?<=\#\ )usage:)
    | public\ domain | permission\ is\ hereby | free\ software
    | \b(?:licen[cs]ed|released|distributed)\ under | this\ file\ is\ part\ of | do\ not\ edit
    | \b(?:MIT|BSD|ISC|Apache|Mozilla|[AL]?GPL|GNU)\b.{0,40}licen[cs]e | (?-i:\bLICEN[CS]E\b)""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_MARKER: Final = re.compile(r"\s*(/\*|\{-|--\[|[^\w\s]*)")
_BLOCK_MARKERS: Final = ("/*", "{-", "--[")


def header_length(comments: list[str], *, opens_file: bool) -> int:
    """How many of a run of comments, from the first on, are not about the code below them."""
    length, notice_marker = 0, ""
    for count, comment in enumerate(comments, 1):
        marker = found[1] if (found := _MARKER.match(comment)) else ""
        if _is_notice(f"\n{comment}", opens_file):
            length, notice_marker = count, "" if marker in _BLOCK_MARKERS else marker
        elif notice_marker and marker == notice_marker:
            # Nothing shows where a notice in line comments ends, so all of them are kept with it.
            length = count
        elif _is_directive(f"\n{comment}", opens_file):
            length = count
        else:
            notice_marker = ""
    return length


def _is_notice(lines: str, opens_file: bool) -> bool:
    if _NOTICE.search(lines) or "all rights reserved" in lines.lower():
        return True
    return opens_file and _OPENING_NOTICE.search(lines) is not None


def _is_directive(lines: str, opens_file: bool) -> bool:
    if _DIRECTIVE.search(lines) or _MODE_LINE.search(lines):
        return True
    return opens_file and _OPENING_DIRECTIVE.search(lines) is not None
