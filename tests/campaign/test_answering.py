import re

import pytest

from tests.helpers import do
from woundbook import Campaign, Conflict, Entry, Forbidden, InvalidInput
from woundbook.campaign.replies import Response
from woundbook.campaign.waiting_action import WaitingAction
from woundbook.core.dice import d

HIT = do("hit", "Vex", {"use_determination": "yes"}, damage=13)
BLAST = do("hit", ["Vex", "Doc"], damage=13)
ATTACK = do("attack", "Ork", by="Vex", pool=4, damage=1)


@pytest.fixture
def vex(campaign):
    return campaign.seat(campaign.seats().players["Vex"])


@pytest.fixture
def doc(campaign):
    return campaign.seat(campaign.seats().players["Doc"])


def told(outcome):
    return "\n".join(step.text for step in outcome.steps)


@pytest.mark.parametrize("how", [{"roll_missing": True}, {"rest": True}, {"rest": "all"}])
@pytest.mark.parametrize(
    ("typed", "shown"), [("6 6 6 6", "4d6: 6 6 6 6 ="), ("6 5", "4d6: 6 5 typed, . . rolled =")]
)
def test_typed_faces_are_kept_and_only_the_missing_dice_rolled(how, typed, shown, campaign):
    entry = campaign.answer(campaign.begin(HIT).question.id, typed, **how)
    assert re.search(shown, told(entry))


def test_faces_may_be_run_together_unless_they_could_be_a_total(campaign):
    assert "4d6: 6 4 2 1 = 3 Icons" in told(
        campaign.answer(campaign.begin(HIT).question.id, "6421")
    )
    entry = campaign.play(do("hit", "Ork", {"critical": 46}, damage=1, critical=True))
    assert "2d6: 4 6 =" in told(entry)
    with pytest.raises(InvalidInput, match="with spaces between"):
        d(6, 2).typed("11")


@pytest.mark.parametrize("answer", ["\ud800", "6 6 6 \x1b", "\x026\x03"])
def test_an_answer_that_is_not_text_is_refused(answer, campaign):
    with pytest.raises(InvalidInput, match="control character"):
        campaign.play(do("turn", "Vex", {"determination": answer}))
    with pytest.raises(InvalidInput, match="control character"):
        campaign.answer(campaign.begin(HIT).question.id, answer)


def test_a_tests_dice_can_be_given_at_one_prompt_or_one_by_one(campaign):
    first = campaign.begin(ATTACK)
    assert (first.question.name, first.question.together) == ("pool", ["wrath"])
    assert first.question.handful == "3d6, then 1d6 Wrath Dice"
    with pytest.raises(InvalidInput, match="takes 4 in all"):
        campaign.answer(first.question.id, "1 2")
    at_once = campaign.answer(first.question.id, "4 4 3 2")
    second = campaign.answer(campaign.begin(ATTACK).question.id, "4 4 3").question
    assert (second.name, second.handful) == ("wrath", "1d6")
    assert told(campaign.answer(second.id, "2")) == told(at_once)


def test_the_last_answer_can_be_taken_back_by_whoever_gave_it(campaign, vex, doc):
    choice = campaign.begin(BLAST).question
    roll = vex.answer(choice.id, "yes").question
    pending = vex.answer(roll.id, "1 1 1 1")
    assert (pending.waits_for, pending.can_take_back) == ("Doc", True)
    with pytest.raises(Forbidden):
        doc.take_back(doc.waiting()[0].question.id)
    assert vex.take_back(pending.id).question.id == roll.id
    assert vex.take_back(roll.id).question.id == choice.id
    for stale in (roll.id, choice.id):
        with pytest.raises(Conflict):
            vex.take_back(stale)


def test_a_prompt_can_take_back_an_answer_and_keep_some_dice(campaign):
    replies = iter(["no", Response(take_back=True), "yes", Response("6 6", rest=True)])
    entry = campaign.play(BLAST, lambda _: next(replies))
    assert "Determination for Vex, 4d6: 6 6 typed" in told(entry)


def test_the_gm_can_roll_the_rest_for_everyone_but_a_player_cannot(campaign, vex):
    assert vex.answer(campaign.begin(BLAST).question.id, rest="all").waits_for == "Doc"
    campaign.undo()
    assert isinstance(campaign.answer(campaign.begin(BLAST).question.id, rest="all"), Entry)


def test_the_gms_dice_setting_governs_a_players_action(campaign, vex):
    hit = do("hit", "Vex", damage=13, ed=1)
    for setting, waits_for in (("own", "Vex"), ("none", "GM")):
        campaign.set_dice_setting(setting)
        assert vex.begin(hit, roll="table").waits_for == waits_for
        campaign.undo()
    campaign.set_dice_setting("all")
    assert isinstance(vex.begin(hit, roll="table"), Entry)
    with pytest.raises(Forbidden):
        vex.set_dice_setting("none")


def test_undo_brings_back_a_lapsed_action_with_its_answers(campaign):
    roll = campaign.answer(campaign.begin(BLAST).question.id, "yes").question
    campaign.remove("Vex")
    assert campaign.waiting()[0].lapsed
    campaign.undo()
    assert campaign.waiting()[0].question.id == roll.id


