"""Records what the entrypoint's own process prints, and how it ends.

Every Python in the sandbox imports this as it starts. One that is about to run the entrypoint
forks: the child goes on as usual, and the parent passes its output through and keeps a copy.
"""

from __future__ import annotations

import os
import sys
import time

KEEP = 1 << 20


def is_entrypoint(path: str) -> bool:
    return os.path.realpath(path) == os.environ.get("LACUNA_ENTRYPOINT")


def is_entrypoint_module(name: str) -> bool:
    path, ends = name.replace(".", "/"), (".py", "/__main__.py")
    return any(is_entrypoint(f"{it}/{path}{end}") for it in (".", *sys.path) for end in ends)


def module_run() -> str:
    """The name after `python -m`."""
    with open("/proc/self/cmdline") as file:
        words = file.read().split("\0")[:-1]
    return words[-len(sys.argv)].removeprefix("-m")


def join_environments(folders: list[str]) -> None:
    """Makes new virtual environments import this too, whatever becomes of PYTHONPATH."""
    import glob

    for folder in folders:
        for packages in glob.glob(f"{glob.escape(folder)}/lib/python*/site-packages"):
            with open(f"{packages}/lacuna.pth", "a") as file:
                file.write(f"{os.path.dirname(__file__)}\nimport lacuna_witness\n")


def starts_entrypoint() -> bool:
    if sys.argv[0] != "-m":
        return any(is_entrypoint(sys.argv[0] + end) for end in ("", "/__main__.py"))
    return is_entrypoint_module(module_run())


def open_log() -> int:
    return os.open(os.environ["LACUNA_RUNS"], os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o644)


def record(log: int, arguments: list[str], output: bytes, code: int, started: float) -> None:
    import json

    run = {
        "arguments": arguments,
        "output": output.decode(errors="replace"),
        "exitCode": code,
        "seconds": time.monotonic() - started,
    }
    os.write(log, json.dumps(run).encode() + b"\n")


def watch(arguments: list[str]) -> None:
    """Returns only in the child."""
    import fcntl
    import select
    import signal

    pipes, started = {fd: os.pipe() for fd in (1, 2)}, time.monotonic()
    child = os.fork()
    if child == 0:
        for fd, (reader, writer) in pipes.items():
            os.dup2(writer, fd)
            os.close(reader)
            os.close(writer)
        return

    log = open_log()
    fcntl.flock(log, fcntl.LOCK_SH)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, _: os.kill(child, number))
    targets = {reader: fd for fd, (reader, _) in pipes.items()}
    head, tail, ended, status, last_reads = bytearray(), bytearray(), 0, 0, 16
    # A process left in the background may write for ever, so reading ends soon after the child.
    while last_reads:
        if not ended:
            ended, status = os.waitpid(child, os.WNOHANG)
        last_reads -= bool(ended)
        for reader in select.select(list(targets), [], [], 0 if ended else 0.02)[0]:
            data = os.read(reader, 1 << 16)
            room = KEEP - len(head)
            head += data[:room]
            tail += data[room:]
            del tail[:-KEEP]
            try:
                while data:
                    data = data[os.write(targets[reader], data) :]
            except OSError:
                # As after `| head`. The run is still worth finishing.
                pass

    code = os.waitstatus_to_exitcode(status)
    code = code if code >= 0 else 128 - code
    record(log, arguments, head + tail, code, started)
    os._exit(code)


if __name__ == "__main__":
    # Bash comes here with its own command line, to be started again under watch.
    watch(sys.argv[2:])
    import signal

    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execvpe(sys.argv[1], sys.argv[1:], {**os.environ, "LACUNA_WATCHED": "1"})
elif starts_entrypoint():
    watch(sys.argv[1:])
elif sys.argv[0] == "-m" and module_run() in ("venv", "virtualenv"):
    import atexit

    atexit.register(join_environments, sys.argv[1:])
