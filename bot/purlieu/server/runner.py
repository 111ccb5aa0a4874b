"""Run the server: bind the port, start the bot, and shut down gracefully."""

import asyncio
import errno
import logging
import os
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from tempfile import TemporaryDirectory

from aiohttp import web

from purlieu.metrics import MULTIPROCESS_DIRECTORY_VARIABLE
from purlieu.server.connections import IDLE_TIMEOUT_SECONDS, ConnectionLimiter, compute_connection_limit
from purlieu.server.workers import ReadyCallback, supervise_workers
from purlieu.settings import Settings
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.workspace import Workspace

_SHUTDOWN_TIMEOUT_SECONDS = 15

_SocketFactory = Callable[[], socket.socket]

logger = logging.getLogger(__name__)


def run_server(workspace: Workspace, settings: Settings, host: str, port: int, worker_count: int = 1) -> None:
    """Serve until SIGINT or SIGTERM, while a subprocess completes any unfinished build.

    Raises:
        PurlieuError: If the port can't be bound, or `worker_count` exceeds 1 without Redis.
    """
    has_workers = worker_count > 1
    if has_workers and not settings.redis_url:
        raise PurlieuError(
            f"--workers {worker_count} requires Redis, to share locks and rate limits between processes. "
            "Set PURLIEU_REDIS_URL (such as redis://127.0.0.1:6379/0), or use --workers 1."
        )
    # Bind now to report a busy port before the slow start-up, then release it until the bot can answer.
    with _create_listening_socket(host, port) as probe_socket:
        if has_workers:
            # If `port` is 0, every worker must use the same assigned port.
            port = probe_socket.getsockname()[1]

    create_socket = partial(_create_listening_socket, host, port, reuse_port=has_workers)
    run_process = partial(_run_event_loop, workspace, settings, create_socket)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), _run_background_build(workspace):
        if not has_workers:
            run_process(logger.info)
            return
        with TemporaryDirectory(prefix="purlieu-metrics-") as metrics_directory:
            os.environ[MULTIPROCESS_DIRECTORY_VARIABLE] = metrics_directory
            supervise_workers(run_process, worker_count, on_ready=logger.info)


@contextmanager
def _run_background_build(workspace: Workspace) -> Iterator[None]:
    from purlieu_knowledge.build.background import start_background_build

    build = start_background_build(workspace)
    try:
        yield
    finally:
        if build:
            build.stop()


def _run_event_loop(
    workspace: Workspace, settings: Settings, create_socket: _SocketFactory, on_ready: ReadyCallback
) -> None:
    asyncio.run(_serve_until_signal(workspace, settings, create_socket, on_ready))


async def _serve_until_signal(
    workspace: Workspace, settings: Settings, create_socket: _SocketFactory, on_ready: ReadyCallback
) -> None:
    from purlieu.bot import Bot
    from purlieu.server.app import create_app

    bot = await Bot.start(workspace, settings)
    app = create_app(bot, settings)
    limiter = ConnectionLimiter(compute_connection_limit())
    app.middlewares.append(limiter.track_request)
    runner = web.AppRunner(
        app,
        keepalive_timeout=IDLE_TIMEOUT_SECONDS,
        # The access log would record client addresses and queries.
        access_log=None,
        # Decompression could expand a body beyond `MAX_BODY_BYTES`.
        auto_decompress=False,
        shutdown_timeout=_SHUTDOWN_TIMEOUT_SECONDS,
    )
    await runner.setup()
    try:
        shutdown_event = asyncio.Event()
        loop = asyncio.get_running_loop()
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, lambda *_: loop.call_soon_threadsafe(shutdown_event.set))
        assert runner.server
        listening_socket = create_socket()
        with closing(await limiter.start_listening(runner.server, listening_socket)):
            host, port = listening_socket.getsockname()[:2]
            url_host = f"[{host}]" if ":" in host else host
            on_ready(f"Purlieu is answering about {bot.knowledge_base.city.name} at http://{url_host}:{port}")
            await shutdown_event.wait()
    finally:
        await runner.cleanup()
        bot.close()


def _create_listening_socket(host: str, port: int, reuse_port: bool = False) -> socket.socket:
    """Bind `host` and `port`. With `reuse_port`, Linux balances connections across the sockets that share the port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, reuse_port=reuse_port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop the process that is using it, or choose another with --port."
        else:
            message = f"Can't listen on {host}, port {port}: {error.strerror}. Check --host and --port."
        raise PurlieuError(message) from None
