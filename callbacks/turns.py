"""Requests that compute take turns, in the order of their arrival.

Python runs one thread at a time. Side by side, each request would end as late as the last, more
time would go into switching, and those for the same view would each compute it.
"""

import threading
import time
from collections import deque

from dash import Dash
from flask import g, request

# After this, a request goes on beside the next, so that a long one holds nobody up.
LONGEST_TURN = 0.25


class Turns:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._line: deque[object] = deque()
        self._ends = 0.0

    def take(self) -> object:
        ticket = object()
        with self._changed:
            if not self._line:
                self._ends = time.monotonic() + LONGEST_TURN
            self._line.append(ticket)
            while ticket in self._line and self._line[0] is not ticket:
                if (left := self._ends - time.monotonic()) > 0:
                    self._changed.wait(left)
                else:
                    self.give_up(self._line[0])
        return ticket

    def give_up(self, ticket: object) -> None:
        with self._changed:
            if self._line and self._line[0] is ticket:
                self._line.popleft()
                self._ends = time.monotonic() + LONGEST_TURN
                self._changed.notify_all()


def register(app: Dash) -> None:
    turns = Turns()

    def wait_for_turn() -> None:
        # Callbacks, and the rows of tables.
        if request.method == "POST" or request.path.endswith(".json"):
            g.turn = turns.take()

    def end_turn(_error: BaseException | None) -> None:
        turns.give_up(g.get("turn"))

    app.server.before_request(wait_for_turn)
    app.server.teardown_request(end_turn)
