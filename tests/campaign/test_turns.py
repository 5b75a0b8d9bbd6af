from contextlib import suppress
from random import Random

import pytest

from tests.helpers import HERO, ORK, do, recap
from woundbook import Campaign, Conflict, Forbidden, Refused
from woundbook.authoring import Action
from woundbook.campaign.turns import NextTurn, StartFight, turn_id
from woundbook.core.stored import from_json
from woundbook.core.table import Fight, Who


@pytest.fixture
def vex(campaign):
    return campaign.seat(campaign.seats().players["Vex"])


def fight(seat):
    return seat.status().model_dump()["fight"]


def turns(campaign, number):
    return [(campaign.next_turn(), fight(campaign)["turn"])[1] for _ in range(number)]


def test_the_sides_alternate_and_each_round_opens_with_the_first(campaign):
    assert fight(campaign) is None
    campaign.start_fight(first="enemies")
    assert fight(campaign) == {"round": 1, "turn": "Ork", "acted": []}
    assert turns(campaign, 3) == ["Vex", "Lurker", "Doc"]
    assert campaign.next_turn().summary.startswith("Round 2 begins. It is the turn of Ork.")
    campaign.undo()
    assert fight(campaign) == {"round": 1, "turn": "Doc", "acted": ["Ork", "Vex", "Lurker"]}


def test_a_name_goes_next_unless_dead_or_done(campaign):
    campaign.start_fight()
    campaign.next_turn("doc")
    campaign.play(do("set", "Ork", dead=True))
    for name in ("Vex", "Doc", "Ork"):
        with pytest.raises(Refused):
            campaign.next_turn(name)
    campaign.next_turn()
    campaign.next_turn("Doc")
    assert fight(campaign) == {"round": 2, "turn": "Doc", "acted": []}


def test_a_hidden_characters_turn_is_masked(campaign, vex):
    campaign.play(do("condition", "Lurker", add="on_fire"))
    campaign.start_fight()
    campaign.next_turn("Lurker")
    assert fight(vex) == {"round": 1, "turn": None, "acted": ["Vex"]}
    campaign.next_turn()
    assert fight(vex) == {"round": 1, "turn": "Doc", "acted": ["Vex"]}
    seen = "".join(entry.model_dump_json() for entry in vex.log())
    assert "Lurker" not in seen
    assert "fire" not in seen.lower()


def test_a_turn_waits_on_its_fire_and_cannot_be_passed_twice(campaign):
    campaign.play(do("condition", "Ork", add="on_fire"))
    campaign.start_fight()
    turn = campaign.turn_id()
    question = campaign.begin(NextTurn(expected=turn)).question
    for again in (campaign.next_turn, lambda: campaign.begin({"do": "next_turn"})):
        with pytest.raises(Conflict, match="still waiting"):
            again()
    summary = campaign.answer(question.id, "2").summary
    assert "Ork: Wounds 2 of 777 (+2)" in summary
    assert "On fire" in summary.partition("Due for Ork: ")[2]
    with pytest.raises(Conflict, match="already over"):
        campaign.next_turn(expected=turn)


def test_a_choice_at_the_start_of_a_turn_comes_with_advice(campaign):
    campaign.edit("Doc", {"power_field": True})
    campaign.play(do("condition", "Doc", add="on_fire"))
    campaign.start_fight()
    question = campaign.begin(NextTurn(who="Doc", answers={"fire": 1})).question
    assert [option.meters["Shock"] > 0 for option in question.advice.options] == [True, False]


def test_a_player_may_end_only_their_own_turn(campaign, vex):
    with pytest.raises(Forbidden):
        vex.start_fight()
    campaign.start_fight()
    for attempt in (lambda: vex.next_turn("Doc"), vex.end_fight):
        with pytest.raises(Forbidden):
            attempt()
    vex.next_turn(expected=vex.turn_id())
    with pytest.raises(Forbidden, match="your own turn"):
        vex.next_turn()


