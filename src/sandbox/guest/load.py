"""Measures how long the sandbox's processes were kept from the cores that they have a right to.

Linux counts each thread's time in the run queue, whatever put it there: another sandbox, another
program, or a control group's quota. The host takes that time off its clocks.
"""

from __future__ import annotations

import _signal as signal
import os

from channel import send
from processes import proc, processes

CORES = os.sched_getaffinity(0)
TICKS = os.sysconf("SC_CLK_TCK")


def threads_of(pid: int) -> list[int]:
    try:
        return [int(name) for name in os.listdir(f"/proc/{pid}/task")]
    except OSError:
        return []


def is_pinned(thread: int) -> bool:
    """Threads that crowd onto one core by choice have only themselves to blame."""
    try:
        return len(os.sched_getaffinity(thread)) < len(CORES)
    except OSError:
        return True


def forgets_children(status: list[bytes]) -> bool:
    """The time of a child whose parent ignores SIGCHLD is counted nowhere, as if others had it."""
    return bool(int(status[30]) >> (signal.SIGCHLD - 1) & 1)


def cpu_seconds(statuses: list[list[bytes]]) -> float:
    """With that of the processes which have ended, since their parents have collected it."""
    own = os.times()
    ticks = sum(int(count) for status in statuses for count in status[11:15])
    return ticks / TICKS + own.children_user + own.children_system


class Load:
    def __init__(self) -> None:
        self.queued: dict[int, float] = {}
        self.used = self.starved = 0.0

    def sample(self, elapsed: float, cpus: int) -> None:
        pids = processes()
        queued = {
            thread: int(fields[1]) / 1e9
            for pid in pids
            for thread in threads_of(pid)
            if (fields := proc(pid, f"task/{thread}/schedstat").split())
        }
        waits = {thread: total - self.queued.get(thread, 0) for thread, total in queued.items()}
        waited = sum(wait for thread, wait in waits.items() if wait > 0 and not is_pinned(thread))
        statuses = [it for pid in pids if (it := proc(pid, "stat").rpartition(b")")[2].split())]
        used = cpu_seconds(statuses)
        ran = max(0.0, used - self.used)
        self.queued, self.used = queued, used
        # Work beyond the sandbox's own cores waits for its own sake.
        due = min(ran + waited, min(cpus, len(CORES)) * elapsed)
        lost = (due - ran) / max(1.0, due / elapsed)
        if lost > 0.001 and not any(map(forgets_children, statuses)):
            self.starved += lost
            send({"starved": self.starved})


meter = Load()
