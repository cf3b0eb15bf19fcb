import os
import threading
import time

import pytest
from threadpoolctl import threadpool_info

from pseudor2_teach._threads import map_blocks


def worker(_):
    time.sleep(0.01)
    blas = {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}
    return threading.get_ident(), blas


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="CPU affinity is Linux's")
def test_a_process_held_to_one_core_uses_one_thread():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert len({thread for thread, _ in map_blocks(worker, range(8))}) == 1
    finally:
        os.sched_setaffinity(0, allowed)


def test_blas_has_one_thread_meanwhile_and_its_own_number_afterwards():
    before = worker(0)[1]
    assert all(blas <= {1} for _, blas in map_blocks(worker, range(4)))
    assert worker(0)[1] == before
