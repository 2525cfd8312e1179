import gc

from judge.core import cpu


def test_no_collection_of_garbage_is_charged_to_the_work():
    assert cpu.within(1, gc.isenabled) is False
    assert gc.isenabled()
