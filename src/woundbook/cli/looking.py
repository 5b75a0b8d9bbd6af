"""Commands that read the campaign: `status` and `log`."""

from pydantic import Field

from woundbook.campaign.recap import recap
from woundbook.cli.drawing import draw_cards, draw_entry, draw_waiting
from woundbook.cli.shell import JSON, Command, Shell
from woundbook.core.values import Positive
from woundbook.lines.names import all_names, full_name


class Status(Command):
    """Show everyone, what they can do, and what is due."""

    names: list[str] = Field(default=[], description="Only these.")
    as_json: bool = JSON

    short = ("names",)

    def run(self, shell: Shell) -> None:
        console, sight = shell.console, shell.campaign.sight()
        names = all_names(sight.named, self.names) or sight.named.names()
        if self.as_json:
            shown = {"table": True, "characters": set(names)}
            console.json(sight.standing().model_dump(mode="json", include=shown))  # type: ignore[arg-type]
            return
        if not names:
            console.say("Nobody is at the table. Try `add --help` or `import FILE`.")
        draw_cards(console, sight.cards(map(sight.named.find, names)), sight.table_view())
        draw_waiting(console, shell.campaign.waiting())


class Log(Command):
    """Show the actions in effect, oldest first, with their arithmetic."""

    who: str | None = Field(default=None, description="Only those that concern this character.")
    last: Positive | None = Field(default=None, description="Only the newest so many.")
    all: bool = Field(
        default=False, description="Also changes to the cast, sheets and house rules."
    )
    markdown: bool = Field(default=False, description="As Markdown, for a recap.")
    players: bool = Field(default=False, description="Only what the players may see.")
    as_json: bool = JSON

    short = ("who",)
    example = "log vex --last 5\nlog --markdown --players > recap.md"

    def run(self, shell: Shell) -> None:
        console, campaign = shell.console, shell.campaign
        seat = campaign.screen() if self.players else campaign
        who = full_name(seat.sight().named, self.who) if self.who else None
        log = seat.log(who=who, edits=self.all, last=self.last)
        if self.as_json:
            console.json([entry.model_dump(mode="json") for entry in log])
        elif self.markdown:
            console.document(recap(campaign.path.stem, log))
        else:
            for entry in log:
                draw_entry(console, entry, numbered=True)
            if not log:
                console.say("Nothing has happened yet.")
