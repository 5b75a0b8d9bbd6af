"""Help, made from the same models that read the commands. So is the manual's page on them."""

from collections.abc import Iterator, Sequence
from inspect import getdoc

from woundbook.campaign.allowed import why_not
from woundbook.core.actions import Action, Typed
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import Field, as_text, fields_of
from woundbook.core.model import Model
from woundbook.core.registry import ruleset_ids
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import fold, hyphenated, listing, unknown
from woundbook.lines.actions import AnswerFlag
from woundbook.lines.command import (
    ALL_COMMANDS,
    COMMANDS,
    FILE_COMMANDS,
    Command,
    command_named,
    game_flags,
)
from woundbook.lines.flags import flag
from woundbook.lines.front_end import ActionFlags, FrontEnd
from woundbook.lines.in_a_fight import name_in_turn, option_words
from woundbook.lines.odds import OddsLine
from woundbook.lines.replies import Page, Reply, Section, UsesFiles

_VALUES = {"flag": "", "number": "N", "character": "NAME", "characters": "NAMES"}
_HEADINGS = {
    "changes": "The cast and the history",
    **dict.fromkeys(("bestiary", "encounters", "tactics", "fights"), "Fights"),
}


def summary(kind: type[Typed]) -> str:
    return " ".join((getdoc(kind) or "").split())


def _leading(kind: type[Typed]) -> list[Field]:
    fields = {field.name: field for field in fields_of(kind)}
    who = ["who"] if issubclass(kind, Action) and "who" in fields else []
    return [fields[name] for name in (*who, *kind.short)]


def usage(kind: type[Typed], name: str = "") -> str:
    words = [hyphenated(name or kind.do)]
    for field in _leading(kind):
        word = field.name.upper() + "..." * (field.kind in ("list", "characters"))
        words.append(word if field.required else f"[{word}]")
    return " ".join(words)


def flags_of(model: type[Model]) -> Iterator[tuple[str, str]]:
    """Each flag as it is typed, and what it does."""
    leading = _leading(model) if issubclass(model, Typed) else []
    aliases = getattr(model, "flags", {})
    for field in fields_of(model):
        if field in leading and not field.help:
            continue
        name = f"no_{field.name}" if field.default is True else field.name
        names = [flag(name), *(flag(other) for other in aliases if aliases[other] == field.name)]
        shown = field.kind != "flag" and field.default
        notes = [
            field.help,
            f"One of {listing(field.choices, 'or')}." if field.choices else "",
            "Required." if field.required and field not in leading else "",
            f"By default {as_text(field.default)}." if shown else "",
        ]
        value = _VALUES.get(field.kind, "TEXT")
        spelling = f"{', '.join(names)} {value}".strip()
        if field in leading and not issubclass(model, Action):
            spelling = field.name.upper()
        yield spelling, " ".join(filter(None, notes))


def command_model(front: FrontEnd, name: str) -> type[Typed] | None:
    """What reads this command's words here. None if it is no command, or not one of this seat's."""
    if name in COMMANDS:
        command = command_named(name)
        return command if front.is_gm() or not command.gm_only else None
    return front.own_command(name) or (OddsLine if name == "odds" else None)


def offered_actions(front: FrontEnd) -> list[type[Action]]:
    """The campaign's actions that this seat may take now."""
    sight = front.seat.sight()
    return [kind for kind in sight.ruleset.action_types.values() if not why_not(sight, kind, {})]