def test_the_end_tells_who_fell_and_clears_the_enemies_in_one_undo(campaign):
    campaign.play(do("set", "Vex", memorable_injuries=["ear"]))
    campaign.play(do("set", "Lurker", dead=True))
    campaign.start_fight()
    campaign.next_turn()
    campaign.play(do("hit", "Doc", {"memorable_injury": 1}, mortal=9))
    campaign.play(do("hit", "Ork", mortal=778))
    before, summary = campaign.status(), campaign.end_fight(clear=True).summary
    assert "Doc fell, and is dying. Ork fell, and is dead." in summary
    assert "Doc: Wounds 9 of 8 (+9); Memorable: scar" in summary
    assert "Vex" not in summary
    assert "Lurker" not in summary
    assert (list(campaign.status().characters), fight(campaign)) == (["Vex", "Doc"], None)
    told = recap("Tuesday", campaign.screen().log())
    assert "Ork fell, and is dead" in told
    assert "777" not in told
    assert "next turn" not in told
    campaign.undo()
    assert campaign.status() == before


def test_a_game_without_turns_refuses(tmp_path):
    with Campaign.create(tmp_path / "a.woundbook", "mannerism") as campaign:
        campaign.add("Ila", {})
        for attempt in (campaign.start_fight, campaign.next_turn):
            with pytest.raises(Refused, match="has no turns"):
                attempt()


def test_a_games_own_action_keeps_the_name_of_a_fights(campaign, monkeypatch):
    class NextTurn(Action):
        def play(self, play):
            play.announce("T3", "The game's own")

    monkeypatch.setitem(campaign.ruleset.action_types, "next_turn", NextTurn)
    campaign.start_fight()
    assert campaign.begin({"do": "next_turn"}).summary == "The game's own."
    assert turns(campaign, 1) == ["Ork"]


class Watcher:
    """Follows a fight from outside, with a history of its own to step back through on undo."""

    def __init__(self, campaign):
        self.campaign, self.history = campaign, []
        self.round, self.had_turn = 1, {fight(campaign)["turn"]}

    def living(self):
        characters = self.campaign.status().characters
        return {name for name, status in characters.items() if status.outlook != "dead"}

    def change(self, work):
        entries, living = self.campaign.log(last=1, edits=True)[0].id, self.living()
        with suppress(Refused, Conflict):
            work()
        for entry in self.campaign.log(entries, edits=True):
            self.history.append((self.round, set(self.had_turn)))
            if entry.do == "next_turn":
                self._passed(living)

    def _passed(self, living_before):
        """A waiting turn may pass in the same change that brings someone in or back to life."""
        now, living = fight(self.campaign), self.living()
        if now["round"] != self.round:
            assert now["round"] == self.round + 1
            assert living <= self.had_turn, "someone was skipped"
            self.round, self.had_turn = now["round"], set()
        assert now["turn"] not in self.had_turn, "someone acts twice"
        assert now["turn"] in living_before | living, "someone dead has a turn"
        self.had_turn.add(now["turn"])

    def undo(self):
        if self.history and not self.campaign.undo().waiting:
            self.round, self.had_turn = self.history.pop()


@pytest.mark.parametrize("seed", range(4))
def test_nobody_living_acts_twice_in_a_round_or_is_skipped(seed, campaign):
    rng, path, rounds = Random(seed), campaign.path, set()
    campaign.start_fight(first=rng.choice(["party", "enemies"]))
    watcher = Watcher(Campaign(path, seed=seed))
    for step in range(100):
        now = watcher.campaign
        names = list(now.status().characters)
        name, asked = rng.choice(names), [p.question for p in now.waiting() if p.question]
        works = [
            *[now.next_turn, lambda now=now: now.begin(NextTurn())] * 3,
            *[lambda now=now, q=q: now.answer(q.id, rest="all") for q in asked] * 4,
            lambda now=now, name=name: now.begin(NextTurn(who=name)),
            lambda now=now, name=name: now.play(do("condition", name, add="on_fire")),
            lambda now=now, name=name: now.play(do("set", name, dead=rng.random() < 0.6)),
            lambda now=now, name=name: now.edit(name, hidden=True),
            lambda now=now, name=name, names=names: names[2:] and now.remove(name),
            lambda now=now, step=step: now.add(f"New {step}", rng.choice([HERO, ORK])),
        ]
        chance = rng.random()
        if chance < 0.12:
            watcher.undo()
        elif chance < 0.17:
            now.close()
            watcher.campaign = Campaign(path, seed=step)
        else:
            watcher.change(rng.choice(works))
        assert fight(watcher.campaign)["round"] == watcher.round
        rounds.add(watcher.round)
    watcher.campaign.close()
    assert len(rounds) > 2


def test_one_hidden_turn_after_another_leaves_no_entry_to_count(campaign, vex):
    campaign.add("Sneak", ORK, npc=True, hidden=True)
    campaign.start_fight()
    campaign.next_turn("Lurker")
    seen = vex.log()
    campaign.next_turn("Sneak")
    assert vex.log() == seen


