"""JSON-RPC batches, which MCP revision 2025-03-26 obliges a server to take and the SDK does not."""

from typing import Any

PARSE_ERROR, INVALID_REQUEST, INTERNAL_ERROR = -32700, -32600, -32603
MOST_MESSAGES = 100

Message = dict[str, Any]


class BatchError(Exception):
    """The batch is refused as a whole."""


def error_reply(request_id: object, code: int, text: str) -> Message:
    return {"jsonrpc": "2.0", "id": request_id, "error": {"code": code, "message": text}}


def is_request(message: Message) -> bool:
    return "id" in message and "method" in message


def split_batch(items: list[Any]) -> tuple[list[Message], list[Message]]:
    """The messages to handle one by one, and an error for each of the other items."""
    if not 0 < len(items) <= MOST_MESSAGES:
        raise BatchError(f"A batch must hold from 1 to {MOST_MESSAGES} messages.")
    messages: list[Message] = []
    errors: list[Message] = []
    # As text, since the SDK cannot tell the answer to 1 from that to "1".
    ids: set[str] = set()
    for item in items:
        if not _is_message(item):
            errors.append(error_reply(None, INVALID_REQUEST, "An item is not a JSON-RPC message."))
        elif not is_request(item):
            messages.append(item)
        elif item["method"] == "initialize":
            errors.append(error_reply(item["id"], INVALID_REQUEST, "initialize must come alone."))
        elif str(item["id"]) in ids:
            errors.append(error_reply(None, INVALID_REQUEST, "Two requests have the same id."))
        else:
            ids.add(str(item["id"]))
            messages.append(item)
    return messages, errors


def _is_message(item: object) -> bool:
    match item:
        case {"jsonrpc": "2.0", "method": str(), **rest}:
            fits = isinstance(rest.get("params"), dict | None)
            return fits and type(rest.get("id", 0)) in (int, str)
        case {"jsonrpc": "2.0", "id": _, **rest}:
            return "method" not in rest and ("result" in rest or "error" in rest)
    return False


class _Batch:
    def __init__(self, answers: list[Message], awaited: set[str]) -> None:
        self.answers = answers
        self.awaited = awaited


class Batches:
    """Holds back the answers to each batch, since on stdio they go out as one array.

    Each method also gives what is then ready to be written, or None.
    """

    def __init__(self) -> None:
        self._by_request: dict[str, _Batch] = {}

    def open(self, items: list[Any]) -> tuple[list[Message], Message | list[Message] | None]:
        """The messages to handle."""
        try:
            messages, errors = split_batch(items)
        except BatchError as error:
            return [], error_reply(None, INVALID_REQUEST, str(error))
        batch = _Batch(errors, {repr(each["id"]) for each in messages if is_request(each)})
        self._by_request |= dict.fromkeys(batch.awaited, batch)
        return messages, None if batch.awaited else errors or None

    def settle(self, request_id: object, answer: Message | None) -> Message | list[Message] | None:
        """Take the answer to any request; a cancelled one has none."""
        if (batch := self._by_request.pop(repr(request_id), None)) is None:
            return answer
        batch.awaited.remove(repr(request_id))
        batch.answers += [answer] if answer else []
        return None if batch.awaited else batch.answers or None
