from concurrent.futures import ThreadPoolExecutor

import pytest

from callbacks import turns


def test_a_request_waits_until_the_one_before_it_ends(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 60)
    line = turns.Turns()
    first = line.take()
    with ThreadPoolExecutor(1) as pool:
        second = pool.submit(line.take)
        line.give_up(None)
        with pytest.raises(TimeoutError):
            second.result(timeout=0.1)
        line.give_up(first)
        assert second.result(timeout=30) is not first


def test_requests_that_never_end_hold_nobody_up(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 0.01)
    line = turns.Turns()
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: line.take(), range(20), timeout=30))) == 20
