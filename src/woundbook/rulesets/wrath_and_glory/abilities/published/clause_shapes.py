"""The shapes of clauses: changes, their limits, and the words between them."""

from woundbook.rulesets.wrath_and_glory.abilities.published.shapes import Shape

_FILLER = (
    Shape(r"and|to|also|then|in addition|additionally|further(?:more)?|finally|always|immediately"),
    Shape(r"WHO|may|can|gains?|gets?|adds?|has|have|receives?|deals?|inflicts?|do(?:es)? so with"),
    Shape(r"(?:the|this|that|WHOSE) (?:attack|weapon)s?(?= gain| inflict| deal| ha)", "", "attack"),
    Shape(r"rolls?(?= \+\w+ ED)"),
    Shape(r"as (?:if|though) WHO (?:had|has|have) the [\w -]{1,24} talent"),
    Shape(r"once per (?:turn|round)(?=,? when)", "", "attack"),
)

_CHANGES = (
    Shape(r"\+# dice", "+{0} dice"),
    Shape(r"\+#(?= to (?:any|all) (?:melee |ranged )?attack)", "+{0} dice"),
    Shape(r"\+# ED(?: damage| (?:to|on) (?:the |WHOSE )?(?:attack's )?damage(?: rolls?)?)?",
          "+{0} ED"),
    Shape(r"\+# (?:bonus )?(?:to (?:the )?)?damage(?: value)?", "+{0} damage"),
    Shape(r"(?:increases?|improves?) (?:the|WHOSE) (?:weapon's |attack's )?AP "
          r"(?:of (?:the|that) (?:attack|weapon) )?by [+-]?#", "+{0} AP"),
    Shape(r"(?:the|WHOSE) (?:weapon's |attack's )?AP (?:of (?:the|that) (?:attack|weapon) )?"
          r"(?:is increased|is improved|increases|improves) by [+-]?#", "+{0} AP"),
    Shape(r"increases? (?:the|WHOSE) (?:weapon's |attack's )?damage by \+?#(?! ED)", "+{0} damage"),
    Shape(r"increases? (?:the|WHOSE) (?:weapon's |attack's )?damage by \+?# ED", "+{0} ED"),
    Shape(r"the ([\w!]+(?: \w+)?(?: \([\w ]+\))?) trait", "trait {0}"),
    Shape(r"reroll (?:any|all) (?:failures|failed dice|dice (?:which|that) (?:roll|are) failures)",
          "reroll failures"),
    Shape(r"(?:reduces?|ignores?) the (?:(?:DN )?(?:penalty|increase)|DN) (?:of|for|from) "
          r"(?:making )?"
          r"(?:a |any )?multi-attacks? by (?:up to )?#(?: DN)?", "-{0} multi-attack", "attack"),
    Shape(r"reduces? the (?:(?:DN )?(?:penalty|increase)|DN) (?:of|for) (?:a )?(melee|ranged) "
          r"multi-attacks? by #(?: DN)?", "{0}; -{1} multi-attack", "attack"),
    Shape(r"reduces? (?:the|WHOSE) multi-attack (?:DN )?penalty by #(?: DN)?",
          "-{0} multi-attack", "attack"),
    Shape(r"reduces? the multi-attack penalty (?:for|of|on) (melee|ranged) attacks by #(?: DN)?",
          "{0}; -{1} multi-attack", "attack"),
    Shape(r"WHEN WHO makes? a (?:(melee|ranged) )?multi-attack, (?:WHO (?:may )?)?"
          r"(?:spends? # ruin to )?reduces? the (?:DN )?(?:penalty|increase) by #(?: DN)?",
          "{0}; costs {1} ruin; -{2} multi-attack", "attack"),
    Shape(r"ignores? (?:up to )?# (?:points of )?DN (?:of )?(?:penalty|increase)s? "
          r"(?:when making|for|from|on) a multi-attack", "-{0} multi-attack", "attack"),
    Shape(r"reduces? the (?:DN )?(?:penalty|increase) (?:of|for) (?:a )?multi-attacks? in "
          r"melee by #", "melee; -{0} multi-attack", "attack"),
    Shape(r"reroll (?:any|all) failures on (?:the |WHOSE )?(?:ED|damage(?: rolls?)?)",
          "trait Tearing", "attack"),
    Shape(r"reroll (?:any|all) (?:failures|dice which roll failures) on (?:(melee|ranged) )?attacks"
          r" (?:and|or) (?:ED|(?:\1 )?damage rolls)", "{0}; reroll failures; trait Tearing",
          "attack"),
    Shape(r"(?:takes?|suffers?) (?:a penalty of )?\+# DN(?: penalty)?(?= (?:to|on) )", "+{0} DN"),
    Shape(r"reroll ONES", "reroll 1s"),
    Shape(r"reroll any dice on (?:an|the) attack (?:which|that) rolls? (?:a )?1", "reroll 1s",
          "attack"),
    Shape(r"ignores? the heavy(?: \(\w\))? trait (?:on|of) ANYweapons"
          r"(?: WHO (?:wields?|uses?))?", "ignores heavy", "attack"),
    Shape(r"the (?:DN )?penalty for (?:a )?multi-attacks? is reduced by #(?: DN)?",
          "-{0} multi-attack", "attack"),
    Shape(r"reroll (?:ONES on ANY(?:ED|damage rolls?)|(?:any|all) ED (?:which|that) rolls? "
          r"(?:a )?1s?)", "reroll 1s on ED", "attack"),
    Shape(r"reroll ONES on (?:the )?attacks? (?:and|or) damage rolls?",
          "reroll 1s; reroll 1s on ED", "attack"),
    Shape(r"increases? (?:both )?the ED and AP by \+?#", "+{0} ED; +{0} AP"),
    Shape(r"\+# AP", "+{0} AP"),
    Shape(r"(?:WHEN WHO shifts? an exalted icon for damage(?: when making an attack)?, WHO"
          r"|(?:each|every) exalted icon shifted(?: (?:for|to) damage)?) adds? \+2 ED,? "
          r"(?:rather than|instead of) \+?1(?: ED)?", "+1 ED a shift", "attack"),

    Shape(r"\+# (?:bonus )?(?:to )?(?:WHOSE )?(defence|resilience)", "+{0} {1}"),
    Shape(r"WHOSE (defence|resilience) (?:is increased|increases) by \+?#", "+{1} {0}"),
    Shape(r"increases? WHOSE (defence|resilience) by \+?#", "+{1} {0}"),
    Shape(r"WHOSE (defence|resilience) and (resilience|determination) are (?:both )?increased "
          r"by \+?#", "+{2} {0}; +{2} {1}"),
    Shape(r"\+# (?:dice )?(?:to|on) (?:all |any |WHOSE )?determination(?: (?:roll|test)s?)?",
          "+{0} determination"),
    Shape(r"\+# dice (?:when|whenever) (?:rolling|WHO rolls?) determination", "+{0} determination"),
    Shape(r"(?:all |any )?(?:(melee|ranged) )?attacks (?:made )?(?:against|targeting) @ "
          r"(?:suffer|take|have) (?:a penalty of )?\+# DN(?: penalty)?", "{0}; +{1} defence"),
    Shape(r"reduces? their (resilience|defence) by #", "-{1} {0}"),
    Shape(r"rolls? # fewer di(?:c?e) when (?:rolling|they roll) determination",
          "-{0} determination"),
    Shape(r"(?:can(?:not| never) (?:suffer|take) more than|(?:can )?suffers? a maximum of) # "
          r"wounds from (?:a|any) (?:single |1 )?(?:attack|hit)", "at most {0} wounds"),
    Shape(r"(?:(?:do(?:es)? not|never) (?:suffers?|takes?) (?:an?y? |the )?|suffers? no |ignores? "
          r"(?:the|any|all) )(?:DN )?(?:penalt(?:y|ies)|increases?)(?: to DN)? (?:for|from) "
          r"being wounded", "ignores wounded"),
    Shape(r"automatically (?:pass(?:es)?|succeeds? (?:on|at)) (?:any |all )?(fear|terror) tests?",
          "immune {0}"),
    Shape(r"automatically (?:pass(?:es)?|succeeds? (?:on|at)) (?:any |all )?fear (?:and|or) "
          r"terror tests?", "immune fear; immune terror"),
    Shape(r"(?:takes?|suffers?) (?:a penalty of )?\+# DN (?:penalty )?(?:to|on) "
          r"(?:all |any )?resolve tests", "+{0} resolve DN", whole=False),
    Shape(r"\+# dice (?:to|on) (?:all |any )?(?:resolve|fear and terror)"
          r"(?: (?:and|or) (?:fear|conviction))? tests", "+{0} resolve", whole=False),
)  # fmt: skip

