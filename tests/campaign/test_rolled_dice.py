"""Dice that were rolled for a player stand, and a waiting action can be undone and redone."""

from random import Random

import pytest

from tests.helpers import do
from woundbook import Campaign, Conflict, Entry, Forbidden, InvalidInput, Response

# No roll reaches the DN, so a reroll is offered if any die fails.
MISS = do("attack", "Ork", by="Vex", damage=1, pool=4, modifier=20)


@pytest.fixture(autouse=True)
def _same_dice(monkeypatch):
    monkeypatch.setattr("woundbook.campaign.campaign.Random", lambda _seed: Random(1))


@pytest.fixture
def vex(campaign):
    return campaign.seat(campaign.seats().players["Vex"])


@pytest.fixture
def rolled(vex):
    """Vex has asked for her dice to be rolled, and may now pay for a reroll."""
    pending = vex.answer(vex.begin(MISS).question.id, roll_missing=True)
    assert pending.question.dice is None
    return pending


def discards(entry):
    return [step.text for step in entry.steps if step.rule == "T6"]


@pytest.mark.parametrize("way", ["take_back", "cancel", "undo"])
def test_a_player_cannot_get_rid_of_rolled_dice(way, rolled, vex):
    assert (rolled.can_take_back, rolled.can_cancel, vex.undoable()) == (False, False, None)
    with pytest.raises(Forbidden, match="only the GM can discard"):
        vex.undo() if way == "undo" else getattr(vex, way)(rolled.id)
    assert vex.waiting() == [rolled]


def test_a_player_cannot_undo_an_entry_with_rolled_dice(vex):
    vex.play(MISS)
    assert vex.undoable() is None
    with pytest.raises(Forbidden, match="only the GM can discard"):
        vex.undo()


def test_a_player_cannot_change_the_table_under_rolled_dice(rolled, vex):
    with pytest.raises(Conflict, match="finish it first"):
        vex.play(do("condition", "Vex", add="hindered"))
    assert vex.waiting() == [rolled]


def test_typed_dice_are_the_players_own_to_correct(vex):
    pending = vex.answer(vex.begin(MISS).question.id, "1 2 3 2")
    pending = vex.take_back(pending.id)
    vex.cancel(vex.answer(pending.question.id, "1 2 3 3").id)
    assert vex.log() == []


def test_a_prompt_offers_a_player_no_way_back_over_rolled_dice(vex):
    asked = []

    def ask(pending):
        asked.append(pending)
        return [Response(roll_missing=True), Response(take_back=True), None][len(asked) - 1]

    vex.play(MISS, ask)
    assert not asked[1].can_take_back
    assert asked[2].steps == asked[1].steps


def test_a_request_that_fails_on_a_bad_roll_gets_the_same_roll_again(campaign):
    def total(attempts):
        with Campaign(campaign.path) as seeded:
            vex = seeded.seat(seeded.seats().players["Vex"])
            for _ in range(attempts):
                with pytest.raises(InvalidInput):
                    vex.play(MISS | {"pool": 30, "modifier": 99, "answers": {"reroll": "banana"}})
            return vex.play(MISS | {"pool": 30, "modifier": 99}).steps

    assert total(0) == total(3)


def test_the_log_says_that_the_gm_took_dice_back(rolled, campaign, vex):
    faces = rolled.steps[0].text.split(": ")[1].split(" =")[0]
    entry = vex.answer(campaign.take_back(rolled.id).question.id, rest=True)
    assert discards(entry)[0] == f"Discarded by the GM: Plain dice for Vex, 3d6 rolled: {faces}"


def test_the_log_says_so_at_a_terminal_too(campaign):
    replies = iter([Response(roll_missing=True), Response(take_back=True), None])
    assert len(discards(campaign.play(MISS, lambda _: next(replies)))) == 2


def test_the_log_says_that_the_gm_cancelled(rolled, campaign):
    campaign.cancel(rolled.id)
    (entry,) = campaign.screen().log()
    assert (entry.title, len(discards(entry))) == ("discard dice Vex", 2)


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize("redone", [False, True])
def test_what_an_undo_discards_is_told_in_the_next_action(finished, redone, rolled, campaign, vex):
    if finished:
        vex.answer(rolled.question.id, "no", rest=True)
    campaign.undo()
    if redone:
        campaign.redo()
    assert discards(campaign.play(do("note", "Doc", add="away"))) == []
    assert bool(discards(campaign.play(MISS))) != redone
    assert discards(campaign.play(MISS)) == []


def test_a_player_cannot_undo_under_a_newer_waiting_action(campaign, vex):
    vex.play(do("note", "Vex", add="pinned"))
    mark = vex.undoable()
    pending = campaign.begin(do("hit", "Doc", damage=13))
    assert vex.undoable() is None
    with pytest.raises(Forbidden):
        vex.undo()
    with pytest.raises(Conflict):
        vex.undo(mark.id)
    campaign.cancel(pending.id)
    assert vex.undo() == mark


def test_an_undone_waiting_action_is_redone_with_its_typed_dice(campaign):
    campaign.play(do("glory", change=1))
    pending = campaign.answer(campaign.begin(MISS).question.id, "1 2 3 2")
    undone = [campaign.undo(), campaign.undo()]
    assert (campaign.waiting(), campaign.log()) == ([], [])
    with Campaign.create_from(campaign.path.with_stem("copy"), campaign.export()) as copy:
        for each in (campaign, copy):
            assert [each.redo(), each.redo()] == undone[::-1]
            assert (each.waiting(), each.redoable()) == ([pending], None)


def test_another_action_leaves_no_waiting_action_to_redo(campaign):
    campaign.begin(MISS)
    campaign.undo()
    assert isinstance(campaign.begin(do("glory", change=1)), Entry)
    campaign.undo()
    assert not campaign.redo().waiting
    assert campaign.redoable() is None