class Help(Command):
    """List the commands and this campaign's actions, or explain one."""

    command: str | None = None

    short = ("command",)

    def reply(self, front: FrontEnd) -> Reply:
        if not self.command:
            return _overview(front)
        name, rulesets = fold(self.command), front.rulesets()
        # As in `help encounter save`; but `help new session` is about an action.
        if not any(name in each.action_types for each in rulesets if "_" in name):
            name = fold(self.command.partition(" ")[0])
        if kind := command_model(front, name):
            return _command_page(front, name, kind)
        if name in FILE_COMMANDS:
            return Page(name, about=UsesFiles(name, ()).message)
        if games := [each for each in rulesets if name in each.action_types]:
            return _action_page(front, name, games)
        if name in COMMANDS:
            return Page(name, about="Only the GM may use it.")
        actions = [do for each in rulesets for do in each.action_types]
        raise InvalidInput(unknown("command", self.command, [*ALL_COMMANDS, *actions]))


def _overview(front: FrontEnd) -> Page:
    groups: dict[str, list[tuple[str, str]]] = {}
    has_turns = not front.has_campaign() or front.seat.ruleset.turns is not None
    for name in ALL_COMMANDS:
        if (kind := command_model(front, name)) and (has_turns or COMMANDS.get(name) != "fights"):
            heading = _HEADINGS.get(COMMANDS.get(name, ""), "Commands")
            groups.setdefault(heading, []).append((name, summary(kind)))
    sections = [Section(heading, rows) for heading, rows in groups.items()]
    if front.has_campaign():
        rows = [
            (each.example.partition("\n")[0] or usage(each), summary(each))
            for each in offered_actions(front)
        ]
        sections.insert(0, Section(f"{front.seat.ruleset.title} actions, by example", rows))
    else:
        games = f"Games: {', '.join(ruleset_ids())}. A campaign adds its game's actions."
        sections.append(Section(note=games))
    more = f"`{front.program}help COMMAND` says more. A unique start of a name will do."
    general = [row for model in front.general_flags for row in flags_of(model)]
    about = "Wounds, dying and recovery for tabletop role-playing games."
    return Page("Woundbook", [*sections, Section(rows=general, note=more)], about)


def _command_page(front: FrontEnd, name: str, kind: type[Typed]) -> Page:
    sections = _flags_and_examples(front, kind)
    for each in front.rulesets():
        rows = [row for model in game_flags(kind, each) for row in flags_of(model)]
        sections += [Section(f"For {each.title}", rows)] if rows else []
    return Page(front.program + usage(kind, name), sections, summary(kind))


def _action_page(front: FrontEnd, name: str, games: Sequence[AnyRuleset]) -> Page:
    sections: list[Section] = []
    for game in games:
        kind = game.action_types[name]
        if len(games) > 1:
            sections.append(Section(f"{game.title}: {usage(kind)}", note=summary(kind)))
        sections += _flags_and_examples(front, kind)
        sections += _options_now(front, kind)
        if game.asks:
            sections.append(Section(note=f"The questions of {game.title}: {', '.join(game.asks)}."))
    models: Sequence[type[Model]] = (AnswerFlag, ActionFlags, *front.general_flags)
    sections.append(Section("For any action", [row for each in models for row in flags_of(each)]))
    if len(games) > 1:
        return Page(front.program + hyphenated(name), sections)
    return Page(front.program + usage(kind), sections, summary(kind))


def _options_now(front: FrontEnd, kind: type[Action]) -> Iterator[Section]:
    """In a fight: the words that may follow the target, for each attack of whoever has the turn."""
    table = front.seat.sight().known if front.has_campaign() else None
    if not (table and (by := name_in_turn(table))):
        return
    for name, attack in table.attacks(table.find(by)).items():
        if attack["do"] == kind.do and (words := option_words(table, kind, {**attack, "by": by})):
            yield Section(f"Now, for {by} with {name}", list(words.items()))


def _flags_and_examples(front: FrontEnd, kind: type[Typed]) -> list[Section]:
    # Only a terminal can send what is printed to a file.
    lines = [line for line in kind.example.splitlines() if front.program or " > " not in line]
    examples = [(front.program + line, "") for line in lines]
    sections = Section("Flags", list(flags_of(kind))), Section("Examples", examples)
    return [section for section in sections if section.rows]
