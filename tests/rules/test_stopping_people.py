"""What ForeSight and Mannerism tell a person before an action, and about it afterwards."""

import pytest

from tests.helpers import do
from tests.rules.foresight.table import amy, attack, duel
from tests.rules.foresight.table import play as foresight
from tests.rules.mannerism.table import marked
from tests.rules.mannerism.table import play as mannerism
from tests.rules.tables import table_after
from woundbook.core.table import TABLE
from woundbook.rulesets.foresight import Sheet, Wait
from woundbook.rulesets.mannerism import MoveArmour, Wear

TIRED = amy(exhaustion={"fatigue": 3})
MORTAL = marked([1, 5])
FATAL = marked([4], [4])
COAT = do("wear", "Ila", piece="coat", quality=2, track=1)


def asked(hook, scene, *actions, **parts):
    """What the last action says, at the table that the others leave."""
    table = table_after(scene, *actions[:-1], **parts)
    return getattr(table.ruleset.read_action(actions[-1]), hook)(table)


def view(scene, name, *actions):
    table = table_after(scene, *actions)
    who = table.find(name)
    return table.ruleset.view(table.characters[who].sheet, table.states[who], table.states[TABLE])


@pytest.mark.parametrize(
    ("scene", "actions", "words"),
    [
        (foresight, [do("wake", "Amy")], "Amy is already awake"),
        (foresight, [do("wound", "Amy", levels=0, pain=False)], "does nothing"),
        (foresight, [do("hit", "Amy", dc=0, qr=1)], "does nothing"),
        (foresight, [do("wait", time="0 min")], "no time"),
        (foresight, [amy(level=2), do("care", "Amy")], "give an amount"),
        (foresight, [do("care", "Amy", levels=1)], "Amy has no injury"),
        (foresight, [do("rest", "Amy", kind="sleep")], "Amy has no exhaustion"),
        (foresight, [TIRED, do("rest", "Amy", kind="break")], "Fatigue 3 needs a night"),
        (foresight, [TIRED, do("rest", "Amy", kind="sleep", track="fatige")], "no fatige"),
        (foresight, [amy()], "changes nothing"),
        (mannerism, [do("wound", "Ila", level=0)], "no wound"),
        (mannerism, [do("conflict", "Ila")], "no wound"),
        (mannerism, [do("conflict", "Ila", beats=True, limit=0)], "no wound"),
        (mannerism, [COAT, do("move_armour", "Ila", piece="Coat", track=1)], "already on"),
        (mannerism, [marked()], "changes nothing"),
        (mannerism, [FATAL, do("set", "Ila", dead=False)], "force 0 - 2 Traumatic boxes = -2"),
    ],
)
def test_an_action_that_gains_nothing_says_why_but_still_plays(scene, actions, words):
    assert words in asked("pointless", scene, *actions)
    assert scene(*actions).characters == scene(*actions[:-1]).characters
    assert scene.told(*actions)


@pytest.mark.parametrize(
    ("scene", "actions"),
    [
        (foresight, [do("wound", "Amy", levels=0)]),
        (foresight, [amy(level=2), do("care", "Amy", penalty=1)]),
        (foresight, [TIRED, do("rest", ["Ben", "Amy"], kind="sleep")]),
        (foresight, [amy(level=1)]),
        (mannerism, [do("conflict", "Ila", beats=True)]),
        (mannerism, [MORTAL, do("conflict", "Oren", by="Ila")]),
        (mannerism, [FATAL, do("set", "Ila", tracks=[[4]], dead=False)]),
    ],
)
def test_an_action_that_may_change_something_is_not_pointless(scene, actions):
    assert asked("pointless", scene, *actions) == ""


def test_a_person_is_cautioned_before_dooming_someone():
    failed = do("recover", "Ila", success=False, treated=True)
    assert "will die" in asked("caution", mannerism, marked([1]), do("upgrade", "Ila"))
    assert "will die" in asked("caution", mannerism, MORTAL, do("final_conflict", "Ila"))
    assert "Ila dies" in asked("caution", mannerism, MORTAL, do("downtime"), failed)
    assert not asked("caution", mannerism, marked([1]), do("downtime"), failed)
    unwatched = do("wait", time="1 day", keep_going=True)
    assert "Amy may die" in asked("caution", foresight, amy(level=5), unwatched)
    assert not asked("caution", foresight, amy(level=5), do("wait", time="1 day"))
    assert "both" in asked("caution", duel, attack("pistol", {}, who="Amy"))


