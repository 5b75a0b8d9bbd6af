"""Options, abilities and what is due, in a campaign's fight and in the odds."""

from pathlib import Path

import pytest
from pydantic import Field

import woundbook
from tests.helpers import do
from tests.rules.tables import table_after
from tests.rules.wrath_and_glory.table import ADA, BRUTE, attack, condition, skirmish
from woundbook.core.table import view_of
from woundbook.rulesets.wrath_and_glory import RULESET, Attack, Sheet
from woundbook.rulesets.wrath_and_glory.abilities.ability import Abilities
from woundbook.testing import check_ruleset

BURST = attack("gun", answers={"pool": "1 1 1 1", "wrath": 2}, full_auto=True)
CAST = skirmish(
    Ada={"abilities": {"Opener": "+2 dice, first round", "Trump": "+1 ED, once a fight, ranged"}},
    Brute={
        "abilities": {
            "Howl": "battlecry: fear 9",
            "Burst": "on death: blast 2 Mortal",
            "Hide": "+1 defence, +1 resilience",
            "Malice": "+1 dice, +1 damage, -1 DN, reroll failures, trait Tearing",
            "Gloom": "-1 dice, aura foes",
        }
    },
)


@pytest.fixture
def fight(tmp_path):
    scenario = CAST.scenario() | {"npcs": ["Brute", "Grots"]}
    with woundbook.Campaign.create_from(tmp_path / "fight.woundbook", scenario) as campaign:
        campaign.play(do("start_fight"))
        yield campaign


def told(campaign, action):
    campaign.play(action)
    return " ".join(step.text for step in list(campaign.log())[-1].steps)


def labels(weapon, *before, scene=CAST, **given):
    form = Attack.form_for(table_after(scene, *before), {"by": "Ada", "weapon": weapon, **given})
    return [each.label for each in form.toggles]


def test_the_toggles_are_those_that_can_work_now():
    assert labels("blade") == ["Charge", "All-out", "Surprise"]
    assert labels("blade", scene=skirmish(Ada={"initiative": 2})) == ["Charge", "Surprise"]
    ranges = ["Short", "Medium", "Long"]
    assert labels("gun") == ["Aim", *ranges, "Full auto", "Spray", "Surprise", "Trump"]
    assert "Spray" not in labels("gun", full_auto=True)
    assert labels("pistol", engaged=True) == ["Engaged", "Surprise", "Trump"]
    assert labels("gun", condition("Ada", "exhausted")) == [*ranges, "Surprise", "Trump"]
    assert "Trump" not in labels("gun", attack("gun", using="Trump"))
    assert labels("gun", BURST, BURST, scene=skirmish()) == []


def test_glory_is_offered_only_while_there_is_some():
    def counters(*before):
        return Attack.form_for(table_after(CAST, *before), {"by": "Ada", "weapon": "gun"}).counters

    assert "glory_dice" not in counters()
    assert {"bonus", "modifier", "glory_dice"} <= {*counters(do("glory", change=1))}


def test_a_row_shows_cover_an_empty_weapon_and_ammo():
    seated = table_after(skirmish(), BURST, condition("Ada", "cover", 2))
    assert view_of(seated, seated.find("Ada")).tags == ("In cover 2", "gun empty", "Ammo 1")


def test_a_card_and_the_odds_say_what_is_left_to_the_gm():
    abilities = {
        "A": "+1 dice",
        "B": {"effect": "+1 ED", "text": "And more.", "partial": True},
        "C": {"text": "Flies."},
    }
    scene = skirmish(
        Ada={"abilities": abilities, "weapons": {"ray": "9 / Gauss, pool 2", "rod": 9}}
    )
    seated = table_after(scene)
    standings = [each.standing for each in view_of(seated, seated.find("Ada")).features]
    assert standings == ["applied", "partly applied", "left to the GM"]
    ignored = RULESET.ignored(Sheet.parse(scene.characters["Ada"]), seated.options)
    assert ignored == ["B (in part)", "C", "ray: Gauss", "rod"]


def test_w57_the_first_round_ends_and_once_a_fight_comes_again(fight):
    trump = attack("gun", "Grots", {"wrath": 2, "pool": "0 icons"}, using="Trump")
    assert "Opener" in told(fight, trump)
    for _ in range(3):
        fight.play(do("next_turn"))
    assert "Opener" not in told(fight, attack("blade", "Grots"))
    with pytest.raises(woundbook.Refused, match="already used Trump"):
        fight.play(trump)
    fight.play(do("end_fight"))
    fight.play(do("start_fight"))
    assert "Trump" in told(fight, trump | {"answers": {"wrath": 4, "pool": "4 icons"}})


def test_w55_what_is_due_is_due_once(fight):
    assert fight.due() == []
    fight.play(do("next_turn"))
    (howl,) = fight.due()
    fight.play(howl.action)
    fight.play(do("set", "Brute", dead=True))
    (burst,) = fight.due()
    assert (howl.label, burst.label, burst.needs_target) == ("Brute: Howl", "Brute: Burst", True)
    fight.play(burst.skip)
    assert fight.due() == []


def test_w48_fear_and_grants_end_with_the_fight(fight):
    fight.play(do("fear", "Ada", dn=9, terror=True))
    fight.play(do("grant", "Ada", name="Brief", effect="+1 dice"))
    fight.play(do("grant", "Ada", name="Long", effect="+1 dice", turns=9))
    fight.play(do("end_fight"))
    ada = fight.status().characters["Ada"]
    assert (ada.conditions, ada.granted) == ([], ["Long"])


