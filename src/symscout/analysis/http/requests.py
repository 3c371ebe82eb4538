"""Work out the request that a call sends, through imported clients and a project's wrappers."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

from symscout.analysis.http.address import Address, Origin, address_of
from symscout.analysis.routing.constants import Constants
from symscout.analysis.routing.sites import Sites
from symscout.core.http import (
    ANY_OPTION,
    DEFAULT,
    UNKNOWN,
    VERBS,
    Call,
    Instance,
    Parameter,
    Strings,
)
from symscout.core.memory import Memo
from symscout.core.relations import grouped
from symscout.core.strings import MOST_STRINGS, PartialString, substituted
from symscout.core.symbols import CALLABLES, VALUES, Symbol
from symscout.languages.frameworks.client_spec import RequestCall
from symscout.languages.http.clues import ADDRESS_NAME, CLIENT_NAME, HTTP_CLIENTS
from symscout.languages.registry import family_of
from symscout.storage.snapshot import Snapshot
from symscout.view.graph import graph_of

_DEEPEST = 6
_METHOD = re.compile(rf"(?i)({VERBS})|\$\{{(?:[\w.]*method[._]?)?({VERBS})\}}")
# How a client is called when its library is not known.
_USUAL_CALLS = (
    RequestCall(rf"(?i)(?:http)?(?P<verb>{VERBS}|del)(?:_?(?:json|async))*"),
    RequestCall(r"(?i)request", 1, 0),
)
# Its address is the option `url`, and at no position.
_BY_OPTIONS = RequestCall("", -1)
_CLIENT_NAME = re.compile(rf".*{CLIENT_NAME}(?i:_?(?:service|instance))?")
_ADDRESS_HOLE = re.compile(rf".*{ADDRESS_NAME}\}}")
_GET, _ROOT, _NOTHING = PartialString("GET"), PartialString("/"), PartialString()


class Request(NamedTuple):
    # Empty if it is only known at run time.
    method: str
    address: Address


class _Template(NamedTuple):
    """A request, with holes for the parameters of the function that sends it."""

    method: PartialString
    base: PartialString
    url: PartialString
    parameters: tuple[Parameter, ...]
    # The method is a default, which an option that is passed on from the caller may replace.
    takes_method: bool = False

    @property
    def is_open(self) -> bool:
        """Whether it is the function's callers that say which route is meant."""
        path = self.url.text.partition("?")[0] if not self.url.only_hole else self.url.text
        for parameter in self.parameters:
            before, found, after = path.partition(parameter.shown)
            if found and not self._words(after):
                is_glued = not before.endswith("/") and _ADDRESS_HOLE.fullmatch(found)
                # After a client's base, `/${id}` is only a member of what the base names.
                is_alone = not self._words(before) and not (
                    before and found.lower().endswith("id}")
                )
                if is_glued or is_alone:
                    return True
        return False

    def _words(self, text: str) -> list[str]:
        return address_of(PartialString(text, self.url.holes)).words


