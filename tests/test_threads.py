import _thread
import subprocess
import sys
import threading
from concurrent.futures import Future

import pytest

from crib._threads import in_order, on_threads


@pytest.mark.parametrize("allowed", [0, 1, 3])
def test_work_goes_on_with_the_threads_that_the_system_allows(monkeypatch, allowed):
    started, start = [], threading.Thread.start

    def start_a_few(thread):
        if sum(one.is_alive() for one in started) == allowed:
            raise RuntimeError("can't start new thread")
        started.append(thread)
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_a_few)
    done = list(on_threads(lambda part: (part, threading.current_thread()), range(500), 64))
    assert [part for part, _ in done] == list(range(500))
    assert {thread for _, thread in done} <= ({*started} or {threading.current_thread()})
    assert not any(thread.is_alive() for thread in started)


def test_work_goes_on_after_the_hosts_main_thread_has_ended():
    code = """
import threading
def late():
    threading.main_thread().join()
    from crib._threads import on_threads
    print(*on_threads(abs, [-1, -2], 2))
threading.Thread(target=late).start()
"""
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"1", b"2"]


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


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on the address space")
@pytest.mark.parametrize("spare_megabytes", [60, 600])
def test_many_workers_fit_under_a_memory_cap(spare_megabytes):
    code = f"""
import os, resource, crib
from time import sleep
from crib._threads import on_threads
os.sched_getaffinity = lambda pid: range(256)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, [used + ({spare_megabytes} << 20)] * 2)
for _ in on_threads(sleep, [0.01] * 256 * ({spare_megabytes} > 200), 256):
    bytes(40 << 20)  # the threads must leave room for the work
print(crib.match("medium", "medium", 600_000, seed=1, workers=256, scores=(110, 110)).games)
"""
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"600000"
