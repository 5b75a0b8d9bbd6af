"""The shapes of the clauses that change something."""

from woundbook.rulesets.wrath_and_glory.abilities.published.shapes import ASIDE, Shape

_STAT = r"(defence|resilience|resolve|determination)"
_OF_THE_ATTACK = r"(?:ANY(?:weapon's |attack's )?(?:(melee|ranged) )?)"
_OF_WEAPONS = r"(?: (?:of|on|for) ANY(?:(melee|ranged) )?(?:ATTACKS|weapons?))?"
_PENALTY = r"(?:(?:the|WHOSE|any) )?(?:normal |usual )?(?:DN )?(?:penalt(?:y|ies)|increases?|DN)"
_MULTI = (
    rf"(?:{_PENALTY} (?:of|for|from|on|when) (?:making |using )?ANY(?:(melee|ranged) )?"
    r"multi-attacks?(?: option| action)?"
    r"|ANY(?:(melee|ranged) )?multi-attack (?:DN )?penalt(?:y|ies))"
    r"(?: (?:in|for|of|on|with) (melee|ranged)(?: attacks| weapons| combat)?)?"
)
_DAMAGE_ROLL = r"ANY(?:attack's )?(?:ED(?: rolls?)?|damage(?: rolls?| dice)?)"
_BOTH_ROLLS = (
    r"(?:on|for) ANY(?:(melee|ranged) )?attacks?(?: rolls?| tests?)? (?:and|or) (?:on )?ANY"
    r"(?:ED|(?:\1 )?damage(?: rolls?)?)"
)
_RESOLVE_TESTS = (
    r"ANY(?:conviction (?:and|or) )?(?:resolve|fear (?:and|or) terror)"
    r"(?: (?:and|or) (?:fear|conviction|corruption))? tests?(?: WHO (?:makes?|attempts?))?"
)
_SKILL = (
    r"(?:athletics|awareness|conviction|corruption|cunning|deception|insight|intimidation"
    r"|investigation|leadership|medicae|persuasion|pilot|psychic mastery|scholar|stealth|survival"
    r"|tech)"
)
_SKILL_TESTS = rf"ANY{_SKILL}(?:,? (?:and |or )?{_SKILL}){{0,5}}(?: skill)? tests?"

_TO_ATTACKS = (
    Shape(r"\+# dice", "+{0} dice"),
    Shape(r"\+#(?= to ANY(?:melee |ranged )?attack(?! damage|'s))", "+{0} dice"),
    Shape(r"\+?# ED(?: damage)?(?: bonus)?", "+{0} ED"),
    Shape(rf"\+# (?:bonus )?(?:to {_OF_THE_ATTACK})?(?:base )?damage(?: value)?{_OF_WEAPONS}",
          "+{0} damage; {1}; {2}"),
    Shape(rf"RAISES {_OF_THE_ATTACK}(?:base )?(damage|ED|AP)(?: value| rating)?{_OF_WEAPONS} "
          r"by [+-]?#(?! ED)", "+{3} {1}; {0}; {2}"),
    Shape(rf"{_OF_THE_ATTACK}(?:base )?(damage|ED|AP)(?: value| rating)?{_OF_WEAPONS} RISES "
          r"by [+-]?#(?! ED)", "+{3} {1}; {0}; {2}"),
    Shape(rf"RAISES {_OF_THE_ATTACK}damage{_OF_WEAPONS} by \+?# ED", "+{2} ED; {0}; {1}"),
    Shape(r"RAISES (?:both )?the ED and AP by \+?#", "+{0} ED; +{0} AP"),
    Shape(r"\+# AP", "+{0} AP"),
    Shape(r"(?:WHEN WHO shifts? an exalted icon (?:for|to) damage(?: when making an attack)?, WHO"
          r"|(?:each|every) (?:exalted icon|die) shifted(?: (?:for|to) damage)?) adds? \+2 ED,? "
          r"(?:rather than|instead of) \+?1(?: ED)?", "+1 ED a shift", "attack"),
    Shape(r"the (TRAIT) trait", "trait {0}"),
    Shape(r"the (TRAIT) and (TRAIT) traits?", "trait {0}; trait {1}"),
    Shape(r"(?<=gain |ains )((?-i:[A-Z])\w+ \([\w ]+\))", "trait {0}"),
    Shape(r"each exalted icon rolled on (?:the )?(?:damage roll|ED) inflicts # mortal wounds?",
          "trait Mortal ({0})"),
    Shape(r"(?:takes?|suffers?) (?:a penalty of )?\+# DN(?: penalty)?(?= (?:to|on) )", "+{0} DN"),
    Shape(r"adds? \+# (?:to the )?DN(?= (?:of|to|on) )", "+{0} DN"),
    Shape(rf"(?:reduces?|ignores?) {_MULTI} by (?:up to )?-?#(?: DN)?",
          "-{3} multi-attack; {0}; {1}; {2}", "attack"),
    Shape(rf"{_MULTI} is (?:reduced|decreased) by -?#(?: DN)?",
          "-{3} multi-attack; {0}; {1}; {2}", "attack"),
    Shape(r"(?:WHEN WHO (?:makes?|attempts?)|when making) a (?:(melee|ranged) )?multi-attack"
          r"(?: in (melee))?, (?:WHO (?:may )?)?(?:spends? # ruin to )?"
          rf"reduces? {_PENALTY} by #(?: DN)?", "{0}; {1}; costs {2} ruin; -{3} multi-attack",
          "attack"),
    Shape(r"ignores? (?:up to )?# (?:points of )?DN (?:of )?(?:penalty|increase)s? "
          r"(?:when making|for|from|on) a multi-attack", "-{0} multi-attack", "attack"),
    Shape(r"ignores? the heavy(?: \(\w\))? trait(?: (?:on|of|for) ANY(?:ranged )?weapons?"
          r"(?: WHO (?:wields?|uses?|carries|carry))?)?", "ignores heavy", "attack"),
    Shape(r"(?:the )?(?:targets?|enem(?:y|ies)) (?:may not|cannot) roll determination against "
          r"(?:the |any )?(?:damage|wounds)(?: (?:inflicted|caused|dealt))?(?= by| from)",
          "denies determination", "attack"),
    Shape(r"(?<=, )the target (?:may not|cannot) roll determination(?: against (?:it|the (?:attack"
          r"|damage)))?", "denies determination"),
)  # fmt: skip

