"""Listen on a port that no other process can share."""

import socket
import sys

_BACKLOG = 512


def listen_exclusively(host: str, port: int) -> socket.socket:
    listener = socket.socket()
    try:
        if sys.platform == "win32":
            # Without it, a process that asks to reuse the address may take over the connections.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            # Here this only frees the port from the closed connections of an earlier listener.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        # Connections inherit it. Otherwise a reply's body can wait 40 ms behind its head.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.bind((host, port))
        listener.listen(_BACKLOG)
    except OSError:
        listener.close()
        raise
    return listener
