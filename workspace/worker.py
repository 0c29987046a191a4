"""One spawned process that runs functions, and can be killed without harm to any other.

A pool whose workers share a queue would not do: a worker that dies holding the queue's lock, as
an idle one does, stops them all.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress

import psutil


class Worker:
    def __init__(self, *, give_way: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(1, context, initializer=_settle_in, initargs=(give_way,))
        self._process = psutil.Process(self._pool.submit(os.getpid).result())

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


def _lower_priority(give_way: bool) -> None:
    """Jobs use every core, and must yield them to the server and the user's browser.

    With `give_way` they get only what nothing else wants. That keeps a lab's sliders quick, but on
    a personal computer any other busy program would bring them to a halt.
    """
    process = psutil.Process()
    if not give_way:
        process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", process.nice() + 5))
        return
    process.nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
    if sys.platform == "linux":
        # Even the nicest process finishes its time slice first, at each of the server's wake-ups.
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _settle_in(give_way: bool) -> None:
    # Before NumPy starts its threads, which inherit this. A sandbox may forbid it.
    with suppress(OSError, psutil.AccessDenied):
        _lower_priority(give_way)
    # Ctrl-C is the server's to handle; a worker ends when the server does, however that happens.
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(1)

    threading.Thread(target=end_with_server, daemon=True).start()
