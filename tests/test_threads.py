import _thread
import threading
from concurrent.futures import Future

import pytest

from crib._threads import in_order, on_threads


def test_a_thread_that_cannot_start_is_a_lack_of_memory(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(MemoryError, match="no room for another thread"):
        next(on_threads(abs, [1], 2))
    assert list(on_threads(abs, [-1], 1)) == [1]


def test_an_error_comes_in_its_place():
    results = on_threads(lambda part: 6 // part, [1, 2, 0, 3], 2)
    assert [next(results), next(results)] == [6, 3]
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_ctrl_c_ends_the_wait_for_a_worker_even_where_it_wakes_no_thread():
    def submit(part):
        threading.Timer(0.02, _thread.interrupt_main).start()  # as Ctrl-C comes on Windows
        return future

    future = Future()
    rescue = threading.Timer(20, future.set_result, [None])
    rescue.start()
    with pytest.raises(KeyboardInterrupt):
        next(in_order(submit, [1], 1))
    rescue.cancel()
    assert future.cancelled()
