"""Imports the guest's modules from its arguments, since nothing of ours is on the disk."""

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
