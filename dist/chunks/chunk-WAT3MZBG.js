import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{c as x}from"./chunk-ENTSTBYJ.js";import{a as C}from"./chunk-AWUFYLRZ.js";import{b as f,c as N}from"./chunk-MYL6X2RW.js";import{a as l}from"./chunk-RHOW2YES.js";import{c as S}from"./chunk-SPWB5ZOD.js";import{posix as X}from"node:path";function g(i,t,e){let{starvedMs:s,waitedMs:o=()=>0}=t,r=i*1e3,n={now:performance.now(),starved:s(),waited:o()},a=()=>{let c=Math.min(s()-n.starved,9*r),p=r+c+o()-n.waited-(performance.now()-n.now);p<=0?e():d=setTimeout(a,Math.max(p,50))},d=setTimeout(a,r);return()=>clearTimeout(d)}var h=class i{gpus;clock;#e;#o;#t;#n=0;#r=!1;constructor(t,e,s){this.#e=t,this.#o=e,this.gpus=e.gpus,this.clock=s}static async open(t){let{pool:e,count:s,perCommand:o}=t,r=new C,n=o?e.assign(s):await r.during(e.lease(s));return new i(t,n,r)}async enter(t){if(this.#n++,!this.#e.perCommand||this.#r||t?.aborted)return;if(!this.#t){let n=new AbortController,a=this.#e.pool.lease(this.gpus.length,this.gpus,n.signal);this.#t={lease:a,cancel:n}}let{lease:e,cancel:s}=this.#t,o=()=>{},r=new Promise(n=>{o=n});t?.addEventListener("abort",o);try{await this.clock.during(Promise.race([e,r]))}catch(n){if(!s.signal.aborted)throw n}finally{t?.removeEventListener("abort",o)}}leave(){--this.#n===0&&this.#i()}close(){this.#r||(this.#r=!0,this.#i(),this.#o.release())}#i(){this.#t?.cancel.abort(),this.#t?.lease.then(t=>t.release(),()=>{}),this.#t=void 0}};var O=`"""Imports the guest's modules from its arguments, since nothing of ours is on the disk."""

import sys

sources = dict(zip(sys.argv[1::2], sys.argv[2::2]))


class Arguments:
    """Finds and loads a module when it is first imported."""

    def find_spec(self, name: str, *_: object) -> object:
        return type(sys.__spec__)(name, self) if name in sources else None

    def create_module(self, _: object) -> None:
        return None

    def exec_module(self, module: object) -> None:
        exec(sources[module.__name__], vars(module))


sys.meta_path.insert(0, Arguments())
__import__("main")
`;var T=`"""Frames to the host, and the descriptors that the guest waits on.

A frame is two 32-bit lengths, a JSON header and a payload. Importing the \`json\` package would
double the time that a sandbox takes to start, so only its core is used.
"""

from __future__ import annotations

import _json
import select

CHUNK = 1 << 18

poller = select.poll()
handlers: dict = {}
replies = open(1, "wb", closefd=False)


class Plain:
    """The settings that \`_json\` reads."""

    strict, object_hook, object_pairs_hook = True, None, None
    parse_int, parse_float, parse_constant = int, float, float


scan = _json.make_scanner(Plain)
encode = _json.make_encoder(
    None, None, _json.encode_basestring_ascii, None, ":", ",", False, False, False
)


def parse(text: bytes) -> dict:
    return scan(text.decode(), 0)[0]


def send(header: dict, payload: bytes = b"") -> None:
    text = "".join(encode(header, 0)).encode()
    replies.write(len(text).to_bytes(4, "big") + len(payload).to_bytes(4, "big") + text + payload)
    replies.flush()


def watch(fd: int, handler: object, events: int = select.POLLIN) -> None:
    handlers[fd] = handler
    poller.register(fd, events)


def unwatch(fd: int) -> None:
    if handlers.pop(fd, None):
        poller.unregister(fd)
`;var E=`"""Reads, writes and removes files, whatever a command has put in their place."""

from __future__ import annotations

import os
import stat


def unlock(folder: str) -> None:
    if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
        os.chmod(folder, 0o755)


def walk(root: str, names_in: str = "") -> dict[str, os.stat_result | None]:
    """What lies below \`root\`, parents first. A name that only \`names_in\` has is given None."""
    found, folders = {}, [""]
    while folders:
        folder = folders.pop()
        if names_in:
            unlock(f"{root}/{folder}")
        for name in os.listdir(f"{names_in or root}/{folder}"):
            info = found[folder + name] = look(f"{root}/{folder}{name}")
            if is_folder(info):
                folders.append(f"{folder}{name}/")
    return found


def look(path: str) -> os.stat_result | None:
    try:
        return os.lstat(path)
    except FileNotFoundError:
        return None


def is_folder(info: os.stat_result | None) -> bool:
    return info is not None and stat.S_ISDIR(info.st_mode)


def is_twin(one: str, other: str) -> bool:
    """Whether both are regular files, with the same mode, time and bytes."""
    try:
        facts = {(it.st_mode, it.st_size, it.st_mtime_ns) for it in map(os.lstat, (one, other))}
        if len(facts) > 1 or not stat.S_ISREG(facts.pop()[0]):
            return False
        with open(one, "rb") as first, open(other, "rb") as second:
            chunks = iter(lambda: first.read(1 << 20), b"")
            return all(chunk == second.read(1 << 20) for chunk in chunks)
    except OSError:
        return False


def remove(root: str, entries: dict[str, os.stat_result | None]) -> None:
    for path, info in reversed(entries.items()):
        if info:
            (os.rmdir if is_folder(info) else os.unlink)(f"{root}/{path}")


def copy(old: str, new: str, info: os.stat_result) -> None:
    if stat.S_ISDIR(info.st_mode):
        os.mkdir(new)
    elif stat.S_ISLNK(info.st_mode):
        os.symlink(os.readlink(old), new)
    elif stat.S_ISREG(info.st_mode):
        with open(old, "rb", 0) as reader, open(new, "wb", 0) as writer:
            while os.sendfile(writer.fileno(), reader.fileno(), None, 1 << 30):
                pass
            os.chmod(writer.fileno(), info.st_mode | 0o600)
            os.utime(writer.fileno(), ns=(info.st_atime_ns, info.st_mtime_ns))


def open_file(path: str, flags: int) -> int:
    """Opens a regular file. A pipe or a device in its place would block the guest."""
    fd = os.open(path, flags | os.O_NONBLOCK, 0o644)
    if not stat.S_ISREG(os.fstat(fd).st_mode):
        os.close(fd)
        raise OSError(0, "Not a regular file", path)
    return fd


def write(path: str, content: bytes, append: bool) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "ab" if append else "wb", opener=open_file) as file:
        file.write(content)


