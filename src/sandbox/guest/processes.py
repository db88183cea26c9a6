"""Starts commands, ends them, and holds them to the limits on memory and processes."""

from __future__ import annotations

import _signal as signal
import os
import resource
import time

from channel import CHUNK, send, unwatch, watch

# Linux ignores this limit, but every descendant inherits it. So it can name a process's command.
RLIMIT_LOCKS = 10
LOCKS = resource.getrlimit(RLIMIT_LOCKS)[1]
DYING_SECONDS = 5
PLACES = [f"{folder}/bash" for folder in os.environ["PATH"].split(":")]
BASH = next(filter(os.path.exists, PLACES), "bash")

environment = dict(os.environ)
commands: dict[int, Command] = {}
# Requests to answer once no process is left. Process 1 adopts every orphan, so none can hide.
idle_requests: list[int] = []


def proc(pid: int, name: str) -> bytes:
    try:
        with open(f"/proc/{pid}/{name}", "rb") as file:
            return file.read()
    except OSError:
        return b""


def processes() -> list[int]:
    return [int(name) for name in os.listdir("/proc") if name.isdigit() and name != "1"]


def kill(pid: int, how: int = signal.SIGKILL) -> None:
    try:
        os.kill(pid, how)
    except OSError:
        pass


class Command:
    """A running command, with the first and last `keep` bytes of its output."""

    def __init__(self, request: dict) -> None:
        self.id, self.keep = request["id"], request["keep"]
        self.head, self.tail, self.total, self.stopped = bytearray(), bytearray(), 0, None
        self.fd, output = os.pipe()
        os.set_blocking(self.fd, False)
        watch(self.fd, self.read)
        try:
            self.pid = self.start(request, output)
            commands[self.pid] = self
        except (OSError, ValueError) as error:
            os.write(output, f"Cannot start the command: {error}\n".encode(errors="replace")[:999])
            self.finish(126 << 8)
        finally:
            os.close(output)

    def start(self, request: dict, output: int) -> int:
        os.chdir(request["cwd"])
        resource.setrlimit(RLIMIT_LOCKS, (self.id, LOCKS))
        streams = [
            (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
            (os.POSIX_SPAWN_DUP2, output, 1),
            (os.POSIX_SPAWN_DUP2, output, 2),
        ]
        argv, env = ["bash", "-c", request["command"]], {**environment, **request["env"]}
        return os.posix_spawn(BASH, argv, env, file_actions=streams, setpgroup=0)

    def read(self) -> bool:
        try:
            data = os.read(self.fd, CHUNK)
        except BlockingIOError:
            return False
        if not data:
            unwatch(self.fd)
            os.close(self.fd)
            self.fd = -1
        self.total += len(data)
        room = self.keep - len(self.head)
        self.head += data[:room]
        self.tail += data[room:]
        del self.tail[: max(0, len(self.tail) - self.keep)]
        return bool(data)

    def finish(self, status: int) -> None:
        # A background child may hold the pipe for ever: take what is there, and discard the rest.
        for _ in range(8):
            if self.fd < 0 or not self.read():
                break
        code = 128 + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        sizes = {"head": len(self.head), "total": self.total}
        reply = {"id": self.id, "exitCode": code, "stopped": self.stopped, **sizes}
        send(reply, self.head + self.tail)
        self.head, self.tail, self.keep = bytearray(), bytearray(), 0

    def stop(self) -> None:
        self.stopped = "time"
        tree, found = set(), {self.pid}
        while found:
            tree |= found
            for pid in found:
                kill(pid, signal.SIGSTOP)
            found = {pid for pid in processes() if pid not in tree and command_of(pid) == self.id}
        for pid in tree:
            kill(pid)
        # A killed process ends only once it gets a core, and the next command must not meet it.
        deadline = time.monotonic() + DYING_SECONDS
        while any(proc(pid, "cmdline") for pid in tree) and time.monotonic() < deadline:
            time.sleep(0.001)


def command_of(pid: int) -> int:
    try:
        return resource.prlimit(pid, RLIMIT_LOCKS)[0]
    except OSError:
        return 0


def reap(flags: int = os.WNOHANG) -> None:
    try:
        while (ended := os.waitpid(-1, flags))[0]:
            if ended[0] in commands:
                commands.pop(ended[0]).finish(ended[1])
    except ChildProcessError:
        while idle_requests:
            send({"id": idle_requests.pop()})


def kill_all(reason: str | None = None) -> None:
    for command in commands.values():
        command.stopped = reason
    kill(-1)
    reap(0)


def memory(pids: list[int], file: str, keys: tuple[bytes, ...]) -> int:
    lines = (line for pid in pids for line in (proc(pid, file) or proc(pid, "status")).split(b"\n"))
    return sum(int(line.split()[1]) << 10 for line in lines if line.startswith(keys))


def enforce_limits(limits: dict[str, int]) -> None:
    pids = processes()
    resident = (b"RssAnon:", b"RssShmem:")
    if len(pids) > limits["processes"]:
        kill_all("processes")
    # The second sum is slow, but counts the pages that forked workers share only once.
    elif memory(pids, "status", resident) > limits["memory"]:
        if (
            memory(pids, "smaps_rollup", (b"Pss_Anon:", b"Pss_Shmem:", *resident))
            > limits["memory"]
        ):
            kill_all("memory")
