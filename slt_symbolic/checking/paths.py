"""Paths as messages show them."""

from __future__ import annotations

from pathlib import Path


def short_path(file: str | Path) -> str:
    """The path from the current folder, if it lies below it."""
    path, here = Path(file), Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
