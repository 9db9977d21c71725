"""The ``slt`` command, a module per subcommand. Private to slt-symbolic, but for the command.

A subcommand imports SymPy, Z3 and Rich inside its function, so that ``slt --help`` is quick.
"""

import sys


def main() -> None:
    try:
        from .app import run

        run()
    except KeyboardInterrupt:
        sys.exit(130)
