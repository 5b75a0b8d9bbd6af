# What `woundbook demo` adds to the example: the crew's driver, and who else works the docks at night.
heroes:
  Dmitri Vance:
    {endurance: 12, willpower: 9, protection: M1 I2 B0, defence: 9,
     weapons: {shotgun: "11 I, score 11", tyre iron: "4 I, melee, score 11"}}

bestiary:
  Smuggler:
    {endurance: 10, willpower: 9, defence: 9, weapons: {revolver: "7 I, score 10", cosh: "3 stun, melee, score 10"}}
  Guard Dog:
    {endurance: 8, willpower: 12, defence: 11, weapons: {bite: "4 M/P1, score 13"}}
  Customs Drone:
    {endurance: 10, willpower: 16, protection: M3 I3 B3, weapons: {stun beam: "6 B stun, score 12"}}
  Hired Marksman:
    {endurance: 10, willpower: 12, protection: M1 I2 B1, defence: 8, weapons: {rifle: "12 I/P1, score 14"}}
  The Harbourmaster:
    {endurance: 13, willpower: 15, protection: M2 I4 B3, defence: 13,
     weapons: {laser pistol: "9 B, score 14", sword cane: "5 M/P2, score 14"}}

encounters:
  The night patrol: {Customs Drone: 2, Guard Dog: 2}
  The counting house: {The Harbourmaster: 1, Hired Marksman: 1, Smuggler: 2}

reinforcements: {Guard Dog: 1}