def read(path: str, limit: int) -> bytes:
    with open(path, "rb", opener=open_file) as file:
        size = os.fstat(file.fileno()).st_size
        if size > limit:
            raise OSError(0, f"Over the limit of {limit} bytes", path)
        return file.read(size)
`;var P=`"""Measures how long the sandbox's processes were kept from the cores that they have a right to.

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
`;var q=`"""The first process of every sandbox. It serves the host over standard input and output.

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
    # The core of \`ctypes\` loads in a fraction of the package's time.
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
`;var I=`"""Starts commands, ends them, and holds them to the limits on memory and processes."""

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
    """A running command, with the first and last \`keep\` bytes of its output."""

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
            os.write(output, f"Cannot start the command: {error}\\n".encode(errors="replace")[:999])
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
    lines = (line for pid in pids for line in (proc(pid, file) or proc(pid, "status")).split(b"\\n"))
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
`;var L=`"""Carries TCP connections from the sandbox's loopback to the host.

Each side sends one chunk and waits to hear that it was delivered, so a slow reader holds up only
its own connection, and nothing piles up.
"""

from __future__ import annotations

import _socket as socket
import select

from channel import CHUNK, send, unwatch, watch

MAX_TUNNELS = 256

tunnels: dict[int, Tunnel] = {}


class Tunnel:
    opened = 0

    def __init__(self, connection: socket.socket, port: int) -> None:
        Tunnel.opened += 1
        self.key, self.connection = Tunnel.opened, connection
        self.undelivered, self.may_send, self.ending = b"", True, False
        connection.setblocking(False)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        tunnels[self.key] = self
        send({"tunnel": self.key, "event": "open", "port": port})
        self.pump()

    def hear(self, event: str, data: bytes) -> None:
        self.undelivered += data
        self.may_send |= event == "delivered"
        self.ending |= event == "end"
        self.pump()

    def pump(self) -> None:
        for move in (self.deliver, self.collect):
            try:
                move()
            except BlockingIOError:
                pass
            except OSError:
                self.undelivered, self.ending = b"", True
        fd = self.connection.fileno()
        unwatch(fd)
        if self.ending and not self.undelivered:
            tunnels.pop(self.key).connection.close()
            send({"tunnel": self.key, "event": "end"})
        elif self.undelivered or self.may_send:
            reading = select.POLLIN if self.may_send and not self.ending else 0
            watch(fd, self.pump, reading | (select.POLLOUT if self.undelivered else 0))

    def deliver(self) -> None:
        if self.undelivered:
            self.undelivered = self.undelivered[self.connection.send(self.undelivered) :]
            if not self.undelivered:
                send({"tunnel": self.key, "event": "delivered"})

    def collect(self) -> None:
        if self.may_send and not self.ending:
            data = self.connection.recv(CHUNK)
            self.may_send, self.ending = False, not data
            send({"tunnel": self.key, "event": "data"}, data)


