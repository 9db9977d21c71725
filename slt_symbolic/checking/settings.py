"""The ``[tool.slt]`` table of the nearest pyproject.toml."""

from __future__ import annotations

import math
import tomllib
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import InputError
from .records import Place
from .suggestions import did_you_mean

if TYPE_CHECKING:
    from ..validate import Options

#: The least and the greatest value of each whole-number setting.
_RANGES = {"seed": (0, 2**64 - 1), "samples": (1, 10**6), "digits": (1, 10**4), "jobs": (1, 1024)}


@dataclass(frozen=True)
class Settings:
    #: The user's own files and folders of derivations.
    derivations: tuple[Path, ...] = ()
    seed: int = 0
    samples: int = 300
    digits: int = 50
    #: None means one for each core.
    jobs: int | None = None
    #: The seconds that one entry may take.
    timeout: float = 300
    cache: bool = True
    #: The pyproject.toml that was read, if any.
    file: Path | None = None
    #: The names of the settings that a flag overrode.
    flags: tuple[str, ...] = ()

    @property
    def options(self) -> Options:
        from ..validate import Options

        return Options(self.seed, self.samples, self.digits)

    def overridden(self, **flags: float | None) -> Settings:
        """These settings under the command line's flags. A flag that was not given is None."""
        given: dict[str, Any] = {name: value for name, value in flags.items() if value is not None}
        for name, value in given.items():
            if wanted := _objection(name, value):
                raise InputError(f"--{name} must be {wanted}, not {value}")
        return replace(self, **given, flags=(*self.flags, *given))


def load_settings(start: Path | None = None) -> Settings:
    """The settings that hold in a folder, by default the current one."""
    folder = (start or Path.cwd()).resolve()
    candidates = (parent / "pyproject.toml" for parent in (folder, *folder.parents))
    file = next(filter(Path.is_file, candidates), None)
    if file is None:
        return Settings()
    place, table = Place(str(file)), _table(file)
    known = [field.name for field in fields(Settings) if field.name not in ("file", "flags")]
    for name, value in table.items():
        if name not in known:
            hint = did_you_mean(name, known) or f" The settings are {', '.join(known)}."
            raise InputError(f"[tool.slt] has no setting {name!r}.{hint}", place)
        if wanted := _objection(name, value):
            raise InputError(f"[tool.slt] {name} must be {wanted}, not {value!r}", place)
    named = table.pop("derivations", [])
    paths = [file.parent / path for path in ([named] if isinstance(named, str) else named)]
    for path in paths:
        if not path.exists():
            raise InputError(f"[tool.slt] derivations names {path}, which does not exist", place)
    return Settings(tuple(path.resolve() for path in paths), **table, file=file)


def _table(file: Path) -> dict[str, Any]:
    try:
        tools = tomllib.loads(file.read_text(encoding="utf-8-sig")).get("tool", {})
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read the settings: {error}", Place(str(file))) from None
    table = tools.get("slt", {}) if isinstance(tools, dict) else {}
    if not isinstance(table, dict):
        raise InputError("[tool.slt] must be a table", Place(str(file)))
    return table


def _objection(name: str, value: Any) -> str:
    """What the setting must be, if the value is not that."""
    if name in _RANGES:
        least, most = _RANGES[name]
        valid = type(value) is int and least <= value <= most
        return "" if valid else f"a whole number from {least} to {most}"
    if name == "timeout":
        valid = type(value) in (int, float) and 0 < value < math.inf
        return "" if valid else "a positive number of seconds"
    if name == "cache":
        return "" if isinstance(value, bool) else "true or false"
    paths = value if isinstance(value, list) else [value]
    return "" if all(isinstance(path, str) for path in paths) else "a path or a list of paths"
