import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge.daemon.one_core import on_one_core


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="Threads cannot choose their cores here.")
def test_threads_share_a_core_and_get_all_back_after_a_failure_even_those_begun_meanwhile():
    def cores(*threads):
        return [os.sched_getaffinity(0), *(each.submit(os.sched_getaffinity, 0).result() for each in threads)]

    with ThreadPoolExecutor(1) as older, ThreadPoolExecutor(1) as newer:
        whole = cores(older)[0]
        with pytest.raises(ConnectionError), on_one_core():
            meanwhile = cores(older, newer)
            raise ConnectionError
        assert meanwhile == [{min(meanwhile[0])}] * 3
        assert cores(older, newer) == [whole] * 3