_ON_A_CRITICAL = (
    Shape(r"WHEN WHO (?:scores?|rolls?|inflicts?|(?:successfully )?hits? with) a "
          r"(?:wrath critical|critical hit)", "", "critical"),
    Shape(r"on a (?:wrath critical|critical hit)", "", "critical"),
    Shape(r"(?:when making|as part of) (?:an|a (melee|ranged)) attack", "{0}", "attack"),
    Shape(r"(?:the GM gains|gains?|adds?) \+?# (?:points? of |to )?ruin",
          "+{0} ruin on a critical"),
    Shape(r"(?:the target (?:also )?suffers )?(?:\+#|# additional) mortal wounds?",
          "+{0}{1} mortal on a critical"),
    Shape(r"(?:the target (?:also )?suffers )?an additional mortal wound",
          "+1 mortal on a critical"),
    Shape(r"the target (?:also )?(?:suffers|gains) the (\w+|on fire)(?: \(?(\d)\)?)? condition",
          "inflict {0} {1} on a critical"),
    Shape(r"the target (?:also )?(?:is|becomes) (?:also )?(?:knocked |set )?(\w+ed|prone|on fire"
          r"|bleeding|vulnerable)(?: \(?(\d)\)?)?", "inflict {0} {1} on a critical"),
    Shape(r"(?:roll )?(?:increases?|improves?) the (?:effect|severity) of (?:that|the) critical"
          r"(?: hit)? as (?:if|though) (?:# glory had been spent|glory had been spent equal "
          r"to #)", "+{0}{1} glory on a critical"),
    Shape(r"the critical hit (?:inflicted )?is (?:improved|increased) as (?:if|though) # glory "
          r"(?:had been|were|was) spent", "+{0} glory on a critical"),
)  # fmt: skip

