"""How the command starts and ends, in a real interpreter."""

import os
import pty
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.cli.running import entry, slt, start, write


def test_help_imports_nothing_heavy():
    run = start("--help", environment={"PYTHONPROFILEIMPORTTIME": "1"})
    out, imports = run.communicate(timeout=60)
    assert "check" in out and "typer" in imports
    assert not {"sympy", "z3", "numpy", "flint", "rich"} & set(imports.split())


def test_version():
    assert slt("--version").out == f"slt {version('slt-symbolic')}\n"


@pytest.mark.parametrize("ending", ["ctrl-c", "kill"])
def test_no_worker_outlives_the_command(ending):
    write("a.py", "import time\n", entry("slow", "x <= x", 'print("begun"); time.sleep(600)'))
    # A shell that runs the tests in the background has them ignore SIGINT.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    run = start("check", "a.py", start_new_session=True)
    signal.signal(signal.SIGINT, before)
    try:
        assert run.stderr.readline() == "begun\n"
        if ending == "ctrl-c":
            os.killpg(run.pid, signal.SIGINT)
        else:
            run.kill()
        # The pipes close only when the workers have gone too.
        _, err = run.communicate(timeout=30)
    except BaseException:
        os.killpg(run.pid, signal.SIGKILL)
        raise
    assert (run.returncode, err.strip()) == (130 if ending == "ctrl-c" else -9, "")


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_ends_it_quietly(flags):
    write("a.py", entry("a"))
    reading, writing = os.pipe()
    os.close(reading)
    run = start("list", "a.py", *flags, stdout=writing)
    os.close(writing)
    assert (run.communicate(timeout=60)[1], run.returncode) == ("", 141)


@pytest.mark.skipif(sys.platform != "linux", reason="reads a terminal to its end as Linux allows")
def test_an_ascii_terminal_gets_a_progress_bar_and_every_word():
    write("a.py", entry("a", declared='note="λ ≥ 0"'))
    ours, theirs = pty.openpty()
    environment = {"PYTHONIOENCODING": "ascii", "TERM": "xterm"}
    run = start("check", "a.py", stdout=theirs, stderr=subprocess.STDOUT, environment=environment)
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as terminal, pytest.raises(OSError):
        while True:
            shown += terminal.read(4096)
    assert run.wait(60) == 0
    assert b"0/1" in shown and rb"\u03bb \u2265 0" in shown and shown.isascii()
