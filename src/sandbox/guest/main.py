"""The first process of every sandbox. It serves the host over standard input and output.

As process 1 that is not dumpable, the guest cannot be signalled, traced or impersonated from
inside, and everything dies when it exits.
"""

from __future__ import annotations

import _ctypes
import _signal as signal
import os
import resource
import sys
import time

import files
from channel import CHUNK, handlers, parse, poller, send, watch
from processes import Command, commands, enforce_limits, environment, idle_requests, kill_all, reap
from workspace import Workspace

PR_SET_DUMPABLE = 4
WATCH_SECONDS = 0.1
LOAD_SECONDS = 0.5

limits: dict[str, int] = {}
inbox = bytearray()
workspace: Workspace


def start(request: dict) -> None:
    global workspace
    workspace = Workspace(**request["workspace"])
    limits.update(request["limits"], cpus=request["cpus"])
    if request["threads"]:
        ceiling = resource.getrlimit(resource.RLIMIT_NPROC)[1]
        threads = request["threads"] if ceiling < 0 else min(ceiling, request["threads"])
        resource.setrlimit(resource.RLIMIT_NPROC, (threads, threads))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    environment["PATH"] = request["path"].replace("$PATH", os.environ["PATH"])
    for port in request["ports"]:
        __import__("tunnels").listen(port)


def serve(request: dict, payload: bytes) -> None:
    op, path, reply, content = request["op"], request.get("path", ""), {}, b""
    if op == "start":
        start(request)
    elif op == "stop":
        for command in [it for it in commands.values() if it.id == request["command"]]:
            command.stop()
    elif op == "reset":
        kill_all()
        for folder in request["empty"]:
            files.remove(folder, files.walk(folder, folder))
        workspace.reset()
    elif op == "write":
        files.write(path, payload, request["append"])
    elif op == "read":
        content = files.read(path, request["max"])
    elif op == "mark":
        workspace.mark()
    elif op == "changes":
        kill_all()
        reply = workspace.changes(request["max"])
    send({"id": request["id"], **reply}, content)


def receive() -> None:
    data = os.read(0, CHUNK)
    if not data:
        os._exit(0)
    inbox.extend(data)
    while len(inbox) >= 8:
        middle = 8 + int.from_bytes(inbox[:4], "big")
        end = middle + int.from_bytes(inbox[4:8], "big")
        if len(inbox) < end:
            return
        request, payload = parse(inbox[8:middle]), bytes(inbox[middle:end])
        del inbox[:end]
        try:
            if "tunnel" in request:
                sys.modules["tunnels"].hear(request["tunnel"], request["event"], payload)
            elif request["op"] == "exec":
                Command(request)
            elif request["op"] == "idle":
                idle_requests.append(request["id"])
                reap()
            else:
                serve(request, payload)
        except (OSError, ValueError) as error:
            send({"id": request["id"], "error": str(error)})


def main() -> None:
    # The core of `ctypes` loads in a fraction of the package's time.
    prctl = _ctypes.dlsym(_ctypes.dlopen(None), "prctl")
    if _ctypes.call_function(prctl, (PR_SET_DUMPABLE, 0, 0, 0, 0)) != 0:
        sys.exit("The guest cannot shield itself from its commands.")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Python ignores the last two, which commands would inherit. A handler ends at exec.
    for number in (signal.SIGCHLD, signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, lambda *_: None)
    wake, waker = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
    watch(wake, lambda: (os.read(wake, CHUNK), reap()))
    watch(0, receive)
    checked = sampled = time.monotonic()
    while True:
        for fd, _ in poller.poll(WATCH_SECONDS * 1000):
            if fd in handlers:
                handlers[fd]()
        if limits and time.monotonic() - checked >= WATCH_SECONDS:
            enforce_limits(limits)
            checked = time.monotonic()
            if checked - sampled >= LOAD_SECONDS:
                __import__("load").meter.sample(checked - sampled, limits["cpus"])
                sampled = checked


main()
