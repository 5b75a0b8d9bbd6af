"""The shapes of the clauses that say when a change holds and for whom, and of the words between."""

from woundbook.rulesets.wrath_and_glory.abilities.published.shapes import Shape

_FILLER = (
    Shape(r"and|to|also|then|in addition|additionally|further(?:more)?|finally|always|immediately"
          r"|however"),
    Shape(r"WHO|may|can|gains?|gets?|adds?|has|have|receives?|deals?|inflicts?|do(?:es)? so with"),
    Shape(r"(?:is|are) treated as having|counts? as having|choose to|rolls?(?= \+\w+ ED)"),
    Shape(r"(?:the|that|WHOSE) (?:attack|weapon)s?(?= gain| inflict| deal| ha| add)", "", "attack"),
    Shape(r"as (?:if|though) WHO (?:had|has|have) the [\w -]{1,24} talent"),
    Shape(r"once per (?:turn|round)(?=,? when)", "", "attack", whole=False),
    Shape(r"as do(?:es)? (?:any|all|WHOSE) [\w ]{1,30}$", whole=False),
    Shape(r"or \+\d(?: ED| dice)? (?:if|when|against) [^,]{1,40}$", whole=False),
)  # fmt: skip

_OCCASIONS = (
    Shape(r"WHEN WHO (?:scores?|rolls?|inflicts?|(?:successfully )?hits? with) a "
          r"(?:wrath critical|critical hit)|on a (?:wrath critical|critical hit)", "", "critical"),
    Shape(r"WHEN WHO rolls? a 6 on (?:the|WHOSE) wrath die(?= (?:as part of|on|when making) "
          r"[\w ]{1,12}attack)", "", "critical"),
    Shape(r"TURN(?: while @ (?:is alive|lives|remains \w+(?: \w+){0,2}))?|(?:each|per|every) "
          r"(?:turn|round)$", "", "turn"),
    Shape(r"DIES", "", "death"),
)  # fmt: skip

_KIND = r"(?:successful )?(?:(melee|ranged) |(?:melee|ranged) (?:and|or) (?:melee|ranged) )?"
_MAKES = (
    r"(?:WHEN WHO (?:makes?|attempts?|performs?|takes?|uses?)|when (?:making|performing|using))"
)

OBJECTS = (
    Shape(rf"(?:(?:to|on|for|with|of) )?ANY{_KIND}ATTACKS", "{0}", "attack"),
    Shape(rf"(?:to|on) ANY{_KIND}(?:attack's |attacks' |weapon's )?damage(?: rolls?| value)?",
          "{0}", "attack"),
    Shape(rf"(?:to|of|(?:made )?with) ANY{_KIND}weapons?(?: WHO (?:uses?|wields?))?", "{0}",
          "attack"),
    Shape(rf"ANY{_KIND}weapons?(?: WHO (?:uses?|wields?))?"
          r"(?= gain| ha| inflict| deal| are treated)",
          "{0}", "attack"),
    Shape(r"(?:to|on) ANY(?:skill )?tests(?: WHO (?:makes?|attempts?))?", "", "attack", False),
    Shape(r"(?:to|on) (?:(?:conviction|resolve),? (?:and )?){1,2}attack tests", "", "attack",
          False),
    Shape(r"(?:to|on) ANY(?:weapon skill (?:and|or) ballistic|ballistic skill (?:and|or) weapon) "
          r"skill tests", "", "attack"),
    Shape(r"(?:to|on) ANYweapon skill tests?", "melee", "attack"),
    Shape(r"(?:to|on) ANYballistic skill tests?", "ranged", "attack"),
    Shape(rf"(?:{_MAKES}|as part of|WHEN WHO hits? with|(?<=and )makes?) (?:an? )?{_KIND}"
          r"attacks?(?: test)?", "{0}", "attack"),
    Shape(r"WHEN WHO attacks?|when attacking", "", "attack"),
    Shape(r"once per (?:(melee|ranged) )?attack(?: test)?", "{0}", "attack"),
    Shape(r"(?:(?:made )?(?:with|by|from)|(?:when |while )?(?:using|wielding)|to|WHEN WHO (?:uses?"
          r"|fires?|wields?)) WEAPON", "with {0}", "attack"),
)  # fmt: skip
"""These say which attacks a change is for, and so say nothing of a change to the holder."""

