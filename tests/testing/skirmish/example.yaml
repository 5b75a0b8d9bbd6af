ruleset: skirmish
characters:
  Ash: {health: 9, armour: 2}
  Birch: {health: 12, armour: 1}
