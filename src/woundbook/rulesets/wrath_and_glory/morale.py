"""Fear and Terror (W48, W51)."""

from collections.abc import Sequence

from woundbook.authoring import Who, count, limits
from woundbook.rulesets.wrath_and_glory.changing_conditions import put_on
from woundbook.rulesets.wrath_and_glory.conditions import described
from woundbook.rulesets.wrath_and_glory.holdings import Holder, Immunities, to_holder
from woundbook.rulesets.wrath_and_glory.making_a_test import DeclaredTest, pay_for_complication
from woundbook.rulesets.wrath_and_glory.modifiers import Modifier, add_up, giver_of
from woundbook.rulesets.wrath_and_glory.state import Play, State

_AN_ICON_FOR_THE_FEARLESS = Modifier("an Icon for being immune to fear", "resolve_dn", -1, "W51")


def frighten(
    play: Play, whom: Sequence[Who], dn: int, terror: bool, source: Who | None = None
) -> None:
    """Each in order tests their Resolve. `source` is whose number the DN is."""
    if not whom:
        play.say("W48", "Nobody is there to be frightened", source)
    worst = "terror" if terror else "fear"
    for who in whom:
        holder = Holder.of(play, who)
        if spared_by := dict(holder.immunities).get(worst):
            play.say("W48", f"{spared_by}: {who} is immune to {worst}")
        elif worst in play.look(who, _fears):
            play.say("W48", f"{who} is already {described(worst)}")
        else:
            _test_resolve(play, holder, dn, terror, source)


def _test_resolve(play: Play, holder: Holder, dn: int, terror: bool, source: Who | None) -> None:
    who, immunities = holder.who, holder.immunities
    modifiers = to_holder(holder.protections((), play.sheet(source) if source else None))
    modifiers += (_AN_ICON_FOR_THE_FEARLESS,) * ("fear" in dict(immunities))
    own, lender = holder.sheet.total_resolve, None
    for each in modifiers:  # W57
        is_shared = each.number == "shares_resolve"
        if is_shared and each.whose and (lent := play.sheet(each.whose).total_resolve) > own:
            own, lender = lent, each.whose
            play.say("W57", f"{each.label}: {who} uses the Resolve of {lender}", lender)
    resolve = add_up(own, "resolve", modifiers)
    against = add_up(dn, "resolve_dn", modifiers)
    pool = min(max(resolve.total, 1), limits.DICE)
    text = f"{who} tests Resolve {resolve}, with {count(pool, 'die', 'dice')}, at DN {against}"
    play.say("W48", text, source, lender, *resolve.whose, *against.whose)
    declared = DeclaredTest.of(
        play, who, pool, max(against.total, 0), source,
        free_reroll=giver_of("reroll_resolve", modifiers),
        passes_on_six=giver_of("resolve_on_six", modifiers),
    )  # fmt: skip
    play.stage(_keep_nerve, who, declared, terror, immunities)


def _keep_nerve(
    play: Play, who: Who, declared: DeclaredTest, terror: bool, immunities: Immunities
) -> None:
    roller, outcome = declared.make(play)
    if outcome.success:
        play.announce("W48", f"{who} stands firm")
    else:
        play.announce("W51" if terror else "W48", f"{who} loses their nerve")
        put_on(play, who, "W48", "fear", immunities=immunities)
        if terror:
            put_on(play, who, "W51", "terror")
    pay_for_complication(play, roller, outcome.complication)


def _fears(state: State) -> tuple[str, ...]:
    return tuple([each for each in state.conditions if each in ("fear", "terror")])
