import pytest

from tests.helpers import do
from woundbook import Campaign, Conflict, Entry, Forbidden, InvalidInput, Response

HIT = do("hit", "Vex", damage=13)


@pytest.fixture
def vex(campaign):
    return campaign.seat(campaign.seats().players["Vex"])


def test_a_player_answers_their_own_questions_and_then_it_is_logged(campaign, vex):
    assert campaign.begin(HIT).waits_for == "Vex"
    assert campaign.log() == []
    question = vex.waiting()[0].question
    assert [option.meters["Shock"] > 0 for option in question.advice.options] == [True, False]
    question = vex.answer(question.id, "yes").question
    assert (question.name, question.dice) == ("determination", "4d6")
    assert vex.answer(question.id, "6 4 2 1").id == 1
    assert campaign.status().characters["Vex"].wounds == 2
    assert campaign.waiting() == []


def test_an_action_with_no_open_question_does_not_wait(campaign):
    assert isinstance(campaign.begin(do("hit", "Vex", mortal=1)), Entry)


def test_a_restart_keeps_the_question_and_the_rolls(campaign):
    pending = campaign.begin({**HIT, "ed": 4}, roll="own")
    assert "4d6 rolled" in pending.steps[0].text
    with Campaign(campaign.path) as again:
        assert again.waiting()[0].model_dump() == pending.model_dump()


def test_a_stale_answer_is_refused_and_a_bad_one_changes_nothing(campaign):
    first = campaign.begin(HIT).question
    second = campaign.answer(first.id, "yes").question
    with pytest.raises(Conflict):
        campaign.answer(first.id, "no")
    with pytest.raises(InvalidInput, match="4d6 needs 4 faces"):
        campaign.answer(second.id, "6 6")
    assert campaign.waiting()[0].question.id == second.id


def test_another_player_sees_that_it_waits_but_may_not_answer_or_cancel(campaign):
    doc, pending = campaign.seat(campaign.seats().players["Doc"]), campaign.begin(HIT)
    assert [(each.waits_for, each.question) for each in doc.waiting()] == [("Vex", None)]
    with pytest.raises(Forbidden):
        doc.answer(pending.question.id, "no")
    with pytest.raises(Forbidden):
        doc.cancel(pending.id)


def test_rolling_the_rest_stops_at_another_players_question(campaign, vex):
    question = campaign.begin(do("hit", ["Vex", "Doc"], damage=13)).question
    assert vex.answer(question.id, rest=True).waits_for == "Doc"


def test_actions_on_one_character_queue_and_others_go_on(campaign):
    first = campaign.begin(HIT)
    assert campaign.begin(do("heal", "Vex", wounds=1)).waits_for is None
    assert isinstance(campaign.begin(do("hit", "Doc", mortal=1)), Entry)
    assert campaign.answer(first.question.id, "no").id == 2
    assert [entry.do for entry in campaign.log()] == ["hit", "hit", "heal"]
    assert campaign.status().characters["Vex"].wounds == 4


def test_it_asks_again_a_question_that_now_differs(campaign):
    pending = campaign.begin({**HIT, "ed": 3}, roll="own")
    campaign.answer(pending.question.id, "yes")
    campaign.edit("Vex", {"armour": 1}, rename="Vesna")
    (now,) = campaign.waiting()
    assert now.steps[0] == pending.steps[0]
    assert (now.question.name, now.waits_for) == ("use_determination", "Vesna")


SHOT = do("attack", "Vex", by="Doc", pool=4, damage=12, ed=1)


def attack_up_to_determination(campaign):
    """A hit with no shift, as Vex is hard to hit."""
    campaign.edit("Vex", {"defence": 5})
    question = campaign.begin(SHOT).question
    for answer in ("6 6 4 2", "5", "yes"):
        question = campaign.answer(question.id, answer).question
    assert question.name == "determination"
    campaign.edit("Vex", {"defence": 3})
    return campaign.waiting()[0].question


def test_dice_are_kept_when_a_new_question_comes_before_them(campaign):
    question = attack_up_to_determination(campaign)
    assert question.name == "shift_glory"
    question = campaign.answer(question.id, "yes").question
    assert question.name == "determination"
    question = campaign.take_back(question.id).question
    assert question.name == "shift_glory"
    entry = campaign.answer(campaign.answer(question.id, "yes").question.id, "1 1 1 1")
    assert campaign.status().characters["Vex"].wounds == 12 + 1 - 8
    assert not any("Set aside" in step.text for step in entry.steps)


def test_dice_that_no_longer_fit_are_named_at_the_question_and_in_the_log(campaign):
    pending = campaign.answer(attack_up_to_determination(campaign).id, "no")
    told = "Set aside, as this roll is no longer made: Extra damage for Doc, 1d6: 5"
    assert (pending.question.dice, pending.steps[-1].text) == ("2d6", told)
    assert campaign.answer(pending.question.id, rest="all").steps[-1].text == told


def test_a_prompt_keeps_its_dice_when_the_table_changes_meanwhile(campaign):
    campaign.edit("Vex", {"defence": 5})
    typed = {"pool": "6 6 4 2", "ed": "5", "determination": "1 1 1 1", "shift_glory": "yes"}
    asked = []

    def ask(pending):
        asked.append(name := pending.question.name)
        if name == "determination":
            campaign.edit("Vex", {"defence": 3})
        return typed.get(name, "")

    campaign.play(SHOT, ask)
    assert asked == ["pool", "ed", "use_determination", "determination", "shift_glory"]


