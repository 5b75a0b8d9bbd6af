"""`check_ruleset` passes a game whose hints are right, and names each hint that is made wrong."""

import pytest

from tests.testing import skirmish
from tests.testing.copies import edited_copy
from woundbook.odds.programs import Change
from woundbook.testing import check_ruleset

AIMS = "return play.roll(AIM, d(6), by) >= needed"
STAGES = "if play.stage(aim, by, needed):"
WOUNDS = "return body._replace(lost=body.lost + amount)"
TIRES = "return body._replace(tired=min(body.tired + 1, 3))"
KEY = "return self.who, self.by, nimble, self.margin(table)"
NEEDED = "needed = 4 + play.sheet(who).nimble - play.look(who, is_prone)"
BLASTS = "play.change(who, wound, play.repeat(explode, 0))"
LUMPS = 'marks=("prone",) * is_prone(state)'
SHARED = 'if "steer" in plan.answered or plan.optimises else'
LANDS = "if amount > 0:"
GLOBAL = ("class Sheet(", "NOW = {'bonus': 0}\n\n\nclass Sheet(")


def key_as_if(change):
    return KEY, f"return self.who, self.by, nimble, self.model_copy(update={change}).margin(table)"


def blasts_at_most(most):
    """A Blast that skips what it does past `most`, unless the forecast needs to know."""
    cut = f"min(play.repeat(explode, 0), 99 if play.needs(who, 'lost') else {most})"
    return BLASTS, f"play.change(who, wound, {cut})"


def with_hook(source):
    return "    def view(", f"    {source}\n\n    def view("


def fights_unless(word):
    return with_hook(f"def can_fight(self, state): return {word!r} not in state.marks")


TURNS = with_hook('turns = authoring.Turns(Strike, leaves_action=lambda got: not got.get("hit"))')
CHANCES = "    keen: bool = False", '    keen: bool = False\n    result_chances = {"hit": "hit"}'
RESULT_OF_STAGE = LANDS, f"play.result(hit=True)\n    {LANDS}"
RESULT_OF_CHANGE = WOUNDS, f"play.result(hit=True)\n    {WOUNDS}"

FAULTS = {
    "a lump that drops a condition": (r"`lump` drops .* `strike` .* marks", (LUMPS, "marks=()")),
    "a lump that drops a count": (r"`lump`", (LUMPS, f"{LUMPS}, tired=3 * (state.tired == 3)")),
    "a lump that changes an outlook": (
        r"`lump`.* (changes an outlook|drops)",
        ("min(state.lost, state.health)", "min(state.lost, state.health - 1)"),
    ),
    "a lump that drops what keeps someone from fighting": (
        r"`lump` changes .* `can_fight`",
        fights_unless("muddy"),
        ('self.word == "prone"', 'self.word in ("prone", "muddy")'),
    ),
    "a reminder that keeps someone from fighting": (
        r"(?s)`play.flavour` is wrong for mark\('winded'\).* unable to fight",
        fights_unless("winded"),
        (LUMPS, "marks=state.marks"),
    ),
    "a chance that is given by a change": (
        r"`result_chances` reads `hit`",
        CHANCES,
        RESULT_OF_CHANGE,
    ),
    "a start of turn that gives its result in a stage": (
        r"`leaves_action` reads",
        TURNS,
        RESULT_OF_STAGE,
    ),
    "healing that is denied": (r"`needs_to_know` of `mend`", ('only("lost")', "only()")),
    "healing that is misspelt": (
        r"`needs_to_know` of `mend`",
        ('only("lost")', 'only("loss")'),
    ),
    "needs that leave something out": (
        r"`needs_to_know` of `mend`",
        ('needs_to_know = needs_only("lost")', "def needs_to_know(self, table, side): return ()"),
    ),
    "a shared lump that forgets answers": (r"`lump_shared`", (SHARED, "if plan.optimises else")),
    "a shared lump that forgets open choices": (
        r"(?s)`lump_shared`.*choices of \w+ are open",
        (SHARED, 'if "steer" in plan.answered else'),
    ),
    "a key without a flag": (r"`odds_key`.* keen", key_as_if({"keen": False})),
    "a key without a sample's value": (r"`odds_key`.* trait", key_as_if({"trait": ""})),
    "a key without a sheet's field": (r"`odds_key`.* nimble", (KEY, KEY.replace("nimble, ", ""))),
    "a key without an option": (
        r"`odds_key`.* option (no )?gritty",
        (KEY, f"{KEY} - table.options.gritty"),
    ),
    "a key without its target": (r"`odds_key`.* who", (KEY, KEY.replace("self.who, ", ""))),
    "an expansion that loses a trait": (r"`expand_for_sweep`", ("damage + extra", "damage")),
    "targets who share the damage": (
        r"`targets_independent`.* `blast`",
        (BLASTS, "play.change(who, wound, play.repeat(explode, 0) // len(self.who))"),
    ),
    "a second target who takes less": (
        r"`targets_independent`.* `blast`",
        (BLASTS, f"{BLASTS[:-1]} - (who != play.find(self.who[0])))"),
    ),
    "flavour that is a number": (
        r"`play.flavour` is wrong for tire",
        ("play.change(play.find(self.who), tire)", "play.flavour(play.find(self.who), tire)"),
    ),
    "a reminder that counts": (
        r"`play.flavour` is wrong for mark\('singed'\)",
        (NEEDED, f'{NEEDED} - ("singed" in play.state(who).marks)'),
        (LUMPS, "marks=state.marks"),
    ),
    "a reminder that counts under a house rule": (
        r"`play.flavour` is wrong for mark\('winded'\)",
        (NEEDED, f'{NEEDED} - (play.options.gritty and "winded" in play.state(who).marks)'),
        (LUMPS, "marks=state.marks"),
    ),
    "a flavour roll that counts": (
        r"`flavour=True` is wrong for roll `scar`",
        (WOUNDS, "return body._replace(lost=body.lost + amount + play.roll(SCAR, d(2), who) - 1)"),
    ),
    "equal meanings that differ": (
        r"`critical` has equal meanings that act differently: .*gash",
        ("+ rolled.extra", '+ rolled.extra + (rolled.words == "gash")'),
    ),
    "a stage that looks and returns": (
        r"`aim`, given to `play.stage`, may not look at a state and also return",
        (AIMS, f"{AIMS} + play.shared.luck"),
    ),
    "a stage that reads a sheet": (
        r"`aim`.* may not read a sheet",
        (AIMS, f"{AIMS} - bool(by and play.sheet(by).nimble)"),
    ),
    "a stage that reads an option": (
        r"`aim`.* may not read .* an option",
        (AIMS, f"{AIMS} + play.options.gritty"),
    ),
    "a stage that reads a global": (
        r"`aim`.* reads a global or closure",
        GLOBAL,
        (AIMS, f"{AIMS} - NOW['bonus']"),
        (NEEDED, f"{NEEDED}; NOW['bonus'] = 2 * self.keen"),
    ),
    "a stage that reads a closure": (
        r"reads `needed` from a closure",
        (STAGES, "if play.stage(lambda play, by: aim(play, by, needed), by):"),
    ),
    "a stage with a list": (
        r"`aim`.* needs hashable arguments",
        (STAGES, "if play.stage(aim, by, [needed]):"),
        (AIMS, f"{AIMS}[0]"),
    ),
    "a stage whose equal arguments differ": (
        r"`aim`.* equal arguments that act differently",
        (STAGES, "if play.stage(aim, by, Effect(0, needed)):"),
        (AIMS, f"{AIMS}.words"),
    ),
    "a loop that changes": (
        r"`explode`, given to `play.repeat`, may not make a change",
        ("    return total + face", "    play.put(TABLE, Shared())\n    return total + face"),
    ),
    "a change that looks at others": (
        r"`tire`, given to `play.change`, may not look at a state",
        (TIRES, f"return body if play.shared.luck else {TIRES[7:]}"),
    ),
    "a rule that skips what is needed": (r"`blast`.* `play.needs` of lost", blasts_at_most(1)),
    "a change that rolls": (
        r"`tire`, given to `play.change`, may not ask",
        (TIRES, f"return body if aim(play, who, 4) else {TIRES[7:]}"),
    ),
    "a change that reads a global": (
        r"`wound`.* reads a global or closure",
        GLOBAL,
        (WOUNDS, f"{WOUNDS[:-1]} + NOW['bonus'])"),
        (NEEDED, f"{NEEDED}; NOW['bonus'] = self.keen"),
    ),
}

