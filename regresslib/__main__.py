"""`python -m regresslib` is the `regresslib` command."""

import sys

from .course.cli import main

if __name__ == "__main__":
    sys.exit(main())