class Requests:
    def __init__(self, index: Snapshot, text_of: Callable[[str], str]) -> None:
        self._index, self._files = index, index.findings.http
        self._sites = Sites(index)
        self._constants = Constants(index, self._sites, text_of)
        self._wrappers: dict[tuple[int, str], list[_Template]] = {}
        self._by_slot = Memo[str, dict[int, list[Call]]](self._calls_by_slot)

    def sent_by(self, path: str, call: Call) -> list[Request]:
        file = self._index.files[path]
        # Elsewhere a client must have been given a base, even if that is not seen.
        may_be_in_browser = family_of(file.language) == "javascript"
        found = []
        for template in self._templates(path, call, 0):
            if not template.is_open:
                base = template.base if template.base.text or may_be_in_browser else UNKNOWN
                # A test's client is given the application, and so needs no base.
                is_direct = file.is_test and base in (UNKNOWN, _NOTHING)
                address = address_of(template.url, _ROOT if is_direct else base)
                method = "" if template.takes_method else _method_in(template.method)
                if address.segments or address.origin is Origin.OWN:
                    found.append(Request(method, address))
        return list(dict.fromkeys(found))

    def _calls_by_slot(self, path: str) -> dict[int, list[Call]]:
        calls = self._files[path].calls if path in self._files else ()
        return grouped((call.slot, call) for call in calls if call.parameters)

    def _templates(self, path: str, call: Call, depth: int) -> list[_Template]:
        called = self._sites.symbol_at(path, call.site)
        is_own = called is not None and called.kind in CALLABLES
        wrapped = self._wrapped_by(called, "", depth) if called else []
        if not wrapped and call.receiver and (holder := self._holder(path, call.receiver)):
            wrapped = self._wrapped_by(holder, call.name, depth)
        if wrapped:
            passed = (each for inner in wrapped for each in self._passed(path, call, inner))
            return list(islice(passed, MOST_STRINGS))
        return list(islice(self._direct(path, call, is_own=is_own), MOST_STRINGS))

    def _holder(self, path: str, instance: Instance) -> Symbol | None:
        symbol = self._sites.symbol_at(path, instance.site)
        return symbol if symbol and symbol.kind in VALUES else None

    def _wrapped_by(self, function: Symbol, member: str, depth: int) -> list[_Template]:
        """The requests that a function sends to an address that its caller gives."""
        if (function.key, member) not in self._wrappers and depth < _DEEPEST:
            # Functions that call each other end here.
            self._wrappers[function.key, member] = []
            overrides = graph_of(self._index).overrides if function.parent else {}
            self._wrappers[function.key, member] = [
                template
                for key in (function.key, *overrides.get(function.key, ()))
                for path in [self._index.path_of(key)]
                for call in self._by_slot[path].get(key - self._index.file_key(path), ())
                if call.member in (member, function.name)
                for template in self._templates(path, call, depth + 1)
                if template.is_open
            ]
        return self._wrappers.get((function.key, member), [])

    def _passed(self, path: str, call: Call, inner: _Template) -> Iterator[_Template]:
        """A wrapper's request, with the arguments of one call of it."""
        spelt = inner.method.text + inner.base.text + inner.url.text
        used = [parameter for parameter in inner.parameters if parameter.shown in spelt]
        choices = [
            self._given(path, call, *each.keys) or each.default or [UNKNOWN] for each in used
        ]
        own_methods = self._given(path, call, "method") if inner.takes_method else []
        takes_method = inner.takes_method and not own_methods and _may_pass_options(call)
        for values in product(*choices):
            given = {each.shown: value for each, value in zip(used, values, strict=True)}
            method, base, url = (substituted(part, given) for part in inner[:3])
            for each in own_methods or [method]:
                yield _Template(each, base, url, call.parameters, takes_method)

    def _direct(self, path: str, call: Call, *, is_own: bool) -> Iterator[_Template]:
        if not (known := self._client_call(path, call, is_own=is_own)):
            return
        form, verb, bases = known
        position = form.method_position
        options = str(form.url_position + 1)
        methods = (
            [PartialString(verb)] if verb else self._given(path, call, "method", str(position))
        )
        takes_method = not methods and (ANY_OPTION in call.arguments or options in call.arguments)
        bases = self._given(path, call, "baseURL", "base_url") or bases
        urls = self._given(path, call, str(form.url_position), "url", "uri")
        for method, base, url in product(methods or [_GET], bases or [_NOTHING], urls):
            yield _Template(method, base, url, call.parameters, takes_method)

    def _client_call(
        self, path: str, call: Call, *, is_own: bool
    ) -> tuple[RequestCall, str, list[PartialString]] | None:
        """How a call sends a request, the method that its name gives, and its client's base."""
        for instance, name in ((call.receiver, call.name), (call.callee, "")):
            home, found = self._defined(path, instance) if instance else (path, Instance())
            if found.client and (form := _form(HTTP_CLIENTS[found.client].calls, name)):
                return *form, self._bases(home, found)
        for client in HTTP_CLIENTS.values() if not (call.receiver or is_own) else ():
            if re.fullmatch(client.functions, call.name) and (
                form := _form(client.calls, call.name)
            ):
                return *form, []
        form = _form(_USUAL_CALLS, call.name)
        is_named = "url" in call.arguments and not any(
            "/" in s.text for s in call.arguments.get("0", ())
        )
        if is_named and ("method" in call.arguments or (form and form[1])):
            return _BY_OPTIONS, form[1] if form else "", [UNKNOWN]
        if form and call.receiver and _CLIENT_NAME.fullmatch(call.receiver.name):
            return *form, [UNKNOWN]
        return None

    def _defined(self, path: str, instance: Instance) -> tuple[str, Instance]:
        """The client that a name stands for, and the file that makes it."""
        if instance.name and not instance.base:
            symbol = self._holder(path, instance)
            home, name = (symbol.path, symbol.name) if symbol else ("", "")
            steps = ((instance.name, instance.site),)
            if not symbol and (exported := self._constants.exported(path, steps)):
                home, name = self._index.path_of(exported[0]), next(iter(exported[1]), DEFAULT)
            if home in self._files and (found := self._files[home].instances.get(name)):
                return home, found
        return path, instance

    def _bases(self, path: str, instance: Instance) -> list[PartialString]:
        if instance.base:
            return self._constants.filled(path, instance.base)
        defaults = self._default_bases.get(instance.client, [])
        return (
            self._constants.filled(*defaults[0])
            if len(defaults) == 1
            else [UNKNOWN] * bool(defaults)
        )

    @cached_property
    def _default_bases(self) -> dict[str, list[tuple[str, Strings]]]:
        return grouped(
            (client, (path, base))
            for path, facts in self._files.items()
            for client, base in facts.default_bases.items()
        )

    def _given(self, path: str, call: Call, *keys: str) -> list[PartialString]:
        """The first of these arguments that a call has."""
        strings: Strings = next((call.arguments[key] for key in keys if key in call.arguments), ())
        return self._constants.filled(path, strings)


def _form(forms: tuple[RequestCall, ...], name: str) -> tuple[RequestCall, str] | None:
    for form in forms:
        if found := re.fullmatch(form.name, name):
            verb = found.groupdict().get("verb", "")
            return form, "delete" if verb == "del" else verb
    return None


def _may_pass_options(call: Call) -> bool:
    """Whether it hands on options that it does not spell out."""
    named = (s.text for key, strings in call.arguments.items() if key.isdigit() for s in strings)
    return ANY_OPTION in call.arguments or any(
        re.search(r"(?i)(opt\w*|init|config)\}", s) for s in named
    )


def _method_in(string: PartialString) -> str:
    found = _METHOD.fullmatch(string.text)
    return (found[1] or found[2]).upper() if found else ""