def test_a_handful_that_is_asked_again_leaves_out_the_dice_that_are_kept(campaign):
    campaign.edit("Doc", {"weapons": {"gun": "12 +1ED, pool 4"}})
    question = campaign.begin(do("attack", "Vex", by="Doc", weapon="gun")).question
    assert question.handful == "3d6, then 1d6 Wrath Dice"
    campaign.answer(question.id, "6 6 4 2")
    campaign.edit("Doc", {"weapons": {"gun": "12 +1ED, pool 5"}})
    question = campaign.waiting()[0].question
    assert (question.handful, question.together) == ("4d6", [])
    steps = campaign.answer(question.id, "5 5 4 4").steps
    assert "Wrath Dice for Doc, 1d6: 2 = 0 Icons" in [step.text for step in steps]


def test_an_actions_own_dice_serve_once_though_they_have_moved_between_targets(campaign):
    answers = {"use_determination": ["yes", "yes"], "determination": "6 6 6 6"}
    asked = campaign.begin(do("hit", ["Vex", "Doc", "Ork"], answers, damage=20)).question
    assert asked.text == "Determination for Doc"
    campaign.edit("Vex", {"armour": 30})
    assert campaign.waiting()[0].question.text == "Determination for Ork"
    campaign.undo()
    assert campaign.waiting()[0].question == asked


def test_a_roll_is_named_as_set_aside_even_if_it_equals_the_actions_own(campaign):
    answers = {"use_determination": ["yes", "yes"], "determination": "6 6 6 6"}
    asked = campaign.begin(do("hit", ["Vex", "Doc", "Ork"], answers, damage=20)).question
    campaign.answer(asked.id, "6 6 6 6")
    campaign.edit("Doc", {"armour": 30})
    entry = campaign.answer(campaign.waiting()[0].question.id, rest="all")
    assert entry.steps[-1].text.endswith("no longer made: Determination for Doc, 4d6: 6 6 6 6")


def test_take_back_passes_over_an_answer_that_the_table_has_outdated(campaign, vex):
    question = campaign.answer(campaign.begin({**HIT, "ed": 1}).question.id, "5").question
    assert vex.answer(question.id, "yes").can_take_back
    campaign.edit("Vex", {"armour": 1})
    (now,) = vex.waiting()
    assert (now.question.name, now.can_take_back) == ("use_determination", False)
    back = campaign.take_back(now.id)
    assert (back.question.name, back.can_take_back) == ("ed", False)


def test_take_back_at_a_prompt_passes_over_it_too(campaign):
    replies, asked = ["5", "yes", "1 1 1 1", Response(take_back=True), None], []

    def ask(pending):
        asked.append(pending.question.name)
        if len(asked) == 3:
            campaign.edit("Vex", {"armour": 1})
        return replies.pop(0)

    campaign.play({**HIT, "ed": 1}, ask)
    assert asked == ["ed", "use_determination", "determination", "use_determination", "ed"]


def test_a_default_that_was_taken_is_asked_again_once_it_has_changed(campaign):
    question = campaign.begin(do("hit", ["Vex", "Doc"], damage=13)).question
    assert campaign.answer(question.id).question.name == "determination"
    campaign.edit("Vex", {"kind": "threat"})
    (now,) = campaign.waiting()
    assert (now.waits_for, now.question.name) == ("Vex", "use_determination")
    assert (question.default, now.question.default) == ("yes", "no")


def test_undo_cancels_the_newest_waiting_action_first(campaign):
    campaign.play(do("glory", change=1))
    campaign.begin(HIT)
    assert campaign.undo().waiting
    assert (campaign.waiting(), len(campaign.log())) == ([], 1)


def test_undo_reaches_a_later_mistake_while_a_player_thinks(campaign):
    campaign.begin(HIT)
    campaign.begin(do("hit", "Doc", mortal=1))
    assert campaign.undo().title == "hit Doc: mortal 1"
    assert campaign.undo().waiting


def test_an_action_on_everyone_keeps_its_place_and_one_on_nobody_goes_ahead(campaign):
    first = campaign.begin(HIT)
    campaign.begin(do("respite"), roll="all")
    campaign.begin(do("hit", "Doc", mortal=1))
    campaign.begin(do("glory", change=1))
    campaign.answer(first.question.id, "no")
    assert [entry.do for entry in campaign.log()] == ["glory", "hit", "respite", "hit"]
    assert [campaign.status().characters[name].wounds for name in ("Vex", "Doc")] == [0, 1]


def test_a_scene_cannot_end_while_a_wound_waits(tmp_path):
    with Campaign.create(tmp_path / "a.woundbook", "mannerism") as campaign:
        campaign.add("Ila", {})
        campaign.begin(do("wound", "Ila", level=4))
        with pytest.raises(Conflict, match="still waiting"):
            campaign.begin(do("end_scene"))


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda campaign: campaign.play(do("set", "Vex", dead=True)), "Vex is dead (T2)"),
        (lambda campaign: campaign.remove("Vex"), "someone in it has left the table"),
    ],
)
def test_one_that_can_no_longer_happen_lapses_and_the_gm_is_told(change, why, campaign):
    pending = campaign.begin(HIT)
    change(campaign)
    assert [each.lapsed for each in campaign.waiting()] == [why]
    assert campaign.screen().waiting() == []
    campaign.cancel(pending.id)
    assert campaign.waiting() == []
