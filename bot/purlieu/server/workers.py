"""Supervise worker processes. A worker that exits is restarted, and none outlives its parent."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from purlieu.process import configure_process
from purlieu_knowledge.errors import PurlieuError

_TERMINATION_TIMEOUT_SECONDS = 30
_RESTART_DELAY_SECONDS = 5

ReadyCallback = Callable[[str], None]
"""Receives the start-up message when a worker is ready."""
WorkerTarget = Callable[[ReadyCallback], None]
"""A picklable function that calls its callback once and then runs until SIGTERM."""

logger = logging.getLogger(__name__)


def supervise_workers(target: WorkerTarget, worker_count: int, on_ready: ReadyCallback) -> None:
    """Run `target` in `worker_count` processes until interrupted. Call `on_ready` once, when all are ready.

    Raises:
        PurlieuError: If one of the initial workers fails to start.
    """
    workers: list[_Worker] = []
    try:
        workers.extend(_Worker(target) for _ in range(worker_count))
        ready_messages = [worker.wait_until_ready() for worker in workers]
        on_ready(ready_messages[-1])
        while True:
            _restart_exited_workers(workers, target)
    finally:
        for worker in workers:
            worker.process.terminate()
        for worker in workers:
            worker.process.join(_TERMINATION_TIMEOUT_SECONDS)
            worker.process.kill()


def _restart_exited_workers(workers: list[_Worker], target: WorkerTarget) -> None:
    """Block until at least one worker exits, then replace each exited worker in `workers`."""
    exited_sentinels = wait([worker.process.sentinel for worker in workers])
    for index, worker in enumerate(workers):
        if worker.process.sentinel not in exited_sentinels:
            continue
        worker.process.join()
        logger.error("A worker exited with status %s. Restarting it.", worker.process.exitcode)
        workers[index] = _Worker(target)
        try:
            workers[index].wait_until_ready()
        except PurlieuError as error:
            # The other workers are still serving, so a temporary database outage must not stop them.
            logger.error("%s", error)
            time.sleep(_RESTART_DELAY_SECONDS)


class _Worker:
    """A child process, and the pipe on which it reports its start-up message or error."""

    def __init__(self, target: WorkerTarget) -> None:
        self._receiver, sender = multiprocessing.Pipe(duplex=False)
        # Closing the parent's copy of `sender` makes `recv` raise EOFError if the child dies.
        with sender:
            self.process = multiprocessing.get_context("spawn").Process(target=_run_worker, args=(target, sender))
            self.process.start()

    def wait_until_ready(self) -> str:
        """Return the worker's start-up message, or raise `PurlieuError` if it failed to start."""
        try:
            result = self._receiver.recv()
        except EOFError:
            raise PurlieuError(
                f"Worker process {self.process.pid} exited during start-up. If it ran out of memory, reduce --workers."
            ) from None
        if isinstance(result, PurlieuError):
            raise result
        return result


def _run_worker(target: WorkerTarget, sender: Connection) -> None:
    configure_process(logging.INFO)
    threading.Thread(target=_terminate_on_parent_exit, daemon=True).start()
    with suppress(KeyboardInterrupt):
        try:
            target(sender.send)
        except PurlieuError as error:
            sender.send(error)


def _terminate_on_parent_exit() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