_OR_MORE = r"(?: (?:keywords?|species|FOES))?"
_CONDITIONS = (
    Shape(r"(?:against|WHEN WHO attacks?|when attacking) (?:an? )?(?:(?:unaware|surprised) FOES"
          r"|FOES (?:(?:that|who) is )?unaware of (?:@|WHOSE presence))", "when surprise",
          "attack"),
    Shape(rf"{_MAKES} a surprise attack", "when surprise", "attack"),
    Shape(rf"{_MAKES} a salvo (?:option|attack)", "when full-auto", "attack", False),
    Shape(r"(?:made )?in (?:melee|close combat)(?: combat)?", "melee"),
    Shape(rf"WHEN WHO charges?|{_MAKES} (?:a|the) charge(?: action| attack)?|(?:when|while) "
          r"charging|(?:made )?(?:as part of|during|on|after) a charge(?: action)?", "when charge",
          "attack"),
    Shape(r"to charge, gaining", "when charge", "attack", False),
    Shape(rf"(?:{_MAKES}|during|to|on|using|as part of) ANYall-out attacks?(?: action| option)?",
          "when all-out", "attack"),
    Shape(rf"(?:{_MAKES}|to|on|with) ANYcalled shots?(?: option)?", "when called-shot", "attack"),
    Shape(r"WHEN WHO (?:aims?|takes? the aim action)|(?:when|after) aiming", "when aim", "attack"),
    Shape(r"(?:made )?(?:at|within|against (?:an? )?FOES (?:at|within|in)) (?:short|close) range",
          "when short", "attack"),
    Shape(r"WHEN WHO (?:(?:is|are) engaged at the start of WHOSE turn|(?:starts?|begins?) WHOSE "
          r"turn engaged)", "while engaged", "attack"),
    Shape(r"(?:when|while) (?:WHO (?:is|are) )?engaged(?: with an enemy)?(?=.*melee)",
          "while engaged", "attack"),
    Shape(r"(?:during|in|on) the first round(?: of (?:a |any |each )?(?:combat|battle))?",
          "first round"),
    Shape(r"WHEN WHO shifts? (?:1 or more|at least 1|an|any) (?:exalted )?(?:icons?|dice)"
          r"(?: on (?:the|that) attack)?", "after a shift", "attack"),
    Shape(r"(?:while|when|if|as long as) (?:WHO (?:is|are) )?wounded|(?:while|if) WHO ha(?:s|ve) "
          r"(?:suffered )?(?:1 or more|any) wounds", "while wounded"),
    Shape(r"(?:made )?(?:against|targeting|when attacking|WHEN WHO attacks?) (?:an? )?(?:enemy )?"
          r"mobs?", "against mobs"),
    Shape(r"(?:made )?(?:against|targeting|(?<=attacks )on) (?:an? |any |all )?(?:enemy )?"
          rf"(?:FOES (?:with|that ha(?:ve|s)|who ha(?:ve|s)|of) the )?KEYS{_OR_MORE}",
          "against {0}"),
    Shape(r"(?:when attacking|WHEN WHO attacks?|(?<=damage )to) (?:an? |any )?(?:enemy )?"
          rf"(?:FOES with the )?KEYS{_OR_MORE}", "against {0}", "attack"),
    Shape(r"if the target (?:is an?|has the) KEYS(?: keyword)?", "against {0}", "attack"),
    Shape(r"(?:if the target is not|unless the target is) an? (<[^>]+>)", "against not {0}",
          "attack"),
    Shape(r"against (?:all |any )?(melee|ranged) (?:attacks|weapons)", "{0}", "incoming"),
    Shape(r"(?:by )?spend(?:s|ing)? # (?:points? of )?(ruin|wrath|glory)"
          r"(?: points?)?", "costs {0} {1}"),
    Shape(r"once per (?:combat|battle|fight|encounter|scene)", "once a fight"),
    Shape(r"(?:for )?this (?:round|turn|attack)|until the end of (?:the|WHOSE) turn", "for now"),
    Shape(r"\(included\)", "included"),
)  # fmt: skip

_SOME = r"(?:(?:while|when|whenever|if) (?:an? |any )?|all |any |each |every )?(?:other )?"
_WITH_KEYS = r"(?: with the KEYS keywords?)?"
_ALLIES = (
    rf"(?:(?:allied|friendly) (?:KEYS(?: ALLIES)?|ALLIES{_WITH_KEYS})|KEYS all(?:y|ies)"
    rf"|all(?:y|ies){_WITH_KEYS})"
)
_ARE_NEAR = r"(?:(?:(?:who |that )?(?:are|is) )?NEAR|who can (?:see|hear)(?: or hear)? @)"
_AURAS = (
    Shape(rf"{_SOME}{_ALLIES} {_ARE_NEAR}", "aura allies {0}{1}{2}{3}"),
    Shape(rf"@,? and (?:all |any )?{_ALLIES} {_ARE_NEAR}",
          "aura allies {0}{1}{2}{3}; and the holder"),
    Shape(rf"{_SOME}(?:ALLIES with (?:the )?KEYS(?: keywords?)?|KEYS(?: threats?)?) {_ARE_NEAR}",
          "aura kin {0}{1}"),
    Shape(rf"@,? and (?:all |any )?KEYS(?: threats)? {_ARE_NEAR}", "aura kin {0}; and the holder"),
    Shape(rf"{_SOME}(?:allied|friendly) (<[^>]+>) (troop|elite)s? {_ARE_NEAR}",
          "aura allies {0} and {1}"),
    Shape(rf"{_SOME}(?:allied|friendly) (<[^>]+>) troops? (?:and|or) elites? {_ARE_NEAR}",
          "aura allies {0} and not ADVERSARY"),
    Shape(r"(?:all |any )?elite or adversary all(?:y|ies) NEAR", "aura allies ELITE or ADVERSARY"),
    Shape(rf"{_SOME}{_ALLIES} (?:NEAR makes? an? {_KIND}attack|makes? an? {_KIND}attack "
          r"(?:while )?NEAR)", "aura allies {0}{1}{2}{3}; {4}; {5}", "attack"),
    Shape(rf"{_SOME}(?:enem(?:y|ies)|foes?|opponents?) {_ARE_NEAR}", "aura foes"),
    Shape(r"if a creature is NEAR(?=, they reduce)", "aura foes"),
)  # fmt: skip
"""`kin` are allies if the holder has that keyword. Otherwise they may as well be foes."""

LIMITS = (*_FILLER, *_OCCASIONS, *OBJECTS, *_CONDITIONS, *_AURAS)
