"""Frames to the host, and the descriptors that the guest waits on.

A frame is two 32-bit lengths, a JSON header and a payload. Importing the `json` package would
double the time that a sandbox takes to start, so only its core is used.
"""

from __future__ import annotations

import _json
import select

CHUNK = 1 << 18

poller = select.poll()
handlers: dict = {}
replies = open(1, "wb", closefd=False)


class Plain:
    """The settings that `_json` reads."""

    strict, object_hook, object_pairs_hook = True, None, None
    parse_int, parse_float, parse_constant = int, float, float


scan = _json.make_scanner(Plain)
encode = _json.make_encoder(
    None, None, _json.encode_basestring_ascii, None, ":", ",", False, False, False
)


def parse(text: bytes) -> dict:
    return scan(text.decode(), 0)[0]


def send(header: dict, payload: bytes = b"") -> None:
    text = "".join(encode(header, 0)).encode()
    replies.write(len(text).to_bytes(4, "big") + len(payload).to_bytes(4, "big") + text + payload)
    replies.flush()


def watch(fd: int, handler: object, events: int = select.POLLIN) -> None:
    handlers[fd] = handler
    poller.register(fd, events)


def unwatch(fd: int) -> None:
    if handlers.pop(fd, None):
        poller.unregister(fd)
