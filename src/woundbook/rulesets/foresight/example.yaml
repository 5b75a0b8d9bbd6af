# An ambush at a loading dock. Play it with `woundbook run`, or see the odds with `woundbook odds`.
ruleset: foresight

characters:
  # Protection is against melee, impact and beam damage.
  Amy Okafor: {endurance: 12, willpower: 10, protection: M2 I2 B1}
  Bastien Roux: {endurance: 9, willpower: 13, protection: M1 I1 B0}
  Cleo Tan: {endurance: 11, willpower: 11}
  Dock Enforcer: {endurance: 13, willpower: 8, protection: M3 I3 B1}
  Lookout: {endurance: 9, willpower: 9}

npcs: [Dock Enforcer, Lookout]  # players do not see their numbers

# `answers` holds the d100 rolls that were made. Leave one out and `run` rolls it for you.
actions:
  - {do: hit, who: Amy Okafor, dc: 8, qr: 2, answers: {pain: 31}}  # a Damage Class, against protection
  - {do: wound, who: Bastien Roux, levels: 5, answers: {pain: 64}}  # or levels already worked out
  - {do: hit, who: Dock Enforcer, dc: 7, qr: 3, type: melee, answers: {pain: 9}}
  - {do: exert, who: Cleo Tan, modifier: -1, answers: {exertion: 72}}

# Will Bastien pull through alone, and how much would surgery help?
forecast:
  recovery: Bastien Roux
  care: {penalty: 3, levels: 1}
