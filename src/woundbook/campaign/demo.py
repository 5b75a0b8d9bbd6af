"""Setting a game's example up for a newcomer: a bestiary, encounters and a fight in progress."""

from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.campaign import Campaign
from woundbook.campaign.members import Member
from woundbook.scenario.documents import read_document


def prepare_demo(campaign: Campaign) -> None:
    """For a campaign made from its game's example.

    A `demo.yaml` beside the example may add `heroes` and a `bestiary` (sheets, by name), and
    `encounters` and `reinforcements` (numbers of creatures, by name).
    """
    path, table = campaign.ruleset.folder / "demo.yaml", campaign.sight().known
    extras = read_document(path) if path.is_file() else {}
    creatures = {
        each.name: each.sheet for each in table.characters.values() if each.side == "enemies"
    } | extras.get("bestiary", {})
    if creatures:
        campaign.add_to_bestiary([Newcomer(name, sheet) for name, sheet in creatures.items()])
    if any(each.npc for each in table.characters.values()):
        campaign.save_encounter("The same again")
    for title, numbers in extras.get("encounters", {}).items():
        members = [Member(name, creatures[name], copies) for name, copies in numbers.items()]
        campaign.save_encounter(title, members)
    for name, sheet in extras.get("heroes", {}).items():
        campaign.add(name, sheet)
    for name, copies in extras.get("reinforcements", {}).items():
        campaign.spawn(name, copies=copies)
    if campaign.ruleset.turns:
        campaign.start_fight()
