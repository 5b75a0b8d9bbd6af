# An ambush at a loading dock. Play it with `woundbook run`, or see the odds with `woundbook odds`.
ruleset: foresight

characters:
  # Protection is against melee, impact and beam damage. `defence` is the score to parry with.
  # A weapon has a Damage Class, its type (M, I or B), any piercing (/P), and its wielder's score.
  # Type M is used in melee and the others at range, unless the line says `melee` or `ranged`.
  Amy Okafor:
    endurance: 12
    willpower: 10
    protection: M2 I2 B1
    defence: 11
    weapons: {pistol: "8 I, score 12", baton: "4 M, score 13, PM 1"}
  Bastien Roux:
    endurance: 9
    willpower: 13
    protection: M1 I1 B0
    weapons: {stunner: "6 B stun, score 11"}
  Cleo Tan:
    endurance: 11
    willpower: 11
    defence: 13
    weapons: {machete: "6 M/P1, score 14"}
  Dock Enforcer:
    endurance: 13
    willpower: 8
    protection: M3 I3 B1
    defence: 10
    weapons: {boathook: "7 M/P2, score 12"}
  Lookout:
    endurance: 9
    willpower: 9
    defence: 8
    weapons: {carbine: "10 I, score 10", knife: "3 M/P1, score 9"}

npcs: [Dock Enforcer, Lookout]  # players do not see their numbers

# `answers` holds the d100 rolls that were made. Leave one out and `run` rolls it for you.
actions:
  - {do: attack, who: Amy Okafor, by: Lookout, weapon: carbine, answers: {attack: 44, pain: 9}}
  - {do: wound, who: Bastien Roux, levels: 5, answers: {pain: 64}}  # levels already worked out
  # A melee attack may be parried. Here that takes a QR1 down to QR2.
  - do: attack
    who: Dock Enforcer
    by: Cleo Tan
    weapon: machete
    answers: {attack: 6, defence: 41, pain: 20}
  - {do: exert, who: Cleo Tan, modifier: -1, answers: {exertion: 72}}

# Will Bastien pull through alone, and how much would surgery help?
forecast:
  recovery: Bastien Roux
  care: {penalty: 3, levels: 1}
