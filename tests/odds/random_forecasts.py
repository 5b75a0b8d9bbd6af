"""Small random forecasts, from a seed, in which any action of a game may come up."""

from random import Random

import woundbook

NAMES = ("Ann", "Bo", "Cy")


def scenario(game, seed):
    """A `seed` such as `full 3` gives Wrath & Glory's weapons traits, and its sheets abilities."""
    rng = Random(f"{game} {seed}")
    names = NAMES[: rng.choice((1, 2, 2, 2, 3))]
    maker = (_WithTraits if isinstance(seed, str) else _MAKERS[game])(rng, names)
    repeat = [maker.step() for _ in range(rng.choice((1, 2, 2, 3, 3, 4)))]
    made = {
        "ruleset": game,
        "options": maker.options,
        "characters": maker.sheets,
        "npcs": [name for name in names if rng.random() < 0.15],
        "actions": [],
        "forecast": {
            "rounds": rng.choice((1, 2, 3, 3, 4)),
            "repeat": repeat,
            "stop_when_down": rng.random() < 0.35,
            "best_for": rng.choice(names),
        },
    }
    for _ in range(rng.randrange(4)):
        longer = {**made, "actions": [*made["actions"], maker.opening()]}
        try:
            woundbook.run(longer)
        except woundbook.Refused:
            continue
        made = longer
    return made


class _Maker:
    def __init__(self, rng, names):
        self.rng, self.names = rng, names
        self.options = self.house_rules()
        self.sheets = {name: self.sheet() for name in names}

    def one(self, *values):
        return self.rng.choice(values)

    def maybe(self, chance=0.3, **fields):
        return {name: value for name, value in fields.items() if self.rng.random() < chance}

    def anyone(self):
        return self.rng.choice(self.names)

    def several(self):
        return self.rng.sample(self.names, self.rng.randint(1, len(self.names)))

    def on(self, do, **fields):
        return {"do": do, "who": self.anyone(), **fields}

    def step(self):
        if self.rng.random() < 0.7:
            return self.action()
        picks = [{"weight": self.one(1, 2, 0.5), **self.action()} for _ in range(self.one(1, 2, 3))]
        return {"one_of": picks + self.one([], [{"weight": self.one(0, 1, 3)}])}

    def action(self):
        return self.harm() if self.rng.random() < 0.55 else self.other()


class _WrathAndGlory(_Maker):
    def house_rules(self):
        rare = self.maybe(minimum_resilience=2, annihilation="damage", regroup_roll=True)
        return {"critical_table": self.rng.random() < 0.4, **rare}

    def sheet(self):
        one = self.one
        return {
            "tier": 1,
            "resilience": one(1, 2, 3),
            "max_wounds": one(1, 2, 2, 3),
            "max_shock": one(0, 1, 2, "none"),
            "determination": one(0, 1, 1, 2),
            "defence": one(1, 1, 2),
            "strength": 1,
            "medicae": one(0, 2, 2, 3),
            **one({}, {}, {}, {}, {"kind": "threat"}, {"mob": one(2, 3)}),
            **self.maybe(0.1, invulnerable=True, power_field=True),
        }

    def opening(self):
        return self.one(
            self.on("set", wounds=self.one(1, 1, 2, 4), shock=self.one(0, 1, 3)),
            self.on("condition", add=self.one("on_fire", "bleeding", "exhausted", "prone")),
            {"do": "glory", "change": self.one(1, 2)},
        )

    def harm(self):
        one = self.one
        answers = self.maybe(
            0.2, use_determination=one("no", "yes", ["no", "yes"]), glory=one(1, 2, [0, 1])
        )
        blow = {"damage": one(1, 2, 3, 4), "answers": answers, **self.maybe(0.6, by=self.anyone())}
        blow |= self.maybe(0.2, ed=one(1, 1, "1d3"), ap=1, brutal=True, mortal=1, shock=one(1, 2))
        if one(True, False):
            return self.on("attack", pool=one(1, 2, 2), **blow)
        return {"do": "hit", "who": self.several(), **blow, **self.maybe(critical=True, members=2)}

    def other(self):
        one, condition = self.one, self.one("on_fire", "bleeding", "exhausted", "prone")
        return one(
            self.on("test", pool=2, dn=1),
            self.on("turn"),
            self.on("turn"),
            self.on("heal", wounds=one(0, 1, 2), shock=one(0, 1)),
            self.on("medicae", by=self.anyone()),
            self.on("medicae", by=self.anyone()),
            self.on("regroup", by=self.anyone()),
            self.on("recover_shock"),
            self.on("condition", **{one("add", "remove"): condition}),
            self.on("wrath", change=one(1, -1)),
            self.on("note", add="pinned"),
            self.on("set", **one({"wounds": 1}, {"dead": one(True, False)}, {"shock": 0})),
            self.on("set", traumatic_injuries=one([], ["arm", "eye"])),
            {"do": "glory", "change": one(1, 1, -1)},
            {"do": "respite", **self.maybe(0.5, who=self.several())},
            {"do": "new_session"},
        )