def hear(key: int, event: str, data: bytes) -> None:
    if key in tunnels:
        tunnels[key].hear(event, data)


def listen(port: int) -> None:
    server = socket.socket()
    server.bind(("127.0.0.1", port))
    server.listen(128)

    def accept() -> None:
        connection = socket.socket(fileno=server._accept()[0])
        if len(tunnels) < MAX_TUNNELS:
            Tunnel(connection, port)
        else:
            connection.close()

    watch(server.fileno(), accept)
`;var A=`"""Lays the workspace out as the tree, and tells how it has changed.

Only \`own\` is ever walked: it holds all that may differ from the tree. Where the workspace is an
overlay on the tree, that is its upper layer. Where it is a copy, it is the workspace itself.
"""

from __future__ import annotations

import os

from files import copy, is_folder, is_twin, look, remove, walk


class Workspace:
    def __init__(self, root: str, own: str, tree: str | None) -> None:
        self.root, self.own, self.tree = root, own, tree
        self.marked: dict[str, tuple | None] = {}

    def survey(self) -> tuple[dict, set[str], dict]:
        """Its own entries, the folders that it shares with the tree, and what it lacks of that."""
        own = walk(self.root, self.own)
        shared, lacking, folders = set(), {}, [""] if self.tree else []
        children: dict[str, list[str]] = {}
        for path in own:
            children.setdefault(path[: path.rfind("/") + 1], []).append(path)
        while folders:
            folder = folders.pop()
            for path in [*children.get(folder, ()), *self.hidden(folder, own)]:
                original, now = look(f"{self.tree}/{path}"), own.get(path)
                if is_folder(original) and is_folder(now):
                    shared.add(path)
                    folders.append(f"{path}/")
                elif original:
                    lacking[path] = original
                    below = walk(f"{self.tree}/{path}") if is_folder(original) else {}
                    lacking.update({f"{path}/{name}": info for name, info in below.items()})
        return own, shared, lacking

    def hidden(self, folder: str, own: dict) -> list[str]:
        """The tree's other entries in a folder. If one of them shows through, they all do."""
        found = []
        with os.scandir(f"{self.tree}/{folder}") as entries:
            for path in (folder + entry.name for entry in entries):
                if path not in own:
                    if look(f"{self.root}/{path}"):
                        break
                    found.append(path)
        return found

    def reset(self) -> None:
        own, shared, lacking = self.survey()
        remove(self.root, {path: info for path, info in own.items() if path not in shared})
        for path in shared:
            os.chmod(f"{self.root}/{path}", 0o755)
        for path, info in lacking.items():
            copy(f"{self.tree}/{path}", f"{self.root}/{path}", info)

    def stamps(self) -> dict[str, tuple | None]:
        """A stamp for each file of its own, and None for each of the tree's that is gone."""
        own, _, lacking = self.survey()
        stamps = {path: None for path, info in lacking.items() if not is_folder(info)}
        for path, it in own.items():
            if it and not is_folder(it):
                stamps[path] = (it.st_ino, it.st_size, it.st_mtime_ns, it.st_ctime_ns)
        return stamps

    def mark(self) -> None:
        # The clock ticks slowly enough that a quick edit could keep a new file's time. One
        # nanosecond back tells the two apart, and keeps the order by which \`make\` decides.
        for path, info in walk(self.root, self.own).items():
            if info and not is_folder(info):
                times = (info.st_atime_ns, info.st_mtime_ns - 1)
                os.utime(f"{self.root}/{path}", ns=times, follow_symlinks=False)
        self.marked = self.stamps()

    def only_opened(self, path: str) -> bool:
        """An overlay makes a file its own as soon as it is opened for writing."""
        return bool(self.tree) and is_twin(f"{self.tree}/{path}", f"{self.root}/{path}")

    def changes(self, limit: int) -> dict[str, list[str]]:
        then, now = self.marked, self.stamps()
        differing = [path for path in {*then, *now} if then.get(path, ()) != now.get(path, ())]
        differing = [path for path in differing if path in then or not self.only_opened(path)]
        differing.sort(key=lambda path: (path.count("/"), path))
        return {
            "changed": [path for path in differing if now.get(path)][:limit],
            "deleted": [path for path in differing if not now.get(path)][:limit],
        }
