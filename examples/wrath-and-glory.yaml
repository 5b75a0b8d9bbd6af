# Is this gun too much for a Tier 1 hero?
#   woundbook run examples/wrath-and-glory.yaml     the first shot, step by step
#   woundbook odds examples/wrath-and-glory.yaml    what more of the same would do
ruleset: wrath-and-glory

characters:
  # Resilience 4 + 1 + 3 = 8. Max Wounds 2 x 1 + 4 = 6. Max Shock 3 + 1 = 4.
  Kessa: {tier: 1, toughness: 4, willpower: 3, initiative: 4, armour: 3}

actions:
  # A shift adds a die, and sets off Rending. Damage 9 + 1 Icon against Resilience 8 - 2 is
  # 4 Wounds. Determination turns 3 into Shock.
  - {do: hit, who: Kessa, weapon: 9 +1ED / Rending (2), shifts: 1,
     answers: {ed: 5 2, determination: 6 4 2 1}}

forecast:
  rounds: 4
  repeat:  # one round: the gunner fires once, with 6 dice
    - {do: attack, who: Kessa, pool: 6, weapon: 9 +1ED / Rending (2)}
  # Her chance of still standing at the end, if she rolls Determination only when it pays.
  best_for: Kessa
  # She is 1 Shock short of her maximum. Should she roll Determination against the next hit?
  advice: {do: hit, who: Kessa, damage: 11, ap: 1}
