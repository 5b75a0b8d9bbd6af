"""The `woundbook` command."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import closing

from woundbook.cli.dispatch import attempt
from woundbook.cli.shell import Shell


def main(arguments: Sequence[str] | None = None) -> int:
    # Collecting all the models on the way out would take a tenth of a command's time.
    atexit.register(gc.freeze)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    with closing(Shell()) as shell:
        try:
            status = attempt(shell, sys.argv[1:] if arguments is None else arguments)
            sys.stdout.flush()
        except OSError as error:
            # Or the flush at exit would fail too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):  # the reader has seen enough, as `head` does
                return 0
            shell.console.complain(f"{error.filename or 'The output'}: {error.strerror}")
            return 2
        return status
