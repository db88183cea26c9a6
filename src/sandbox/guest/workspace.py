"""Lays the workspace out as the tree, and tells how it has changed.

Only `own` is ever walked: it holds all that may differ from the tree. Where the workspace is an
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
        # nanosecond back tells the two apart, and keeps the order by which `make` decides.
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