def test_the_odds_know_that_a_start_of_turn_left_no_action(tmp_path):
    sheet = {"endurance": 10, "willpower": 10}
    with Campaign.create(tmp_path / "duel.woundbook", "foresight") as campaign:
        campaign.add("Amy", sheet)
        campaign.add("Thug", sheet, npc=True)
        campaign.play(do("set", "Amy", pain="stunned"))
        campaign.play({"do": "start_fight", "answers": {"stun": "20"}})
        assert "cannot act" in campaign.log()[-1].summary
        kills = {"does": {"do": "wound", "levels": 9}}
        reply = campaign.forecast({"fight": {"tactics": {"Amy": kills, "Thug": kills}, "runs": 5}})
    assert reply.fight.enemies_win == 1


def test_a_name_that_has_acted_is_refused_before_any_dice_are_asked_for(campaign):
    campaign.edit("Vex", {"power_field": True})
    campaign.play(do("condition", "Vex", add="bleeding"))
    campaign.start_fight(first="enemies")
    campaign.next_turn()
    with pytest.raises(Refused, match="already acted"):
        campaign.next_turn("Ork", ask=lambda pending: pytest.fail(pending.question.text))


@pytest.mark.parametrize("first_turn", ["is played", "waits", "has waited"])
def test_an_encounter_and_its_first_turn_are_one_undo(first_turn, campaign, tmp_path):
    campaign.save_encounter("Ambush")
    campaign.play(do("condition", "Vex", add="on_fire"))
    before = campaign.status()
    with campaign.as_one_undo():
        campaign.start_encounter("Ambush")
        begun = campaign.begin(
            {"do": "start_fight"}, roll="all" if first_turn == "is played" else "none"
        )
    if first_turn == "has waited":
        campaign.answer(begun.question.id, rest="all")
    assert (campaign.status().fight is None) == (first_turn == "waits")
    after = campaign.status()
    assert campaign.undo().title == "encounter Ork 2 and Lurker 2: started Ambush"
    assert (campaign.status(), campaign.waiting()) == (before, [])
    with Campaign.create_from(tmp_path / "copy.woundbook", campaign.export()) as copy:
        copy.redo()
        assert (copy.status(), copy.redoable()) == (after, None)


def wounds(campaign, name):
    return campaign.status().characters[name].wounds


@pytest.mark.parametrize("action", ["turn", "end_turn"])
def test_a_start_or_end_of_turn_is_played_only_by_the_fight(action, campaign, vex):
    campaign.play(do("condition", "Vex", add="bleeding"))
    campaign.start_fight()
    for seat, name in ((campaign, "Vex"), (vex, "Vex"), (campaign, "Doc")):
        with pytest.raises(Refused, match="fight"):
            seat.play(do(action, name))
    campaign.next_turn()
    assert wounds(campaign, "Vex") == 1


def test_the_gm_chooses_who_opens(campaign):
    campaign.play(do("condition", "Vex", add="bleeding"))
    campaign.play(StartFight(who="Doc"))
    assert (fight(campaign), wounds(campaign, "Vex")) == (
        {"round": 1, "turn": "Doc", "acted": []},
        0,
    )
    campaign.end_fight()
    campaign.play(StartFight(who="Lurker"))
    assert turns(campaign, 4) == ["Vex", "Ork", "Doc", "Ork"]


def test_a_corrected_turn_is_not_ended_and_does_not_start_twice(campaign):
    for condition in ("bleeding", "on_fire"):
        campaign.play(do("condition", "Vex", add=condition))
    campaign.play(StartFight(answers={"fire": 2}))
    campaign.play(NextTurn(who="Doc", instead=True))
    assert (fight(campaign), wounds(campaign, "Vex")) == (
        {"round": 1, "turn": "Doc", "acted": []},
        2,
    )
    assert (turns(campaign, 2), wounds(campaign, "Vex")) == (["Ork", "Vex"], 2)
    for name, words in (("Vex", "has the turn already"), ("Doc", "already acted")):
        with pytest.raises(Refused, match=words):
            campaign.play(NextTurn(who=name, instead=True))
    campaign.next_turn()
    campaign.play(NextTurn(answers={"fire": 1}))
    assert (fight(campaign)["round"], wounds(campaign, "Vex")) == (2, 4)


