"""Each target's chances: the rules' own, for the GM alone, and kept until they could differ."""

import pytest

import woundbook
from tests.helpers import HERO, ORK, do
from woundbook import Campaign, InvalidInput, WoundbookError
from woundbook.odds import caches, target_chances

GUN = {"do": "attack", "by": "Vex", "pool": 6, "damage": 12, "ed": 1}
MACE = {"do": "attack", "by": "Amy", "weapon": "8 I, melee, score 10"}
PERSON = {"endurance": 10, "willpower": 8}
GAMES = {
    "wrath-and-glory": (GUN, {"Vex": HERO, "Doc": HERO, "A": ORK, "B": ORK | {"defence": 4}}),
    "foresight": (MACE, {"Amy": PERSON, "Doc": PERSON, "A": PERSON, "B": PERSON | {"defence": 9}}),
}


def scenario(game):
    return {"ruleset": game, "characters": GAMES[game][1], "npcs": ["A", "B"]}


@pytest.fixture
def table(tmp_path):
    with Campaign.create_from(tmp_path / "x.woundbook", scenario("wrath-and-glory")) as campaign:
        yield campaign


@pytest.mark.parametrize("game", GAMES)
def test_they_are_the_odds_of_that_attack_on_each_foe(game, tmp_path):
    attack = GAMES[game][0]
    with Campaign.create_from(tmp_path / "x.woundbook", scenario(game)) as campaign:
        chances = campaign.target_chances(attack)
    assert list(chances) == ["A", "B"]
    assert chances["A"].hit > chances["B"].hit > 0
    for name, chance in chances.items():
        asked = scenario(game) | {"forecast": {"action": attack | {"who": name}}}
        odds = woundbook.forecast(asked).action
        after = odds.characters[name]
        assert chance.hit == pytest.approx(odds.chances["hit"])
        assert chance.harm == pytest.approx(after.meters[chance.unit].mean)
        assert chance.down == pytest.approx(after.outlook.dying + after.outlook.dead)


def test_foresights_chance_is_the_success_chance(tmp_path):
    with Campaign.create_from(tmp_path / "x.woundbook", scenario("foresight")) as campaign:
        assert campaign.target_chances(MACE)["A"].text.startswith("50% · ")
        assert campaign.target_chances(MACE | {"modifier": -2})["A"].hit == pytest.approx(0.3)


def test_only_a_change_to_those_involved_is_worked_out_again(table, monkeypatch):
    caches.clear()
    before, calculate, asked = table.target_chances(GUN), target_chances._calculated, []
    monkeypatch.setattr(
        target_chances,
        "_calculated",
        lambda *given: asked.append(given[1].who) or calculate(*given),
    )
    table.play(do("set", "Doc", wounds=1))
    assert table.target_chances(GUN) == before
    table.edit("B", {"resilience": 1})
    assert table.target_chances(GUN)["B"].harm > before["B"].harm
    assert asked == ["B"]


def test_copies_share_their_figure_unless_one_has_pinned_the_attacker(table):
    table.add("C", ORK | {"weapons": {"gun": "8 / Salvo 2, pool 5"}}, copies=2)
    first, second = list(table.target_chances(GUN).items())[-2:]
    assert first[1] is second[1]
    table.play(do("pin", "Vex", {"pool": "5 5 5 5", "wrath": 5}, by=first[0], weapon="gun"))
    table.play({"do": "resupply"})
    chances = table.target_chances(GUN)
    assert chances[first[0]].hit < chances[second[0]].hit == second[1].hit


def test_the_dead_and_attacks_that_are_refused_are_left_out(table):
    table.play(do("set", "A", dead=True))
    assert list(table.target_chances(GUN)) == ["B"]
    table.play(do("set", "Vex", dead=True))
    assert table.target_chances(GUN) == {}


def test_in_a_multi_attack_each_has_their_own_chance(table):
    alone = table.target_chances(GUN | {"modifier": 2})
    assert table.target_chances(GUN | {"who": "A"})["B"].hit == pytest.approx(alone["B"].hit)
    assert table.target_chances(GUN | {"who": "B"})["A"].hit == pytest.approx(alone["A"].hit)


def test_the_options_count(table):
    plain, aimed = (table.target_chances(GUN | more)["B"] for more in ({}, {"aim": True}))
    assert aimed.hit == table.target_chances(GUN | {"pool": 7})["B"].hit > plain.hit


def test_an_enemy_is_given_the_party(table):
    assert list(table.target_chances(GUN | {"by": "A"})) == ["Vex", "Doc"]


@pytest.mark.parametrize(
    "bad", [None, [], {}, {"do": "attack"}, GUN | {"by": "Nobody"}, GUN | {"who": "Nobody"},
            GUN | {"pool": "many"}, {"do": "hit", "by": "Vex", "damage": 3}],
)  # fmt: skip
def test_what_is_not_an_attack_is_bad_input(table, bad):
    with pytest.raises(InvalidInput):
        table.target_chances(bad)


def test_it_stops_when_cancelled(table):
    caches.clear()
    with pytest.raises(WoundbookError, match="cancelled"):
        table.target_chances(GUN, cancelled=lambda: True)
