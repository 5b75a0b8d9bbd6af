"""Commands that need no campaign: `run` and `example`."""

from woundbook.cli.drawing import draw_cards, draw_entry
from woundbook.cli.shell import Command, Shell
from woundbook.core.registry import game_named
from woundbook.core.report import card_of, table_view
from woundbook.lines.front_end import JSON, SEED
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
        shell.console.document([game_named(self.game).example.read_text(encoding="utf-8")])
