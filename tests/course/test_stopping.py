import asyncio

from jupyter_core.utils import run_sync

from regresslib.course.stopping import workers


def test_workers_leave_no_event_loop_open():
    @run_sync  # as nbclient runs a lesson
    async def its_loop():
        return asyncio.get_running_loop()

    with workers(2) as (pool, _):
        loops = [job.result() for job in [pool.submit(its_loop) for _ in range(4)]]
    assert all(loop.is_closed() for loop in loops)
