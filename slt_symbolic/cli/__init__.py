"""The ``slt`` command, a module per subcommand. Private to slt-symbolic, but for the command.

A subcommand imports SymPy, Z3 and Rich inside its function, so that ``slt --help`` is quick.
"""

import gc
import sys


def main() -> None:
    # Terms and SymPy make many small objects and few cycles, so frequent collection is wasted.
    gc.set_threshold(50_000, 20, 20)
    try:
        from .app import run

        run()
    except KeyboardInterrupt:
        sys.exit(130)
