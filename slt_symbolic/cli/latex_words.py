"""Users' words in LaTeX's text mode: in ASCII, typeset, and never run as commands."""

from __future__ import annotations

import re
import unicodedata

from pylatexenc.latexencode import unicode_to_latex

from .terminal import plain

#: Those whose commands need no more than T1 fonts, amsmath and amssymb.
_AVAILABLE = re.compile(
    "[\xa0-\u0148\u014a-\u017e\u0391-\u03c9\u03d1\u03d5\u03f5\u2010-\u2044\u2102\u2113\u2115\u211a"
    "\u211d\u2124\u2190-\u219b\u21a6\u21d0-\u21d5\u2200-\u221e\u2220-\u222e\u223c\u2243\u2245\u2248"
    "\u224d\u2260-\u2277\u227a-\u22a5\u22c0-\u22c6\u22ee\u22ef\u2308-\u230b\u27e8\u27e9]"
)
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar"}
_SCRIPTS = {"<super>": "textsuperscript", "<sub>": "textsubscript"}
_FOREIGN = re.compile(rf"(\w)([{''.join(_ACCENTS)}])|[^\x00-\x7f]")


def escape(words: str) -> str:
    special = re.sub(r"[\\{}$&#%^_~<>]", lambda found: unicode_to_latex(found[0]), plain(words))
    return in_ascii(special)


def in_ascii(latex: str) -> str:
    """A character that the standard fonts lack is shown by its code point."""
    return _FOREIGN.sub(_spelt, unicodedata.normalize("NFC", latex))


def _spelt(found: re.Match[str]) -> str:
    if found[2]:
        return rf"\ensuremath{{\{_ACCENTS[found[2]]}{{\text{{{escape(found[1])}}}}}}}"
    character = found[0]
    simpler = unicodedata.normalize("NFKC", character)
    if script := _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0]):
        return rf"\{script}{{{escape(simpler)}}}"
    command: str = unicode_to_latex(character, unknown_char_warning=False)
    if _AVAILABLE.match(character) and command.isascii():
        return command
    return escape(simpler) if simpler != character else f"{{[U+{ord(character):04X}]}}"
