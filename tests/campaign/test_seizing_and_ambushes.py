"""Seizing the next turn, ambushes, and what a game does as a fight starts and ends (T5, W47)."""

import pytest

from tests.helpers import HERO, ORK, do
from woundbook import Campaign, Forbidden, InvalidInput, Refused
from woundbook.campaign.turns import may_seize
from woundbook.lines.dispatch import run_line

CAST = {"Vex": HERO, "Doc": HERO, "Kit": HERO, "Ork": ORK, "Nob": ORK}


@pytest.fixture
def table(tmp_path):
    scenario = {"ruleset": "wrath-and-glory", "characters": CAST}
    scenario["actions"] = [{"do": "glory", "change": 3}]
    with Campaign.create_from(tmp_path / "x.woundbook", scenario) as campaign:
        yield campaign


def turn(campaign):
    return campaign.status().fight.turn


def turns(campaign, number):
    return [(campaign.next_turn(), turn(campaign))[1] for _ in range(number)]


def test_the_party_seizes_for_glory_and_the_enemies_are_still_due(table):
    table.start_fight()
    table.next_turn("Kit", seize=True)
    assert (turn(table), table.status().table["glory"]) == ("Kit", 2)
    assert may_seize(table.sight().known) == []
    with pytest.raises(Refused, match="the enemies must have a turn"):
        table.next_turn("Doc", seize=True)
    assert turns(table, 1) == ["Ork"]
    run_line(table, "next --seize")
    assert (turn(table), table.status().table) == ("Nob", {"glory": 2, "ruin": 2})
    table.undo()
    assert (turn(table), table.status().table) == ("Ork", {"glory": 2, "ruin": 3})


def test_a_seizure_that_cannot_be_paid_for_changes_nothing(table):
    table.start_fight()
    assert list(map(table.sight().known.spell, may_seize(table.sight().known))) == ["Doc", "Kit"]
    table.play({"do": "glory", "change": -3})
    before = table.status()
    assert may_seize(table.sight().known) == []
    with pytest.raises(Refused, match="Glory"):
        table.next_turn("Doc", seize=True)
    assert table.status() == before


def test_nothing_is_paid_for_a_turn_that_is_not_seized(table):
    table.start_fight()
    with pytest.raises(Refused, match="only the party"):
        table.next_turn("Ork", seize=True)
    with pytest.raises(InvalidInput):
        table.next_turn("Doc", seize=True, instead=True)
    assert turns(table, 3) == ["Ork", "Doc", "Nob"]
    with pytest.raises(Refused, match="all of the enemies have acted"):
        table.next_turn(seize=True)
    table.next_turn()
    with pytest.raises(Refused, match="to the party anyway"):
        table.next_turn(seize=True)
    assert table.status().table == {"glory": 3, "ruin": 3}


def test_only_the_gm_seizes(table):
    table.start_fight()
    with pytest.raises(Forbidden):
        table.seat(table.seats().players["Vex"]).next_turn(seize=True)


def test_a_game_may_have_no_seizing(tmp_path):
    person = {"endurance": 10, "willpower": 8}
    scenario = {"ruleset": "foresight", "characters": dict.fromkeys("ABC", person), "npcs": ["C"]}
    with Campaign.create_from(tmp_path / "x.woundbook", scenario) as campaign:
        campaign.start_fight()
        with pytest.raises(Refused, match="cannot be seized"):
            campaign.next_turn(seize=True)


@pytest.mark.parametrize(
    ("side", "order"),
    [("party", ["Ork", "Nob", "Vex", "Ork"]), ("enemies", ["Vex", "Doc", "Kit", "Vex", "Ork"])],
)
def test_the_ambushed_have_no_turns_in_the_first_round(table, side, order):
    assert f"the {side} ambushed" in run_line(table, f"fight --ambushed {side}").outcome.summary
    assert [turn(table), *turns(table, len(order) - 1)] == order
    assert table.status().fight.round == 2


def test_an_ambush_holds_for_those_who_come_late_or_are_named(table):
    with pytest.raises(Refused, match="ambushed"):
        table.start_fight("Ork", ambushed="enemies")
    table.start_fight(ambushed="enemies")
    table.add("Grot", ORK)
    with pytest.raises(Refused, match="ambushed"):
        table.next_turn("Grot")
    assert turns(table, 3) == ["Doc", "Kit", "Vex"]


def test_an_ambush_needs_someone_to_spring_it(table):
    table.remove("Ork", "Nob")
    with pytest.raises(Refused, match="nobody to ambush the party"):
        table.start_fight(ambushed="party")


def test_fear_and_grants_end_with_the_fight(table):
    table.start_fight()
    table.play(do("fear", "Vex", dn=20))
    table.play(do("grant", "Doc", name="Blessed", effect="+1 dice"))
    during = table.status()
    assert (during.characters["Vex"].conditions, during.characters["Doc"].granted) == (
        ["fear"],
        ["Blessed"],
    )
    table.end_fight()
    after = table.status().characters
    assert (after["Vex"].conditions, after["Doc"].granted) == ([], [])
    table.undo()
    assert table.status() == during