def test_a_lapsed_action_does_not_spring_back_at_an_unrelated_undo(campaign):
    campaign.begin(HIT)
    campaign.play(do("set", "Vex", dead=True))
    campaign.play(do("set", "Vex", dead=False))
    campaign.play(do("glory", change=1))
    campaign.undo()
    assert campaign.waiting()[0].lapsed


def test_a_lapsed_action_stays_with_its_player_and_says_why(campaign, vex, doc):
    vex.begin(HIT)
    campaign.play(do("set", "Vex", dead=True))
    (pending,) = vex.waiting()
    assert pending.status == "This can no longer happen: Vex is dead (T2)"
    assert doc.waiting() == []
    vex.cancel(pending.id)


def test_a_player_is_told_that_they_wait_for_the_gm_when_a_hidden_npc_is_asked(campaign, vex):
    campaign.begin(do("hit", ["Vex", "Lurker"], damage=20))
    assert vex.answer(vex.waiting()[0].question.id, "no", rest=True).status == "Waiting for the GM"
    campaign.undo()
    campaign.begin(do("hit", ["Lurker", "Vex"], damage=20))
    assert vex.begin(do("note", "Vex", add="pinned")).status == "Waiting for the GM"


@pytest.mark.parametrize("spoilt", ['"rolling":1', '"who":["Vex"]', '"fields":{}', '"answers":[1]'])
def test_a_misshapen_waiting_action_is_noticed_as_it_is_read(spoilt):
    body = '{"key":"k","seat":"gm","fields":{"do":"hit"},"who":[],"by":[],"details":"",'
    body += '"on_everyone":false,"after":1'
    assert WaitingAction.read(body + "}").approved is None
    with pytest.raises(ValueError, match=r"\w"):
        WaitingAction.read(f"{body},{spoilt}}}")


def test_a_player_awards_themself_wrath_only_with_the_gms_consent(campaign, vex):
    award = do("wrath", "Vex", change=50)
    campaign.set_dice_setting("all")
    assert vex.begin(award, roll="table").status == "Waiting for the GM"
    question = campaign.waiting()[0].question
    with pytest.raises(Forbidden):
        vex.answer(question.id, "yes")
    assert "Allowed on behalf of the GM" in told(campaign.answer(question.id, "yes"))
    with pytest.raises(Forbidden, match="needs the consent of the GM"):
        vex.play(award)
    assert len(campaign.log()) == 1


def test_silence_is_no_consent(campaign, vex):
    vex.begin(do("wrath", "Vex", change=1))
    assert campaign.answer(campaign.waiting()[0].question.id).lapsed == "the GM did not allow it"


def test_nobodys_character_is_killed_by_another_player_unasked(tmp_path):
    cast = {"ruleset": "mannerism", "characters": {"Ila": {}, "Oren": {}}}
    with Campaign.create_from(tmp_path / "a.woundbook", cast) as campaign:
        ila, oren = (campaign.seat(token) for token in campaign.seats().players.values())
        campaign.play(do("wound", "Oren", level=4))
        campaign.play(do("upgrade", "Oren"))
        conflict = do("conflict", "Ila", by="Oren", winner=2, loser=1)
        with pytest.raises(Forbidden, match="needs the consent of Oren"):
            ila.play(conflict)
        assert ila.begin(conflict, roll="all").waits_for == "Oren"
        question = oren.waiting()[0].question
        assert question.text == "Oren: Allow this, and die of it?"
        oren.answer(question.id, "no")
        assert ila.waiting()[0].lapsed == "Oren did not allow it"
        assert campaign.status().characters["Oren"].outlook != "dead"


def _shot(weapon="1 +2ED"):
    return {"do": "attack", "who": "Ork", "by": "Vex", "weapon": weapon, "pool": 7}


def test_a_total_is_taken_where_the_faces_do_not_matter(campaign):
    pending = campaign.answer(campaign.begin(_shot()).question.id, "1 icon")
    assert pending.question.name == "wrath"


def test_a_total_where_the_faces_matter_is_refused_and_the_action_waits_on(campaign):
    shot = _shot("1 +2ED Mortal (1)") | {"modifier": -9}
    pending = campaign.answer(campaign.begin(shot).question.id, "4 1 1 1 1 1 2")
    with pytest.raises(InvalidInput, match=r"^ed: give the faces .* counts$"):
        campaign.answer(pending.question.id, "2 icons")
    assert campaign.waiting()[0].question.id == pending.question.id
    campaign.cancel(pending.id)

    pending = campaign.answer(campaign.begin(shot).question.id, "8 icons")
    with pytest.raises(InvalidInput, match=r"^pool: give the faces .* take answers back"):
        campaign.answer(pending.question.id, "4")
    assert campaign.take_back(pending.question.id).question.name == "pool"


def test_a_prompt_asks_again_for_a_total_and_keeps_the_dice_typed_after_it(campaign):
    replies, asked = ["8 icons", "5", "6 6 4 4 4 4", None], []

    def ask(pending):
        asked.append(pending.question)
        return replies.pop(0)

    entry = campaign.play(_shot(), ask)
    assert [question.name for question in asked] == ["pool", "wrath", "pool", "shift_glory"]
    assert "give the faces" in asked[2].text
    assert "Wrath Dice for Vex, 1d6: 5 = 1 Icon" in [step.text for step in entry.steps]
    with pytest.raises(InvalidInput):
        campaign.play(_shot(), lambda p: "8 icons" if p.question.name == "pool" else "5")
