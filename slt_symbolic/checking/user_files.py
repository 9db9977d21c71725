"""The entries in a user's file or folder."""

from __future__ import annotations

import ast
import os
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from .entries import Entry, Selection, theorems_in
from .errors import InputError
from .records import Fault, Place
from .user_code import import_file

_NOT_SEARCHED = ("__pycache__", "build", "node_modules", "site-packages")
_TOOLING = ("test_*.py", "*_test.py", "conftest.py", "setup.py", "noxfile.py", "__main__.py")


def load_path(path: Path) -> Selection:
    """The entries of a .py file, or of all those below a folder. Holding none is a fault."""
    path = path.resolve()
    if not path.is_dir() and path.suffix != ".py":
        message = "this is not a Python file; derivations are written in files that end in .py"
        return Selection([], [Fault("input", message, Place(str(path)))])
    found = Selection.joined(map(_load_file, _files_below(path) if path.is_dir() else [path]))
    if not found.entries and not found.faults:
        message = 'it holds no derivation. One is a function marked @theorem("some-id")'
        found.faults.append(Fault("input", message, Place(str(path), None if path.is_dir() else 1)))
    return found


def _files_below(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if _is_searched(Path(parent, name)))
        for name in sorted(names):
            file = Path(parent, name)
            if name.endswith(".py") and not name.startswith(".") and not _is_tooling(file):
                yield file.resolve()


def _is_searched(folder: Path) -> bool:
    ignored = folder.name.startswith(".") or folder.name in _NOT_SEARCHED
    return not ignored and not (folder / "pyvenv.cfg").exists()


def _is_tooling(file: Path) -> bool:
    """In this subject, test_error.py may well hold theorems."""
    named = any(fnmatch(file.name, pattern) for pattern in _TOOLING)
    return named and not any(_decorated(file))


def _load_file(file: Path) -> Selection:
    try:
        theorems = theorems_in(import_file(file))
    except InputError as error:
        return Selection([], [error.fault])
    lines = {theorem.source.line for theorem in theorems if theorem.source.file == str(file)}
    lost = [
        Fault("input", message, Place(str(file), mark.lineno))
        for name, mark in _decorated(file)
        if lines.isdisjoint(range(mark.lineno, (mark.end_lineno or mark.lineno) + 1))
        for message in [f"this theorem is lost, because the name {name} is used again below it"]
    ]
    return Selection([Entry(theorem, file=file) for theorem in theorems], lost)


def _decorated(file: Path) -> Iterator[tuple[str, ast.expr]]:
    """The top-level functions that are marked ``@theorem(...)``, each with its mark."""
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return
    for node in tree.body:
        for mark in node.decorator_list if isinstance(node, ast.FunctionDef) else ():
            if isinstance(mark, ast.Call) and ast.unparse(mark.func) == "theorem":
                yield getattr(node, "name", ""), mark