def test_harm_to_another_character_needs_consent():
    def names(scene, *actions, **parts):
        table = table_after(scene)
        return [table.spell(who) for who in asked("approvers", scene, *actions, **parts)]

    conflict = do("conflict", "Oren", by="Ila", winner=1)
    assert names(mannerism, MORTAL, conflict) == ["Ila"]
    assert names(mannerism, conflict) == []
    assert names(duel, attack("pistol", {})) == ["Bo"]
    assert names(duel, attack("pistol", {}), npcs=["Bo"]) == []


def test_a_wait_that_stops_early_says_how_far_it_got():
    wait = do("wait", time="3 weeks", answers={"convalescence": 99})
    told = foresight.told(amy(level=5), wait)
    assert "stops early, after 30 minutes of 21 days, so that someone can help Amy" in told


def test_a_set_says_what_went_and_which_number_is_fatal():
    assert "Amy no longer has fatigue 3" in foresight.told(TIRED, amy(exhaustion="mana 1"))
    told = mannerism.told(FATAL, do("set", "Ila", dead=False))
    assert "Ila stays dead, as force 0 - 2 Traumatic boxes = -2" in told


@pytest.mark.parametrize(
    ("scene", "name", "action"),
    [
        (foresight, "Amy", amy(level=3, pain="shaken", exhaustion={"mana": 2})),
        (mannerism, "Ila", marked([], [1, 2], [], [3])),
        (mannerism, "Ila", marked()),
    ],
)
def test_the_present_values_on_a_set_form_write_the_same_status(scene, name, action):
    table = table_after(scene, action)
    present = table.ruleset.action_type("set").form_for(table, {"who": name}).present
    assert scene.status(name, do("set", name, **present)) == scene.status(name, action)


def test_a_badge_and_tags_show_what_the_outlook_hides():
    stunned = view(foresight, "Amy", amy(pain="stunned", exhaustion={"mana": 2}))
    assert (stunned.badge, stunned.tags) == ("Stunned", ("Stunned", "Mana 2"))
    out = view(foresight, "Amy", amy(pain="stunned"), do("turn", "Amy", {"stun": 100}))
    assert out.badge == "Knocked out"
    assert view(foresight, "Amy", amy(level=6)).badge == ""
    assert view(mannerism, "Ila", marked([1, 2, 3, 5])).tags == ("Mortal", "Skills -1")


def test_a_death_by_the_numbers_names_its_rule():
    for scene, name, action, rule in (
        (foresight, "Amy", amy(level=8), "F4"),
        (mannerism, "Ila", FATAL, "M8"),
    ):
        table = table_after(scene, action)
        assert table.ruleset.cause_of_death(table.states[table.find(name)])[0] == rule


def test_what_is_typed_is_read_as_meant_or_refused():
    worn = Sheet.parse({"endurance": 1, "willpower": 1, "protection": "melee 3, Impact: 1"})
    assert [worn.protection_against(kind) for kind in ("melee", "impact", "beam")] == [3, 1, 0]
    assert foresight.status("Amy", amy(exhaustion="fatigue 3 mana 1")).exhaustion == {
        "fatigue": 3,
        "mana": 1,
    }
    assert Wait.read_short(["9", "hours", "resting"]) == {"time": "9 hours", "resting": "yes"}
    assert Wear.read_short(["mail", "shirt", "3", "2"])["piece"] == "mail shirt"
    assert MoveArmour.read_short(["mail", "shirt", "2"]) == {"piece": "mail shirt", "track": "2"}
    mannerism.rejects("put a slash between tracks", do("set", "Ila", tracks="1 2, 1"))


def test_a_box_to_erase_is_shown_and_may_be_answered_by_its_name():
    recover = do("recover", "Ila", {"erase": "superficial"}, success=True)
    actions = marked([1, 2]), do("downtime"), recover
    assert "Erase which box of track 1? Superficial" in mannerism.told(*actions)
    assert mannerism.status("Ila", *actions).tracks[0] == [2]
