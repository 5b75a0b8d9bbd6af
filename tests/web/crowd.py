"""A full table: six heroes and ten enemies, with long names and many conditions."""

from tests.helpers import do
from woundbook import Campaign
from woundbook.core.registry import load_ruleset

LONG_HERO = "Interrogator Maximiliana von Hohenstaufen-Drax"
LONG_ENEMY = "Thrice-Cursed Herald of the Ninth Drowned Choir"
CONDITIONS = ("bleeding", "prone", "hindered", "vulnerable", "blinded", "pinned")


def crowded(path, game):
    """In a game with turns, a hero and an enemy have acted, and it is the first hero's turn."""
    campaign = Campaign.create_from(path, load_ruleset(game).example)
    players = list(campaign.seats().players)
    npcs = [name for name in campaign.status().characters if name not in players]
    for name in (LONG_HERO, "Kael", "Nim"):
        campaign.add(name, campaign.sheet(players[0]))
    for name in (LONG_ENEMY, *(f"Raider {number}" for number in range(1, 10 - len(npcs)))):
        campaign.add(name, campaign.sheet(npcs[0]), npc=True)
    for name in (players[0], LONG_HERO, LONG_ENEMY):
        campaign.play(do("note", name, add="owes the ferryman a favour"))
        for condition in CONDITIONS if game == "wrath-and-glory" else ():
            campaign.play(do("condition", name, add=condition))
    campaign.play(
        do("set", "Raider 2", **({"level": 8} if game == "foresight" else {"dead": True}))
    )
    if campaign.ruleset.turns:
        campaign.start_fight(first="enemies")
        campaign.next_turn("Kael")
        campaign.next_turn(players[0])
    return campaign
