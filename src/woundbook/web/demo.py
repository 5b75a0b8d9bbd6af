"""A party in mid-fight, for trying the table."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.edits import Newcomer
from woundbook.campaign.file import SUFFIX
from woundbook.core.fight import side_of
from woundbook.core.registry import game_named


@contextmanager
def demo_campaign(game: str) -> Iterator[Campaign]:
    """The game's example, in a file that is removed afterwards."""
    example = game_named(game).example
    with (
        TemporaryDirectory() as folder,
        Campaign.create_from(Path(folder, f"demo{SUFFIX}"), example) as campaign,
    ):
        _start_fight(campaign)
        yield campaign


def _start_fight(campaign: Campaign) -> None:
    """Keep the example's enemies in the bestiary and as an encounter, and give someone the turn."""
    table = campaign.sight().known
    enemies = [each for who, each in table.characters.items() if side_of(table, who) == "enemies"]
    if enemies:
        campaign.add_to_bestiary([Newcomer(each.name, each.sheet) for each in enemies])
    if any(each.npc for each in enemies):
        campaign.save_encounter("The same again")
    if campaign.ruleset.turns:
        campaign.start_fight()
