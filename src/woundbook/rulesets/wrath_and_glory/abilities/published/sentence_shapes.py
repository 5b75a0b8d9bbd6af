"""The shapes of battlecries, rolls at death and bodyguards, which are read as whole sentences."""

from woundbook.rulesets.wrath_and_glory.abilities.published.shapes import Shape

_SEES = (
    r"(?:(?:who|that|which|able to) (?:can )?(?:see|hear|encounter|behold|witness)e?s?"
    r"(?: (?:or|and) (?:see|hear)s?)?|seeing|hearing|witnessing) "
    r"(?:@|it|him|her|them|(?:an?|the) [\w'-]+(?-i:(?: (?:of )?[A-Z][\w'-]*){0,3}))"
)
_EVERYONE = (
    r"(?:anyone|everyone|(?:all |any )?(?:enem(?:y|ies)|opponents?|foes|characters?|creatures?"
    r"|agents?))"
)
_TEST = (
    r"(?:make|pass|take|attempt|succeed (?:at|on)) a (?:DN # (fear|terror) test|(fear|terror) "
    r"test \(DN #\))"
)
_AN_ALLY = (
    r"WHEN an? (?:(?:friendly|allied) )?(?:KEYS(?: ALLIES)?|ALLIES"
    r"(?: with the KEYS keywords?)?) NEAR"
)
_TARGETED = (
    rf"{_AN_ALLY} is (?:targeted by|the target of) (?:an|a (melee|ranged)) attack, @ (?:may|can) "
    r"(?:spend # ruin (?:as a reflexive action )?to )?"
)
_ROLL = (
    r"roll (?:a |1)d6(?:\.|:|;|,) (?:if (?:@ rolls?|the result is|it rolls)|on"
    r"(?: a (?:roll|result) of)?)"
)
_EXPLODES = r"[^.:]{1,40} explodes[^.:]{0,40}[.:](?: [^.:]{1,40}:)? LINE"

WHOLE_SENTENCES = (
    Shape(rf"(?:(?:additionally|then|in addition),? )?{_EVERYONE} (?:{_SEES}|of @|NEAR) must "
          rf"(?:immediately )?{_TEST}", "battlecry: {1}{2} {0}{3}"),
    Shape(rf"[\w' -]{{1,60}}, forcing {_EVERYONE} {_SEES} to {_TEST}", "battlecry: {1}{2} {0}{3}"),
    Shape(rf"KEYS {_SEES} must {_TEST}", "battlecry: {2}{3} {1}{4} for {0}"),
    Shape(rf"(?:@ \w+, and )?(?:any|all) non-KEYS who can see(?: (?:and|or) hear)?(?: @| it)? "
          rf"must {_TEST}", "battlecry: {2}{3} {1}{4} for not {0}"),
    Shape(r"@ seizes the initiative (?:without spending (?:a point of )?ruin )?and charges"
          r"(?:\. (?:it )?"
          r"gains|, gaining) \+# dice to (?:its|the) attack(?: test)?(?: as part of the charge)?",
          "+{0} dice; when charge; first round", whole=False),
    Shape(rf"DIES, {_ROLL} (?:an exalted icon|a 6), WHO (?:is|are) "
          rf"(?:resurrected|restored(?: to life)?) "
          r"with 1 wound(?: and 1 shock)?", "on death: revive 6+"),
    Shape(r"roll (?:a |1)d6 DIES[;,] WHO HEALS 1 wound for each icon rolled",
          "on death: revive 4+", whole=False),
    Shape(rf"DIES, {_ROLL} a (?:complication|1), {_EXPLODES}", "on death: roll 1 to blast {0}"),
    Shape(rf"DIES, {_ROLL} (?:a 6|an exalted icon), {_EXPLODES}", "on death: roll 6 to blast {0}"),
    Shape(rf"DIES, {_ROLL} (?:a 6|an exalted icon), (?:each|every) creature NEAR suffers "
          r"([\dd+]{1,6}) mortal wounds?", "on death: roll 6 to blast {0} Mortal"),
    Shape(r"DIES, WHO explodes[\w ]{0,40}[.:](?: [^.:]{1,40}:)? LINE", "on death: blast {0}"),
    Shape(rf"{_TARGETED}(?:move to )?(?:interpose(?: \w+self)?"
          rf"(?: as a (?:reaction|reflexive action))?"
          r"(?:,| and) )?(?:becom(?:e|ing) the (?:new )?target(?: (?:of|for) (?:the|that) attack)?"
          r"(?: instead)?|(?:suffer|tak)(?:e|ing)? the attack instead)"
          r"(?:, and then roll determination[\w ]{0,30})?",
          "bodyguard {0}{1}; {2}; costs {3} ruin"),
    Shape(rf"{_AN_ALLY} would suffer a wound, @ may spend # ruin to intercept the attack"
          rf"(?: and suffer the wound instead)?", "bodyguard {0}{1}; costs {2} ruin"),
)  # fmt: skip
"""Each of these is a sentence, or several, from start to end."""
