"""Commands that look something up: `status`, `log`, `rules` and `seats`."""

from pydantic import Field

from woundbook.campaign.recap import recap_parts
from woundbook.campaign.sight import Sight
from woundbook.core.errors import InvalidInput
from woundbook.core.registry import game_named
from woundbook.core.rulebook import typed_rule
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.values import Positive
from woundbook.core.words import complete, listing
from woundbook.lines.command import Command, json_document, json_list
from woundbook.lines.front_end import JSON, FrontEnd
from woundbook.lines.names import all_names, full_name
from woundbook.lines.replies import Cards, Document, Entries, Reply, RuleTexts, SeatTokens


class Status(Command):
    """Show everyone, what they can do, and what is due."""

    names: list[str] = Field(default=[], description="Only these, with their abilities in full.")
    as_json: bool = JSON

    short = ("names",)

    def reply(self, front: FrontEnd) -> Reply:
        sight = front.seat.sight()
        names = all_names(sight.named, self.names) or sight.named.names()
        if self.as_json:
            standing = sight.standing().model_dump(mode="json")
            chosen = {*names}
            shown = {name: each for name, each in standing["characters"].items() if name in chosen}
            return json_document(front, standing | {"characters": shown})
        cards = sight.cards(map(sight.named.find, names))
        waiting = front.seat.waiting()
        return Cards(cards, sight.table_view(), waiting, _in_brief(sight), bool(self.names))


def _in_brief(sight: Sight) -> str:
    if (fight := sight.fight()) is None:
        return ""
    turn = f" · Turn: {fight.turn}" if fight.turn else ""
    turn += f" ({actions})" if (actions := sight.actions_left()) else ""
    acted = f" · Acted: {listing(fight.acted)}" if fight.acted else ""
    return f"Round {fight.round}{turn}{acted}"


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

    def reply(self, front: FrontEnd) -> Reply:
        is_gm = front.is_gm()
        seat = front.campaign.screen() if self.players and is_gm else front.seat
        who = full_name(seat.sight().named, self.who) if self.who else None
        log = seat.iter_log(who=who, edits=self.all, last=self.last or front.most_entries)
        if self.as_json and self.markdown:
            raise InvalidInput("give --markdown or --json, not both")
        if self.all and (self.players or not is_gm):
            raise InvalidInput("--all is for the GM's log, as the players' shows no changes")
        if self.as_json:
            return json_list(front, (entry.model_dump(mode="json") for entry in log))
        if self.markdown:
            return Document(recap_parts(front.campaign.path.stem if is_gm else "Recap", log), ".md")
        return Entries(log)


class Rules(Command):
    """List a game's rules, or print some, with where each comes from."""

    game: str | None = Field(default=None, description="By default, the campaign's.")
    ids: list[str] = Field(default=[], description="As the log cites them.")

    short = ("game", "ids")
    example = "rules\nrules T1 T3"

    def reply(self, front: FrontEnd) -> Reply:
        ids = " ".join(self.ids).replace(",", " ").split()
        if self.game and not any(each.isdigit() for each in self.game):
            ruleset = game_named(self.game)
        else:
            ruleset, ids = _game_of_rules(front, (self.game or "").replace(",", " ").split(), ids)
        rules = [typed_rule(ruleset.rules, id) for id in ids] or list(ruleset.rules.values())
        return RuleTexts(ruleset, rules, listed=not ids)


def _game_of_rules(
    front: FrontEnd, first: list[str], ids: list[str]
) -> tuple[AnyRuleset, list[str]]:
    """The game that is meant when the line starts with a rule's id, or with nothing."""
    rulesets = front.rulesets()
    for ruleset in rulesets:
        if first and first[0].upper() in ruleset.rules:
            return ruleset, [*first, *ids]
    try:
        # A game's own name may hold a digit.
        return game_named(" ".join(first)), ids
    except InvalidInput:
        if len(rulesets) == 1:
            return rulesets[0], [*first, *ids]
        if first:
            raise
    raise InvalidInput(f"name a game: {', '.join(each.id for each in rulesets)}")


class Seats(Command):
    """Show the tokens of the GM, the shared screen and each player."""

    revoke: str | None = Field(
        default=None, description="Replace the token of a character, `screen` or `gm`."
    )
    as_json: bool = JSON

    gm_only = True

    def reply(self, front: FrontEnd) -> Reply:
        campaign = front.campaign
        if self.revoke:
            tokens = dict(SeatTokens(campaign.seats()).rows())
            campaign.revoke(tokens[complete("seat", self.revoke, tokens)])
        seats = campaign.seats()
        if self.as_json:
            return json_document(front, seats.model_dump(mode="json"))
        return SeatTokens(seats)
