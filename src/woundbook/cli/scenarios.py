"""Commands that need no campaign: `run`, `example` and `rules`."""

from pydantic import Field

from woundbook.cli.drawing import draw_cards, draw_entry
from woundbook.cli.shell import JSON, SEED, Command, Shell, game_named
from woundbook.core.report import card_of, table_view
from woundbook.core.rulebook import SOURCES, typed_rule
from woundbook.scenario.game import play_script, report_on
from woundbook.scenario.script import opened, read_script


class Run(Command):
    """Play a scenario file, and show the arithmetic."""

    file: str
    seed: int | None = SEED
    as_json: bool = JSON

    short = ("file",)
    example = "run fight.yaml --seed 1"

    def run(self, shell: Shell) -> None:
        console = shell.console
        with opened(self.file) as parts:
            table, log = play_script(read_script(parts), self.seed)
        if self.as_json:
            console.json(report_on(table, log).model_dump(mode="json"))
            return
        for entry in log:
            draw_entry(console, entry, numbered=True)
            console.say()
        cards = [card_of(table, who) for who in table.characters]
        draw_cards(console, cards, table_view(table))


class Example(Command):
    """Print a scenario to start from."""

    game: str

    short = ("game",)
    example = "example foresight > fight.yaml"

    def run(self, shell: Shell) -> None:
        shell.console.document(game_named(self.game).example.read_text(encoding="utf-8"))


class Rules(Command):
    """List a game's rules, or print some, with where each comes from."""

    game: str
    ids: list[str] = Field(default=[], description="Such as `W7`.")

    short = ("game", "ids")
    example = "rules wrath-and-glory W7"

    def run(self, shell: Shell) -> None:
        console, rules = shell.console, game_named(self.game).rules
        for rule in [typed_rule(rules, id) for id in self.ids]:
            console.say(f"{rule.id} {rule.title}", "strong")
            for source, text in rule.parts:
                console.say(f"{source.capitalize()} ({SOURCES[source]}):", "faint", "  ")
                console.say(text, indent="    ")
        for rule in () if self.ids else rules.values():
            sources = ", ".join(source for source, _ in rule.parts)
            console.say(f"{rule.title} ({sources})", indent=f"{rule.id:<5}")
