"""Rulings kept between runs. Whatever goes wrong here costs time, and never changes a verdict."""

from __future__ import annotations

import contextlib
import json
import os
import tempfile
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from ..proof.theorem import Theorem
from .fingerprint import checker_fingerprint, digest, fingerprint
from .records import Counterexample, Finding, Ruling, Undefined
from .settings import Settings

_FORMAT = 1
_LIFETIME = 30 * 24 * 3600


@dataclass(frozen=True)
class Cache:
    folder: Path
    #: Of the checker and of the options.
    context: str

    @classmethod
    def under(cls, settings: Settings) -> Cache:
        folder = Path(os.environ.get("SLT_CACHE_DIR") or user_cache_path("slt-symbolic"))
        options = settings.seed, settings.samples, settings.digits
        return cls(folder.absolute(), digest(_FORMAT, checker_fingerprint(), options))

    def get(self, theorem: Theorem) -> Ruling | None:
        key = self._key(theorem)
        try:
            stored = json.loads(self._file(key).read_bytes())
            # The seal covers the key, so a file under another's name is as void as a damaged one.
            if stored["seal"] == digest(key, json.dumps(stored["ruling"])):
                return _ruling(stored["ruling"])
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            pass
        return None

    def put(self, theorem: Theorem, ruling: Ruling) -> None:
        if not _is_repeatable(ruling):
            return
        key, data = self._key(theorem), asdict(ruling)
        text = json.dumps(
            {"format": _FORMAT, "seal": digest(key, json.dumps(data)), "ruling": data}
        )
        with contextlib.suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
                Path(scratch, "ruling").write_text(text, encoding="ascii")
                Path(scratch, "ruling").replace(self._file(key))

    def prune(self) -> None:
        """Remove what was written over a month ago, since every edit leaves a ruling behind."""
        with contextlib.suppress(OSError):
            for file in self.folder.glob("[0-9a-f]" * 64 + ".ruling"):
                if file.stat().st_mtime < time.time() - _LIFETIME:
                    file.unlink()

    def _key(self, theorem: Theorem) -> str:
        return digest(self.context, fingerprint(theorem))

    def _file(self, key: str) -> Path:
        return self.folder / f"{key}.ruling"


def _is_repeatable(ruling: Ruling) -> bool:
    """A failure to find a proof may be due to a solver's clock limit on a busy machine."""
    parts = (ruling.statement, *ruling.steps)
    unexplained = (p.kernel == "stuck" and not (p.counterexample or p.undefined) for p in parts)
    return ruling.ok or not (ruling.problems or any(unexplained))


def _tuples(data: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if type(value) is list else value for name, value in data.items()}


def _ruling(data: dict[str, Any]) -> Ruling:
    parts = {"statement": _finding(data["statement"]), "steps": [*map(_finding, data["steps"])]}
    return Ruling(**_tuples(data | parts))


def _finding(data: dict[str, Any]) -> Finding:
    false, gap = data["counterexample"], data["undefined"]
    parts = {
        "counterexample": false and Counterexample(**false),
        "undefined": gap and Undefined(**gap),
    }
    return Finding(**_tuples(data | parts))
