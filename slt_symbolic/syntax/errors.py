"""What can go wrong while text is read."""

from __future__ import annotations

_CONTEXT = 36  # characters shown on each side of the place, so that a line fits 80 columns


class ReadError(ValueError):
    """Text that is malformed, ambiguous or past a limit. ``str`` gives the cause and a caret.

    ``position`` counts the characters of ``text`` from 0. It is None for a fault with no place.
    """

    def __init__(self, cause: str, text: str = "", position: int | None = None) -> None:
        super().__init__(cause, text, position)
        self.cause, self.text, self.position = cause, text, position

    def __str__(self) -> str:
        return f"{self.cause}\n{caret}" if (caret := self.caret()) else self.cause

    def caret(self) -> str:
        """Two lines: the text around the place, and a caret under it."""
        from rich.cells import cell_len

        if self.position is None or not self.text.strip():
            return ""
        start = max(0, min(self.position - _CONTEXT, len(self.text) - 2 * _CONTEXT))
        end = start + 2 * _CONTEXT
        before = "..." * (start > 0) + _printable(self.text[start : self.position])
        after = _printable(self.text[self.position : end]) + "..." * (end < len(self.text))
        return f"  {before}{after}".rstrip() + f"\n  {' ' * cell_len(before)}^"


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)
