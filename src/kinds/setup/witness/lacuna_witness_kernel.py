"""Records a run of the entrypoint by `%run`, which starts no process for lacuna_witness to watch.

The script still runs in the kernel, so that later cells find its variables.
"""

from __future__ import annotations

import contextlib
import os
import runpy
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from typing import BinaryIO, TextIO

from IPython.utils import py3compat
from lacuna_witness import KEEP, is_entrypoint, is_entrypoint_module, open_log, record

END = "\0"
# A thread of ipykernel's passes on to these what C code and child processes write to 1 and 2.
KERNEL_STREAMS = {1: sys.stdout, 2: sys.stderr}


@contextlib.contextmanager
def copying(stream: TextIO, copy: BinaryIO) -> Iterator[None]:
    write, caught_up = stream.write, threading.Event()

    def write_both(text: str) -> int:
        shown = text.replace(END, "")
        copy.write(shown.encode(errors="replace"))
        if text.endswith(END):
            caught_up.set()
        return write(shown)

    stream.write = write_both
    try:
        yield
    finally:
        for fd in (fd for fd, own in KERNEL_STREAMS.items() if own is stream):
            caught_up.clear()
            os.write(fd, END.encode())
            caught_up.wait(5)
        stream.write = write


def kept(copy: BinaryIO) -> bytes:
    """The start and the end."""
    size = copy.seek(0, os.SEEK_END)
    return os.pread(copy.fileno(), KEEP, 0) + os.pread(copy.fileno(), KEEP, max(KEEP, size - KEEP))


@contextlib.contextmanager
def watched() -> Iterator[None]:
    arguments, started, code = sys.argv[1:], time.monotonic(), 0
    # The copy is a file, so that the script's forked workers add to it too.
    with tempfile.TemporaryFile("a+b", buffering=0) as copy:
        try:
            with contextlib.ExitStack() as stack:
                # These differ under `%%capture`, or once a script has put its own logger in place.
                for stream in {*KERNEL_STREAMS.values(), sys.stdout, sys.stderr}:
                    stack.enter_context(copying(stream, copy))
                yield
        except SystemExit as ending:
            code = ending.code if isinstance(ending.code, int) else int(ending.code is not None)
            raise
        except BaseException:
            code = 1
            copy.write(traceback.format_exc().encode(errors="replace"))
            raise
        finally:
            log = open_log()
            record(log, arguments, kept(copy), code, started)
            os.close(log)


def watch_calls(run: Callable, is_watched: Callable[..., bool]) -> Callable:
    def wrapper(*args: object, **options: object) -> object:
        with watched() if is_watched(*args, **options) else contextlib.nullcontext():
            return run(*args, **options)

    return wrapper


def runs_file(path: str, variables: dict, *_: object, **__: object) -> bool:
    return variables.get("__name__") == "__main__" and is_entrypoint(path)


def runs_module(mod_name: str, *_: object, run_name: str | None = None, **__: object) -> bool:
    return run_name == "__main__" and is_entrypoint_module(mod_name)


# `%run FILE` and `%run -m MODULE` end in these, below the point at which IPython swallows errors.
py3compat.execfile = watch_calls(py3compat.execfile, runs_file)
runpy.run_module = watch_calls(runpy.run_module, runs_module)