class _WithTraits(_WrathAndGlory):
    def sheet(self):
        abilities = self.maybe(0.2, painless=True, regenerates=1, personal_ruin=1)
        return super().sheet() | {"toughness": 1, "willpower": 1} | abilities

    def opening(self):
        return self.one(super().opening(), {"do": "ruin", "change": 1})

    def harm(self):
        traits = (
            "Rending (1)",
            "Agonising",
            "Inflict (Bleeding)",
            "Inflict (Poisoned 1)",
            "Flamer",
        )
        weapon = f"{self.one(1, 2, 3)} +{self.one(0, 0, 1)}ED / {self.one(*traits)}"
        answers = self.maybe(0.4, reroll="yes", shift_glory="yes", use_determination="yes")
        blow = {"weapon": weapon, "answers": answers, "by": self.anyone()}
        return self.one(self.on("attack", pool=self.one(1, 2), **blow), self.on("hit", **blow))

    def other(self):
        condition = self.one("bleeding", "poisoned", "hindered", "vulnerable", "on_fire")
        return self.one(
            super().other(),
            self.on("condition", add=condition),
            self.on("resist", condition=self.one("bleeding", "poisoned", "on_fire"), pool=2),
            self.on("turn"),
            self.on("end_turn"),
            {"do": "ruin", "change": self.one(1, -1)},
        )


class _ForeSight(_Maker):
    def house_rules(self):
        return self.maybe(base_ease=self.one(3, 8), accumulation=True)

    def sheet(self):
        scores = {"endurance": self.one(6, 10, 16, 23), "willpower": self.one(5, 12)}
        return scores | self.maybe(protection="M2 I1", absorb=1, scale=0.5)

    def opening(self):
        return self.one(
            self.on("set", level=self.one(1, 2, 3, 4, 4, 5, 6, 8)),
            self.on("set", exhaustion={"fatigue": self.one(2, 3, 4)}),
            self.on("set", pain=self.one("shaken", "stunned")),
            {"do": "wait", "time": "20 s"},
        )

    def harm(self):
        one = self.one
        how = self.maybe(0.2, location="arm", stun=True, pain=False, attribute="willpower")
        return one(
            self.on("wound", levels=one(0, 1, 2, 3), **how),
            self.on("hit", dc=one(1, 4, 7), qr=one(1, 2, 4), type=one("melee", "impact"), **how),
            self.on("exert", modifier=one(0, -3)),
            self.on("gather", track="mana", score=9, **self.maybe(0.5, push=True)),
        )

    def other(self):
        one = self.one
        wait = {"do": "wait", "time": one("45 s", "2 min", "6 min", "31 min", "1 day", "5 days")}
        return one(
            wait,
            wait,
            {**wait, "keep_going": True},
            self.on("turn"),
            self.on("attack", by=self.names[0], weapon="6 M, score 11", defence=9),
            self.on("wake"),
            self.on("care", penalty=one(0, 2), levels=one(0, 1, 2)),
            self.on("strain"),
            self.on("rest", kind=one("breather", "sleep", "intervention")),
            self.on("check", score=10),
            self.on("note", add="pinned"),
            self.on("set", **one({"level": 2}, {"convalescence_penalty": 1}, {"pain": "none"})),
        )


class _Mannerism(_Maker):
    def house_rules(self):
        return {"tracks": self.one(2, 2, 3, 3, 4)}

    def sheet(self):
        return self.maybe(0.7, manners={"force": self.one(0, 1, 3)})

    def wear(self):
        piece = self.one("coat", "helm")
        return self.on("wear", piece=piece, quality=self.one(1, 2, 4, 5), track=self.one(1, 2))

    def opening(self):
        marks = self.one([[1, 2], [1]], [[], [1, 2, 3]], [[2], [1, 3]], [[1, 5]])
        return self.one(self.on("set", tracks=marks), self.wear(), {"do": "downtime"})

    def harm(self):
        one, answers = self.one, self.maybe(0.15, track=self.one(1, 2, 3))
        how = self.maybe(0.3, beats=True, kind="test", limit=2) | self.maybe(0.7, by=self.anyone())
        return one(
            self.on("wound", level=one(1, 2, 3, 4, 5), answers=answers),
            self.on("conflict", winner=one(2, 3, 5), loser=1, answers=answers, **how),
        )

    def other(self):
        one, erase = self.one, self.maybe(erase=self.one(1, [2, 1]))
        recover = self.on("recover", success=one(True, True, False), treated=one(True, False))
        return one(
            {"do": "downtime"},
            {"do": "downtime"},
            {"do": "end_scene"},
            {**recover, "answers": erase},
            {**recover, "answers": erase},
            recover,
            self.wear(),
            self.on("take_off", piece="coat"),
            self.on("move_armour", piece="coat", track=one(1, 2)),
            self.on("upgrade", **self.maybe(track=1)),
            self.on("final_conflict"),
            self.on("note", add="pinned"),
            self.on("set", **one({"tracks": [[1]]}, {"dead": one(True, False)})),
        )


_MAKERS = {"wrath-and-glory": _WrathAndGlory, "foresight": _ForeSight, "mannerism": _Mannerism}
