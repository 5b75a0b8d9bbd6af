"""`woundbook correct`."""

from pydantic import Field

from woundbook.cli.console import Console
from woundbook.cli.shell import Command, Shell
from woundbook.core.errors import InvalidInput
from woundbook.core.words import complete, fold_name, short_listing
from woundbook.importers.abilities import SharedAbility
from woundbook.importers.corrections import abilities_in, correct


class Correct(Command):
    """Show how an ability's text was read, or give its effect once for all who share it."""

    ability: str = Field(description="Its name, or the start of that.")
    effect: str | None = Field(default=None, description="What it does, or `none`.")
    partial: bool = Field(default=False, description="The effect is only a part of its text.")
    text: int | None = Field(default=None, ge=1, description="Which, if the name has several.")
    all: bool = Field(default=False, description="For every text under that name.")

    short = ("ability", "effect")
    example = 'correct headlong\ncorrect headlong "+2 damage, melee, when charge"'

    def writes(self) -> bool:
        return self.effect is not None

    def run(self, shell: Shell) -> None:
        abilities = abilities_in(shell.campaign)
        if not abilities:
            raise InvalidInput("Nobody has an ability with a text. `import` brings those in.")
        names = {fold_name(each.reading.name): each.reading.name for each in abilities}
        name = complete("ability", self.ability, names.values())
        found = [each for each in abilities if fold_name(each.reading.name) == fold_name(name)]
        is_chosen = self.all or (self.text <= len(found) if self.text else len(found) == 1)
        if self.effect is None or not is_chosen:
            _show(shell.console, found)
        if self.effect is None:
            return
        if not is_chosen:
            choice = f"--text with a number from 1 to {len(found)}, or --all"
            raise InvalidInput(f"Nothing has changed. Say which text of {name}: give {choice}.")
        effect = "" if fold_name(self.effect) == "none" else self.effect
        chosen = [found[self.text - 1]] if self.text and not self.all else found
        readings = [each.reading._replace(effect=effect, partial=self.partial) for each in chosen]
        shell.console.say(correct(shell.campaign, readings))


def _show(console: Console, found: list[SharedAbility]) -> None:
    for number, (reading, holders) in enumerate(found, 1):
        whose = short_listing(list(dict.fromkeys(holders)), most=5, shown=3)
        console.say(f"{number}. {reading.name}, of {whose}", "strong", hang="    ")
        console.say(reading.text, indent="  ", hang="  ")
        told = ": ".join(filter(None, [reading.standing, reading.effect]))
        console.say(told, indent="  ", hang="    ")
