"""Files past a limit, each of which must be refused quickly and in little memory."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bench.commands import WOUNDBOOK
from bench.measure import process, report

_GAME = "ruleset: foresight\n"
_CAST = "".join(f" A{number}: {{endurance: 9}}\n" for number in range(20_001))
# What to call it, the command, and the file: its start, a piece repeated so often, and its end.
FILES = (
    ("1.9 MB of YAML actions", "run", f"{_GAME}actions: [", "1,", 950_000, "1]"),
    ("the same, one on each line", "run", f"{_GAME}actions:\n", "- 1\n", 470_000, ""),
    (
        "1.9 MB of JSON actions",
        "run",
        '{"ruleset": "foresight", "actions": [',
        "1,",
        950_000,
        "1]}",
    ),
    ("20,001 characters in YAML", "run", f"{_GAME}characters:\n{_CAST}", "", 0, ""),
    ("an export with an endless entry", "new", '{"entries": [[', "{},", 50_000_000, "{}]]}"),
)


def main():
    with TemporaryDirectory() as folder:
        path = Path(folder, "big")
        for name, command, start, piece, times, end in FILES:
            with path.open("w", encoding="utf-8") as file:
                file.write(start)
                file.writelines(piece * 10_000 for _ in range(times // 10_000))
                file.write(piece * (times % 10_000) + end)
            line = ["run"] if command == "run" else ["new", Path(folder, "new"), "--from"]
            run = process(WOUNDBOOK, *line, path, quiet=True, status=2)
            report(f"{name}, refused in", run.seconds, "s", most=8)
            report(f"{name}, memory", run.megabytes, "MB", most=200)
