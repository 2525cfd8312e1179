"""A play-by-mail judge."""

import sys
from importlib.machinery import ModuleSpec


class _OldPathFinder:
    """Asked last, so the table of old paths is loaded only for a module that is nowhere else."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("judge."):
            return None
        from judge import old_paths

        return old_paths.find_spec(name)


sys.meta_path.append(_OldPathFinder)