def test_a_turn_that_is_put_off_keeps_its_lack_of_an_action(tmp_path):
    with Campaign.create(tmp_path / "duel.woundbook", "foresight") as campaign:
        for name in ("Amy", "Bob"):
            campaign.add(name, {"endurance": 10, "willpower": 10})
        campaign.play(do("set", "Amy", pain="stunned"))
        campaign.play(StartFight(answers={"stun": "20"}))
        campaign.play(NextTurn(who="Bob", instead=True))
        assert campaign.sight().known.fight.may_act
        campaign.next_turn(ask=lambda pending: pytest.fail(pending.question.text))
        assert not campaign.sight().known.fight.may_act


def test_a_bystanders_turn_is_played_by_hand(campaign):
    campaign.edit("Doc", side="none")
    campaign.play(do("condition", "Doc", add="bleeding"))
    campaign.start_fight()
    campaign.play(do("end_turn", "Doc"))
    assert wounds(campaign, "Doc") == 1


def test_a_hidden_ones_death_as_their_turn_starts_is_not_seen(campaign, vex):
    campaign.play(do("set", "Lurker", wounds=777))
    campaign.play(do("condition", "Lurker", add="on_fire"))
    campaign.start_fight()
    campaign.next_turn("Lurker")
    assert fight(vex) == {"round": 1, "turn": "Doc", "acted": ["Vex"]}
    assert vex.log()[-1].summary == "It is the turn of Doc."


def test_a_fight_stored_in_format_2_keeps_its_turn_and_the_id_that_a_waiting_action_holds():
    stored = {"first": "party", "round": 2, "turn": "\x021\x03", "side": "party", "acted": []}
    old = from_json(Fight, stored | {"already_down": [], "fallen": [], "may_act": True})
    assert (old, turn_id(old)) == (Fight(round=2, turn=Who.numbered(1)), "e12131a3")


def test_a_turn_id_fits_no_other_fight(campaign):
    campaign.start_fight()
    old = campaign.turn_id()
    campaign.end_fight()
    campaign.start_fight()
    with pytest.raises(Conflict, match="already over"):
        campaign.next_turn(expected=old)


def test_a_turn_id_does_not_fit_a_turn_that_was_given_back(campaign):
    campaign.start_fight()
    old = campaign.turn_id()
    for name in ("Doc", "Vex"):
        campaign.play(NextTurn(who=name, instead=True))
    assert campaign.turn_id() != old


def test_one_who_is_killed_as_their_turn_starts_loses_it(campaign):
    campaign.play(do("set", "Ork", wounds=777))
    campaign.play(do("condition", "Ork", add="on_fire"))
    campaign.start_fight()
    summary = campaign.next_turn().summary
    assert fight(campaign) == {"round": 1, "turn": "Doc", "acted": ["Vex", "Ork"]}
    assert "Ork is dead" in summary


def test_the_last_one_living_can_die_as_their_turn_starts(campaign):
    campaign.remove("Vex", "Doc", "Lurker")
    campaign.play(do("set", "Ork", wounds=777))
    campaign.play(do("condition", "Ork", add="on_fire"))
    assert "Nobody is left" in campaign.start_fight().summary
    assert fight(campaign)["turn"] is None
    assert "Ork fell, and is dead" in campaign.end_fight().summary


def test_the_end_says_who_still_burns_or_bleeds_of_those_who_stay(campaign, vex):
    campaign.start_fight()
    for name, condition in (("Vex", "on_fire"), ("Doc", "bleeding"), ("Ork", "on_fire")):
        campaign.play(do("condition", name, add=condition))
    summary = campaign.end_fight(clear=True).summary.lower()
    _, of_vex, of_doc = summary.split("still due for ")
    assert of_vex.startswith("vex: ") and "fire" in of_vex
    assert of_doc.startswith("doc: ") and "bleed" in of_doc


def test_turns_and_clearing_go_by_side_and_not_by_who_plays(campaign):
    campaign.edit("Doc", npc=True)
    campaign.add("Guide", HERO, npc=True, side="none")
    campaign.start_fight()
    with pytest.raises(Refused, match="Guide is on neither side"):
        campaign.next_turn("Guide")
    assert turns(campaign, 4) == ["Ork", "Doc", "Lurker", "Vex"]
    campaign.end_fight(clear=True)
    assert list(campaign.status().characters) == ["Vex", "Doc", "Guide"]
