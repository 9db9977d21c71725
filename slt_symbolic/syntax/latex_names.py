"""Users' names in LaTeX. Whatever a name holds, it is typeset and never run as a command."""

from __future__ import annotations

import re
import unicodedata

from .names import GREEK, spelling

_LETTERS = {name: "\\" + name for name in GREEK.values()}
_LETTERS |= {"epsilon": r"\varepsilon", "phi": r"\varphi", "ell": r"\ell"}
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar"}
_ESCAPES = {character: "\\" + character for character in "#$%&_{}"}
_ESCAPES |= {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
_ESCAPES |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}

_PARTS = re.compile(
    r"(?P<stem>[A-Za-z]+?)(?:_?(?P<accent>hat|bar|tilde|star))?"
    r"(?:_?(?P<number>[0-9]+)|_(?P<word>[A-Za-z0-9]+))?(?P<primes>'*)"
)


def escape(words: str) -> str:
    """Words as they must be written in LaTeX's text mode."""
    return "".join(_ESCAPES.get(c, c) if c.isprintable() else " " for c in words)


def name_to_latex(name: str, font: str = "mathit") -> str:
    """A name in math mode: theta_hat gets a hat, x_1 a subscript, and a word the given font."""
    plain = unicodedata.normalize("NFD", name)
    for mark, accent in _ACCENTS.items():
        plain = plain.replace(mark, "_" + accent)
    parts = _PARTS.fullmatch(spelling(plain))
    if not parts or (parts["accent"] and not _is_letter(parts["stem"])):
        return rf"\text{{{escape(name)}}}"
    text = _word(parts["stem"], font)
    if parts["accent"] == "star":
        text = rf"{{{text}^{{\star}}}}" if parts["primes"] else rf"{text}^{{\star}}"
    elif parts["accent"]:
        text = rf"\{parts['accent']}{{{text}}}"
    text += parts["primes"]
    if subscript := parts["number"] or parts["word"]:
        text += f"_{{{subscript if subscript.isdigit() else _word(subscript, 'mathrm')}}}"
    return text


def _is_letter(word: str) -> bool:
    return len(word) == 1 or word in _LETTERS


def _word(word: str, font: str) -> str:
    return _LETTERS.get(word, word) if _is_letter(word) else rf"\{font}{{{word}}}"