_REROLLS = (
    Shape(r"reroll FAILURES", "reroll failures"),
    Shape(r"reroll (?:any|all) dice on (?:an|the) attack (?:which|that) (?:are|roll) failures",
          "reroll failures", "attack"),
    Shape(rf"reroll FAILURES (?:on|for|when rolling(?: for)?) {_DAMAGE_ROLL}", "trait Tearing",
          "attack"),
    Shape(r"reroll (?:any |all )?(?:ED (?:which|that) (?:rolls?|are) failures|failed ED)",
          "trait Tearing", "attack"),
    Shape(rf"reroll (?:any|all) ED(?: on {_DAMAGE_ROLL})?(?! which| that)", "trait Tearing",
          "attack", whole=False),
    Shape(rf"reroll FAILURES {_BOTH_ROLLS}", "reroll failures; trait Tearing; {0}", "attack"),
    Shape(r"reroll ONES", "reroll 1s"),
    Shape(r"reroll (?:any|all) dice on (?:an|the) attack (?:which|that) rolls? (?:a )?1",
          "reroll 1s", "attack"),
    Shape(rf"reroll (?:ONES (?:on|for) {_DAMAGE_ROLL}|(?:any|all) (?:ED|damage dice) "
          r"(?:which|that) rolls? (?:a )?1s?)", "reroll 1s on ED", "attack"),
    Shape(rf"reroll ONES {_BOTH_ROLLS}", "reroll 1s; reroll 1s on ED; {0}", "attack"),
    Shape(r"reroll (?:up to )?\+?# (?:failed )?dic?e(?! on ANY(?:ED|damage))", "reroll {0} dice"),
    Shape(r"reroll (?:up to )?(?:a number of )?dice (?:equal|up) to #", "reroll {0} dice"),
    Shape(r"reroll a number of dice on ANY(?:(melee|ranged) )?ATTACKS (?:equal|up) to #",
          "reroll {1} dice; {0}", "attack"),
)  # fmt: skip

