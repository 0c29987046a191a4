"""One spawned process that runs functions, and can be killed without harm to any other.

A pool whose workers share a queue would not do: a worker that dies holding the queue's lock, as
an idle one does, stops them all.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress

import psutil


class Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(1, context, initializer=_settle_in)
        self._process = psutil.Process(self._pool.submit(os.getpid).result())
        # Jobs use every core, and must yield them to the server and the user's browser.
        self._process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", self._process.nice() + 5))

    def run(self, function: Callable[[], None]) -> None:
        """Raises what the function raises, or BrokenProcessPool if the process dies."""
        self._pool.submit(function).result()

    def is_alive(self) -> bool:
        try:
            self.run(_nothing)
        except BrokenProcessPool:
            return False
        return True

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.kill()


def _nothing() -> None:
    pass


def _settle_in() -> None:
    # Ctrl-C is the server's to handle; a worker ends when the server does, however that happens.
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(1)

    threading.Thread(target=end_with_server, daemon=True).start()