HARMLESS = {
    "nothing": (),
    "a rule that skips what the lump drops": (blasts_at_most("play.sheet(who).health"),),
    "a chance that is given by a stage": (CHANCES, RESULT_OF_STAGE),
    "a start of turn that gives its result itself": (
        TURNS,
        (STAGES, f"{STAGES}\n            play.result(hit=True)"),
    ),
    "a stage that looks and returns nothing": ((LANDS, "if amount > play.look(who, is_prone):"),),
    "a lump that keeps everything": (("def lump(", "def unused("),),
    "healing that is not declared": (('needs_to_know = needs_only("lost")', ""),),
    "a lump that is untidy about what never matters": (
        (LUMPS, f'{LUMPS} + ("muddy",) * ("muddy" in state.marks)'),
        (TIRES, f"""{TIRES[:-1]}, marks=body.marks + ("muddy",) * ("left" in body.marks))"""),
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_wrong_hint_is_named_with_an_example(name, tmp_path):
    message, *edits = FAULTS[name]
    with pytest.raises(AssertionError, match=message) as caught:
        check_ruleset(edited_copy(skirmish, edits, tmp_path).RULESET, games=1)
    shown = "\n".join([str(caught.value), *getattr(caught.value, "__notes__", ())])
    assert 'action: {"do": ' in shown
    assert "\x02" not in shown


@pytest.mark.parametrize("name", HARMLESS)
def test_a_game_with_right_odds_passes(name, tmp_path):
    game = edited_copy(skirmish, HARMLESS[name], tmp_path).RULESET
    assert check_ruleset(game, games=1)["forecasts"] >= len(game.actions)


def test_the_same_fault_is_shown_each_time(tmp_path):
    game, shown = edited_copy(skirmish, [(LUMPS, "marks=()")], tmp_path).RULESET, []
    for _ in range(2):
        with pytest.raises(AssertionError) as caught:
            check_ruleset(game, games=1)
        shown.append(str(caught.value))
    assert shown[0] == shown[1]


def test_a_forecast_that_is_wrong_for_any_other_reason_is_caught(monkeypatch, tmp_path):
    game, apply = edited_copy(skirmish, (), tmp_path).RULESET, Change.apply
    monkeypatch.setattr(Change, "apply", lambda change, state: apply(change, apply(change, state)))
    with pytest.raises(AssertionError, match="a forecast differs from the plain replay"):
        check_ruleset(game, games=1)
