"""Sharing runs among Dask's workers."""

import contextlib
import logging
import tempfile
import uuid
import warnings
from collections import deque
from collections.abc import Iterator
from concurrent.futures import CancelledError
from functools import partial
from typing import Any

import dask.config
import dask.system
import distributed

from ._grid import Run
from ._job import Job, Outcome, work

# Short runs are sent together, so that a task takes about this long.
_TASK_SECONDS = 0.5
_LOOPBACK = "127.0.0.1"
_LOCAL_CONFIG: dict[str, Any] = {
    # Dask's own watching would take a few percent of the cores that the runs need.
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "500ms",
    "distributed.admin.system-monitor.interval": "5s",
    "distributed.scheduler.active-memory-manager.start": False,
    # It serves no pages, so it need not load them.
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    "distributed.scheduler.allowed-failures": 10,
}


class ClusterError(Exception):
    """The runs could not be finished, through no fault of the scene."""


@contextlib.contextmanager
def connect(scheduler: str | None, workers: int | None, runs: int) -> Iterator[Any]:
    """A client of that scheduler, or else of a cluster on this machine's loopback."""
    with contextlib.ExitStack() as stack:
        # What Dask mends needs no word, and what it cannot comes as an exception.
        logging.disable(logging.ERROR)
        stack.callback(logging.disable, logging.NOTSET)
        try:
            if scheduler:
                distributed.comm.resolve_address(scheduler)  # A client would not end cleanly.
            cluster = scheduler or _local_cluster(stack, workers, runs)
            client = stack.enter_context(distributed.Client(cluster, set_as_default=False))
        except (OSError, ValueError, RuntimeError) as error:
            raise ClusterError(f"cannot reach {scheduler or 'a local cluster'}: {error}") from None
        yield client


def _local_cluster(stack: contextlib.ExitStack, workers: int | None, runs: int) -> Any:
    folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
    stack.enter_context(dask.config.set({**_LOCAL_CONFIG, "temporary-directory": folder}))
    warnings.filterwarnings("ignore", "Setting `dashboard` is discouraged")
    return stack.enter_context(
        distributed.LocalCluster(
            host=_LOOPBACK,
            n_workers=min(workers or dask.system.CPU_COUNT, runs),
            threads_per_worker=1,
            memory_limit=0,
            # Dask opens these ports even with no dashboard, and by default on every interface.
            dashboard_address=f"{_LOOPBACK}:0",
            worker_dashboard_address=f"{_LOOPBACK}:0",
            dashboard=False,
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.CRITICAL,
        )
    )


@contextlib.contextmanager
def _asking_the_cluster() -> Iterator[None]:
    try:
        yield
    except ClusterError:
        raise
    except CancelledError:
        raise ClusterError("the scheduler is gone, or has cancelled the runs") from None
    except Exception as error:
        raise ClusterError(f"the cluster failed: {type(error).__name__}: {error}") from None


def thread_count(client: Any) -> int:
    with _asking_the_cluster():
        return sum(client.nthreads().values())  # In newer Dasks, `scheduler_info` lists only five.


def outcomes(client: Any, job: Job, runs: list[Run]) -> Iterator[tuple[Run, Outcome]]:
    """Gives each run once, as it ends. Dask repeats what a lost worker was doing."""
    waiting = deque(runs)
    sent: dict[Any, list[Run]] = {}
    finishing = distributed.as_completed(loop=client.loop)
    runs_a_task = 1

    def send_more() -> None:
        # Each thread has its next task at hand. Workers may come and go meanwhile.
        room = 2 * max(thread_count(client), 1)
        while waiting and len(sent) < room:
            count = max(min(runs_a_task, len(waiting) // (2 * room)), 1)
            share = [waiting.popleft() for _ in range(count)]
            # As arguments, Dask would search the job and the runs for tasks of its own.
            future = client.submit(partial(work, job, share), key=f"run-{uuid.uuid4().hex}")
            sent[future] = share
            finishing.add(future)

    with _asking_the_cluster():
        send_more()
        for future in finishing:
            share = sent.pop(future)
            results, seconds = future.result()
            yield from zip(share, results)
            runs_a_task = int(_TASK_SECONDS * len(share) / max(seconds, 1e-6))
            send_more()
