"""Copies of a game with a few lines of its source changed."""

import shutil
import sys
from importlib import import_module
from itertools import count
from pathlib import Path

_numbers = count()


def edited_copy(package, edits, folder):
    """The package, imported afresh. Each edit is a text that occurs once, and its replacement."""
    name = f"edited_game_{next(_numbers)}"
    copy = folder / name
    shutil.copytree(Path(package.__file__).parent, copy, ignore=shutil.ignore_patterns("*.pyc"))
    texts = {path: path.read_text(encoding="utf-8") for path in copy.rglob("*.py")}
    for old, new in edits:
        assert sum(text.count(old) for text in texts.values()) == 1, f"not there once: {old}"
        texts = {path: text.replace(old, new) for path, text in texts.items()}
    for path, text in texts.items():
        path.write_text(text.replace(package.__name__, name), encoding="utf-8")
    sys.path.insert(0, str(folder))
    try:
        return import_module(name)
    finally:
        sys.path.remove(str(folder))
