"""``python -m slt_symbolic`` is ``slt``."""

from .cli import main

if __name__ == "__main__":
    main()
