"""All that programs may rely on, a name to a line. `python -m tests.surface` pins the new ones."""

import dis
import inspect
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import get_args

from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel

from tests.helpers import GAMES
from woundbook.authoring import Action
from woundbook.cli.dispatch import command_named
from woundbook.cli.shell import CampaignFlag
from woundbook.core.fields import fields_of
from woundbook.core.registry import load_ruleset
from woundbook.lines.actions import AnswerFlag
from woundbook.lines.command import ALL_COMMANDS
from woundbook.lines.flags import flag
from woundbook.lines.front_end import ActionFlags
from woundbook.web import api

PINNED = Path(__file__).with_name("public_surface.txt")
MODULES = ["woundbook", "woundbook.authoring", "woundbook.testing"]
MODULES += [f"woundbook.rulesets.{game.replace('-', '_')}" for game in GAMES]

# Members of public classes that serve Woundbook's own layers. The manual names none of them.
INTERNAL = {
    "action_type", "as_one_undo", "details", "empty", "grid", "joined_by", "keep_notes", "numbered",
    "of", "only", "perform", "read_action", "seating", "sight", "spell",
}  # fmt: skip
# Programs are given these, and never make one.
HANDED_OUT = {"Play", "Seat", "Table"}


def surface():
    return {*python_names(), *command_flags(), *routes()}


def pinned(path=PINNED):
    return set(path.read_text(encoding="utf-8").splitlines())


def python_names():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            thing = getattr(module, name)
            yield from (f"{module.__name__}.{name}{each}" for each in ("", *members(thing)))


def members(thing):
    if inspect.isfunction(thing):
        yield from signature(thing)
    elif inspect.ismodule(thing):
        yield from (f".{name}" for name in vars(thing) if name.isupper())
    elif inspect.isclass(thing):
        yield from fields(thing)
        if is_ours(thing.__init__) and thing.__name__ not in HANDED_OUT:
            yield from signature(thing.__init__)
        for name in attributes(thing):
            member = inspect.getattr_static(thing, name, None)
            if inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
                # A game's actions have the methods of `Action`; any others are its own business.
                if thing is Action or not issubclass(thing, Action):
                    yield from (f".{name}{each}" for each in ("", *signature(getattr(thing, name))))
            elif isinstance(member, property | cached_property):
                getter = member.fget if isinstance(member, property) else member.func
                yield from (f".{name}{each}" for each in ("", *returned(getter)))
            elif not inspect.ismethod(member):
                yield f".{name}"


def attributes(kind):
    """What a class and its bases declare or define, and what their constructors set."""
    names = set()
    for base in filter(is_ours, kind.__mro__):
        names |= {*vars(base), *vars(base).get("__annotations__", ())}
        if inspect.isfunction(init := vars(base).get("__init__")):
            names |= {op.argval for op in dis.get_instructions(init) if op.opname == "STORE_ATTR"}
    return {name for name in names - INTERNAL if not name.startswith(("_", "model_"))}


def signature(function):
    """A line for each argument, with its place if it has one, so a new one is only a new line."""
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name != "self":
            place_or_keyword = "keyword" if each.kind is each.KEYWORD_ONLY else place
            yield f"({place_or_keyword}: {each.name}{'' if each.default is each.empty else '='})"
    yield from (f"(){each}" for each in returned(function))


def returned(function):
    return nested(inspect.signature(function).return_annotation)


def fields(kind, outer=()):
    """Its fields, and theirs. They are named by their path, as their classes may be renamed."""
    if not issubclass(kind, BaseModel):
        yield from (f".{name}" for name in getattr(kind, "__match_args__", ()))
        return
    for name, field in kind.model_fields.items():
        yield from (f".{name}{each}" for each in ("", *nested(field.annotation, (*outer, kind))))


def nested(annotation, outer=()):
    """The fields and properties of the models in a type, unless they are exported themselves."""
    for part in get_args(annotation):
        yield from nested(part, outer)
    is_model = inspect.isclass(annotation) and issubclass(annotation, BaseModel)
    if is_model and annotation not in outer and not is_exported(annotation):
        yield from fields(annotation, outer)
        for name in attributes(annotation):
            if isinstance(inspect.getattr_static(annotation, name, None), property):
                yield f".{name}"


def is_ours(thing):
    return (getattr(thing, "__module__", None) or "").startswith("woundbook")


def is_exported(kind):
    return any(getattr(import_module(name), kind.__name__, None) is kind for name in MODULES)


def command_flags():
    commands = [(name, command_named(name)) for name in ALL_COMMANDS]
    commands += [("ACTION", ActionFlags), ("ACTION", AnswerFlag), ("COMMAND", CampaignFlag)]
    for game in map(load_ruleset, GAMES):
        commands += [(f"{do} [{game.id}]", kind) for do, kind in game.action_types.items()]
        commands += [(f"add [{game.id}]", game.sheet), (f"options [{game.id}]", game.options)]
    for name, model in commands:
        aliases = [*getattr(model, "flags", ()), *getattr(model, "headers", ())]
        flags = [*(field.name for field in fields_of(model)), *aliases]
        yield from (f"$ woundbook {name} {each}".strip() for each in ("", *map(flag, flags)))


def routes():
    document = get_openapi(title="Woundbook", version="1", routes=api.router.routes)
    schemas = document["components"]["schemas"]
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            parts = [f"{each['in']} {each['name']}" for each in route.get("parameters", ())]
            parts += [f"body {each}" for each in json_fields(route.get("requestBody"), schemas)]
            for code, reply in route["responses"].items():
                parts += [f"{code} {each}" for each in ("", *json_fields(reply, schemas))]
            yield from (f"{method.upper()} /api{path} {each}".strip() for each in ("", *parts))


def json_fields(schema, schemas, outer=()):
    """The path of each property, however deep, in part of an OpenAPI document."""
    if isinstance(schema, list):
        for each in schema:
            yield from json_fields(each, schemas, outer)
    for key, part in schema.items() if isinstance(schema, dict) else ():
        if key == "$ref" and part not in outer:
            yield from json_fields(schemas.get(part.split("/")[-1]), schemas, (*outer, part))
        elif key == "properties":
            for name, inner in part.items():
                yield from (f".{name}{each}" for each in ("", *json_fields(inner, schemas, outer)))
        else:
            yield from json_fields(part, schemas, outer)


if __name__ == "__main__":
    new = surface() - pinned()
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | new)), encoding="utf-8")
    print(*sorted(new), f"{len(new)} added to {PINNED.name}", sep="\n")
