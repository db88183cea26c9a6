"""Reads, writes and removes files, whatever a command has put in their place."""

from __future__ import annotations

import os
import stat


def unlock(folder: str) -> None:
    if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
        os.chmod(folder, 0o755)


def walk(root: str, names_in: str = "") -> dict[str, os.stat_result | None]:
    """What lies below `root`, parents first. A name that only `names_in` has is given None."""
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
