"""The `woundbook` command."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import closing

from woundbook.cli.console import discard
from woundbook.cli.dispatch import BAD_INPUT, STORED_THEN_FAILED, attempt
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
            discard(sys.stdout)
            if isinstance(error, BrokenPipeError):  # the reader has seen enough, as `head` does
                return 0
            kept = ". What the command changed is stored." if shell.stored else ""
            shell.console.complain(f"{error.filename or 'The output'}: {error.strerror}{kept}")
            return STORED_THEN_FAILED if shell.stored else BAD_INPUT
        return status