_LIMITS = (
    Shape(r"(?:(?:to|on|for|with|of) )?ANY(?:(melee|ranged) |melee (?:and|or) ranged )?ATTACKS",
          "{0}", "attack"),
    Shape(r"(?:to|on) ANY(?:skill )?tests", "", "attack", whole=False),
    Shape(r"(?:to|on) (?:(?:conviction|resolve),? (?:and )?){1,2}attack tests", "", "attack",
          False),
    Shape(r"(?:to|on) ANY(?:weapon skill and ballistic|ballistic skill and weapon) skill tests",
          "", "attack"),
    Shape(r"(?:to|on) ANYweapon skill tests", "melee", "attack"),
    Shape(r"(?:to|on) ANYballistic skill tests", "ranged", "attack"),
    Shape(r"(?:WHEN WHO (?:makes?|attempts?|performs?)|when (?:making|performing)) "
          r"(?:an|a (?:successful )?(melee|ranged)) attack(?: test)?", "{0}", "attack"),
    Shape(r"WHEN WHO (?:attacks?|makes? attacks)|when (?:attacking|making attacks)", "", "attack"),
    Shape(r"WHEN WHO makes? a (?:melee (?:or|and) ranged|ranged (?:or|and) melee) attack", "",
          "attack"),
    Shape(r"(?<=and )makes? a (?:successful )?(melee|ranged) attack", "{0}", "attack"),
    Shape(r"(?:against|WHEN WHO attacks?|when attacking) (?:an? )?(?:(?:unaware|surprised) FOES"
          r"|FOES (?:(?:that|who) is )?unaware of (?:@|WHOSE presence))", "when surprise",
          "attack"),
    Shape(r"WHEN WHO (?:uses?|makes?) a salvo (?:option|attack)", "when full-auto", "attack",
          False),
    Shape(r"(?:made )?with ANY(melee|ranged) weapons?", "{0}", "attack"),
    Shape(r"(?:all (?:of )?)?WHOSE (melee|ranged) weapons(?= gain| have| inflict| deal)", "{0}",
          "attack"),
    Shape(r"(?:made )?in (?:melee|close combat)(?: combat)?", "melee"),
    Shape(r"(?:made )?(?:with|(?:when |while )?(?:using|wielding)|to) WEAPON", "with {0}",
          "attack"),
    Shape(r"(?:(?:WHEN WHO) (?:charges?|(?:takes?|makes?) (?:a|the) charge(?: action)?)|"
          r"(?:when|while) "
          r"charging|(?:made )?(?:as part of|during|on) a charge(?: action)?)", "when charge",
          "attack"),
    Shape(r"to charge, gaining", "when charge", "attack"),
    Shape(r"(?:WHEN WHO (?:makes?|takes?|uses?)|when making|during|to|on|using|as part of) "
          r"ANYall-out attacks?(?: action| option)?", "when all-out", "attack"),
    Shape(r"(?:WHEN WHO (?:makes?|takes?|uses?)|when making|to|on|with) "
          r"ANYcalled shots?(?: option)?", "when called-shot", "attack"),
    Shape(r"WHEN WHO (?:aims?|takes? the aim action)|(?:when|after) aiming", "when aim", "attack"),
    Shape(r"(?:made )?(?:at|within) (?:short|close) range", "when short", "attack"),
    Shape(r"WHEN WHO (?:is|are) engaged at the start of WHOSE turn", "while engaged", "attack"),
    Shape(r"(?:when|while) (?:WHO (?:is|are) )?engaged(?: with an enemy)?(?=.*melee)",
          "while engaged", "attack"),
    Shape(r"(?:during|in|on) the first round(?: of (?:a |any |each )?combat)?", "first round"),
    Shape(r"(?:WHEN WHO shifts?) (?:1 or more|at least 1|an|any) (?:exalted )?icons?"
          r"(?: on (?:the|that) attack)?", "after a shift", "attack"),
    Shape(r"(?:while|whilst|when|if|as long as) (?:WHO (?:is|are) )?wounded", "while wounded"),
    Shape(r"(?:made )?(?:against|targeting|when attacking|WHEN WHO attacks?) (?:a )?mobs?",
          "against mobs"),
    Shape(r"(?:made )?(?:against|targeting|(?<=attacks )on) (?:an? |any |all )?"
          r"(?:FOES (?:with|that have|of) the )?KEYS"
          r"(?: (?:keywords?|species|FOES))?", "against {0}"),
    Shape(r"(?:when attacking|WHEN WHO attacks?) (?:an? |any )?(?:FOES with the )?KEYS"
          r"(?: (?:keywords?|FOES))?", "against {0}", "attack"),
    Shape(r"against (?:all |any )?(melee|ranged) attacks", "{0}", "incoming"),
    Shape(r"(?:by )?spend(?:s|ing)? # (?:points? of )?(ruin|wrath|glory)(?: points?)?",
          "costs {0} {1}"),
    Shape(r"once per (?:combat|battle|fight|encounter)", "once a fight"),
    Shape(r"(?:for )?this (?:round|turn|attack)", "for now"),
)  # fmt: skip

