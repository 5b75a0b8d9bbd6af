"""Measuring a fresh process, and printing a figure beside its target."""

import json
import os
import subprocess
import sys
import time
from typing import Any, NamedTuple

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# An installed package has its bytecode.
_ENVIRONMENT = os.environ | _ONE_THREAD | {"PYTHONDONTWRITEBYTECODE": ""}


class Measured(NamedTuple):
    output: str
    seconds: float
    megabytes: float

    @property
    def json(self) -> Any:
        return json.loads(self.output)


def process(*command: object, quiet: bool = False, status: int = 0) -> Measured:
    """The wall time and peak memory of a whole process, which must end with `status`.

    `quiet` discards all that it prints. Needs a POSIX system.
    """
    start = time.perf_counter()
    with subprocess.Popen(
        [str(word) for word in command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL if quiet else subprocess.PIPE,
        stderr=subprocess.DEVNULL if quiet else None,
        env=_ENVIRONMENT,
        encoding="utf-8",
    ) as child:
        output = "" if quiet else child.stdout.read()
        megabytes = wait_for_peak(child)
    if child.returncode != status:
        raise subprocess.CalledProcessError(child.returncode, command)
    return Measured(output, time.perf_counter() - start, megabytes)


def wait_for_peak(child: subprocess.Popen) -> float:
    """Wait for a process to end, and give its peak memory in MB."""
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def module(name: str, *arguments: object) -> Measured:
    return process(sys.executable, "-m", name, *arguments)


def report(what: str, figure: float, unit: str = "", *, least: float = 0, most: float = 0) -> None:
    target = f"at least {least:,g}" if least else f"at most {most:,g}" if most else ""
    missed = figure < least or (most and figure > most)
    shown = f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
    print(f"  {what:<52}{shown:>8} {unit:<5} {target}{'  MISSED' if missed else ''}", flush=True)
