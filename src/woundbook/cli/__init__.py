"""The `woundbook` command."""

import os
import sys
from collections.abc import Sequence
from contextlib import closing

from woundbook.cli.dispatch import attempt
from woundbook.cli.shell import Shell


def main(arguments: Sequence[str] | None = None) -> int:
    with closing(Shell()) as shell:
        try:
            status = attempt(shell, sys.argv[1:] if arguments is None else arguments)
            sys.stdout.flush()
        except BrokenPipeError:
            # The reader has gone, as `head` does. This keeps the flush at exit from failing too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        return status