_TO_THE_HOLDER = (
    Shape(rf"\+# (?:bonus )?(?:to )?(?:WHOSE )?{_STAT}", "+{0} {1}"),
    Shape(rf"\+# (?:bonus )?(?:to )?(?:both )?(?:WHOSE )?{_STAT} and {_STAT}",
          "+{0} {1}; +{0} {2}"),
    Shape(r"\+# (?:to )?(?:WHOSE )?(?:resolve and conviction|conviction and resolve)",
          "+{0} resolve", whole=False),
    Shape(rf"WHOSE {_STAT} RISES by \+?#", "+{1} {0}"),
    Shape(rf"RAISES WHOSE {_STAT} by \+?#", "+{1} {0}"),
    Shape(r"RAISES WHOSE (?:resolve and conviction|conviction and resolve) by \+?#", "+{0} resolve",
          whole=False),
    Shape(rf"WHOSE {_STAT} and {_STAT} RISES by \+?#", "+{2} {0}; +{2} {1}"),
    Shape(rf"RAISES WHOSE {_STAT} and {_STAT} by \+?#", "+{2} {0}; +{2} {1}"),
    Shape(r"\+# (?:dice )?(?:to|on) ANYdetermination(?: (?:roll|test)s?)?", "+{0} determination"),
    Shape(r"\+# dice (?:when|whenever) (?:rolling|WHO rolls?) determination", "+{0} determination"),
    Shape(r"(?:all |any )?(?:(melee|ranged) )?attack(?: test)?s (?:made )?(?:against|targeting) @ "
          r"(?:suffer|take|have|add) (?:a penalty of )?\+# (?:to the )?DN(?: penalty)?",
          "+{1} defence; {0}"),
    Shape(r"reduces? their (resilience|defence|resolve) by #", "-{1} {0}"),
    Shape(r"(?:suffers?|takes?) (?:a )?-# (?:penalty )?(?:to )?(?:their )?(resilience|defence"
          r"|resolve)", "-{0} {1}"),
    Shape(r"rolls? # fewer di(?:c?e) when (?:rolling|they roll) determination",
          "-{0} determination"),
    Shape(r"reduces? the AP (?:value |rating )?of (?:all |any )?(?:incoming (?:(melee|ranged) )?"
          r"attacks|(?:(melee|ranged) )?attacks? (?:made )?(?:against|targeting|that (?:hit|target)"
          r"s?) (?:WHO|them|him|her)) by #(?: steps?)?", "-{2} incoming AP; {0}; {1}"),
    Shape(r"the AP (?:value )?of (?:all |any )?(?:incoming attacks|attacks? (?:made )?against @) "
          r"is reduced by #(?: steps?)?", "-{0} incoming AP"),
    Shape(r"(?:can(?:not| never) (?:suffer|take) more than|(?:can )?suffers? a maximum of) # "
          r"wounds from (?:a|any) (?:single |1 )?(?:attack|hit)", "at most {0} wounds"),
    Shape(r"(?:(?:do(?:es)? not|never) (?:suffers?|takes?)(?: an?y?)?|suffers? no|ignores?(?: all)?"
          rf") {_PENALTY}(?: to DN)? (?:for|from|due to|caused by) being wounded",
          "ignores wounded"),
)  # fmt: skip

_TO_RESOLVE = (
    Shape(r"PASSES ANY(fear|terror) tests?", "immune {0}"),
    Shape(r"PASSES ANYfear (?:and|or) terror tests?", "immune fear; immune terror"),
    Shape(rf"PASSES {_RESOLVE_TESTS}", "immune fear; immune terror", whole=False),
    Shape(rf"(?:(?:takes?|suffers?) (?:a penalty of )?|adds? )\+# (?:to the )?DN (?:penalty )?"
          rf"(?:to|on|of) {_RESOLVE_TESTS}", "+{0} resolve DN", whole=False),
    Shape(rf"RAISES the DN of {_RESOLVE_TESTS} by \+?#", "+{0} resolve DN", whole=False),
    Shape(rf"the DN of {_RESOLVE_TESTS} (?:attempted|made) NEAR of an enemy with the KEYS keyword "
          r"RISES by \+?#", "+{1} resolve DN; against {0}", whole=False),
    Shape(rf"\+# (?:dice )?(?:to|on|when making) {_RESOLVE_TESTS}", "+{0} resolve", whole=False),
    Shape(rf"reroll (?:FAILURES|all dice) (?:on|for) {_RESOLVE_TESTS}|reroll (?:any |all )?failed "
          rf"{_RESOLVE_TESTS}", "reroll failed resolve", whole=False),
    Shape(rf"(?:WHEN WHO (?:attempts?|makes?)|when making) {_RESOLVE_TESTS},? (?:(?:and|if WHO) "
          r"rolls? a 6 on WHOSE wrath die, (?:then )?the test is automatically successful"
          r"(?:, regardless of [\w ]{1,30})?|WHO automatically succeeds? if a wrath critical is "
          r"rolled)", "resolve passes on a 6", whole=False),
    Shape(r"use @'s (?:resolve(?: (?:and|or) conviction)?|conviction (?:and|or) resolve)"
          r"(?: scores?)?(?: (?:instead of|in place of|as) their own(?:, if [\w ]{1,14} (?:lower"
          r"|higher))?|$)", "shares resolve", whole=False),
)  # fmt: skip

