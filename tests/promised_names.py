"""The names that the manual shows to programs. `python -m tests.promised_names` pins them."""

import inspect
import re
from importlib import import_module
from pathlib import Path

from tests.helpers import GAMES, ROOT
from tools.generate_docs import command_named
from woundbook.authoring import Action
from woundbook.core.fields import fields_of
from woundbook.core.registry import load_ruleset
from woundbook.lines.command import ALL_COMMANDS
from woundbook.lines.flags import flag
from woundbook.web import api, api_planning, api_preparing

PINNED = Path(__file__).with_suffix(".txt")
MODULES = ["woundbook", "woundbook.authoring", "woundbook.testing"]
FOR_DEVELOPERS = {"architecture.md", "performance.md"}


def pinned():
    """As pairs: a module, class, command or route, and one name in it."""
    lines = (line.split(": ") for line in PINNED.read_text(encoding="utf-8").splitlines())
    return {(owner, name) for owner, names in lines for name in names.split()}


def existing():
    return {*_python_names(), *_flags(), *_routes()}


def shown():
    """Those of the existing names that stand as code somewhere in the user's manual."""
    pages = [page for page in (ROOT / "docs").rglob("*.md") if page.name not in FOR_DEVELOPERS]
    text = "\n".join(page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *pages])
    words = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]*`", text, re.S))))
    return {
        (owner, name)
        for owner, name in existing()
        if not owner.startswith("woundbook") or {owner.split(".")[-1], name} <= words
    }


def _python_names():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            yield module.__name__, name
            yield from (
                (f"{module.__name__}.{name}", each) for each in _parts(getattr(module, name))
            )


def _parts(thing):
    """A function's arguments, or the members that our own classes give to a class."""
    if inspect.isfunction(thing):
        return inspect.signature(thing).parameters
    bases = [each for each in getattr(thing, "__mro__", ()) if "woundbook" in each.__module__]
    names = {name for base in bases for name in (*vars(base), *inspect.get_annotations(base))}
    return [name for name in names if not name.startswith(("_", "model_"))]


def _flags():
    commands = [(name, command_named(name)) for name in ALL_COMMANDS]
    for game in map(load_ruleset, GAMES):
        commands += [(f"{do} [{game.id}]", kind) for do, kind in game.action_types.items()]
        commands += [(f"add [{game.id}]", game.sheet), (f"options [{game.id}]", game.options)]
    for name, model in commands:
        fields = [field.name for field in fields_of(model) if field.name not in Action.model_fields]
        yield from ((f"$ {name}", each) for each in map(flag, fields))
        yield "$", name.split()[0]


def _routes():
    for route in (*api.router.routes, *api_preparing.router.routes, *api_planning.router.routes):
        yield from ((f"/api{route.path_format}", method) for method in route.methods)


if __name__ == "__main__":
    owners = {}
    for owner, name in sorted(shown()):
        owners.setdefault(owner, []).append(name)
    lines = [f"{owner}: {' '.join(names)}\n" for owner, names in owners.items()]
    PINNED.write_text("".join(lines), encoding="utf-8")
