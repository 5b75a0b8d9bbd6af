import pytest

from woundbook import Campaign, InvalidInput, Member, WoundbookError
from woundbook.campaign.balancing import Matchup
from woundbook.core.table import TABLE
from woundbook.odds.budget import Budget
from woundbook.odds.difficulty import RUNS, difficulty_of, find_number
from woundbook.odds.progress import stoppable
from woundbook.odds.reply import FightOdds
from woundbook.rulesets.wrath_and_glory.resources import limits_at

HERO = {"tier": 2, "toughness": 4, "willpower": 3, "initiative": 3}
HERO |= {"weapons": {"gun": "9 +1ED, pool 6"}}
THUG = {"kind": "threat", "resilience": 6, "max_wounds": 4, "max_shock": 2, "defence": 2}
THUG |= {"weapons": {"axe": "8 +1ED, pool 5", "spoon": "1, pool 1"}}


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "a.woundbook", "wrath-and-glory") as campaign:
        campaign.add("Vex", HERO)
        yield campaign


def odds(wins, undecided=0.0):
    rest = {"anyone_down": 0, "anyone_dead": 0, "mean_rounds": 1, "characters": {}}
    return FightOdds(party_wins=wins, enemies_win=1 - wins - undecided, undecided=undecided, **rest)


def test_each_chance_has_one_difficulty():
    chances = (1, 0.95, 0.94, 0.7, 0.69, 0.3, 0.29)
    names = ["easy", "easy", "fair", "fair", "deadly", "deadly", "hopeless"]
    assert [difficulty_of(odds(each)) for each in chances] == names
    assert difficulty_of(odds(0, undecided=1)) == "stalemate"


@pytest.mark.parametrize(
    ("wins", "difficulty", "number", "nearest"),
    [
        ([1, 1, 0.98, 0.9, 0.83, 0.6, 0.45, 0.1], "easy", 3, [3, 4]),
        ([1, 1, 0.98, 0.9, 0.83, 0.6, 0.45, 0.1], "fair", 5, [4, 5]),
        ([1, 1, 0.98, 0.9, 0.83, 0.6, 0.45, 0.1], "deadly", 7, [6, 7]),
        ([0.99, 0.4, 0], "fair", None, [1, 2]),
        ([0.2, 0.1], "deadly", None, [1]),
        ([1] * 5, "deadly", None, [5]),
        ([1] * 5, "easy", 5, [5]),
        ([0.8], "fair", 1, [1]),
    ],
)
def test_the_search_finds_the_number_or_those_on_either_side(wins, difficulty, number, nearest):
    def odds_with(numbers, _runs, _progress):
        return [odds(wins[each - 1]) for each in numbers]

    found = find_number(odds_with, difficulty, len(wins), lambda _done: None)
    assert (found.number, list(found.nearest)) == (number, nearest)


def test_the_odds_are_those_of_the_encounter_once_it_has_started(campaign):
    members = [Member("Thug", THUG, 2), Member("Cook", THUG, weapon="spoon")]
    before = Matchup(campaign, members, {"first": "enemies"}).odds(300)
    campaign.save_encounter("Bar", members)
    campaign.start_encounter("Bar")
    assert campaign.forecast({"fight": {"runs": 300, "first": "enemies"}}).fight == before


def test_a_matchup_opens_with_its_first_side(campaign):
    forecast = Matchup(campaign, [Member("Thug", THUG)], {"first": "enemies"}).forecast(40)
    assert any("opens with the enemies" in line for line in forecast.assumptions)


def test_the_dead_and_other_enemies_sit_out_and_wounds_count_unless_rested(campaign):
    # Each hero brings Ruin, so the enemies are told not to spend it.
    matchup = Matchup(
        campaign, [Member("Thug", THUG, 2)], {"enemies": {"choices": {"reroll": "no"}}}
    )
    unhurt = matchup.odds(300)
    campaign.add("Old foe", THUG, npc=True)
    campaign.add("Late", HERO)
    campaign.play({"do": "set", "who": "Late", "dead": True})
    assert matchup.odds(300) == unhurt
    campaign.play({"do": "set", "who": "Vex", "wounds": 7})
    assert matchup.odds(300).party_wins < unhurt.party_wins
    assert matchup._replace(rested=True).odds(300) == unhurt


@pytest.mark.parametrize("rested", [False, True])
def test_the_odds_have_the_tables_ruin_and_its_limit_which_counts_the_dead(rested, campaign):
    campaign.add("Late", HERO)
    campaign.play({"do": "set", "who": "Late", "dead": True})
    campaign.play({"do": "ruin", "change": 3 - campaign.status().table["ruin"]})
    table = Matchup(campaign, [Member("Thug", THUG)], rested=rested).table()
    assert (table.states[TABLE].ruin, limits_at(table).ruin) == (3, 4)


def test_a_mob_is_fitted_by_its_size_and_the_fit_agrees_with_the_odds(campaign):
    matchup = Matchup(campaign, [Member("Rats", THUG | {"mob": 3, "max_wounds": 1})])
    found = matchup.fit(0, "deadly")
    fitted = matchup.with_number(0, found.number)
    assert (fitted.members[0].copies, fitted.members[0].sheet["mob"]) == (1, found.number)
    assert fitted.odds(RUNS) == found.nearest[found.number]
    assert 0.3 <= fitted.odds(RUNS).party_wins < 0.7


def test_bad_questions_are_refused_and_work_can_be_cancelled(campaign):
    matchup = Matchup(campaign, [Member("Thug", THUG)])
    with pytest.raises(InvalidInput, match="nobody in the encounter"):
        Matchup(campaign, []).odds()
    with pytest.raises(InvalidInput, match="no line 1"):
        matchup.fit(1, "fair")
    with pytest.raises(InvalidInput, match="difficulty"):
        matchup.fit(0, "spicy")
    with pytest.raises(WoundbookError, match="cancelled"):
        matchup._replace(progress=stoppable(None, Budget(cancelled=lambda: True))).fit(0, "fair")


def test_a_rename_is_one_undo_and_never_replaces_another(campaign):
    for name in ("Bar", "Dock"):
        campaign.save_encounter(name, [Member("Thug", THUG)])
    with pytest.raises(InvalidInput, match="already an encounter"):
        campaign.rename_encounter("Bar", "DOCK")
    campaign.rename_encounter("bar", "BAR")
    campaign.rename_encounter("bar", "Inn")
    assert [each.name for each in campaign.encounters()] == ["Dock", "Inn"]
    campaign.undo()
    assert [each.name for each in campaign.encounters()] == ["BAR", "Dock"]


def test_an_ally_in_an_encounter_fights_for_the_party_and_cannot_be_fitted(campaign):
    matchup = Matchup(campaign, [Member("Guide", THUG, side="party"), Member("Thug", THUG)])
    assert matchup.odds(5).party == ("Vex", "Guide")
    with pytest.raises(InvalidInput, match="Guide is not an enemy"):
        matchup.fit(0, "fair")
