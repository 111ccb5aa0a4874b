"""Timeouts and a limit on open connections, so that idle or stalled clients cannot exhaust file descriptors."""

import asyncio
import socket
from contextlib import suppress
from itertools import islice

from aiohttp import web
from aiohttp.typedefs import Handler

from purlieu.request_utils import HttpError

IDLE_TIMEOUT_SECONDS = 30
"""How long a connection may take to send a request's headers, and again to send its body."""
_MAX_CONNECTIONS = 8192
_LISTEN_BACKLOG = 1024
_ACCEPT_BATCH_SIZE = 64


def compute_connection_limit() -> int:
    """Raise this process's file descriptor limit as far as is useful, and return the connections that it allows."""
    with suppress(ImportError):
        import resource  # Not available on Windows, which has no such limit.

        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        target = 2 * _MAX_CONNECTIONS
        if 0 <= soft_limit < target:
            with suppress(ValueError, OSError):
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (min(target, hard_limit) if hard_limit > 0 else target, hard_limit)
                )
            # The other half is for databases, and for connections that are accepted but not yet counted.
            return resource.getrlimit(resource.RLIMIT_NOFILE)[0] // 2
    return _MAX_CONNECTIONS


class ConnectionLimiter:
    """Closes the oldest idle connection when a new one would exceed `max_connections`."""

    def __init__(self, max_connections: int) -> None:
        self._max_connections = max_connections
        self._busy_connections: set[asyncio.BaseProtocol] = set()

    @web.middleware
    async def track_request(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Read the body within the timeout, and then protect the connection until the handler returns."""
        if request.can_read_body:
            try:
                await asyncio.wait_for(request.read(), IDLE_TIMEOUT_SECONDS)
            except TimeoutError:
                raise HttpError(408, f"The body did not arrive within {IDLE_TIMEOUT_SECONDS} seconds.") from None
        self._busy_connections.add(request.protocol)
        try:
            return await handler(request)
        finally:
            self._busy_connections.discard(request.protocol)

    async def start_listening(self, server: web.Server, listening_socket: socket.socket) -> asyncio.Server:
        """Accept connections on `listening_socket`, and pass them to `server`."""

        def create_protocol() -> asyncio.BaseProtocol:
            self._close_excess_connections(server)
            return server()

        loop = asyncio.get_running_loop()
        # asyncio uses `backlog` as its batch size too, and a large batch would overshoot the limit.
        listener = await loop.create_server(create_protocol, sock=listening_socket, backlog=_ACCEPT_BATCH_SIZE)
        listening_socket.listen(_LISTEN_BACKLOG)
        return listener

    def _close_excess_connections(self, server: web.Server) -> None:
        connections = server.connections
        if len(connections) < self._max_connections:
            return
        open_connections = [connection for connection in connections if connection.transport]
        idle_connections = (connection for connection in open_connections if connection not in self._busy_connections)
        for connection in islice(idle_connections, max(0, len(open_connections) + 1 - self._max_connections)):
            connection.force_close()
