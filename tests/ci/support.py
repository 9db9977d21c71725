import subprocess
import sys
from pathlib import Path

SETTINGS = '[tool.slt]\nderivations = ["derivations"]\nsamples = 5\njobs = 1\n'


def edit(path, old, new):
    """Replace text everywhere in a file, and give the line where it first stood."""
    text = Path(path).read_text(encoding="utf-8")
    Path(path).write_text(text.replace(old, new), encoding="utf-8")
    return text[: text.index(old)].count("\n") + 1


def run_pytest(*arguments):
    """With this plugin alone, found by its entry point."""
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "-p", "slt", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=200)
