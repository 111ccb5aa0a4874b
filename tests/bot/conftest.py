"""Fixtures for testing the HTTP server."""

import asyncio
import contextlib
import threading

import aiohttp
import pytest
from aiohttp import web

from purlieu.settings import Settings


@contextlib.contextmanager
def serve_in_thread(app):
    """Serve `app` on a loopback port from a background thread, and yield its base URL."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
    try:
        asyncio.run_coroutine_threadsafe(runner.setup(), loop).result()
        asyncio.run_coroutine_threadsafe(web.TCPSite(runner, "127.0.0.1", 0).start(), loop).result()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


@pytest.fixture(scope="session")
def server(bot):
    """The base URL of a server that uses the shared bot and has no rate limit."""
    from purlieu.server.app import create_app

    with serve_in_thread(create_app(bot, Settings(rate_limit=None))) as url:
        yield url


@pytest.fixture
def serve(bot):
    """A function that starts another server and returns its base URL: `url = serve(allowed_origins=(...))`."""
    from purlieu.server.app import create_app

    with contextlib.ExitStack() as exit_stack:

        def start_server(bot=bot, **settings):
            return exit_stack.enter_context(serve_in_thread(create_app(bot, Settings(**settings))))

        yield start_server


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture(scope="session")
def area_names(marlowick):
    """Marlowick's unambiguous area names, in descending order of author count."""
    names = [area.name for area in marlowick.city.areas if area.name == area.short_name and not area.is_common_word]
    return sorted(names, key=lambda name: -marlowick.profiles[name].author_count)


@pytest.fixture(scope="session")
def area_name(area_names):
    return area_names[0]


@pytest.fixture(scope="session")
def other_area_name(area_names):
    return area_names[1]