_TARGET = r"the (?:target|enemy|victim) (?:also |immediately )?"
_ON_A_CRITICAL = (
    Shape(r"GAINS_RUIN", "+{0} ruin on a critical", needs="critical"),
    Shape(rf"(?:{_TARGET}(?:suffers|takes) |\+|(?<=inflicts )|(?<=deals ))(?:an additional )?AMOUNT"
          r"(?: additional| extra)? mortal wounds?", "+{0} mortal on a critical", needs="critical"),
    Shape(rf"(?:{_TARGET}suffers )?an? (?:additional |extra )?mortal wound",
          "+1 mortal on a critical", needs="critical"),
    Shape(r"(?:additional )?mortal wounds equal to #", "+{0} mortal on a critical",
          needs="critical"),
    Shape(rf"(?:{_TARGET}(?:suffers|gains)|inflicts?) the (\w+|on fire)(?: \(?(\d)\)?)? condition",
          "inflict {0} {1} on a critical", needs="critical"),
    Shape(rf"{_TARGET}(?:is|becomes) (?:also )?(?:knocked |set )?(\w+ed|prone|on fire|bleeding"
          r"|vulnerable)(?: \(?(\d)\)?)?", "inflict {0} {1} on a critical", needs="critical"),
    Shape(r"(?:roll )?RAISES the (?:effect|severity) of (?:that|the) critical(?: hit)? as "
          r"(?:if|though) (?:# glory had been spent|glory had been spent equal to #)",
          "+{0}{1} glory on a critical", needs="critical"),
    Shape(r"the critical hit (?:inflicted )?RISES as (?:if|though) # glory (?:had been|were|was) "
          r"spent", "+{0} glory on a critical", needs="critical"),
)  # fmt: skip

_TRIGGERED = (
    Shape(r"GAINS_RUIN", "each turn: +{0} ruin", needs="turn"),
    Shape(r"HEALS \+?AMOUNT (?:lost )?(wound|shock)s?", "each turn: regain {0} {1}", needs="turn"),
    Shape(r"HEALS AMOUNT wounds? and AMOUNT shock",
          "each turn: regain {0} wounds; each turn: regain {1} shock", needs="turn"),
    Shape(r"HEALS (?:a number of )?(wound|shock)s? equal to AMOUNT", "each turn: regain {1} {0}",
          needs="turn"),
    Shape(r"GAINS_RUIN", "on death: +{0} ruin", needs="death"),
    Shape(r"makes? (?:an? |1 )(?:immediate |single |final |last )?(?:melee )?attack(?: if possible"
          r"| before (?:dying|WHO dies?)| against an?y? enemy (?:NEAR|in range))?",
          "on death: attack", needs="death"),
)  # fmt: skip

_ASIDES = (
    Shape(r"\+#m? (?:to )?(?:WHOSE )?(?:speed|conviction|faith|influence|passive awareness)",
          ASIDE),
    Shape(r"RAISES WHOSE (?:speed|conviction|max(?:imum)? \w+) by \+?#", ASIDE),
    Shape(r"WHOSE (?:speed|conviction) RISES by \+?#", ASIDE),
    Shape(rf"\+# (?:dice )?(?:to|on|when making) {_SKILL_TESTS}", ASIDE),
    Shape(rf"reroll (?:FAILURES|ONES) on {_SKILL_TESTS}", ASIDE),
    Shape(r"seizes? the initiative(?: without spending (?:a point of )?ruin)?", ASIDE),
    Shape(r"moves? up to (?:half |double |twice )?(?:WHOSE )?speed|cannot suffocate", ASIDE),
)  # fmt: skip
"""Benefits that play has no use for. Knowing where they end lets the rest be read."""

CHANGES = (
    *_TO_ATTACKS, *_REROLLS, *_TO_THE_HOLDER, *_TO_RESOLVE, *_ON_A_CRITICAL, *_TRIGGERED, *_ASIDES,
)  # fmt: skip