`;var z=Object.entries({channel:T,files:E,load:P,main:q,processes:I,tunnels:L,workspace:A}),R=["-I","-S","-X","utf8","-c",O,...z.flat()];var Y=l.object({exitCode:l.int(),stopped:l.enum(["time","memory","processes"]).nullable(),head:l.int(),total:l.int()}),$=l.object({changed:l.array(l.string()),deleted:l.array(l.string())}),V={HOME:"/tmp",USER:"lacuna",LANG:"C.UTF-8",PYTHONDONTWRITEBYTECODE:"1",PYTHONHASHSEED:"0",PYTHONUNBUFFERED:"1"},J={exitCode:137,output:"",omittedBytes:0,stopped:"time",seconds:0},Z=2**21,Q=5e4,M=15,ee=300,k=class i{#e;#o;#t;#n=[];constructor(t,e,s){this.#e=t,this.#t=s,this.#o=e}static async open(t,e){let s=e.gpus&&await h.open(e.gpus),{tree:o}=e,r={...e.limits,disk:e.limits.disk+(o?.bytes??0)},n=d=>i.#r(t,{...e,limits:r},s,d),a=o&&o.bytes>Z&&t.mayOverlay(o.folder,r);try{return await(a?n(o.folder).catch(()=>n()):n())}catch(d){throw s?.close(),new Error(`Cannot start a ${t.name} sandbox. ${S(d)}`)}}static async#r(t,e,s,o){let{tree:r,limits:n,ports:a=new Map,path:d="$PATH",cpus:c=1}=e,p=[...e.mounts,...r?[{host:r.folder,at:f.tree}]:[]],m=t.launch({...e,mounts:p,under:o,devices:s?.gpus},R),u=new i(new x(m,a),e,s),_={root:f.workspace,own:o?f.upper:f.workspace,tree:r?f.tree:null},w={limits:n,cpus:c,threads:m.threads??null,path:d,workspace:_};return await u.#s({op:"start",...w,ports:[...a.keys()]}).catch(async y=>{throw await u.#e.close(),y}),u}get gpuWaitMs(){return this.#t?.clock.ms??0}deadline(t,e=()=>0){let s=new AbortController,o={starvedMs:this.#i,waitedMs:()=>this.gpuWaitMs+e()};return this.#n.push(g(t,o,()=>s.abort())),s.signal}#i=()=>this.#e.starvedMs;answers(){return this.#s({op:"ping"},void 0,M).then(()=>!0,()=>!1)}async reset(t=new Map){let e=N.filter(s=>s!==f.workspace);await Promise.all([this.#s({op:"reset",empty:e}),...[...t].map(([s,o])=>this.write(s,o))])}async exec(t,e={}){let s=this.#t;if(!s)return this.#a(t,e);try{return await s.enter(e.signal),e.signal?.aborted?{...J}:await this.#a(t,e)}finally{this.#e.request({op:"idle"}).reply.then(()=>s.leave(),()=>{})}}async#a(t,e){let s=performance.now(),{id:o,reply:r}=this.#e.request({op:"exec",command:t,cwd:b(e.cwd??"."),env:{...V,...this.#o.env,...e.env},keep:Math.ceil((e.keepBytes??2**16)/2)}),n=()=>this.#s({op:"stop",command:o},void 0,M).catch(()=>{}),{seconds:a}=e,d={starvedMs:this.#i},c=a===void 0?void 0:g(a,d,n);e.signal?.addEventListener("abort",n),e.signal?.aborted&&n();try{let{header:p,payload:m}=await r,{exitCode:u,stopped:_,head:w,total:y}=Y.parse(p),v=y-m.length,F=se(m,w,v);return{exitCode:u,output:F,omittedBytes:v,stopped:_,seconds:(performance.now()-s)/1e3}}finally{c?.(),e.signal?.removeEventListener("abort",n)}}async write(t,e,s){let o={op:"write",path:b(t),append:s==="append"};await this.#s(o,typeof e=="string"?Buffer.from(e):e)}async read(t,e=2**24){return(await this.#s({op:"read",path:b(t),max:e})).payload}async mark(){await this.#s({op:"mark"})}async changes(){return $.parse((await this.#s({op:"changes",max:Q})).header)}async close(){for(let t of this.#n)t();await this.#e.close(),this.#t?.close()}async#s(t,e,s=ee){let r=setTimeout(()=>{this.#e.close("The guest stopped answering.")},s*1e3);try{return await this.#e.request(t,e).reply}finally{clearTimeout(r)}}};function qe(i,t,e){return te(k.open(i,t),e)}async function te(i,t){let e=await i;try{return await t(e)}finally{await e.close()}}function b(i){return X.resolve(f.workspace,i)}function se(i,t,e){if(e===0)return i.toString();let s=i.toString("utf8",0,t).replace(/\uFFFD$/,""),o=i.toString("utf8",t).replace(/^\uFFFD{1,3}/,"");return`${s}
[${e} bytes left out]
${o}`}export{k as a,qe as b,te as c};