_AURAS = (
    Shape(r"(?:while )?(?:all |any )?(?:other )?(?:allied|friendly) (?:KEYS(?: ALLIES)?|ALLIES"
          r"(?: with the KEYS keywords?)?) (?:are |is )?NEAR", "aura allies {0}{1}"),
    Shape(r"(?:while )?(?:all |any )?(?:KEYS allies|allies(?: with the KEYS keywords?)?) "
          r"(?:are )?NEAR", "aura allies {0}{1}"),
    Shape(r"(?:all |any )?(?:other )?(?:ALLIES with (?:the )?KEYS(?: keywords?)?|KEYS"
          r"(?: threats)?) NEAR", "aura allies {0}{1}"),
    Shape(r"(?:while )?(?:all |any )?(?:allied|friendly) (<[^>]+>) (troop|elite)s (?:are )?NEAR",
          "aura allies {0} and {1}"),
    Shape(r"(?:all |any )?elite or adversary all(?:y|ies) NEAR", "aura allies ELITE or ADVERSARY"),
    Shape(r"while (?:allied|friendly) KEYS (?:ALLIES )?makes? a (melee|ranged) attack NEAR",
          "aura allies {0}; {1}", "attack"),
    Shape(r"(?:all |any )?enem(?:y|ies) NEAR|(?:if|while) an enemy is NEAR", "aura foes"),
    Shape(r"if a creature is NEAR(?=, they reduce)", "aura foes"),
)  # fmt: skip

CLAUSES = (*_FILLER, *_CHANGES, *_ON_A_CRITICAL, *_LIMITS, *_AURAS)
"""A sentence may be any run of these."""
