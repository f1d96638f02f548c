"""What git would ignore in a folder."""

import os
from pathlib import Path
from typing import Any

Rules = list[tuple[str, Any]]  # each folder that has a .gitignore, with its patterns


def is_ignored(path: Path, is_folder: bool, rules: Rules) -> bool:
    name = Path(os.path.abspath(path)).as_posix() + "/" * is_folder  # noqa: PTH100
    for folder, spec in reversed(rules):
        verdict = spec.check_file(name.removeprefix(folder).lstrip("/")).include
        if verdict is not None:
            return verdict
    return False


def rules_in(folder: Path) -> Rules:
    try:
        lines = (folder / ".gitignore").read_text("utf-8-sig", "replace").splitlines()
    except OSError:
        return []
    from pathspec import GitIgnoreSpec

    patterns: list[Any] = []
    for line in lines:
        try:
            patterns += GitIgnoreSpec.from_lines([line]).patterns
        except ValueError:
            continue  # git passes over a malformed pattern too
    return [(Path(os.path.abspath(folder)).as_posix(), GitIgnoreSpec(patterns))]  # noqa: PTH100


def rules_above(folder: Path) -> Rules:
    """The rules of the repository around `folder`, unless they ignore it: it was asked for."""
    folder = Path(os.path.abspath(folder))  # noqa: PTH100
    chain = [folder, *folder.parents]
    top = next((at for at, above in enumerate(chain) if (above / ".git").exists()), 0)
    rules = [rule for above in reversed(chain[1 : top + 1]) for rule in rules_in(above)]
    return [] if is_ignored(folder, True, rules) else rules
