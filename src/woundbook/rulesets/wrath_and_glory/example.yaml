# A boarding action, two rounds in. Play it with `woundbook run`, or see the odds with `woundbook odds`.
ruleset: wrath-and-glory

characters:
  # A hero's Resilience, Max Wounds, Max Shock and Defence are worked out from the attributes.
  Vex Marlow:
    {tier: 2, toughness: 4, willpower: 3, strength: 3, initiative: 4, armour: 3,
     weapons: {boltgun: "9 +1ED / Range 12-24-36 / Salvo 2 / Rapid Fire (2), pool 7",
               sabre: "S+4 +2ED AP-1 / Parry, pool 6",
               grenade: "8 +2ED / Blast (6), pool 6"}}
  Doc Halloran:
    {tier: 2, toughness: 3, willpower: 4, strength: 2, initiative: 3, armour: 3, medicae: 6,
     weapons: {pistol: "7 +1ED / Agonising, pool 5"}}
  Sister Imre:
    {tier: 2, toughness: 3, willpower: 5, strength: 3, initiative: 4, armour: 4,
     weapons: {maul: "S+5 +2ED AP-1 / Brutal, Rending (1), pool 7", torch: "8 +1ED / Flamer, pool 5"}}
  # Opponents are given as totals, and their melee damage already includes Strength.
  Ork Wrecker:
    {kind: threat, tier: 2, resilience: 8, max_wounds: 9, max_shock: 5, defence: 2,
     determination: 4, strength: 5, keywords: [ORK], personal_ruin: 2,
     weapons: {choppa: "10 +2ED AP-1 / Range melee / Waaagh!, pool 6"}}
  Bilge Runts:
    {mob: 8, tier: 1, resilience: 3, max_wounds: 1, max_shock: 2, defence: 3, strength: 1,
     weapons: {shivs: "5 +2ED / Range melee, pool 3"}}

npcs: [Ork Wrecker, Bilge Runts]  # players do not see their numbers

# `answers` holds the dice that were thrown. Leave one out and `run` rolls it for you.
actions:
  - {do: hit, who: Vex Marlow, damage: 11, ap: 2, answers: {determination: 6 4 2 1}}
  - {do: attack, who: Bilge Runts, by: Vex Marlow, weapon: boltgun, range: short,
     answers: {pool: 6 5 4 3 2 1 1, wrath: 4, ed: 5 3 2}}
  - {do: attack, who: Ork Wrecker, by: Sister Imre, weapon: maul,
     answers: {pool: 5 4 3 2 2 1, wrath: 4, ed: 5 2, use_determination: "no"}}
  - {do: hit, who: Sister Imre, by: Ork Wrecker, weapon: choppa, critical: true,
     answers: {ed: 6 5 1, critical: 4 2, critical_amount: 3, determination: 1 icon, memorable_injury: 1}}
  - {do: glory, change: 2}
  - {do: ruin, change: 3}

# What if the Ork turns on Vex, and nobody helps?
forecast:
  rounds: 5
  repeat:
    - {do: attack, who: Vex Marlow, by: Ork Wrecker, weapon: choppa}
