"""Writing to a terminal of any width, encoding and colour, and reading from it."""

import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from io import TextIOWrapper
from typing import TextIO

_DRAWN, _PLAIN = "█░■□·▒▓", "#.xo|+*"
_COLOURS = {
    "strong": "1",
    "faint": "2",
    "well": "32",
    "hurt": "33",
    "dying": "1;31",
    "dead": "1;35",
}
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def discard(stream: TextIO) -> None:
    """Send a stream that has failed to nowhere, or the flush at exit would fail too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class Console:
    def __init__(self) -> None:
        for stream in (sys.stdout, sys.stderr, sys.stdin):
            if isinstance(stream, TextIOWrapper) and stream.errors != "replace":
                stream.reconfigure(errors="replace")
        terminal = sys.stdout.isatty()
        self.interactive = terminal and sys.stdin.isatty()
        self.width = max(min(shutil.get_terminal_size().columns, 100), 40) if terminal else 80
        # Windows' old console prints colour codes instead of obeying them.
        obeys = os.environ.get("TERM") != "dumb" and (os.name != "nt" or "WT_SESSION" in os.environ)
        self._colour = terminal and obeys and not os.environ.get("NO_COLOR")
        unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        self._glyphs = {} if unicode else str.maketrans(_DRAWN, _PLAIN)

    def say(
        self, text: str = "", style: str = "", indent: str = "", hang: str | None = None
    ) -> None:
        """A paragraph. Its first line starts with `indent`, and the others with `hang`."""
        hang = " " * len(indent) if hang is None else hang
        lines = textwrap.wrap(
            text, self.width, initial_indent=indent, subsequent_indent=hang, break_on_hyphens=False
        )
        self.line("\n".join(lines) or indent.rstrip(), style)

    def flow(self, pieces: Iterable[str], joint: str, indent: str) -> None:
        """Pieces side by side, breaking lines between them where it can."""
        line = ""
        for piece in pieces:
            if line and len(indent + line + joint + piece) > self.width:
                self.say(line, indent=indent)
                line = ""
            line += joint + piece if line else piece
        if line:
            self.say(line, indent=indent)

    def table(self, rows: Sequence[Sequence[str]], headings: Sequence[int] = (0,)) -> None:
        """Figures in columns. Those that do not fit go into a second table below."""
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        parts: list[list[int]] = [[]]
        for column in range(1, len(widths)):
            needed = widths[0] + sum(widths[each] + 1 for each in (*parts[-1], column))
            if parts[-1] and needed > self.width - 2:
                parts.append([])
            parts[-1].append(column)
        gap = 2 if sum(widths) + 2 * len(widths) <= self.width else 1
        for part in parts:
            for number, row in enumerate(rows):
                cells = "".join(row[column].rjust(widths[column] + gap) for column in part)
                self.line(f"  {row[0]:<{widths[0]}}{cells}", "strong" if number in headings else "")
            self.say()

    def line(self, text: str, style: str = "", flush: bool = False) -> None:
        text = _CONTROL.sub("?", text).translate(self._glyphs)
        print(
            f"\x1b[{_COLOURS[style]}m{text}\x1b[0m" if style and self._colour else text, flush=flush
        )

    def document(self, parts: Iterable[str]) -> None:
        """The contents of a file. Redirected, that is UTF-8 whatever the console's encoding."""
        if sys.stdout.isatty() or not isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.writelines(_CONTROL.sub("?", part.replace("\r\n", "\n")) for part in parts)
        else:
            sys.stdout.flush()
            sys.stdout.buffer.writelines(part.encode(errors="replace") for part in parts)

    def json(self, value: object) -> None:
        print(json.dumps(value, indent=2 if sys.stdout.isatty() else None))

    def complain(self, message: str) -> None:
        # With nowhere to complain, the exit code must still be the right one.
        try:
            print(_CONTROL.sub("?", message), file=sys.stderr, flush=True)
        except OSError:
            discard(sys.stderr)

    def ask(self, prompt: str) -> str:
        return input(_CONTROL.sub("?", prompt)).strip()

    def confirms(self, question: str) -> bool:
        return self.ask(f"{question} [y/N] ").lower() in ("y", "yes")

    def progress(self, done: float) -> None:
        if sys.stderr.isatty():
            bar = f"{'█' * round(30 * done):░<30} {done:.0%}".translate(self._glyphs)
            print(f"\r{bar if done < 1 else ' ' * len(bar)}\r", end="", file=sys.stderr, flush=True)
