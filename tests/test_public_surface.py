"""All that programs may rely on. `public_surface.txt` may gain a line, but never lose one."""

import inspect
from importlib import import_module
from pathlib import Path

from pydantic import BaseModel

from tests.helpers import GAMES
from woundbook.cli.dispatch import COMMANDS, command_named
from woundbook.core.fields import fields_of
from woundbook.lines.flags import flag
from woundbook.lines.front_end import Playing
from woundbook.web import api

PINNED = Path(__file__).with_name("public_surface.txt")
MODULES = ["woundbook", "woundbook.authoring", "woundbook.testing"]
MODULES += [f"woundbook.rulesets.{game.replace('-', '_')}" for game in GAMES]

# Methods of public classes that serve Woundbook's own layers. The manual names none of them.
INTERNAL = {
    "action_type", "details", "empty", "grid", "joined_by", "keep_notes", "model_post_init",
    "numbered", "of", "only", "perform", "read_action", "seating", "sight", "spell",
}  # fmt: skip


def arguments(function):
    """A line for each, with its place if it has one, so that a new argument is only a new line."""
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name != "self":
            place_or_keyword = "keyword" if each.kind is each.KEYWORD_ONLY else place
            yield f"({place_or_keyword}: {each.name}{'' if each.default is each.empty else '='})"


def members(thing):
    if inspect.isfunction(thing):
        yield from arguments(thing)
    elif inspect.isclass(thing):
        fields = (
            thing.model_fields
            if issubclass(thing, BaseModel)
            else getattr(thing, "__match_args__", ())
        )
        yield from (f".{name}" for name in fields)
        for name, member in vars(thing).items():
            is_method = inspect.isfunction(member) or isinstance(member, classmethod)
            is_action = hasattr(thing, "do") and thing.__name__ != "Action"
            if is_method and not is_action and name[0] != "_" and name not in INTERNAL:
                yield from (f".{name}{each}" for each in ("", *arguments(getattr(thing, name))))


def surface():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            yield from (
                f"{module.__name__}.{name}{each}" for each in ("", *members(getattr(module, name)))
            )
    commands = {name: command_named(name) for name in COMMANDS} | {"ACTION": Playing}
    for name, model in commands.items():
        flags = [*(field.name for field in fields_of(model)), *getattr(model, "flags", ())]
        yield from (f"$ woundbook {name} {each}".strip() for each in ("", *map(flag, flags)))
    yield from (
        f"{method} /api{route.path}" for route in api.router.routes for method in route.methods
    )


def test_the_public_surface_changes_only_on_purpose():
    pinned, now = set(PINNED.read_text(encoding="utf-8").splitlines()), set(surface())
    assert sorted(pinned - now) == [], "programs rely on these"
    assert sorted(now - pinned) == [], f"to promise these for good, add them to {PINNED.name}"
