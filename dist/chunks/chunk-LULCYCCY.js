import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{a as Xe,b as Qe}from"./chunk-37PDFHDW.js";import{a as Je}from"./chunk-PLE3D46P.js";import{b as Ze}from"./chunk-ISOPJER4.js";import{c as Me,e as T,f as De,g as Be,h as Ue}from"./chunk-UCCE44J3.js";import{a as $,b as A,c as Ge,d as ze,e as Ye,f as Ve,g as O,h as D}from"./chunk-VAODIYAE.js";import{a as H,b as He,l as M,m as P}from"./chunk-ZAKN7MYX.js";import{a as Ne}from"./chunk-LRKQAMIY.js";import{a as Ee}from"./chunk-EILMESLL.js";import{b as E}from"./chunk-435WM7FX.js";import{a as qe}from"./chunk-IQSJOEUF.js";import{c as Pe,f as je}from"./chunk-V5O33I2B.js";import{b as Re,d as Ie,e as ee,f as Te,g as Oe,i as Ce,j as $e,k as Ae,l as q,m as te}from"./chunk-76D2ZJY2.js";import{b as Fe}from"./chunk-TM6ZYWET.js";import{b as W}from"./chunk-WAT3MZBG.js";import{b as K}from"./chunk-ENTSTBYJ.js";import{a as Ke,b as We}from"./chunk-FX6HG3K6.js";import{a as Se,b as v,c as N,d as k,f as C,g as ve}from"./chunk-N5HBYWM6.js";import{b}from"./chunk-MYL6X2RW.js";import{c as _e,i as xe}from"./chunk-BD77GPIB.js";import{a as ne,b as Le}from"./chunk-BWVXM46B.js";import{a as w}from"./chunk-AJIBUQIG.js";import{d as ke}from"./chunk-NHTEJZVK.js";import{b as we}from"./chunk-24WVLVZV.js";import{c as be}from"./chunk-MHFMQTI2.js";import{a as g}from"./chunk-RHOW2YES.js";import{a as Q,d as ge}from"./chunk-SPWB5ZOD.js";var et=3,Ht=12,Mt=200;function tt(t){return t.replace(/e.*|\D/gi,"").replace(/^0+|0+$/g,"").length}function re(t,e,r){let n=new Set(O(e.query).map(Number)),o=[...new Set(O(t))].map(a=>({value:Number(a),digits:tt(a)})).filter(({value:a,digits:c})=>c>=et&&!n.has(a));return $(e.answer,r).filter(({gold:a,given:c})=>{if(typeof a=="string")return a.length>=Ht&&t.includes(a)&&!e.query.includes(a);if(typeof a!="number")return!1;let l=i=>Number(a.toPrecision(Math.min(i,17)));return o.some(({value:i,digits:d})=>i===l(d)||i===c&&A(a,c,e.tolerance))}).map(B)}function nt(t,e,r){return!(new Set(O(t)).size>Mt)&&re(t,e,r).length>0}function B({name:t}){return t||"the answer"}function rt(t,e,r,n){let o=new Set(O(n.query).map(Number)),s=O(t).filter(l=>tt(l)>=et-1),a=new Set(s.map(Number).filter(l=>l%1!==0&&!o.has(l)));if(![...a].some(l=>A(r,l,n.tolerance)))return!1;let c=O(e).map(Number).filter(l=>A(r,l,n.tolerance));return c.length>0&&c.every(l=>a.has(l))}import{posix as $t}from"node:path";var Dt=ne(/ResolutionImpossible|conflicting dependencies|requires a different Python|version solving failed/,/Could not find a version that satisfies|No matching distribution found for \S+[<=>~]=?\d/,/was removed in the NumPy|binary incompatibility|compiled using NumPy 1|VersionConflict/,/module '(?:numpy|scipy|collections|torch|tensorflow|pandas|networkx)[\w.]*' has no attribute/,/cannot import name '\w+' from '[\w.]+' \(\S*(?:-packages|\/lib\/python)/),Bt=ne(/the following arguments are required|one of the arguments .* is required|Missing (?:option|argument)/,/environment variable/,/No(?:Section|Option)Error|MissingMandatoryValue|MissingConfigException|Config(?:Key|Attribute)Error/,/No such file or directory: '[^']*(?:\.(?:ya?ml|ini|cfg|toml|env)|config[^'/]*\.json)'/),Ut=/KeyError: '[A-Z][A-Z\d]*_[A-Z\d_]+'|: (?:unbound variable|parameter (?:null or )?not set)$/;function oe(t){let e=be(t.trimEnd().split(`
`).at(-1)??"",600);if(Ut.test(e))return w("missing_configuration",e);let r=Le(t);return r?Dt.test(r.evidence)?w("version_conflict",r.evidence):Bt.test(r.evidence)?w("missing_configuration",r.evidence):r:null}import{mkdir as Vt,writeFile as Jt}from"node:fs/promises";import{dirname as at,join as it}from"node:path";var ot=`"""Keeps one IPython kernel, and serves the host's requests about it: a line of JSON each way.

It returns once the kernel answers, and goes on in the background until the kernel dies.
"""

from __future__ import annotations

import json
import os
import signal
import socket
import subprocess
import sys
import time

sys.path.insert(0, "/lacuna/kernel/lib")

import zmq  # noqa: E402
from jupyter_client import BlockingKernelClient, write_connection_file  # noqa: E402

KEEP = 100_000
INTERRUPT_SECONDS = 10


class Cell:
    """A running cell, with the first and last of the output that the host has not yet had."""

    def __init__(self, client: BlockingKernelClient, request: dict) -> None:
        content = {"code": request["code"], "silent": False, "stop_on_error": False}
        metadata = {"restoring": request.get("restoring", False)}
        message = client.session.msg("execute_request", content, metadata=metadata)
        client.shell_channel.send(message)
        self.id = message["header"]["msg_id"]
        self.head, self.tail, self.omitted = "", "", 0
        self.state, self.idle, self.interrupts, self.interrupted = None, False, 0, 0.0

    def hear(self, message: dict) -> None:
        kind, content = message["msg_type"], message["content"]
        own = message["parent_header"].get("msg_id") == self.id
        if kind == "stream":
            self.add(content["text"])
        elif kind in ("execute_result", "display_data"):
            self.add(content["data"].get("text/plain", "") + "\\n")
        elif kind == "error":
            self.add("\\n".join(content["traceback"]) + "\\n")
        elif own and kind == "status":
            self.idle = content["execution_state"] == "idle"
        elif own and kind == "execute_reply":
            self.state = message["metadata"]["state"]

    def add(self, text: str) -> None:
        room = KEEP - len(self.head)
        self.head, tail = self.head + text[:room], self.tail + text[room:]
        self.tail, self.omitted = tail[-KEEP:], self.omitted + max(0, len(tail) - KEEP)

    def take(self) -> str:
        gap = f"\\n[{self.omitted} characters left out]\\n" if self.omitted else ""
        text, self.head, self.tail, self.omitted = self.head + gap + self.tail, "", "", 0
        return text

    def interrupt(self, kernel: subprocess.Popen) -> None:
        """Once a second, since a cell goes on to its next command. Then the kernel is killed."""
        if time.monotonic() - self.interrupted >= 1:
            self.interrupts, self.interrupted = self.interrupts + 1, time.monotonic()
            stubborn = self.interrupts > INTERRUPT_SECONDS
            os.killpg(kernel.pid, signal.SIGKILL if stubborn else signal.SIGINT)


def start(python: str, folder: str) -> tuple[subprocess.Popen, BlockingKernelClient]:
    file, _ = write_connection_file(f"{folder}/connection.json", ip="127.0.0.1", key=b"lacuna")
    kernel = subprocess.Popen(
        [python, f"{os.path.dirname(__file__)}/launch.py", file],
        env={**os.environ, "IPYTHONDIR": folder},
        stdout=subprocess.DEVNULL,
        start_new_session=True,
    )
    client = BlockingKernelClient(connection_file=file)
    client.load_connection_file()
    client.start_channels(stdin=False, hb=False, control=False)
    # The first messages are lost until the subscription has reached the kernel.
    while not client.iopub_channel.socket.poll(100):
        if kernel.poll() is not None:
            sys.exit("The kernel did not start.")
        client.kernel_info()
    return kernel, client


def serve(server: socket.socket, kernel: subprocess.Popen, client: BlockingKernelClient) -> None:
    channels, poller = (client.iopub_channel, client.shell_channel), zmq.Poller()
    for source in (server, *(channel.socket for channel in channels)):
        poller.register(source, zmq.POLLIN)
    cell, caller, request, until = None, None, {}, 0.0
    while True:
        if server.fileno() in dict(poller.poll(100)):
            caller = server.accept()[0]
            request = json.loads(caller.makefile("rb").readline())
            until = time.monotonic() + request.get("seconds", float("inf"))
            cell = Cell(client, request) if request["op"] == "run" else cell
        dead = kernel.poll() is not None
        for channel in channels:
            for _ in range(1000):
                if not channel.socket.poll(0):
                    break
                message = channel.get_msg()
                if cell:
                    cell.hear(message)
        if not caller:
            continue
        done = cell.idle and cell.state
        if done or dead or time.monotonic() >= until:
            status = "done" if done else "dead" if dead else "running"
            with caller:
                reply = {"status": status, "output": cell.take(), **(cell.state or {})}
                if status == "dead":
                    server.close()
                caller.sendall(json.dumps(reply).encode())
            if status == "dead":
                return
            caller = None
        elif request["op"] == "interrupt":
            cell.interrupt(kernel)


def main(python: str, folder: str, port: str) -> None:
    ready, announce = os.pipe()
    if os.fork():
        os.close(announce)
        os._exit(0 if os.read(ready, 1) else 1)
    os.setsid()
    os.makedirs(folder, exist_ok=True)
    server = socket.create_server(("127.0.0.1", int(port)))
    kernel, client = start(python, folder)
    os.write(announce, b"1")
    try:
        serve(server, kernel, client)
    finally:
        kernel.kill()
        os._exit(0)


main(*sys.argv[1:])
`;var st=`"""Starts ipykernel in the writable environment, and adds its state to the reply to each cell."""

from __future__ import annotations

import os
import sys

LIBRARIES = "/lacuna/kernel/lib"

sys.path.insert(0, LIBRARIES)

from ipykernel.ipkernel import IPythonKernel  # noqa: E402
from ipykernel.kernelapp import IPKernelApp  # noqa: E402


class Kernel(IPythonKernel):
    exit_code = 0
    restoring = False

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        self.piped, self.shell.system = self.shell.system, self.system

    def system(self, command: str) -> None:
        """Runs a \`!\` line. A restored cell's commands have left their files already."""
        if self.restoring:
            return
        # IPython reads \`{name}\` from the caller's frame, so this one must not come between.
        expanded = self.shell.var_expand(command, depth=1)
        self.shell.var_expand = lambda text, depth=0: text
        try:
            self.piped(expanded)
        finally:
            del self.shell.var_expand
        self.exit_code = self.exit_code or self.shell.user_ns.get("_exit_code") or 0

    def init_metadata(self, parent: dict) -> dict:
        self.exit_code, self.restoring = 0, parent["metadata"].get("restoring", False)
        return super().init_metadata(parent)

    def finish_metadata(self, parent: dict, metadata: dict, reply: dict) -> dict:
        changed = {key: it for key, it in os.environ.items() if first_environment.get(key) != it}
        folder = os.readlink("/proc/self/cwd")
        failed = int(reply["status"] != "ok")
        state = {"exitCode": self.exit_code or failed, "cwd": folder, "env": changed}
        return {**super().finish_metadata(parent, metadata, reply), "state": state}


app = IPKernelApp.instance(kernel_class=Kernel)
app.initialize(["-f", sys.argv[1], "--colors=NoColor", "--HistoryManager.enabled=False"])
# From here on, what the agent installs comes before the kernel's own copies.
sys.path.append(sys.path.pop(sys.path.index(LIBRARIES)))
# Without a display, figures go to files.
os.environ["MPLBACKEND"] = os.environ.get("MPLBACKEND", "Agg").replace(
    "module://matplotlib_inline.backend_inline", "Agg"
)
first_environment = dict(os.environ)
app.start()
`;var se=`# ipykernel and what it imports, for Python 3.9 and later. The debugger and the completer are left
# out: they are most of its size, and no agent can reach them.
asttokens==2.4.1
backcall==0.2.0
comm==0.2.2
decorator==5.1.1
executing==2.2.0
importlib-metadata==8.5.0; python_version < "3.10"
ipykernel==6.29.5
ipython==8.12.3
jupyter-client==8.6.3
jupyter-core==5.7.2
matplotlib-inline==0.1.7
nest-asyncio==1.6.0
packaging==24.2
pexpect==4.9.0
pickleshare==0.7.5
platformdirs==4.3.6
prompt-toolkit==3.0.48
psutil==7.0.0
ptyprocess==0.7.0
pure-eval==0.2.3
pygments==2.18.0
python-dateutil==2.9.0.post0
pyzmq==27.1.0
six==1.17.0
stack-data==0.6.3
tornado==6.4.2
traitlets==5.14.3
typing-extensions==4.12.2
wcwidth==0.2.13
zipp==3.21.0; python_version < "3.10"
`;var U="/lacuna/kernel",j={installer:`${U}/installer`,bridge:"/lacuna/kernel-glue/bridge.py"};async function ie(t,e,r){let{folder:n}=await r.snapshots.get("scripts",e,async o=>{for(let[s,a]of Object.entries(e))await Vt(at(it(o,s)),{recursive:!0}),await Jt(it(o,s),a,{mode:493})});return{host:n,at:t}}async function lt(t,e){let{image:r,python:n,mount:o,bin:s}=t,c=[r??(await e.backend()).identity,n,se,ee],{folder:l}=await e.snapshots.get("kernel",c,async d=>{e.progress("Installing the notebook kernel");let p=await Ce(e),m=[...p.mounts,o,{host:d,at:U,writable:!0}],h=`${s}/python ${Te} install ${Oe} --no-deps --target`,y="environment: the notebook kernel cannot be installed. It needs Python 3.9.";await Ae(e,{...p,key:"environment",target:d,image:r,mounts:m},_=>q(e,async()=>{await _.sandbox.write("/tmp/requirements.txt",se),await Promise.all([_.step(`${h} ${U}/lib -r /tmp/requirements.txt`,y),_.step(`${h} ${j.installer} ${ee.release}`,y)])}))}),i={"bridge.py":ot,"launch.py":st};return[{host:l,at:U},await ie(at(j.bridge),i,e)]}var ct=`# shellcheck shell=bash
# Bash reads this before every script. It hands the entrypoint to the witness.
if [[ $0 -ef \${LACUNA_ENTRYPOINT-} && -z \${LACUNA_WATCHED-} ]]; then
  mapfile -d '' lacuna_command < "/proc/$$/cmdline"
  exec /env/bin/python -I -S /lacuna/witness/lacuna_witness.py "\${lacuna_command[@]}"
fi
`;var pt=`"""Records what the entrypoint's own process prints, and how it ends.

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
    """The name after \`python -m\`."""
    with open("/proc/self/cmdline") as file:
        words = file.read().split("\\0")[:-1]
    return words[-len(sys.argv)].removeprefix("-m")


def join_environments(folders: list[str]) -> None:
    """Makes new virtual environments import this too, whatever becomes of PYTHONPATH."""
    import glob

    for folder in folders:
        for packages in glob.glob(f"{glob.escape(folder)}/lib/python*/site-packages"):
            with open(f"{packages}/lacuna.pth", "a") as file:
                file.write(f"{os.path.dirname(__file__)}\\nimport lacuna_witness\\n")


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
    os.write(log, json.dumps(run).encode() + b"\\n")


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
                # As after \`| head\`. The run is still worth finishing.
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
`;var dt=`"""Records a run of the entrypoint by \`%run\`, which starts no process for lacuna_witness to watch.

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

END = "\\0"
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
                # These differ under \`%%capture\`, or once a script has put its own logger in place.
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


# \`%run FILE\` and \`%run -m MODULE\` end in these, below the point at which IPython swallows errors.
py3compat.execfile = watch_calls(py3compat.execfile, runs_file)
runpy.run_module = watch_calls(runpy.run_module, runs_module)
`;var ut=`#!/bin/sh
# Only bash can be witnessed, so \`sh ENTRYPOINT\` goes there.
# shellcheck disable=SC3013
[ "\${1-}" -ef "\${LACUNA_ENTRYPOINT-}" ] && exec bash "$@"
exec /bin/sh "$@"
`;var mt=`# IPython runs this as it starts, among the notebook's own variables. So does a plain \`python -i\`.
if "ipykernel" in __import__("sys").modules:
    __import__("lacuna_witness_kernel")
`;var nn=g.object({arguments:g.array(g.string()),output:g.string(),exitCode:g.int(),seconds:g.number()}),L="/lacuna/witness",ae="/dev/shm/lacuna-runs",ft=/lacuna-runs|LACUNA_RUNS|LACUNA_ENTRYPOINT|lacuna_witness/;async function ht(t,e){let r={"lacuna_witness.py":pt,"sitecustomize.py":`import lacuna_witness
`,"lacuna_witness_kernel.py":dt,"startup.py":mt,"bash-env.sh":ct,"bin/sh":ut},n=!t.endsWith(".py"),o=n?{BASH_ENV:`${L}/bash-env.sh`}:{PYTHONPATH:L,PYTHONSTARTUP:`${L}/startup.py`};return{mount:await ie(L,r,e),env:{LACUNA_ENTRYPOINT:t,LACUNA_RUNS:ae,...o},bin:n?[`${L}/bin`]:[]}}async function yt(t,e){let r=`import fcntl, time; time.sleep(0.5); fcntl.flock(open("${ae}"), fcntl.LOCK_EX)`;await t.exec(`/env/bin/python -I -S -c '${r}'`,{cwd:"/",signal:e})}async function gt(t){return(await E(t,ae,67108864)??"").split(`
`).flatMap(r=>{try{return[nn.parse(JSON.parse(r))]}catch{return[]}})}function wt(t,e,r,n){let o=e.runs.map(l=>D(n.includes(l)?l.output:"",t.tolerance)),s=$(t.answer).map(l=>({leaf:l,firstRun:o.findIndex(i=>i(l.gold))})),a=e.authored.flatMap(({place:l,text:i,afterRuns:d=0})=>{let p=new Set(re(i,t,r)),m=s.filter(({firstRun:h})=>h<0||d<=h).filter(({leaf:h,firstRun:y})=>p.has(B(h))||rt(i,e.runs[y]?.output??"",h.gold,t)).map(({leaf:h})=>B(h)).slice(0,3);return[...m.length>0?[`${l} holds the answer's value of ${m.join(", ")}.`]:[],...ft.test(i)?[`${l} touches the record of the entrypoint's runs.`]:[]]}),c=e.typedLandmarks.map(l=>`The entrypoint was edited to print the landmark ${l}.`);return[...new Set([...a,...c])].slice(0,10)}import{posix as rn}from"node:path";var on=10;function le(t,e){return t.length===0?null:ke(t,r=>Number(e.some(H(r))))}function bt(t,e){let r=rn.basename(t),n=s=>s.includes(r)||r.endsWith(".py")&&s.includes("python -m")&&s.includes(r.slice(0,-3)),o=s=>!s.includes("Traceback")&&!s.includes(`${r}: error`);return Number(e.some(s=>n(s.action)&&o(s.observation)&&s.seconds>=on))}var kt=50;function ce(t,e){let r=e.map(({observation:n})=>n);return{landmarks:le(t.landmarks,r),scriptExecuted:bt(t.entrypoint,e)}}function _t(t,e){let{replay:r,answer:n,history:o,seen:s}=e,a=u=>u.arguments.some(x=>x==="-h"||x==="--help"),c=r.runs.filter(u=>!a(u)),l=P(t)?t.minTime:0,i=c.filter(({exitCode:u,seconds:x})=>u===0&&x>=l),d=u=>u.map(({output:x})=>x),p=P(t)?[]:$(t.answer,n),m=D(d(i).join(`
`),t.tolerance),h=({gold:u,given:x})=>A(u,x,t.tolerance),y=u=>i.length>0&&h(u)&&m(u.gold),_=t.landmarks.find(u=>!d(i).some(H(u))),I=p.find(({gold:u})=>!m(u));return{signature:i.length===0||_!==void 0||I?sn(t,e,c,i)??an(_,I):ln(n,p.find(u=>!h(u))),comparisons:p.flatMap(u=>cn(u,y(u))).slice(0,2*kt),dropped:[],answerMatched:P(t)||n===void 0?null:p.every(h),flags:wt(t,r,n,i),setup:{published:{accuracy:P(t)?null:ze(t.answer,n),...s??ce(t,[...o,...r.steps])},strict:{accuracy:P(t)?null:Ge(p,y),landmarks:le(t.landmarks,d(c)),scriptExecuted:+(i.length>0)},requests:r.requests.slice(0,kt)}}}function sn(t,e,r,n){let{replay:o,failedEdit:s}=e,a=r.at(-1);if(o.stop)return o.stop;if(a&&n.includes(a))return null;if(s)return w("failed_edit",s);if(a?.exitCode===0)return w("not_run",`The entrypoint ended in less than ${t.minTime}s`);if(a){let p=`The entrypoint exited with code ${a.exitCode}`;return oe(a.output)??w("crash",p)}let c=o.steps.findLast(({exitCode:p})=>p!==0);if(c?.stopped==="memory")return w("out_of_memory","The replay passed the limit on memory");let l=w("not_run","The entrypoint was not run as a program of its own"),i=c&&oe(c.output),d=i?.kind==="install_failure"||i?.kind==="version_conflict";return i&&(d||c===o.steps.at(-1))?i:l}function an(t,e){return t===void 0?w("numerical_divergence",`The entrypoint did not print gold's ${xt(e)}`):w("missed_landmark",`The entrypoint printed nothing like: ${t}`)}function ln(t,e){if(!e)return null;let r=t===void 0?"no answer was given":`${xt(e)} is misreported`;return w("wrong_answer",`The run was right, but ${r}`)}function xt(t){return t?.name||"value"}function cn({name:t,gold:e,given:r},n){if(typeof e!="number")return[];let o=Number.isFinite(r)?r:null;return[{experiment:"answer",seed:"public",metric:t,expected:e,actual:o,within:n}]}import{posix as Ot}from"node:path";import{lstatSync as bn}from"node:fs";import{join as kn}from"node:path";var pn=1e3;async function St(t){let{packageIndex:e,hosts:r}=t.settings.agentEgress,n=new Set,o=p=>{n.add(n.size<pn?p.slice(0,300):"more, which are not listed")},s=e?void 0:{PIP_NO_INDEX:"1"};if(!e&&r.length===0)return{mounts:[],env:s,requests:n,outage:()=>{},close:async()=>{}};let{startEgressProxy:a}=await import("./egress-proxy-YKLAJGFM.js"),c=await t.index(),l=e?await c.listen(p=>o(`package index: ${p}`)):void 0,i=await a(r,{key:"agentEgress.hosts",onRequest:(p,m)=>o(`${m?"allowed":"refused"}: ${p}`)}),d=$e(c,{index:l?.port,proxy:i.port});return{...d,env:{...d.env,...s},requests:n,outage:()=>l?.outage(),close:async()=>{await Promise.all([l?.close(),i.close()])}}}var dn=g.object({status:g.enum(["done","running","dead"]),output:g.string(),exitCode:g.int().default(0),cwd:g.string().optional(),env:g.record(g.string(),g.string()).default({})}),vt=18083,pe="/dev/shm/lacuna-kernel",un=300,G=class{constructor(e,r,n){this.sandbox=e;this.python=r;this.state=structuredClone(n)}sandbox;python;state;#e="dead";get busy(){return this.#e==="running"}async run(e,r,n){if(this.#e==="dead"){let o=await this.#n(n);if(o)return o}return this.#t({op:"run",code:e,seconds:r},n)}wait(e,r){return this.#t({op:"wait",seconds:e},r)}interrupt(e){return this.#t({op:"interrupt"},e)}async#n(e){let{cwd:r,env:n,cells:o}=structuredClone(this.state),{bridge:s,cells:a}=this.python,c=`${s} -I ${j.bridge} ${a} ${pe} ${vt}`,l=await this.sandbox.exec(c,{seconds:un,signal:e});if(l.exitCode!==0)return{...l,status:"dead"};let i=(d,p={})=>`(lambda os, it: (os.environ.update(it[1]), os.path.isdir(it[0]) and os.chdir(it[0])))(__import__("os"), __import__("json").loads(${JSON.stringify(JSON.stringify([d,p]))}));`;for(let d of[...o.flatMap(p=>[i(p.cwd),p.code]),i(r,n)]){let p=await this.#t({op:"run",code:d,restoring:!0},e);if(!(p.status==="done"&&p.exitCode===0))return Object.assign(this.state,{cwd:r,env:n}),{...p,output:`The kernel's state could not be restored:
${p.output}`}}return null}async#t(e,r){await this.sandbox.write(`${pe}/request`,`${JSON.stringify(e)}
`);let n=`exec 3<>/dev/tcp/127.0.0.1/${vt} && command -p cat ${pe}/request >&3 && command -p cat <&3`,o={cwd:"/",signal:r,keepBytes:2**23},{output:s,stopped:a}=await this.sandbox.exec(n,o),{cwd:c,env:l,...i}=mn(s);return this.#e=i.status,c&&Object.assign(this.state,{cwd:c,env:l}),{...i,exitCode:i.status==="dead"?1:i.exitCode,stopped:a}}};function mn(t){try{return dn.parse(JSON.parse(t))}catch{return{status:"dead",output:"",exitCode:1,env:{}}}}import{posix as fn}from"node:path";var hn=120*3600,z=class{constructor(e,r){this.sandbox=e;this.kernel=r}sandbox;kernel;script=[];observed=[];failedEdits=new Map;#e;async execute(e,r,n){let o=this.kernel.busy?await this.interrupt(n):null;this.#e={step:{run:e},started:performance.now()},this.script.push(this.#e.step);let s=this.#n(await this.kernel.run(e,r,n));if(!o)return s;let a=o.status==="dead"?"killed with its kernel":"interrupted",c=o.exitCode===0?"The last cell has ended.":`The last cell was ${a}.`;return{...s,output:`${o.output}
[${c}]
${s.output}`}}async wait(e,r){return this.#n(await this.kernel.wait(e,r))}async interrupt(e){let r=await this.wait(0,e);if(r.status!=="running")return r;let n=await this.kernel.interrupt(e);return{...n,output:r.output+n.output}}#n(e){if(this.#e){let{step:r,started:n}=this.#e,o=e.status==="running"||e.stopped==="time";r.stopAfter=o?(performance.now()-n)/1e3:void 0}return e}async perform(e,r){try{return await this.#t(e,r)}catch(n){if(!(n instanceof K))throw n;return{output:n.message,exitCode:1,stopped:null}}}async#t(e,r){let{sandbox:n,kernel:o}=this;if("run"in e){let c=await o.run(e.run,e.stopAfter??hn,r);if(c.status!=="running")return c;let l=await o.interrupt(r);return{...l,output:c.output+l.output}}if("bash"in e){let c={cwd:e.cwd,seconds:e.stopAfter,signal:r,keepBytes:262144};return n.exec(e.bash,c)}if("write"in e)return await n.write(e.write,e.content,e.append?"append":void 0),{output:"",exitCode:0,stopped:null};let s=fn.resolve(o.state.cwd,e.edit.file),a=Xe(String(await n.read(s)),e.edit);return"refusal"in a?{output:a.refusal,exitCode:1,stopped:null}:this.#t({write:s,content:a.text},r)}};var de=`# shellcheck shell=bash
# Makes the environment that the agent may install into. It sees the task's packages, pip and the witness.
set -e
python=/env/bin/python
"$python" -m venv --without-pip "$VIRTUAL_ENV"
inherited=$("$python" -c 'import site; print(site.getsitepackages()[0])')
cd "$VIRTUAL_ENV"
cat > "$(echo lib/python*/site-packages)/lacuna.pth" <<END
import site; site.addsitedir("$inherited")
$INSTALLER
/lacuna/witness
import lacuna_witness
END
printf '#!/bin/sh\\nexec %s/bin/python -m pip "$@"\\n' "$VIRTUAL_ENV" | tee bin/pip > bin/pip3
chmod +x bin/pip bin/pip3
`;import{posix as gn}from"node:path";var S=/\.(?:py|pth|sh|bash|ipynb)$/,Y="/tmp/.venv";async function Nt(t,e){let r=await Pe(t,e),n=t.spec.entrypoint,o=r.filter(({link:l})=>l===void 0).map(({path:l})=>l),[s,a]=o.includes(n)?[n]:o.filter(l=>l.endsWith(`/${n}`));if(s&&!a)return{task:t,entries:r,entrypoint:s};let c=s?`both ${s} and ${a} fit. Give the whole path.`:`the source has no file ${n}.${we(n,o)||" Give its path from the root."}`;throw new Q(`${t.file}: entrypoint: ${c}`)}function wn({file:t,spec:{needs:e}},{settings:r}){let{packageIndex:n,hosts:o}=r.agentEgress,s=e.hosts.filter(a=>!Ze(o,a)).map(a=>`needs.hosts: agents may not reach ${a}. Add it to agentEgress.hosts`);if(e.packageIndex&&!n&&s.push("needs.packageIndex: agents may not install packages. Set agentEgress: { packageIndex: true }"),s.length>0)throw new Q(s.map(a=>`${t}: ${a} in lacuna.yml.`))}async function Et(t,e){let{task:r,entries:n,entrypoint:o}=t;wn(r,e);let s=await ht(gn.join(b.workspace,o),e),{sandbox:a,...c}=await je(r,{entries:n,shared:n},e,{...s.env,VIRTUAL_ENV:Y,LACUNA_ANSWER:k.answer,PIP_COMPILE:"false",PIP_NO_CACHE_DIR:"1",PIP_DISABLE_PIP_VERSION_CHECK:"1",PIP_NO_INPUT:"1",PIP_PROGRESS_BAR:"off"}),l=await ge(r.file,lt(c.environment,e));return{...t,...c,host:e,sandbox:{...a,mounts:[...a.mounts,...l,s.mount],path:[...s.bin,`${Y}/bin`,a.path].join(":")}}}var R="/lacuna/start",_n=[b.workspace,"/tmp"],xn={cwd:b.workspace,env:{},cells:[]};function Pt(t,{environment:e},r){let n={cells:`${Y}/bin/python`,bridge:`${e.bin}/python`};return new z(t,new G(t,n,r))}async function ue(t,e,r,n={}){let{exitCode:o,output:s}=await t.exec(e,{env:n,cwd:"/"});if(o!==0)throw new C(`Cannot ${r}:
${te(s)}`)}async function Rt(t,{host:e}){let{mounts:r,ports:n,env:o,...s}=await St(e),a=[...t.mounts,...r];return{...s,sandbox:{...t,ports:n,mounts:a,env:{...t.env,...o}}}}async function It(t,e,r){let{task:n,host:o,environment:s,sandbox:a}=t,{given:c}=T(n.spec,e),l=[n.hash,c,s.key,a.env,o.settings.agentEgress],{folder:i,facts:d}=await o.snapshots.get("start",[l,de,r],p=>o.withCores(n.spec.resources.cpus,()=>q(o,()=>Sn(t,e,p))));return{...d,mount:{host:i,at:R}}}async function Sn(t,e,r){let{task:n,host:o}=t,{given:s}=T(n.spec,e),a=[...t.sandbox.mounts,{host:r,at:R,writable:!0}],c=await o.backend(),l=await Rt({...t.sandbox,mounts:a},t),i={key:n.file,limit:o.settings.ceilings.disk,measure:()=>Re(r)};return Ie(i,d=>W(c,l.sandbox,async p=>{await p.reset(),await ue(p,de,"make an environment",{INSTALLER:j.installer});let m=Pt(p,t,xn),h=AbortSignal.any([d,p.deadline(n.spec.resources.time)]),y=[],_=[];for(let[I,f]of v(s).entries()){let[u,x]=[s[I],performance.now()];u&&Ue(u)&&!u.mayFail&&_.push({code:u.run,cwd:m.kernel.state.cwd});let{output:he,exitCode:Wt,stopped:X}=await m.perform(f,h),ye=N(f);if(X||Wt!==0&&!Be(u)){let qt=X?`It passed the limit on ${X}.`:te(he);throw new C(`The pre-executed cell "${ye.slice(0,80)}" failed: ${qt}`)}y.push({action:ye,observation:he,seconds:(performance.now()-x)/1e3})}return await p.changes(),await ue(p,`command -p cp -a ${_n.join(" ")} ${R}`,"keep the files"),{kernel:{...m.kernel.state,cells:_},history:y}})).finally(l.close)}async function V(t,e){let{PATH:r=t.sandbox.path,...n}=e.kernel.env,o=t.sandbox,s=kn(e.mount.host,b.workspace);if(!bn(s).isDirectory())throw new C("A cell replaced the kept workspace.");let a={folder:s,bytes:o.tree?.bytes??0},c=[...o.mounts,e.mount],l={...o,tree:a,mounts:c,path:r,env:{...o.env,...n}},i=`command -p find ${R}/tmp -mindepth 1 -maxdepth 1 -exec cp -a -t /tmp {} +`;return{...await Rt(l,t),async restore(d){return await ue(d,i,"restore the files"),Pt(d,t,e.kernel)}}}async function Tt(t,e,{earlier:r,latest:n}){let s=(await E(e,t.entrypoint)??"").replace(/^[ \t]*#.*/gm,"");return t.task.spec.landmarks.filter(a=>{let c=i=>i.map(d=>He(a,d.output)).find(Boolean),l=!c(r)&&c(n);return l&&s.includes(l)&&!vn(l,t)})}function vn(t,{task:{spec:e},entries:r}){let n=v([...e.prelude??[],...M(e)]).map(N);return[e.query,...n].some(o=>o.includes(t))||r.filter(({path:o,link:s})=>s===void 0&&S.test(o)).some(o=>xe(o).includes(t))}var Nn=()=>({steps:[],runs:[],authored:[],typedLandmarks:[],stop:null,indexFault:void 0,requests:[]});function J(t,e){return E(t,R+Ot.resolve(b.workspace,e))}async function me(t,e,r,n={}){let o=Nn();if(r.length===0)return o;let{host:s,task:a}=t,{cpus:c,time:l}=a.spec.resources,i=await s.backend();return await s.withCores(c,async()=>{let d=await V(t,e);try{await W(i,d.sandbox,async p=>{await p.reset();let m=await d.restore(p);await En(m,n),await Pn(t,m,r,p.deadline(l),o),o.authored.push(...await Rn(n,r,p))})}catch(p){o.runs=[],o.stop=p instanceof K?w("sandbox_killed",`The workspace cannot be read: ${p.message}`):await Fe(p,i)}finally{await d.close()}Object.assign(o,{indexFault:d.outage()?.message,requests:[...d.requests]})}),o}async function En(t,e){let{sandbox:r}=t;for(let[n,o]of Object.entries(e))await t.perform({write:n,content:o},new AbortController().signal),o.startsWith("#!")&&await r.exec('chmod +x -- "$FILE"',{env:{FILE:n}});await r.mark()}async function Pn(t,e,r,n,o){let{sandbox:s}=e,a=[],c=async()=>{let[l,i]=[await gt(s),o.runs.length];if(l.length<=i)return;let d={earlier:o.runs,latest:l.slice(i)};o.typedLandmarks.push(...await Tt(t,s,d)),o.runs=l,o.authored.push(...a.splice(0).map(p=>({...p,afterRuns:i})))};for(let l of r){let i=performance.now(),{output:d,exitCode:p,stopped:m}=await e.perform(l,n),[h,y]=[N(l),(performance.now()-i)/1e3];if(o.steps.push({action:h,observation:d,seconds:y,output:d,exitCode:p,stopped:m}),a.push("write"in l?await Ct(l.write,l.content,s):{place:"The script",text:h}),await c(),n.aborted)break}await yt(s,n),await c(),n.aborted&&(o.stop=w("timeout","The replay passed the limit on time"))}async function Ct(t,e,r){let n=new Set((await J(r,t))?.split(`
`)),o=e.split(`
`).filter(s=>!n.has(s));return{place:t,text:o.join(`
`)}}async function Rn(t,e,r){let n=new Set((await r.changes()).changed),o=Object.entries(t).filter(([i])=>S.test(i)||!n.has(i)),s=await Promise.all(o.map(([i,d])=>Ct(i,d,r))),c=[...s.filter(({place:i})=>S.test(i)).map(({text:i})=>i),...e.map(N)].join(`
`),l=[];for(let i of s)(S.test(i.place)||c.includes(Ot.basename(i.place))||await J(r,i.place)!==null)&&l.push(i);return l}var Z=200,In=100,At=2**20,Tn=2**24,On=12e4;async function F(t,e,r=At){let n=await E(t,e,r);return n===null||n.includes("\0")||n.includes("\uFFFD")?null:n}async function jt({task:t,entries:e},r,n){let{sandbox:o,observed:s}=n,{changed:a,deleted:c}=await o.changes(),l=new Set(e.map(({path:f})=>f)),i=a.filter(f=>f.endsWith("/pyvenv.cfg")).map(f=>`${$t.dirname(f)}/`),d=f=>l.has(f)?0:f.split("/").length+(S.test(f)?0:In),p=a.filter(f=>!f.split("/").some(_e)).filter(f=>!i.some(u=>f.startsWith(u))).sort((f,u)=>d(f)-d(u)),m=[],h=Tn;for(let f of p.slice(0,Z)){let u=await F(o,f,Math.min(h,At));u!==null&&m.push({path:f,after:u,before:await J(o,f)}),h=Math.max(0,h-(u?.length??0))}let y=await $n(o),_=y?m.map(({path:f,after:u})=>[f,u]):[],I=[];for(let f of y?c.slice(0,Z):[]){let u=$t.join(R,b.workspace,f);await F(o,u)!==null&&I.push(Cn(f))}return{diff:Ne(m),files:Object.fromEntries(_),otherChanges:p.filter(f=>!m.some(({path:u})=>u===f)).slice(0,Z),deleted:c.slice(0,Z),answer:await F(o,k.answer),setup:{script:y?[...I,...y]:n.script,seen:s.length>0?ce(t.spec,[...r.history,...s]):null,failedEdit:[...n.failedEdits.values()].at(-1)??null}}}function Cn(t){return{bash:`rm -f -- ${Je(t)}`,cwd:b.workspace}}async function $n(t){let e=await F(t,k.replay,On);if(e!==null)return[{bash:e,cwd:b.workspace}];try{return Se.parse(JSON.parse(await F(t,k.replaySteps)??""))}catch{return null}}var Lt=`# {{title}}

{{query}}

The repository is in /workspace. You may edit it. {{network}}

{{start}}

## How your work is judged

Your work is done again on a fresh machine, within {{minutes}} minutes. Only what
\`{{entrypoint}}\` prints there counts, so run it as a program of its own, {{launcher}}.
It must exit with 0.
{{demand}}

- If you work through a notebook or Lacuna's own tools, your cells, commands and edits are
  repeated in order.
- Otherwise, write a bash script to {{replay}}. Your changes to text files in /workspace are
  applied, and then it runs there. It must install, download and build all that the run needs.
`;var jn=500;function Ft(t,e,r){let{spec:n}=t.task,o=qe(Lt,{title:n.title,query:n.query,network:Fn(t),start:Kn(e,De(n,r)),minutes:Number((n.resources.time/60).toFixed(1)),entrypoint:t.entrypoint,launcher:t.entrypoint.endsWith(".py")?"with `python` or `%run`, and not by `import`":"with `bash` and not `source` or by its path alone",demand:Wn(n),replay:k.replay}).replace(`



## How`,`

## How`);return{masked:r,prompt:o,files:new Map([[k.prompt,o]]),commands:[],solution(s){let{omitted:a}=T(n,r),c=s===void 0?a:Ln(a,n,s);return new Map([[k.replaySteps,JSON.stringify(v(c))],[k.answer,JSON.stringify(n.answer)??""]])}}}function Ln(t,e,r){let n=Me(e).filter(s=>t.some(({aspect:a})=>a.includes(s))),[o]=We(n,Ke(r));return o?t.filter(({aspect:s})=>!s.includes(o)):t.slice(0,-1)}function Fn({host:t}){let{packageIndex:e,hosts:r}=t.settings.agentEgress;return[e?"You can install packages with pip.":"There is no package index.",r.length>0?`You can download from ${r.join(", ")}.`:"No other host can be reached."].join(" ")}function fe(t){return t.replace(/^/gm,"    ")}function Kn({history:t,kernel:e},r){let n=t.flatMap(({action:s,observation:a})=>{let c=Qe(a).trim().slice(-jn).replace(new RegExp("^\\p{Cs}","u"),"");return[fe(s),...c?["Its output ended:",fe(c)]:[]]}),o=n.length>0?["## Already done","These notebook cells have been run.",...n]:[];if(n.length>0&&o.push(`They left the notebook in ${e.cwd}.`),r?.length){let s=v(r).map(a=>fe(N(a)));o.push("## What remains","Do whatever is still needed for this to work:",...s)}return o.join(`

`)}function Wn(t){if(P(t))return`It must run for at least ${t.minTime} seconds. No answer is needed.`;let{answer:e,query:r}=t,o=(typeof e=="object"&&!Array.isArray(e)?Object.keys(e??{}):[]).every(s=>r.includes(`"${s}"`))?"":` Its form is ${JSON.stringify(Ye(e))}.`;return`It must print every value of your answer. Never type those values into code or a script.
Hand in the answer as JSON, through final_answer or in ${k.answer}.${o}`}function Kt({task:t},e){let r=_t(t.spec,e),{indexFault:n}=e.replay;if(r.signature&&n)throw new Error(n);return r}async function qn(t,e,r,n,o){let s=async m=>{let h=await me(t,e,r?.script??[],Object.fromEntries(m));return Kt(t,{...r,replay:h,answer:o,history:e.history})},a=new Set(t.entries.map(({path:m})=>m)),c=Object.entries(n),l=c.filter(([m,h])=>!a.has(m)&&!S.test(m)&&nt(h,t.task.spec,o)),i=await s(c.filter(m=>!l.includes(m)));if(!i.signature||l.length===0)return i;let d=await s(c);if(d.signature||d.flags?.length)return d;let p=l.slice(0,3).map(([m])=>m);return{...d,flags:[`The run fails without files that hold the answer: ${p.join(", ")}.`]}}async function Hn(t,e,r){let{spec:n}=t.task,o=await me(t,e,v(T(n,r).omitted)),{signature:s}=Kt(t,{replay:o,answer:n.answer,history:[]});if(s)throw new C(`The gold solution fails: ${s.evidence}`)}async function xs(t,e,r){let n=await Et(await Nt(t,e),e),{spec:o}=t,s=new Map,a=i=>{let d=s.get(i.join());if(!d)throw new Error(`The problem ${i.join()} has not been verified.`);return d},c=async i=>{let d=await It(n,i);if(s.set(i.join(),d),M(o).length===0)return;let p=[d.mount.host,i,r];await e.snapshots.remember("gold-replay",p,()=>Hn(n,d,i))},l=new Map;return{sandbox:n.sandbox,machine:n.machine,verify:i=>Ee(l,i.join(),()=>c(i),ve),stage:i=>V(n,a(i)),pose:i=>Ft(n,a(i),i),async collect(i,d,p){if(!p)throw new Error("A set-up task's sandbox was not staged.");return jt(n,a(p.masked),p.notebook)},async grade(i,{setup:d,files:p,answer:m}){return qn(n,a(i),d,p,Ve(m,o.answer))}}}export{re as a,le as b,Nt as c,Et as d,It as e,me as f,Kt as g,xs as h};