def test_w47_seizing_costs_glory(fight):
    fight.add("Bo", ADA)
    with pytest.raises(woundbook.Refused, match="no Glory"):
        fight.play(do("next_turn", "Bo", seize=True))
    fight.play(do("glory", change=1))
    fight.play(do("next_turn", "Bo", seize=True))
    assert fight.status().table["glory"] == 0


def test_a_player_reads_nothing_of_an_npcs_abilities(fight):
    ada = fight.seat(fight.seats().players["Ada"])
    fight.play(do("grant", "Brute", name="Secret", effect="+1 defence"))
    ada.play(attack("gun", modifier=-9, bonus=9))
    ada.play(do("pin", "Brute", by="Ada", weapon="gun"))
    fight.play(attack("gun", "Ada", {"pool": "1 1 1", "wrath": 2}, by="Brute"))
    fight.play(do("grant", "Brute", name="Spite", effect="+1 ED, costs 1 ruin"))
    fight.play(attack("gun", "Grots", by="Brute", using="Spite", modifier=9))
    fight.play(do("battlecry", by="Brute", name="Howl"))
    fight.play(do("aura", "Brute", name="Gloom", off=True))
    fight.play(do("set", "Brute", dead=True))
    fight.play(do("death_strike", "Ada", by="Brute", name="Burst"))
    seen = ada.status().model_dump_json() + " ".join(e.model_dump_json() for e in ada.log())
    assert [
        name for name in ("Secret", "Spite", *CAST.characters["Brute"]["abilities"]) if name in seen
    ] == []


def test_w39_who_pinned_someone_is_stored_and_may_leave_the_table(tmp_path):
    path = tmp_path / "pinned.woundbook"
    with woundbook.Campaign.create_from(path, skirmish().scenario()) as campaign:
        campaign.play(do("pin", "Ada", {"pool": "4 4", "wrath": 2}, by="Brute", weapon="gun"))
    with woundbook.Campaign(path) as campaign:
        campaign.play(do("end_turn", "Ada"))
        assert campaign.status().characters["Ada"].conditions == ["pinned"]
        campaign.remove("Brute")
        campaign.play(do("end_turn", "Ada"))
        assert campaign.status().characters["Ada"].conditions == []


def test_a_state_from_before_the_full_rules_does_not_count_abilities():
    frame = {"max_wounds": 5, "max_shock": 5, "tier": 1, "threat": False, "members": None}
    assert RULESET.upgrade(2, "state", {"frame": frame})["stats"]["full_rules"] is False


def test_w55_a_battlecry_is_heard_in_the_next_fight_though_its_first_crier_lies_dead(fight):
    fight.add("Twin", BRUTE | {"abilities": {"Howl": "battlecry: fear 9"}}, npc=True)
    cry = do("battlecry", by="Twin", skip=True)
    fight.play(cry | {"by": "Brute"})
    fight.play(do("set", "Brute", dead=True))
    fight.play(burst := do("death_strike", by="Brute", skip=True))
    with pytest.raises(woundbook.Refused, match="already been heard"):
        fight.play(cry)
    fight.play(do("end_fight"))
    fight.play(do("start_fight"))
    assert "Howl" in told(fight, cry)
    with pytest.raises(woundbook.Refused, match="already over"):
        fight.play(burst)


def test_w57_the_first_round_holds_for_someone_who_joins_in_it(fight):
    fight.play(do("end_fight"))
    fight.remove("Ada")
    fight.add("Bo", ADA)
    fight.play(do("start_fight"))
    fight.add("Cy", CAST.characters["Ada"])
    assert "Opener" in told(fight, attack("blade", "Grots", by="Cy"))


@pytest.mark.parametrize(
    ("ada", "before", "action", "is_asked"),
    [
        ({}, [], attack("blade"), True),
        ({}, [], attack("blade", charge=True), True),
        ({}, [], attack("blade", all_out=True), False),
        ({}, [], attack("gun"), False),
        ({"initiative": 2}, [], attack("blade"), False),
        ({}, [condition("Ada", "exhausted")], attack("blade"), False),
    ],
)
def test_w51_the_frenzied_are_asked_before_they_hold_back(ada, before, action, is_asked):
    seated = table_after(skirmish(Ada=ada), condition("Ada", "frenzied"), *before)
    caution = RULESET.read_action(action).caution(seated)
    assert caution == ("Ada is frenzied, and must go all-out (W51)" if is_asked else "")
    note = Attack.form_for(seated, {"by": "Ada", "weapon": action["weapon"]}).note
    assert note.startswith("Frenzied") == (action["weapon"] == "blade")


def test_a_refused_option_spends_nothing(fight):
    fight.edit("Brute", BRUTE | {"abilities": {}})
    before = fight.status()
    with pytest.raises(woundbook.Refused, match="Glory"):
        fight.play(attack("gun", full_auto=True, using="Trump", glory_dice=1))
    assert fight.status() == before


def test_exact_odds_agree_with_a_plain_replay_under_options_and_abilities():
    class WithoutExamples(Sheet):
        """The game's own check deals the examples round a table. Here they would displace these."""

        abilities: Abilities = Field(default={})

    class WithAbilities(type(RULESET)):
        sheet = WithoutExamples
        folder = RULESET.folder
        example = Path(__file__).with_name("every_ability.yaml")

    assert check_ruleset(WithAbilities(), games=2)["forecasts"] > 100
