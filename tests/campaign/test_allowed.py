"""One answer to what may be done now, for buttons, forms, typed lines and programs."""

import pytest

from tests.helpers import do
from woundbook import Forbidden, InvalidInput, Refused
from woundbook.campaign.allowed import usable, why_not
from woundbook.core.referee import Referee
from woundbook.lines.dispatch import run_line
from woundbook.web.offers import buttons


@pytest.fixture
def vex(campaign):
    return campaign.seat(campaign.seats().players["Vex"])


def reason(seat, action):
    return why_not(seat.sight(), seat.ruleset.action_type(action["do"]), action)


@pytest.fixture
def no_long_guns(campaign, monkeypatch):
    """A game's reason, which depends on the weapon and on one option."""

    def hook(_kind, _table, chosen):
        if chosen.by and chosen.fields.get("weapon") == "9 +1ED" and chosen.fields.get("aim"):
            return f"{chosen.by} cannot aim that (W24)"
        return ""

    monkeypatch.setattr(campaign.ruleset.action_type("attack"), "why_not", classmethod(hook))


def test_an_option_that_is_not_offered_is_refused_in_the_same_words(no_long_guns, campaign, vex):
    attack = campaign.ruleset.action_type("attack")
    for seat in (campaign, vex):
        given = {"by": "Vex", "aim": True}
        assert usable(seat.sight(), attack, given, "weapon", ["9 +1ED", "8 +1ED"]) == ["8 +1ED"]
        action = do("attack", "Ork", weapon="9 +1ED", pool=3, **given)
        for way in (seat.play, seat.begin, seat.vet):
            with pytest.raises(Refused) as refusal:
                way(action)
            assert str(refusal.value) == reason(seat, action) == "Vex cannot aim that (W24)"
            assert refusal.value.rule == "W24"
    assert (campaign.log(), campaign.waiting()) == ([], [])


def test_the_end_of_a_turn_is_neither_offered_nor_played_in_a_fight(campaign, vex):
    campaign.play(do("condition", "Vex", add="bleeding"))
    assert buttons(vex.sight(), ["end_turn"], "Vex")
    campaign.start_fight()
    for seat in (campaign, vex):
        assert buttons(seat.sight(), ["end_turn"], "Vex") == ()
        with pytest.raises(Refused, match="Next turn"):
            seat.begin(do("end_turn", "Vex"))
    with pytest.raises(Refused, match="Next turn"):
        run_line(campaign, "end-turn vex")


def test_a_queued_action_lapses_if_it_is_no_longer_allowed(campaign):
    first = campaign.begin(do("hit", "Vex", damage=13))
    campaign.begin(do("end_turn", "Vex"))
    campaign.start_fight()
    campaign.cancel(first.id)
    assert "Next turn" in campaign.waiting()[0].lapsed


def test_the_seat_and_the_dead_are_reasons_too(campaign, vex):
    campaign.play(do("set", "Doc", dead=True))
    assert reason(vex, {"do": "ruin"}) == "only the GM may ruin"
    assert reason(vex, {"do": "note", "who": "Doc"}) == "who: must be your own character"
    assert reason(campaign.screen(), {"do": "note"}) == "the shared screen only shows"
    assert reason(campaign, {"do": "hit", "who": "Doc"}) == "Doc is dead (T2)"
    assert reason(campaign, {"do": "set", "who": "Doc"}) == ""


def test_a_players_table_holds_no_secret_to_give_away(campaign, vex):
    campaign.play(do("ruin", change=2))
    table = vex.sight().named
    ork = table.find("Ork")
    assert table.names() == ["Vex", "Doc", "Ork"]
    assert table.states[ork].outlook == "well"
    for secret in (lambda: table.states[ork].wounds, lambda: table.attacks(ork)):
        with pytest.raises(InvalidInput, match="only the GM sees"):
            secret()


def test_a_players_odds_say_nothing_of_ruin(campaign, vex):
    request = {"advice": do("hit", "Vex", damage=9)}
    assert "Ruin" in campaign.forecast(request).advice.options[0].table
    assert "Ruin" not in vex.forecast(request).model_dump_json(include={"advice"})
    with pytest.raises(Forbidden, match=r"^only the GM may ruin$"):
        vex.forecast({"action": do("ruin", change=-5)})


@pytest.mark.parametrize("line", ["hit vex --mortal 1", "set vex --wounds 1", "glory 1"])
def test_a_typed_action_runs_its_rule_once(line, campaign, monkeypatch):
    runs, run = [], Referee.run
    monkeypatch.setattr(Referee, "run", lambda *given: runs.append(1) or run(*given))
    run_line(campaign, line)
    assert (len(runs), len(campaign.log())) == (1, 1)
