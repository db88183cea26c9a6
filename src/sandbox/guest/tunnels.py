"""Carries TCP connections from the sandbox's loopback to the host.

Each side sends one chunk and waits to hear that it was delivered, so a slow reader holds up only
its own connection, and nothing piles up.
"""

from __future__ import annotations

import _socket as socket
import select

from channel import CHUNK, send, unwatch, watch

MAX_TUNNELS = 256

tunnels: dict[int, Tunnel] = {}


class Tunnel:
    opened = 0

    def __init__(self, connection: socket.socket, port: int) -> None:
        Tunnel.opened += 1
        self.key, self.connection = Tunnel.opened, connection
        self.undelivered, self.may_send, self.ending = b"", True, False
        connection.setblocking(False)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        tunnels[self.key] = self
        send({"tunnel": self.key, "event": "open", "port": port})
        self.pump()

    def hear(self, event: str, data: bytes) -> None:
        self.undelivered += data
        self.may_send |= event == "delivered"
        self.ending |= event == "end"
        self.pump()

    def pump(self) -> None:
        for move in (self.deliver, self.collect):
            try:
                move()
            except BlockingIOError:
                pass
            except OSError:
                self.undelivered, self.ending = b"", True
        fd = self.connection.fileno()
        unwatch(fd)
        if self.ending and not self.undelivered:
            tunnels.pop(self.key).connection.close()
            send({"tunnel": self.key, "event": "end"})
        elif self.undelivered or self.may_send:
            reading = select.POLLIN if self.may_send and not self.ending else 0
            watch(fd, self.pump, reading | (select.POLLOUT if self.undelivered else 0))

    def deliver(self) -> None:
        if self.undelivered:
            self.undelivered = self.undelivered[self.connection.send(self.undelivered) :]
            if not self.undelivered:
                send({"tunnel": self.key, "event": "delivered"})

    def collect(self) -> None:
        if self.may_send and not self.ending:
            data = self.connection.recv(CHUNK)
            self.may_send, self.ending = False, not data
            send({"tunnel": self.key, "event": "data"}, data)


def hear(key: int, event: str, data: bytes) -> None:
    if key in tunnels:
        tunnels[key].hear(event, data)


def listen(port: int) -> None:
    server = socket.socket()
    server.bind(("127.0.0.1", port))
    server.listen(128)

    def accept() -> None:
        connection = socket.socket(fileno=server._accept()[0])
        if len(tunnels) < MAX_TUNNELS:
            Tunnel(connection, port)
        else:
            connection.close()

    watch(server.fileno(), accept)
