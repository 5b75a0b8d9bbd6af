import pytest

from woundbook import Campaign
from woundbook.campaign.demo import prepare_demo
from woundbook.core.registry import load_ruleset


@pytest.mark.parametrize("game", ["wrath-and-glory", "foresight", "mannerism"])
def test_the_demo_has_encounters_that_start_and_creatures_that_can_attack(game, tmp_path):
    ruleset = load_ruleset(game)
    with Campaign.create_from(tmp_path / "demo.woundbook", ruleset.example) as campaign:
        prepare_demo(campaign)
        assert bool(campaign.status().fight) == bool(ruleset.turns)
        assert len(campaign.encounters()) >= 3
        for encounter in campaign.encounters():
            assert campaign.start_encounter(encounter.name)
        for creature in campaign.bestiary():
            attacks = ruleset.attacks(ruleset.sheet.parse(creature.sheet))
            assert bool(attacks) == bool(ruleset.turns), creature.name
