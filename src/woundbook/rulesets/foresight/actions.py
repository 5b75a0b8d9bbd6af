"""The game's actions."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from woundbook.authoring import (
    Action,
    Count,
    Listed,
    Name,
    Numeric,
    Override,
    Pairs,
    Signed,
    Text,
    fold_name,
    limits,
)
from woundbook.rulesets.foresight import dice, exhaustion, harm, recovery
from woundbook.rulesets.foresight.clock import seconds_in
from woundbook.rulesets.foresight.sheet import Attribute
from woundbook.rulesets.foresight.state import DEAD, FATIGUE, OTHER, Pain, Play


def _track(name: str) -> str:
    if fold_name(name) == OTHER:
        raise ValueError(f"a track can have any name but {OTHER}")
    return fold_name(name)


def _a_time(text: str) -> str:
    seconds_in(text)
    return text


Track = Annotated[Name, AfterValidator(_track)]
Level = Annotated[int, Field(ge=0, le=DEAD), Numeric]
_WHICH = Field(default=None, description="Which to roll for toughness. By default, the higher.")


class _Personal(Action):
    who: Name

    player = "who"


class _Tough(_Personal):
    attribute: Attribute | None = _WHICH

    def roller(self, play: Play) -> dice.Roller:
        return dice.toughness(play, play.find(self.who), self.attribute)


class _Injury(_Tough):
    location: Annotated[Literal["head", "chest", "abdomen", "arm", "leg"], Listed] = Field(
        default="chest", description="Matters only with option `accumulation`."
    )
    stun: bool = Field(default=False, description="A stun weapon.")
    pain: bool = Field(default=True, description="Make the pain roll.")

    def deal(self, play: Play, levels: int) -> None:
        harm.wound(play, self.roller(play), levels, self.location, self.stun, self.pain)


class Wound(_Injury):
    """A wound of a known number of levels."""

    levels: Count = Field(description="0 for a graze.")

    short = ("levels", "location")
    common = ("stun",)
    example = "wound amy 2"

    def play(self, play: Play) -> None:
        self.deal(play, self.levels)


class Hit(_Injury):
    """A hit with a Damage Class, against protection."""

    dc: Count = Field(title="DC", description="The Damage Class.")
    qr: Annotated[int, Field(ge=1, le=4), Numeric] = Field(
        title="QR", description="The attack's QR, 1 to 4."
    )
    type: Annotated[Literal["melee", "impact", "beam"], Listed] = Field(
        default="impact", description="Which protection counts."
    )
    piercing: Count = Field(default=0, description="Taken off protection.")

    short = ("dc", "qr")
    common = ("type",)
    example = "hit amy 8 3 --type melee"

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        levels = harm.levels_dealt(play, who, self.dc, self.qr, self.type, self.piercing)
        if levels is not None:
            self.deal(play, levels)


class Turn(_Tough):
    """Start a combat turn, and learn how many actions it has."""

    example = "turn amy"

    def play(self, play: Play) -> None:
        roller = self.roller(play)
        person, actions = harm.turn(play, roller, play.state(roller.who))
        play.say("F8", f"Actions for {roller.who} this turn: {actions}")
        play.result(actions=actions)
        play.put(roller.who, person)


class Wake(Action):
    """End a knock-out."""

    who: Name

    example = "wake amy"

    def play(self, play: Play) -> None:
        harm.wake(play, play.find(self.who))


class Wait(Action):
    """Move the clock on, making convalescence rolls as they fall due."""

    time: Annotated[Text, AfterValidator(_a_time)] = Field(
        description="Such as `30 min`, `5 days` or `1h 30m`."
    )
    keep_going: bool = Field(default=False, description="Do not stop when someone sinks.")
    attribute: Attribute | None = _WHICH

    short = ("time",)
    common = ("keep_going",)
    example = "wait 5 days"

    def play(self, play: Play) -> None:
        recovery.wait(play, seconds_in(self.time), self.keep_going, self.attribute)

    def targets_independent(self) -> bool:
        return self.keep_going


class Care(Action):
    """Medical care, of an amount that the GM decides."""

    who: Name
    penalty: Count = Field(default=0, description="Taken off the convalescence penalty.")
    levels: Count = Field(default=0, description="Taken off the injury level.")

    short = ("penalty", "levels")
    example = "care amy --penalty 2 --levels 1"

    def play(self, play: Play) -> None:
        recovery.care(play, play.find(self.who), self.penalty, self.levels)


class Exert(_Tough):
    """A hard effort, which may add fatigue."""

    modifier: Signed = Field(default=0, description="For the size of the effort.")

    short = ("modifier",)
    common = ("modifier",)
    example = "exert amy -1"

    def play(self, play: Play) -> None:
        exhaustion.exert(play, self.roller(play), self.modifier)


class Gather(_Tough):
    """Gather power, which may exhaust its track."""

    track: Track = Field(description="Such as `mana` or `piety`.")
    score: Count = Field(description="The score to roll.")
    modifier: Signed = 0
    push: bool = Field(default=False, description="+4, for a level of exhaustion.")

    short = ("track", "score")
    common = ("modifier", "push")
    example = "gather amy mana 12 --push"

    def play(self, play: Play) -> None:
        exhaustion.gather(play, self.roller(play), self.track, self.score, self.modifier, self.push)


class Strain(_Tough):
    """Roll for exhaustion of 4 or more to become a wound."""

    track: Track = FATIGUE

    short = ("track",)
    common = ("track",)
    example = "strain amy"

    def play(self, play: Play) -> None:
        roller = self.roller(play)
        play.put(roller.who, exhaustion.strain(play, roller, play.state(roller.who), self.track))


class Rest(_Personal):
    """Rest, to clear one level of exhaustion."""

    kind: Annotated[Literal["breather", "break", "sleep", "coma", "intervention"], Listed]
    track: Track | None = Field(
        default=None, description="By default, the deepest that it can shift."
    )

    short = ("kind", "track")
    example = "rest amy sleep"

    def play(self, play: Play) -> None:
        play.change(play.find(self.who), exhaustion.rest, self.kind, self.track)


class Check(_Personal):
    """Any other task, with the penalties of wounds and exhaustion."""

    score: Count = Field(description="The score to roll.")
    ease: Signed | None = Field(default=None, description="By default, option `base_ease`.")
    modifier: Signed = 0
    uses: Annotated[Name, AfterValidator(fold_name)] = Field(
        OTHER, description="The track it draws on, such as `fatigue`."
    )

    short = ("score", "ease")
    example = "check amy 14 --uses fatigue"

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        modifier = dice.penalty(play, who, exhaustion.able(play, who), self.uses) + self.modifier
        ease = play.options.base_ease if self.ease is None else self.ease
        dice.roll(
            play, dice.CHECK, dice.Roller(who, "Score", self.score, ease), modifier, report=True
        )


class Set(Override):
    """The GM's override: write the status directly."""

    level: Level | None = None
    convalescence_penalty: Count | None = None
    pain: Annotated[Pain, Listed] | None = None
    exhaustion: Annotated[dict[Track, Count], Field(max_length=limits.ITEMS), Pairs] | None = Field(
        default=None, description="Every track, such as `fatigue 3, mana 1`; `{}` for none."
    )

    example = "set amy --level 3"

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        person = play.state(who)
        if self.level is not None:
            person = person.at_level(self.level)
        if self.convalescence_penalty is not None:
            person = person._replace(penalty=self.convalescence_penalty)
        if self.pain is not None:
            person = person._replace(pain=self.pain)
        if self.exhaustion is not None:
            person = person.with_exhaustion(self.exhaustion)
        play.put(who, person)
