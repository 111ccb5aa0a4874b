import asyncio
import socket

import pytest
from aiohttp import web

from purlieu.server import connections
from purlieu.server.app import _handle_errors

REQUEST = b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\n{}"


@pytest.fixture
async def connect():
    """A function that opens a connection to a server that allows three, and sends `data` on it."""

    async def handle_request(request):
        return web.Response()

    async def open_connection(data=b""):
        reader, writer = await asyncio.open_connection(*listening_socket.getsockname())
        writers.append(writer)
        writer.write(data)
        await asyncio.sleep(0.01)
        return reader

    limiter = connections.ConnectionLimiter(max_connections=3)
    app = web.Application(middlewares=[_handle_errors, limiter.track_request])
    app.router.add_post("/", handle_request)
    runner = web.AppRunner(app, shutdown_timeout=0.1)
    await runner.setup()
    listening_socket, writers = socket.create_server(("127.0.0.1", 0)), []
    listener = await limiter.start_listening(runner.server, listening_socket)
    yield open_connection
    for closable in (*writers, listener):
        closable.close()
    await runner.cleanup()


async def test_limiter_closes_oldest_idle_connection_for_new_one(connect):
    oldest_reader, *_ = [await connect() for _ in range(3)]
    assert b" 200 " in await (await connect(REQUEST)).readline()
    assert await asyncio.wait_for(oldest_reader.read(), 30) == b""


async def test_limiter_times_out_incomplete_body(connect, monkeypatch):
    monkeypatch.setattr(connections, "IDLE_TIMEOUT_SECONDS", 0.05)
    assert b" 408 " in await (await connect(REQUEST[:-1])).readline()
